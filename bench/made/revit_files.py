"""A large Revit export."""

import json
from collections.abc import Iterator

from made import SIZE, Layout, text_layout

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


def layouts() -> Iterator[Layout]:
    walls = SIZE // len(wall(1000))
    records = ",\n".join(map(wall, range(walls)))
    text = f'{{"format": "bimq-revit", "version": 1, "elements": [\n{records}]}}'
    yield text_layout("a record to a line", "IfcWall", text, walls)
