"""Builds Speckle objects as the connectors and IFC importers write them, and saves them in each layout."""

import hashlib
import json
from typing import Any

Json = dict[str, Any]
DETACHED = {"elements", "displayValue", "definition", "material", "vertices", "faces"}
BOX_FACES = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]


def base(kind: str, application_id: str | None = None, /, **members: object) -> Json:
    content: Json = {"speckle_type": kind, "applicationId": application_id, **members}
    return {"id": hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32], **content}


def collection(*elements: Json, **members: object) -> Json:
    return base("Speckle.Core.Models.Collections.Collection", elements=list(elements), **members)


def chunks(numbers: list[float]) -> list[Json]:
    """They end in the middle of a point or face, as real ones may."""
    return [base("Speckle.Core.Models.DataChunk", data=numbers[at : at + 17]) for at in range(0, len(numbers), 17)]


def box(x: float, y: float, z: float, application_id: str | None = None, sides: slice = slice(6)) -> Json:
    """In millimetres."""
    vertices = [value for k in (0, z) for j in (0, y) for i in (0, x) for value in (i, j, k)]
    faces = [float(value) for face in BOX_FACES[sides] for value in (4, *face)]
    return base("Objects.Geometry.Mesh", application_id, units="mm", vertices=chunks(vertices), faces=chunks(faces))


def turned_and_moved(x: float) -> list[float]:
    """A quarter turn about z."""
    return [0, -1, 0, x, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]


def parameter(name: str, value: object, units: str | None = None, /, **more: object) -> Json:
    return {"name": name, "value": value, "units": units, **more}


def detach(root: Json) -> list[Json]:
    """As the server sends them: the root, then the others by id."""
    found: dict[str, Json] = {}

    def flatten(value: object, *, apart: bool) -> object:
        if isinstance(value, list):
            return [flatten(item, apart=apart) for item in value]
        if not isinstance(value, dict):
            return value
        flat = {key: flatten(item, apart=key in DETACHED or key.startswith("@")) for key, item in value.items()}
        if not apart or "speckle_type" not in flat:
            return flat
        found[value["id"]] = flat
        return {"referencedId": value["id"], "speckle_type": "reference"}

    flatten(root, apart=True)
    top = found.pop(root["id"])
    return [{**top, "__closure": dict.fromkeys(sorted(found), 1)}, *(found[key] for key in sorted(found))]


def layouts(root: Json) -> dict[str, str]:
    objects = detach(root)
    return {
        "array": json.dumps(objects, indent=1, ensure_ascii=False),
        "root last, keys sorted": json.dumps(objects[::-1], sort_keys=True),
        "lines": "".join(f"{one['id']}\t{json.dumps(one)}\r\n" for one in objects),
        "nested": "\ufeff" + json.dumps(root, indent=1),
    }


def revit_2() -> Json:
    def own(name: str, value: object, units: str | None = None, *, of_type: bool = False) -> Json:
        kind = "Objects.BuiltElements.Revit.Parameter"
        return base(kind, **parameter(name, value, units, isTypeParameter=of_type))

    def built(kind: str, identity: str, category: str, parameters: Json, **members: object) -> Json:
        held = base("Base", **parameters)
        return base(kind, identity, units="mm", builtInCategory=category, parameters=held, **members)

    ground, upper = (
        built("Objects.BuiltElements.Level", f"l{height}", "OST_Levels", {}, name=name, elevation=height)
        for name, height in (("EG", 0), ("OG", 3000))
    )
    symbol = "Objects.BuiltElements.Revit.RevitElementType:Objects.BuiltElements.Revit.RevitSymbolElementType"
    single = built(symbol, "single", "OST_Doors", {}, family="Single", type="900", displayValue=[box(900, 50, 2000)])
    door = built(
        "Objects.Other.Revit.RevitInstance",
        "door",
        "OST_Doors",
        {"DOOR_COST": own("Cost", 4711, of_type=True), "OWNER": own("Owner", "Ada")},
        definition=single,
        transform=base("Objects.Other.Transform", units="m", matrix=turned_and_moved(2)),
    )
    brick = base("Objects.Other.Material", "brick", name="Brick")
    wall = built(
        "Objects.BuiltElements.Wall",
        "wall",
        "OST_Walls",
        {"WALL_ATTR_WIDTH_PARAM": own("Width", 200, "mm", of_type=True)},
        family="Basic Wall",
        type="W20",
        level=ground,
        height=3000,
        elements=[door],
        displayValue=[box(5000, 200, 3000, sides=slice(2)), box(5000, 200, 3000, sides=slice(2, 6))],
        materialQuantities=[base("Objects.Other.MaterialQuantity", material=brick, units="mm", area=15e6, volume=3e9)],
    )
    rooms = [
        built(
            "Objects.BuiltElements.Room",
            f"room{number}",
            "OST_Rooms",
            {"ROOM_AREA": own("Fläche", area, "m²")},
            name=name,
            number=number,
            level=level,
            area=area,
        )
        for number, name, area, level in (("1", "Küche", 12.5, ground), ("2", "Tresor", 7, upper))
    ]
    view = base("Objects.BuiltElements.View:Objects.BuiltElements.View3D", "view", name="3D")
    return collection(collection(wall), collection(*rooms, ground), **{"@Views": [view], "@Materials": [brick]})


