"""Shows that a query's memory follows a building's elements and not its geometry."""

import json
import sys
import tempfile
from pathlib import Path
from statistics import median

from jobs import COLD_QUERY, GEOMETRY_SCALING_MODEL
from made.multiply_geometry import COPY_DIGITS, multiply_geometry
from measure import BenchmarkError, measure, warm_cache
from report import megabytes, table

HEADER = ["File", "Size", "Geometry statements", "Process, s", "Peak RSS"]
# The copy takes gigabytes, and the system's temporary folder may be in memory.
SCRATCH = Path(__file__).resolve().parent.parent / "build"


def door_ids(bimq: Path, model: Path) -> list[str]:
    # The query finds no rated door in some models, so the elements themselves are compared.
    listing = measure([str(bimq), "query", "elements_by_type", str(model), "type=IfcDoor", "--json"])
    return [row["id"] for row in json.loads(listing.output)["rows"]]


def seconds_and_peak(bimq: Path, model: Path, repeats: int) -> tuple[float, float]:
    warm_cache(model)
    runs = [measure(COLD_QUERY.command(bimq, model)) for _ in range(repeats)]
    return median(run.seconds for run in runs), median(run.peak_bytes for run in runs)


def geometry_scaling(bimq: Path, data: Path, repeats: int) -> str:
    source = data / GEOMETRY_SCALING_MODEL.path
    print(f"Geometry scaling: copying {source.name}", file=sys.stderr)
    SCRATCH.mkdir(exist_ok=True)
    rows, peaks = [], []
    with tempfile.TemporaryDirectory(prefix="geometry-scaling-", dir=SCRATCH) as folder:
        copy = Path(folder, source.name)
        statements = multiply_geometry(source, copy)
        if door_ids(bimq, copy) != door_ids(bimq, source):
            raise BenchmarkError(f"{source.name} and its copy with more geometry have different doors")
        for label, model, factor in ((source.stem, source, 1), ("with ten times the geometry", copy, len(COPY_DIGITS))):
            seconds, peak = seconds_and_peak(bimq, model, repeats)
            peaks.append(peak)
            size = megabytes(model.stat().st_size)
            rows.append([label, size, f"{statements * factor:,}", f"{seconds:.3f}", megabytes(peak)])
    caption = f"Ten times the geometry changes the cold query's peak memory by {peaks[1] / peaks[0] - 1:+.1%}."
    return f"## Geometry scaling\n\n{caption}\n\n{table(HEADER, rows)}"
