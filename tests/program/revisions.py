"""A small building as plain data, random edits to it, and exports of it that differ in all but their meaning."""

import re

DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$"
METRES = {"m": 1, "mm": 0.001, "ft": 0.3048}
STOREYS = ["Ground", "First", "Second"]
TYPES = {"Light": "Rw 40", "Heavy": "Rw 55"}  # Each hands on its acoustic rating.


def guid(number):
    return "0" + "".join(DIGITS[number >> shift & 63] for shift in range(0, 126, 6))


def wall(dice, number):
    return {
        "id": guid(1000 + number),
        "class": "IfcWall",
        "name": f"Wall {number}",
        "tag": f"W{number}",
        "storey": dice.choice(STOREYS),
        "type": dice.choice(list(TYPES)),
        "properties": {"FireRating": dice.choice(["EI30", "EI60"]), "Owner": "Harbour", "Cost": "100"},
        "length": dice.randint(1000, 9000) / 1000,
        "layers": [("Brick", dice.randint(50, 200) / 1000), ("Plaster", 0.0125)],
        "code": "E-10",
        "x": dice.randint(0, 90000) / 1000,
        "height": 2.8,
        "turned": False,
    }


def building(dice, count=24):
    return [wall(dice, number) for number in range(count)]


def replace(key, field, value):
    def edit(one):
        old, one[key] = one[key], value(one[key])
        return [("changed", field, old, one[key])]

    return edit


def set_property(name, value):
    def edit(one):
        old = one["properties"].pop(name, None)
        if value is not None:
            one["properties"][name] = value
        return [("changed", f"Data.{name}", old, value)]

    return edit


def retype(one):
    old, one["type"] = one["type"], next(name for name in TYPES if name != one["type"])
    return [
        ("changed", "type_name", old, one["type"]),
        ("changed", "Common.AcousticRating", TYPES[old], TYPES[one["type"]]),
    ]


def override(one):
    one["acoustic"] = "Rw 70"
    return [("changed", "Common.AcousticRating", TYPES[one["type"]], "Rw 70")]


def thicken(one):
    name, old = one["layers"][0]
    one["layers"][0] = (name, old + 0.001)
    return [("changed", "material.thickness", [old, 0.0125], [old + 0.001, 0.0125])]


def replaster(one):
    one["layers"][1] = ("Clay", 0.0125)
    return [("changed", "material", ["Brick", "Plaster"], ["Brick", "Clay"])]


def reclassify(one):
    one["code"] = "E-20"
    return [("changed", "classification", ["E-10 (Codes)"], ["E-20 (Codes)"])]


def box(one):
    return [one["x"], 0, 0, one["x"] + 2, 1, one["height"]]


def move(one):
    old = box(one)
    one["x"] += 0.003
    return [("moved", "Geometry.Box", old, box(one))]


def turn(one):
    """Half a turn within its box. The plan is a right triangle, so the surface's centre is off the box's."""
    one["turned"] = True
    sides = one["height"] * (3 + 5**0.5)
    x = (2 * 2 / 3 + one["height"] * (2 + 5**0.5)) / (2 + sides)
    y = (2 / 3 + one["height"] * (1 + 5**0.5) / 2) / (2 + sides)
    return [("moved", "Geometry.Centroid", [one["x"] + x, y, 1.4], [one["x"] + 2 - x, 1 - y, 1.4])]


def heighten(one):
    old = box(one)
    one["height"] = 3
    return [
        ("reshaped", "Geometry.Box", old, box(one)),
        ("reshaped", "Geometry.Volume", 2.8, 3),
        ("reshaped", "Geometry.SurfaceArea", 2 + 2.8 * (3 + 5**0.5), 2 + 3 * (3 + 5**0.5)),
    ]


# Each changes a wall and gives the (change, field, old, new) that it must cause. Those in one list exclude each other.
EDITS = [
    [replace("class", "class", lambda _: "IfcColumn")],
    [replace("name", "name", lambda name: name + " b")],
    [replace("tag", "tag", lambda _: None)],
    [replace("storey", "storey_name", lambda name: STOREYS[STOREYS.index(name) - 1])],
    [replace("length", "Sizes.Length", lambda length: length + 0.001)],
    [set_property("FireRating", "EI90"), set_property("FireRating", None)],
    [set_property("Finish", "Paint")],
    [retype, override],
    [thicken],
    [replaster],
    [reclassify],
    [move, turn, heighten],
]


