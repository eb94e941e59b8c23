#!/usr/bin/env python3
"""Fill in the `count` and `sha256` columns of selections.tsv with what IfcOpenShell selects.

Each row is a selector, `where`, on a file of the corpus. Where IfcOpenShell needs other words for the same elements,
they are under `ifcopenshell`, less what `minus` selects, and `why` says why. The hash is over the sorted GlobalIds,
one to a line.

    build/peers/env/bin/python tests/corpus/record_selections.py build/data
"""

import argparse
import csv
import hashlib
from itertools import groupby
from pathlib import Path

import ifcopenshell
from ifcopenshell.util.selector import filter_elements

TABLE = Path(__file__).resolve().parent / "selections.tsv"
HASH_DIGITS = 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the unpacked corpus")
    data = parser.parse_args().data
    with TABLE.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

    for name, group in groupby(rows, key=lambda row: row["model"]):
        model = ifcopenshell.open(data / "ifc" / name)
        for row in group:
            elements = filter_elements(model, row["ifcopenshell"] or row["where"])
            elements -= filter_elements(model, row["minus"])
            ids = sorted(element.GlobalId for element in elements)
            row["count"] = str(len(ids))
            row["sha256"] = hashlib.sha256("\n".join(ids).encode()).hexdigest()[:HASH_DIGITS]

    lines = [rows[0].keys(), *(row.values() for row in rows)]
    TABLE.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main()
