#!/usr/bin/env python3
"""Compares a query on a COBie workbook of 100 MB, unpacked, with a bare pass of zlib and Expat over its parts."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from statistics import median

from measure import BenchmarkError, measure
from report import megabytes, table

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "tools/fixtures"))
from workbook import Cell, Sheets, write_workbook  # noqa: E402

SPACES = 3_600
COMPONENTS = 10 * SPACES
TYPES = 500
FLOORS = 40
HEADER = ["Unpacked", "Packed", "Rows", "zlib, CPU s", "Expat, CPU s", "bimq, CPU s", "Ratio", "Peak RSS"]
MADE: dict[str, Cell] = {"CreatedBy": "a@example.com", "CreatedOn": "2024-05-01T09:00:00", "ExtSystem": "bench"}


def sheet(rows: list[dict[str, Cell]]) -> list[list[Cell]]:
    return [[*rows[0], *MADE], *([*row.values(), *MADE.values()] for row in rows)]


def hospital() -> Sheets:
    """Ten components in each room, and five attributes for each component."""
    unfilled: dict[str, Cell] = dict.fromkeys(["WarrantyStartDate", "TagNumber", "BarCode", "AssetIdentifier"], "n/a")
    components: list[dict[str, Cell]] = [
        {
            "Name": f"C{n}",
            "TypeName": f"T{n % TYPES}",
            "Space": f"R{n % SPACES}",
            "Description": f"Component {n}",
            "ExtObject": "IfcFlowTerminal",
            "ExtIdentifier": f"{n:022}",
            "SerialNumber": f"SN-{n}",
            **unfilled,
        }
        for n in range(COMPONENTS)
    ]
    attributes: list[dict[str, Cell]] = [
        {
            "Name": f"Size {n % 5}",
            "Category": "Submitted",
            "SheetName": "Component",
            "RowName": f"C{n // 5}",
            "Value": n / 7,
            "Unit": "mm",
            "ExtObject": "Dimensions",
            "ExtIdentifier": "n/a",
            "Description": "n/a",
        }
        for n in range(5 * COMPONENTS)
    ]
    return {
        "Facility": sheet([{"Name": "Hospital", "LinearUnits": "meters", "AreaUnits": "squaremeters"}]),
        "Floor": sheet([{"Name": f"F{n}", "Elevation": 4 * n} for n in range(FLOORS)]),
        "Space": sheet(
            [{"Name": f"R{n}", "FloorName": f"F{n % FLOORS}", "NetArea": 10 + n % 9} for n in range(SPACES)]
        ),
        "Type": sheet([{"Name": f"T{n}", "NominalWidth": 0.6} for n in range(TYPES)]),
        "Component": sheet(components),
        "Attribute": sheet(attributes),
    }


def cpu_seconds(*commands: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    for command in commands:
        measure(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def inflate_seconds(archive: zipfile.ZipFile) -> float:
    started = time.process_time()
    archive.testzip()
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bimq", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="cobie-", dir=HERE.parent / "build") as folder:
        bare, model, sheets = Path(folder, "expat_pass"), Path(folder, "hospital.xlsx"), hospital()
        subprocess.run(["c++", "-O2", HERE / "expat_pass.cpp", "-l:libexpat.a", "-o", bare], check=True)
        write_workbook(model, sheets, packed=True)
        query = [str(arguments.bimq.absolute()), "query", "spaces_by_area", str(model), "--json"]
        run = measure(query)
        if json.loads(run.output)["total"] != SPACES:
            raise BenchmarkError("not all spaces were found")
        with zipfile.ZipFile(model) as archive:
            passes = [[str(bare), archive.extract(member, folder)] for member in archive.infolist()]
            runs = [(inflate_seconds(archive), cpu_seconds(*passes), cpu_seconds(query)) for _ in range(arguments.runs)]
            sizes = [sum(member.file_size for member in archive.infolist()), model.stat().st_size]
    zlib, expat, own = (median(seconds) for seconds in zip(*runs, strict=True))
    figures = [f"{figure:.2f}" for figure in (zlib, expat, own, own / (zlib + expat))]
    rows = f"{sum(len(list(rows)) for rows in sheets.values()):,}"
    print(table(HEADER, [[*map(megabytes, sizes), rows, *figures, megabytes(run.peak_bytes)]]))


if __name__ == "__main__":
    main()
