"""How time and memory grow from 300 MB to 3 GB of the same building."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from jobs import JOBS
from made import ROOT
from made.tiling import tile
from measure import measure, warm_cache
from report import megabytes, table

SOURCE = "ifc/bench_ac20_institute_var2.ifc"  # Of the large files' sources, the one with the most properties.
SIZES = (300_000_000, 3_000_000_000)
HEADER = ["Job", "300 MB, s", "3 GB, s", "Growth", "300 MB, peak", "3 GB, peak", "Growth"]


def size_scaling(bimq: Path, data: Path, repeats: int) -> str:
    rows = []
    # The system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(prefix="size-scaling-", dir=ROOT / "build") as folder:
        models = [Path(folder, f"{size}.ifc") for size in SIZES]
        for model, size in zip(models, SIZES, strict=True):
            print(f"Size scaling: making {megabytes(size)}", file=sys.stderr)
            tile(data / SOURCE, model, size)
            warm_cache(model)
        for job in JOBS:
            runs = [[measure(job.command(bimq, model)) for _ in range(repeats)] for model in models]
            short, long = (median(run.seconds for run in some) for some in runs)
            low, high = (median(run.peak_bytes for run in some) for some in runs)
            time = [f"{short:.3f}", f"{long:.3f}", f"{long / short:.1f}"]
            rows.append([job.name, *time, megabytes(low), megabytes(high), f"{high / low:.1f}"])
        sizes = [model.stat().st_size for model in models]
    return f"## Ten times the size\n\nThe file grows {sizes[1] / sizes[0]:.1f} times.\n\n{table(HEADER, rows)}"
