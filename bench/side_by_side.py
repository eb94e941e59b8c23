"""Runs one job in bimq and in the peers, and compares their medians."""

import json
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from jobs import Job, Model, Peer
from measure import Run, measure, warm_cache
from report import megabytes, table

HEADER = ["File", "Program", "Process, s", "In process, s", "Times bimq's", "Run again", "Peak RSS", "RSS / file"]


def memory_cells(runs: Sequence[Run], file_size: int) -> list[str]:
    peak = median(run.peak_bytes for run in runs)
    return [megabytes(peak), f"{peak / file_size:.2f}"]


def model_rows(job: Job, model: Model, bimq: Path, data: Path, peers: list[Peer], repeats: int) -> Iterator[list[str]]:
    path = data / model.path
    warm_cache(path)
    own_runs: list[Run] = []
    second_runs: list[Run] = []
    peer_runs: list[list[Run]] = [[] for _ in peers]
    # Interleaved, so that a busy moment on the machine slows every program alike.
    for repeat in range(1, repeats + 1):
        print(f"{job.name}: {path.name}, run {repeat} of {repeats}", file=sys.stderr)
        own_runs.append(measure(job.command(bimq, path)))
        # On a virtual machine the first run after a peer can pay the host for memory that the peer gave back.
        second_runs.append(measure(job.command(bimq, path)))
        for peer, runs in zip(peers, peer_runs, strict=True):
            runs.append(measure(peer.command(job, path), peer.environment))

    size, own_seconds = path.stat().st_size, median(run.seconds for run in own_runs)
    again = median(run.seconds for run in second_runs)
    name = f"{path.stem}, {megabytes(size)}"
    yield [name, "bimq", f"{own_seconds:.3f}", "", "", f"{again:.3f}", *memory_cells(own_runs, size)]
    for peer, runs in zip(peers, peer_runs, strict=True):
        process = median(run.seconds for run in runs)
        in_process = median(float(json.loads(run.output.splitlines()[-1])["seconds"]) for run in runs)
        compared, basis = (process, "process") if model.counts_peer_startup else (in_process, "in process")
        ratio = f"{compared / own_seconds:.1f} ({basis})"
        yield [
            "",
            peer.name,
            f"{process:.3f}",
            f"{in_process:.3f}",
            ratio,
            f"{compared / again:.1f}",
            *memory_cells(runs, size),
        ]


def side_by_side(job: Job, bimq: Path, data: Path, peers: list[Peer], repeats: int) -> str:
    rows = [row for model in job.models for row in model_rows(job, model, bimq, data, peers, repeats)]
    caption = f"The whole process of `bimq {shlex.join(job.arguments)}` against the peers' `{job.peer_job}` job."
    return f"## {job.name}\n\n{caption}\n\n{table(HEADER, rows)}"