def revit_3() -> Json:
    """The building of revit_2."""

    def built(identity: str, category: str, own: Json, of_type: Json, more: Json, **members: object) -> Json:
        parameters = {"Instance Parameters": {"Data": own}, "Type Parameters": of_type}
        properties = {"builtInCategory": category, "Parameters": parameters, **more}
        kind = "Objects.Data.DataObject:Objects.Data.RevitObject"
        return base(kind, identity, units="mm", properties=properties, **members)

    instances = "Speckle.Core.Models.Instances.Instance"
    door = built(
        "door",
        "OST_Doors",
        {"Owner": parameter("Owner", "Ada")},
        {"Identity Data": {"Cost": parameter("Cost", 4711, "Currency")}},
        {"toRoomApplicationId": "room1", "parentApplicationId": "wall"},
        family="Single",
        type="900",
        displayValue=[base(f"{instances}Proxy", definitionId="single", units="m", transform=turned_and_moved(2))],
    )
    layers = {
        "Air (1)": {"material": None, "function": "Insulation", "thickness": 50, "units": "mm"},
        "Brick (0)": {"material": "Brick", "function": "Structure", "thickness": 150, "units": "mm"},
    }
    wall = built(
        "wall",
        "OST_Walls",
        {},
        {"Structure": layers, "Construction": {"Width": parameter("Width", 200, "Millimeters")}},
        {
            "Material Quantities": {
                "Brick": {"area": 15e6, "volume": parameter("volume", 3, "Cubic meters"), "units": "mm"}
            }
        },
        family="Basic Wall",
        type="W20",
        level="EG",
        displayValue=[box(5000, 200, 3000)],
    )
    rooms = [
        built(
            f"room{number}",
            "OST_Rooms",
            {
                "Fläche": parameter("Fläche", area, "Square meters", internalDefinitionName="ROOM_AREA"),
                "Nummer": parameter("Nummer", number, internalDefinitionName="ROOM_NUMBER"),
                "Name": parameter("Name", name, internalDefinitionName="ROOM_NAME"),
            },
            {},
            {},
            name=f"Räume - {name} {number}",
            family="none",
            type="none",
        )
        for number, name, area in (("1", "Küche", 12.5), ("2", "Tresor", 7))
    ]
    levels = [
        base(
            "Objects.Other.LevelProxy",
            f"l{height}",
            objects=members,
            value=base("Objects.Data.DataObject", name=name, elevation=height, units="mm"),
        )
        for name, height, members in (("EG", 0, ["wall", "room1"]), ("OG", 3000, ["room2"]))
    ]
    return collection(
        collection(door, wall, *rooms),
        collection(box(900, 50, 2000, "leaf")),
        levelProxies=levels,
        instanceDefinitionProxies=[base(f"{instances}DefinitionProxy", "single", objects=["leaf"])],
    )


def ifc_3() -> Json:
    def data(kind: str, identity: str, attributes: Json, more: Json, **members: object) -> Json:
        properties = {"Attributes": {"id": 7, "type": kind, "GlobalId": identity, **attributes}, **more}
        return base("Objects.Data.DataObject", identity, ifcType=kind, name=identity, properties=properties, **members)

    def place(own: Json, *children: Json) -> Json:
        kind = "Speckle.Core.Models.Collections.Collection"
        return base(kind, own["applicationId"], ifcType=own["ifcType"], elements=[own, *children])

    quantities = {
        "id": 9,
        "NetFloorArea": parameter("NetFloorArea", 12.5, "Square Metre"),
        "Height": parameter("Height", 2500, "Millimetre"),
    }
    of_type = {
        "Element Type Attributes": {"type": "IfcDoorType", "GlobalId": "single", "Name": "900"},
        "Element Type Property Sets": {"Pset_DoorCommon": {"FireRating": "EI30"}},
    }
    doors = [data("IfcDoor", f"door{n}", {"OverallWidth": 900.0}, of_type) for n in (1, 2)]
    flight = data("IfcStairFlight", "flight", {}, {}, displayValue=[box(1000, 1000, 1000)])
    stair = data("IfcStair", "stair", {}, {}, **{"@elements": [flight]})
    room = data("IfcSpace", "room", {"Name": "1", "LongName": "Küche"}, {"Quantities": {"BaseQuantities": quantities}})
    storey = data("IfcBuildingStorey", "storey", {"Name": "OG", "Elevation": 3000.0}, {})
    return base(
        "Speckle.Core.Models.Collections.Collection",
        "project",
        ifcType="IfcProject",
        elements=[
            place(data("IfcBuilding", "building", {}, {}), place(storey, place(room, doors[0]), doors[1], stair))
        ],
        levelProxies=[base("Objects.Other.LevelProxy", "storey", value=storey, objects=["door1", "door2", "flight"])],
        systemProxies=[base("Objects.Other.SystemProxy", "escape", name="Escape", objects=["door2"])],
    )
