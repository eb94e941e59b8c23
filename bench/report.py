"""Markdown tables and the description of the machine."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.1f} MB"


def hardware() -> str:
    # Arm machines give no model name.
    named = re.search(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    processor = named[1] if named else platform.machine()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, {memory / 2**30:.0f} GiB, {system}"
