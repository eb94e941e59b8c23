"""Runs a command and measures its wall time and peak memory."""

import os
import resource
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


class RefusedError(BenchmarkError):
    """bimq's exit status 2: the call does not apply to this input."""

    def __init__(self, command: Sequence[str], said: str) -> None:
        super().__init__(f"{' '.join(command)}: {said}")
        self.said = said


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    output: str


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(
    command: Sequence[str], environment: Mapping[str, str] | None = None, accepted: Sequence[int] = (0,)
) -> Run:
    """The time includes starting GNU time, about a millisecond, which counts against the fastest program."""
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = [str(GNU_TIME), "--quiet", "--format=%M", f"--output={usage.name}", *command]
        variables = {**os.environ, **(environment or {})}
        cpu_before, started = cpu_of_children(), time.perf_counter()
        done = subprocess.run(timed, env=variables, capture_output=True, check=False)
        seconds = time.perf_counter() - started
        said = done.stderr.decode(errors="replace").strip()
        if done.returncode == 2:
            raise RefusedError(command, said)
        if done.returncode not in accepted:
            raise BenchmarkError(f"{' '.join(command)}: exit {done.returncode}: {said}")
        return Run(seconds, cpu_of_children() - cpu_before, int(usage.read()) * 1024, done.stdout.decode())


def warm_cache(path: Path) -> None:
    """Reads the file once, so that whichever program runs first does not pay for the disk."""
    with path.open("rb", buffering=0) as file:
        while file.read(1 << 20):
            pass
