#!/usr/bin/env python3
"""Time a query on 100 MB of Speckle objects beside simdjson's bare pass over the same file."""

import argparse
import json
import math
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ifcjson_reading import SIZE, cpu_seconds
from measure import BenchmarkError
from report import megabytes, table

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "tests/program"))

from speckle_objects import Json, base, collection, detach, parameter  # noqa: E402

HEADER = ["Layout", "Size", "Walls", "simdjson, CPU s", "bimq, CPU s", "Ratio", "simdjson, peak", "bimq, peak"]
PARAMETERS = 25  # Of the instance, and as many of the type: about what a real wall has.


def wall(version: int, triangles: int) -> Json:
    def parameters(kind: str) -> Json:
        made = {}
        for n in range(PARAMETERS):
            name = f"{kind} parameter {n}"
            value, unit = (f"Text of value {n}", None) if n % 2 else (n * 100.1, "Millimeters")
            made[name] = parameter(name, value, unit, internalDefinitionName=f"BUILT_IN_PARAMETER_{n}")
            if version == 2:
                flags = {"isShared": False, "isReadOnly": False, "isTypeParameter": kind == "Type"}
                made[name] = base("Objects.BuiltElements.Revit.Parameter", **made[name], **flags, totalChildrenCount=0)
        return made

    numbers = {
        "vertices": [20_000 * math.sin(n) for n in range(3 * (triangles + 2))],
        "faces": [index for n in range(triangles) for index in (3, n, n + 1, n + 2)],
    }
    chunks = {key: [base("Speckle.Core.Models.DataChunk", data=data)] for key, data in numbers.items()}
    mesh = base("Objects.Geometry.Mesh", None, units="mm", **chunks)
    common = {"units": "mm", "category": "Walls", "family": "Basic Wall", "type": "W20", "displayValue": [mesh]}
    if version == 2:
        level = base("Objects.BuiltElements.Level", "l", name="L", elevation=0, units="mm", parameters=parameters("L"))
        own = {**parameters("Instance"), **parameters("Type")}
        return base("Objects.BuiltElements.Wall", "wall", level=level, parameters=own, **common)
    groups = {f"{kind} Parameters": {"Data": parameters(kind)} for kind in ("Instance", "Type")}
    return base("Objects.Data.DataObject", "wall", level="L", properties={"Parameters": groups}, **common)


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def copies(text: str) -> list[str]:
    """Enough of them, each with ids of its own."""
    marked = re.sub(r'"[0-9a-f]{8}(?=[0-9a-f]{24}")|"wall(?=")', '"\0', text)
    return [marked.replace("\0", f"{copy:08x}") for copy in range(SIZE // len(text))]


def layouts() -> Iterator[tuple[str, str, int]]:
    for version, triangles in ((3, 24), (3, 1000), (2, 24)):
        objects = detach(wall(version, triangles))
        walls = copies(",\n".join(map(compact, objects)))
        children = [{"referencedId": one[7:39], "speckle_type": "reference"} for one in walls]
        text = ",\n".join([compact(collection(*children)), *walls])
        yield f"v{version}, {triangles:,} triangles a wall", f"[{text}]", len(walls)
    walls = copies(compact(wall(3, 1000)))
    yield "v3, 1,000 triangles, nested", compact(collection()).replace("[]", f"[{','.join(walls)}]"), len(walls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bimq", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory(prefix="speckle-", dir=HERE.parent / "build") as folder:
        bare, model = Path(folder, "simdjson_pass"), Path(folder, "walls.json")
        subprocess.run(["c++", "-O2", HERE / "simdjson_pass.cpp", "-lsimdjson", "-o", bare], check=True)
        query = [str(arguments.bimq.absolute()), "query", "elements_by_type", str(model), "type=IfcWall", "--json"]
        for name, text, walls in layouts():
            model.write_text(text, encoding="utf-8")
            parsing, parsed = cpu_seconds([str(bare), str(model)], arguments.runs)
            own, answered = cpu_seconds(query, arguments.runs)
            if json.loads(answered.output)["total"] != walls:
                raise BenchmarkError(f"{name}: not {walls} walls")
            figures = [f"{walls:,}", *(f"{figure:.2f}" for figure in (parsing, own, own / parsing))]
            peaks = [megabytes(run.peak_bytes) for run in (parsed, answered)]
            rows.append([name, megabytes(model.stat().st_size), *figures, *peaks])
    print(table(HEADER, rows))


if __name__ == "__main__":
    main()
