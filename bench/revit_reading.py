#!/usr/bin/env python3
"""Time a query on 100 MB of Revit JSON beside simdjson's bare pass over the same file."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from ifcjson_reading import SIZE, cpu_seconds
from measure import BenchmarkError
from report import megabytes

HERE = Path(__file__).resolve().parent
MILLIMETRES = "autodesk.unit.unit:millimeters-1.0.1"


def wall(number: int) -> str:
    """With 40 parameters, about what a real one has."""
    values: list[dict[str, object]] = [
        {"value": number * 0.37, "unit": MILLIMETRES},
        {"value": "Some text"},
        {"value": None},
        {"value": True},
    ]
    parameters = {
        f"Group {group}": [
            values[at % 4] | {"name": f"Parameter {group} {at}", "built_in": f"WALL_PARAMETER_{group}_{at}"}
            for at in range(8)
        ]
        for group in range(5)
    }
    record = {"unique_id": f"60f91daf-3dd7-4283-a86d-24137b73f3da-{number:08x}", "category": "OST_Walls"}
    return json.dumps(record | {"name": "Wall", "parameters": parameters})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bimq", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    walls = SIZE // len(wall(1000))
    with tempfile.TemporaryDirectory(prefix="revit-", dir=HERE.parent / "build") as folder:
        bare, model = Path(folder, "simdjson_pass"), Path(folder, "walls.json")
        subprocess.run(["c++", "-O2", HERE / "simdjson_pass.cpp", "-lsimdjson", "-o", bare], check=True)
        records = ",\n".join(map(wall, range(walls)))
        model.write_text(f'{{"format": "bimq-revit", "version": 1, "elements": [\n{records}]}}', encoding="utf-8")
        parsing, _ = cpu_seconds([str(bare), str(model)], arguments.runs)
        query = [str(arguments.bimq.absolute()), "query", "elements_by_type", str(model), "type=IfcWall", "--json"]
        own, answered = cpu_seconds(query, arguments.runs)
    if json.loads(answered.output)["total"] != walls:
        raise BenchmarkError(f"not {walls} walls")
    print(f"{walls:,} walls: {own:.2f} CPU s, {own / parsing:.2f} times simdjson's, {megabytes(answered.peak_bytes)}")


if __name__ == "__main__":
    main()
