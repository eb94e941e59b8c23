"""Times a query on large JSON models beside simdjson's bare pass over the same files."""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from measure import BenchmarkError, Run, measure
from report import megabytes, table

HERE = Path(__file__).resolve().parent
SIZE = 100_000_000


def cpu_seconds(command: list[str], repeats: int) -> tuple[float, Run]:
    seconds = []
    for _ in range(repeats):
        before = os.times()
        run = measure(command)
        after = os.times()
        seconds.append(after.children_user + after.children_system - before.children_user - before.children_system)
    return median(seconds), run


def compare(description: str | None, ifc_class: str, layouts: Iterable[tuple[str, str, int]]) -> None:
    """A benchmark's whole program. Each layout is a name, a file's text, and how many of the class it holds."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--bimq", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory(prefix="json-", dir=HERE.parent / "build") as folder:
        bare, model = Path(folder, "simdjson_pass"), Path(folder, "model.json")
        subprocess.run(["c++", "-O2", HERE / "simdjson_pass.cpp", "-lsimdjson", "-o", bare], check=True)
        query = [str(arguments.bimq.absolute()), "query", "elements_by_type", str(model), f"type={ifc_class}", "--json"]
        for name, text, count in layouts:
            model.write_text(text, encoding="utf-8")
            parsing, parsed = cpu_seconds([str(bare), str(model)], arguments.runs)
            own, answered = cpu_seconds(query, arguments.runs)
            if (found := json.loads(answered.output)["total"]) != count:
                raise BenchmarkError(f"{name}: {found} of {ifc_class}, not {count}")
            figures = [f"{count:,}", *(f"{figure:.2f}" for figure in (parsing, own, own / parsing))]
            peaks = [megabytes(run.peak_bytes) for run in (parsed, answered)]
            rows.append([name, megabytes(model.stat().st_size), *figures, *peaks])
    header = ["Layout", "Size", ifc_class, "simdjson, CPU s", "bimq, CPU s", "Ratio", "simdjson, peak", "bimq, peak"]
    print(table(header, rows))
