#!/usr/bin/env python3
"""Time a query on 100 MB of Revit JSON beside simdjson's bare pass over the same file."""

import json

from json_reading import SIZE, compare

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
    walls = SIZE // len(wall(1000))
    records = ",\n".join(map(wall, range(walls)))
    text = f'{{"format": "bimq-revit", "version": 1, "elements": [\n{records}]}}'
    compare(__doc__, "IfcWall", [("A record to a line", text, walls)])


if __name__ == "__main__":
    main()
