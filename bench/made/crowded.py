"""One storey with a great many elements: a grid of rooms, each with two walls, a door and a column."""

import math
from pathlib import Path

HEAD = """ISO-10303-21;
HEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('IFC4'));ENDSEC;
DATA;
"""
PITCH_M = 4
ELEMENTS_PER_ROOM = 5


class Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def add(self, statement: str) -> str:
        self.lines.append(f"#{len(self.lines) + 1}={statement};\n")
        return f"#{len(self.lines)}"

    def rooted(self, keyword: str, rest: str) -> str:
        return self.add(f"{keyword}('0{len(self.lines) * 2654435761 % 2**64:021x}',$,{rest})")

    def axes(self, x: float, y: float) -> str:
        return self.add(f"IFCAXIS2PLACEMENT3D({self.add(f'IFCCARTESIANPOINT(({x:.2f},{y:.2f},0.))')},$,$)")

    def define(self, members: list[str], name: str, values: dict[str, str]) -> None:
        properties = ",".join(self.add(f"IFCPROPERTYSINGLEVALUE('{k}',$,{v},$)") for k, v in values.items())
        pset = self.rooted("IFCPROPERTYSET", f"'{name}',$,({properties})")
        self.rooted("IFCRELDEFINESBYPROPERTIES", f"$,$,({','.join(members)}),{pset}")


def crowded(target: Path, elements: int, one_set: bool) -> None:
    """With `one_set`, all elements share a set of 40 properties; otherwise each has a small one of its own."""
    out = Writer()
    context = out.add(f"IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,{out.axes(0, 0)},$)")
    units = out.add(f"IFCUNITASSIGNMENT(({out.add('IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)')}))")
    project = out.rooted("IFCPROJECT", f"'Hall',$,$,$,$,({context}),{units}")
    building = out.rooted("IFCBUILDING", "'Hall',$,$,$,$,$,.ELEMENT.,$,$,$")
    storey = out.rooted("IFCBUILDINGSTOREY", "'Ground',$,$,$,$,$,.ELEMENT.,0.")
    up = out.add("IFCDIRECTION((0.,0.,1.))")

    def box(keyword: str, x: float, y: float, width: float, depth: float, rest: str = "$,$") -> str:
        profile = out.add(f"IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{width},{depth})")
        solid = out.add(f"IFCEXTRUDEDAREASOLID({profile},$,{up},3.)")
        body = out.add(f"IFCSHAPEREPRESENTATION({context},'Body','SweptSolid',({solid}))")
        shape = out.add(f"IFCPRODUCTDEFINITIONSHAPE($,$,({body}))")
        placement = out.add(f"IFCLOCALPLACEMENT($,{out.axes(x, y)})")
        return out.rooted(keyword, f"'{keyword[3:].title()} {len(out.lines)}',$,$,{placement},{shape},{rest}")

    rooms, parts = [], []
    count = elements // ELEMENTS_PER_ROOM
    for number in range(count):
        x, y = (PITCH_M * at for at in divmod(number, math.isqrt(count)))
        rooms.append(box("IFCSPACE", x, y, 3.8, 3.8, "$,.ELEMENT.,$,$"))
        parts += [box("IFCWALL", x + 2, y, 0.2, 3.8), box("IFCWALL", x, y + 2, 3.8, 0.2)]
        parts += [box("IFCDOOR", x + 2, y, 0.1, 0.9, "$,3.,0.9,$,$,$"), box("IFCCOLUMN", x + 2, y + 2, 0.2, 0.2)]
    for whole, members in ((project, [building]), (building, [storey]), (storey, rooms)):
        out.rooted("IFCRELAGGREGATES", f"$,$,{whole},({','.join(members)})")
    out.rooted("IFCRELCONTAINEDINSPATIALSTRUCTURE", f"$,$,({','.join(parts)}),{storey}")
    concrete = out.add("IFCMATERIAL('Concrete',$,$)")
    out.rooted("IFCRELASSOCIATESMATERIAL", f"$,$,({','.join(parts)}),{concrete}")
    if one_set:
        out.define(rooms + parts, "Shared", {f"Remark {n}": f"IFCLABEL('Text {n}')" for n in range(40)})
    for number, part in enumerate([] if one_set else parts):
        out.define([part], "Own", {"FireRating": f"IFCLABEL('EI{number % 4 * 30}')", "Mark": f"IFCLABEL('M{number}')"})
    target.write_text(f"{HEAD}{''.join(out.lines)}ENDSEC;\nEND-ISO-10303-21;\n")