class Export:
    def __init__(self, dice, unit):
        self.dice, self.unit, self.statements = dice, unit, []

    def add(self, text):
        self.statements.append(text)
        return f"#{len(self.statements)}"

    def rooted(self, keyword, rest):
        return self.add(f"{keyword}('{guid(self.dice.getrandbits(120))}',$,{rest})")

    def length(self, metres):
        return f"{metres / METRES[self.unit]:.{4 if self.unit == 'ft' else 6}f}"

    def point(self, *metres):
        return self.add(f"IFCCARTESIANPOINT(({','.join(map(self.length, metres))}))")

    def listed(self, refs):
        return f"({','.join(self.dice.sample(refs, len(refs)))})"

    def texts(self, name, values):
        refs = [self.add(f"IFCPROPERTYSINGLEVALUE('{key}',$,IFCLABEL('{value}'),$)") for key, value in values.items()]
        return self.rooted("IFCPROPERTYSET", f"'{name}',$,{self.listed(refs)}")

    def units(self):
        unit = self.add(f"IFCSIUNIT(*,.LENGTHUNIT.,{'.MILLI.' if self.unit == 'mm' else '$'},.METRE.)")
        if self.unit == "ft":
            factor = self.add(f"IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(0.3048),{unit})")
            exponents = self.add("IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0)")
            unit = self.add(f"IFCCONVERSIONBASEDUNIT({exponents},.LENGTHUNIT.,'FOOT',{factor})")
        return self.add(f"IFCUNITASSIGNMENT(({unit}))")

    def placed_shape(self, one, context):
        up = self.add("IFCDIRECTION((0.,0.,1.))")
        along = self.add(f"IFCDIRECTION(({-1 if one['turned'] else 1}.,0.,0.))")
        origin = self.point(one["x"] + 2, 1, 0) if one["turned"] else self.point(one["x"], 0, 0)
        placement = self.add(f"IFCLOCALPLACEMENT($,{self.add(f'IFCAXIS2PLACEMENT3D({origin},{up},{along})')})")
        corners = [self.point(0, 0), self.point(2, 0), self.point(0, 1)]
        outline = self.add(f"IFCPOLYLINE(({','.join([*corners, corners[0]])}))")
        profile = self.add(f"IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,{outline})")
        solid = self.add(f"IFCEXTRUDEDAREASOLID({profile},$,{up},{self.length(one['height'])})")
        body = self.add(f"IFCSHAPEREPRESENTATION({context},'Body','SweptSolid',({solid}))")
        return f"{placement},{self.add(f'IFCPRODUCTDEFINITIONSHAPE($,$,({body}))')}"

    def element(self, one, context, codes):
        tag = f"'{one['tag']}'" if one["tag"] else "$"
        shape = self.placed_shape(one, context)
        ref = self.add(f"{one['class'].upper()}('{one['id']}',$,'{one['name']}',$,$,{shape},{tag},$)")
        length = self.add(f"IFCQUANTITYLENGTH('Length',$,$,{self.length(one['length'])},$)")
        sets = [self.texts("Data", one["properties"]), self.rooted("IFCELEMENTQUANTITY", f"'Sizes',$,$,({length})")]
        if "acoustic" in one:
            sets.append(self.texts("Common", {"AcousticRating": one["acoustic"]}))
        for definition in sets:
            self.rooted("IFCRELDEFINESBYPROPERTIES", f"$,$,({ref}),{definition}")
        layers = []
        for name, thickness in one["layers"]:
            material = self.add(f"IFCMATERIAL('{name}',$,$)")
            layers.append(self.add(f"IFCMATERIALLAYER({material},{self.length(thickness)},$,$,$,$,$)"))
        build_up = self.add(f"IFCMATERIALLAYERSET(({','.join(layers)}),$,$)")
        self.rooted("IFCRELASSOCIATESMATERIAL", f"$,$,({ref}),{build_up}")
        code = self.add(f"IFCCLASSIFICATIONREFERENCE($,'{one['code']}',$,{codes},$,$)")
        self.rooted("IFCRELASSOCIATESCLASSIFICATION", f"$,$,({ref}),{code}")
        return ref


def export(dice, walls, unit="m", storeys=STOREYS):
    out = Export(dice, unit)
    axes = out.add(f"IFCAXIS2PLACEMENT3D({out.point(0, 0, 0)},$,$)")
    context = out.add(f"IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,{axes},$)")
    project = out.add(f"IFCPROJECT('{guid(1)}',$,'Project',$,$,$,$,({context}),{out.units()})")
    codes = out.add("IFCCLASSIFICATION($,$,$,'Codes',$,$,$)")
    owners = {}
    for at, name in enumerate(storeys):
        owners[name] = out.add(f"IFCBUILDINGSTOREY('{guid(10 + at)}',$,'{name}',$,$,$,$,$,$,{out.length(3 * at)})")
        out.rooted("IFCRELAGGREGATES", f"$,$,{project},({owners[name]})")
    for at, (name, rating) in enumerate(TYPES.items()):
        common = out.texts("Common", {"AcousticRating": rating})
        owners[name] = out.add(f"IFCWALLTYPE('{guid(20 + at)}',$,'{name}',$,$,({common}),$,$,$,.STANDARD.)")
    for one in walls:
        ref = out.element(one, context, codes)
        out.rooted("IFCRELCONTAINEDINSPATIALSTRUCTURE", f"$,$,({ref}),{owners[one['storey']]}")
        out.rooted("IFCRELDEFINESBYTYPE", f"$,$,({ref}),{owners[one['type']]}")

    numbers = dice.sample(range(1, 10 * len(out.statements)), len(out.statements))
    lines = [f"#{at + 1}={text};\n" for at, text in enumerate(out.statements)]
    dice.shuffle(lines)
    data = re.sub(r"#(\d+)", lambda ref: f"#{numbers[int(ref[1]) - 1]}", "".join(lines))
    return f"ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\n{data}ENDSEC;\nEND-ISO-10303-21;\n"
