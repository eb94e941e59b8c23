"""Writes small IFC files of one building, each in coordinates of its own."""

import math
from pathlib import Path

SITE = (500000.0, 5500000.0, 100.0)


def guid(word):
    return f"0{word}".ljust(22, "_")


class Discipline:
    """Positions are given in the building's coordinates, and written in the file's: from `origin`, turned by `turn`."""

    def __init__(self, key, origin=(0, 0, 0), turn=0.0, mapped=True, schema="IFC4", crs="EPSG:25832", site=SITE):
        self.origin, self.turn, self.schema, self.lines = origin, turn, schema, []
        metre = self.add("IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)")
        square_metre = self.add("IFCSIUNIT(*,.AREAUNIT.,$,.SQUARE_METRE.)")
        units = self.add(f"IFCUNITASSIGNMENT(({metre},{square_metre}))")
        self.context = self.add(f"IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,{self.axes((0, 0, 0))},$)")
        project = self.add(f"IFCPROJECT('{guid(key + 'project')}',$,'{key}',$,$,$,$,({self.context}),{units})")
        self.building = self.add(f"IFCBUILDING('{guid(key + 'building')}',$,'{key} building')")
        self.relate("AGGREGATES", f"{project},({self.building})")
        if mapped:
            target = self.add(f"IFCPROJECTEDCRS('{crs}',$,$,$,$,$,{metre})")
            place = ",".join(f"{a + b:.4f}" for a, b in zip(site, origin, strict=True))
            self.add(f"IFCMAPCONVERSION({self.context},{target},{place},{math.cos(turn):.12f},{math.sin(turn):.12f},$)")

    def add(self, text):
        self.lines.append(f"#{len(self.lines) + 1}={text};")
        return f"#{len(self.lines)}"

    def relate(self, kind, ends):
        self.add(f"IFCREL{kind}('{guid(f'rel{len(self.lines)}')}',$,$,$,{ends})")

    def axes(self, point, turn=0.0):
        location = self.add("IFCCARTESIANPOINT(({:.9f},{:.9f},{:.9f}))".format(*point))
        up = self.add("IFCDIRECTION((0.,0.,1.))")
        right = self.add(f"IFCDIRECTION(({math.cos(turn):.12f},{math.sin(turn):.12f},0.))")
        return self.add(f"IFCAXIS2PLACEMENT3D({location},{up},{right})")

    def storey(self, word, name, elevation):
        height = elevation - self.origin[2]
        storey = self.add(f"IFCBUILDINGSTOREY('{guid(word)}',$,'{name}',$,$,$,$,$,.ELEMENT.,{height:.4f})")
        self.relate("AGGREGATES", f"{self.building},({storey})")
        return storey

    def box(self, ifc_class, word, storey, foot, size, global_id=None):
        """`foot` is the middle of its underside."""
        x, y, z = (a - b for a, b in zip(foot, self.origin, strict=True))
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        axes = self.axes((x * cos + y * sin, y * cos - x * sin, z), -self.turn)
        placement = self.add(f"IFCLOCALPLACEMENT($,{axes})")
        profile = self.add(f"IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{size[0]:.3f},{size[1]:.3f})")
        up = self.add("IFCDIRECTION((0.,0.,1.))")
        solid = self.add(f"IFCEXTRUDEDAREASOLID({profile},{self.axes((0, 0, 0))},{up},{size[2]:.3f})")
        body = self.add(f"IFCSHAPEREPRESENTATION({self.context},'Body','SweptSolid',({solid}))")
        shape = self.add(f"IFCPRODUCTDEFINITIONSHAPE($,$,({body}))")
        element = self.add(f"{ifc_class.upper()}('{global_id or guid(word)}',$,'{word}',$,$,{placement},{shape})")
        if ifc_class == "IfcSpace":
            self.relate("AGGREGATES", f"{storey},({element})")
        else:
            self.relate("CONTAINEDINSPATIALSTRUCTURE", f"({element}),{storey}")
        return element

    def set_of(self, name, **values):
        written = {key: f"IFCLABEL('{v}')" if isinstance(v, str) else f"IFCREAL({v:.3f})" for key, v in values.items()}
        members = ",".join(self.add(f"IFCPROPERTYSINGLEVALUE('{key}',$,{v},$)") for key, v in written.items())
        return self.add(f"IFCPROPERTYSET('{guid(f'set{len(self.lines)}')}',$,'{name}',$,({members}))")

    def describe(self, element, name, **values):
        self.relate("DEFINESBYPROPERTIES", f"({element}),{self.set_of(name, **values)}")

    def give_type(self, element, ifc_class, word, **values):
        sets = f"({self.set_of('Data', **values)})" if values else "$"
        type_object = self.add(f"{ifc_class.upper()}('{guid(word)}',$,'{word}',$,$,{sets})")
        self.relate("DEFINESBYTYPE", f"({element}),{type_object}")

    def save(self, path):
        header = f"FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('{self.schema}'));"
        lines = ["ISO-10303-21;", "HEADER;", header, "ENDSEC;", "DATA;", *self.lines, "ENDSEC;", "END-ISO-10303-21;"]
        Path(path).write_text("\n".join(lines) + "\n")


def architecture(**options):
    """Two rooms side by side with a wall between them, and a room above."""
    model = Discipline("arch", **options)
    ground, upper = model.storey("ground", "Level 1", 0), model.storey("upper", "Level 2", 3)
    model.box("IfcSpace", "Kitchen", ground, (2, 2, 0), (4, 4, 2.8))
    model.box("IfcSpace", "Office", ground, (6.2, 2, 0), (4, 4, 2.8))
    model.box("IfcSpace", "Attic", upper, (2, 2, 3), (4, 4, 2.8))
    wall = model.box("IfcWall", "Wall", ground, (4.1, 2, 0), (0.2, 4, 2.8))
    model.describe(wall, "Data", FireRating="EI60", Mass=100.0, Finish="n/a")
    return model


def services(cost=1234.5, secret="Vault", **options):
    """A radiator in each room, the architect's wall again, and a storey of its own. Its origin is elsewhere."""
    model = Discipline("mep", **{"origin": (30, -20, 1.5), "turn": 0.5} | options)
    ground, upper = model.storey("mepGround", "level_1", 0), model.storey("mepUpper", "OG", 3)
    model.storey("plenum", "Plenum", 2.5)
    model.box("IfcSpaceHeater", "KitchenRadiator", ground, (1, 0.5, 0.2), (1, 0.1, 0.6))
    model.describe(
        model.box("IfcSpaceHeater", "OfficeRadiator", ground, (7, 0.5, 0.2), (1, 0.1, 0.6)), "Data", Cost=cost
    )
    model.box("IfcSpaceHeater", secret, upper, (1, 0.5, 3.2), (1, 0.1, 0.6))
    wall = model.box("IfcWall", "Wall", ground, (4.1, 2, 0), (0.2, 4, 2.8))
    model.describe(wall, "Data", FireRating="EI60", Mass=120.0, Finish="Paint", Sleeves=2.0, Cost=cost)
    return model
