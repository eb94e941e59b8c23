"""Runs a command and measures its wall time and peak memory."""

import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

# A child forked from Python starts with Python's size as its peak RSS. GNU time is small enough not to show.
GNU_TIME = Path("/usr/bin/time")


class BenchmarkError(Exception):
    pass


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    output: str


def measure(command: Sequence[str], environment: Mapping[str, str] | None = None) -> Run:
    """The time includes starting GNU time, about a millisecond, which counts against the fastest program."""
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = [str(GNU_TIME), "--format=%M", f"--output={usage.name}", *command]
        variables = {**os.environ, **(environment or {})}
        started = time.perf_counter()
        done = subprocess.run(timed, env=variables, capture_output=True, check=False)
        seconds = time.perf_counter() - started
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip()
            raise BenchmarkError(f"{' '.join(command)}: exit {done.returncode}: {said}")
        return Run(seconds, int(usage.read()) * 1024, done.stdout.decode())


def warm_cache(path: Path) -> None:
    """Reads the file once, so that whichever program runs first does not pay for the disk."""
    with path.open("rb", buffering=0) as file:
        while file.read(1 << 20):
            pass
