"""Large files of Speckle objects."""

import json
import math
import re
from collections.abc import Iterator

from speckle_objects import Json, base, collection, detach, parameter

from made import SIZE, Layout, text_layout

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


def layouts() -> Iterator[Layout]:
    for version, triangles in ((3, 24), (3, 1000), (2, 24)):
        objects = detach(wall(version, triangles))
        walls = copies(",\n".join(map(compact, objects)))
        children = [{"referencedId": one[7:39], "speckle_type": "reference"} for one in walls]
        text = ",\n".join([compact(collection(*children)), *walls])
        yield text_layout(f"v{version}, {triangles:,} triangles a wall", "IfcWall", f"[{text}]", len(walls))
    walls = copies(compact(wall(3, 1000)))
    text = compact(collection()).replace("[]", f"[{','.join(walls)}]")
    yield text_layout("v3, 1,000 triangles, nested", "IfcWall", text, len(walls))
