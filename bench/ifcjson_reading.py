#!/usr/bin/env python3
"""Time a query on 100 MB of ifcJSON beside simdjson's bare pass over the same file."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from measure import BenchmarkError, Run, measure
from report import megabytes, table

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "tools/fixtures"))

from ifcjson import to_ifcjson, to_nested_ifcjson  # noqa: E402

SIZE = 100_000_000
OFFICE_DOORS = 21
HEADER = ["Layout", "Size", "Doors", "simdjson, CPU s", "bimq, CPU s", "Ratio", "simdjson, peak", "bimq, peak"]


def enlarged(text: str, start: int, end: int) -> tuple[str, int]:
    """Repeats the list items between `start` and `end`, each time with new ids for the objects defined there."""
    own = set(re.findall(r'"globalId" ?: ?"(.{36})"', text[start:end]))
    marked = re.sub(r'"([-\w]{36})"', lambda one: f'"\0{one[1][4:]}"' if one[1] in own else one[0], text[start:end])
    copies = SIZE // (end - start)
    return text[:start] + ",".join(marked.replace("\0", f"{copy:04x}") for copy in range(copies)) + text[end:], copies


def layouts() -> Iterator[tuple[str, str, int]]:
    office = (HERE.parent / "tests/fixtures/office.ifc").read_text()
    listed = to_ifcjson(office)
    compact = json.dumps(json.loads(listed), separators=(",", ":"))
    for name, text in (("Python", listed), ("Python, compact", compact)):
        yield name, *enlarged(text, text.index("[") + 1, text.rindex("]"))
    nested = to_nested_ifcjson(office)
    start = nested.index("[", nested.index('\n  "isDecomposedBy"')) + 1
    yield "Java", *enlarged(nested, start, nested.index("\n  ]", start))


def cpu_seconds(command: list[str], repeats: int) -> tuple[float, Run]:
    seconds = []
    for _ in range(repeats):
        before = os.times()
        run = measure(command)
        after = os.times()
        seconds.append(after.children_user + after.children_system - before.children_user - before.children_system)
    return median(seconds), run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bimq", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory(prefix="ifcjson-", dir=HERE.parent / "build") as folder:
        bare, model = Path(folder, "simdjson_pass"), Path(folder, "offices.json")
        subprocess.run(["c++", "-O2", HERE / "simdjson_pass.cpp", "-lsimdjson", "-o", bare], check=True)
        query = [str(arguments.bimq.absolute()), "query", "elements_by_type", str(model), "type=IfcDoor", "--json"]
        for name, text, copies in layouts():
            model.write_text(text, encoding="utf-8")
            parsing, parsed = cpu_seconds([str(bare), str(model)], arguments.runs)
            own, answered = cpu_seconds(query, arguments.runs)
            if (doors := json.loads(answered.output)["total"]) != copies * OFFICE_DOORS:
                raise BenchmarkError(f"{name}: {doors} doors are not all")
            figures = [f"{doors:,}", *(f"{figure:.2f}" for figure in (parsing, own, own / parsing))]
            peaks = [megabytes(run.peak_bytes) for run in (parsed, answered)]
            rows.append([name, megabytes(model.stat().st_size), *figures, *peaks])
    print(table(HEADER, rows))


if __name__ == "__main__":
    main()
