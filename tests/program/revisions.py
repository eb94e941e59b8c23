"""A small building as plain data, and random edits to it."""

DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$"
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
