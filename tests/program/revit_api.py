"""A stand-in for the part of Revit's API that the export script uses, and a small house made of it."""

import runpy
import sys
import uuid
from pathlib import Path
from types import SimpleNamespace as Thing
from unittest import mock

SCRIPT = Path(__file__).resolve().parents[2] / "integrations" / "revit" / "export_bimq.py"
FOOT = 0.3048
UNITS = {"millimeters": FOOT * 1000, "squareMeters": FOOT**2, "squareFeet": 1, "cubicMeters": FOOT**3, "sones": 1}


class ElementId(Thing):
    def Equals(self, other):  # noqa: N802
        return self.Value == other.Value


class Enumeration(dict):
    def __getattr__(self, name):
        return self.setdefault(name, -100 - len(self))


NONE = ElementId(Value=-1)
CATEGORIES, PARAMETERS = Enumeration(), Enumeration()


def parameter(name, value, group="Identity Data", built_in=None, unit=None):
    """A number is in feet, as the API has it, and `unit` is the one that the project shows."""
    storage = {str: "String", float: "Double", ElementId: "ElementId"}.get(type(value), "Integer")
    kind = Thing(TypeId={bool: "yesno", int: "integer"}.get(type(value), "measure" if unit else "other"))
    return Thing(
        Id=ElementId(Value=getattr(PARAMETERS, built_in) if built_in else 7),
        Definition=Thing(Name=name, GetDataType=lambda: kind, GetGroupTypeId=lambda: Thing(TypeId=group)),
        StorageType=storage,
        HasValue=value is not None,
        GetUnitTypeId=lambda: Thing(TypeId=f"autodesk.unit.unit:{unit}-1.0.1", factor=UNITS[unit]),
        AsValueString=lambda: None,
        **{f"As{storage}": lambda: value},
    )


class Element:
    def __init__(self, document, category, name, *parameters, of_type=None, level=None, volumes=(), **members):
        self.Document, self.Id = document, ElementId(Value=len(document.elements) + 1)
        document.elements.append(self)
        self.UniqueId = f"60f91daf-3dd7-4283-a86d-24137b73f3da-{self.Id.Value + 0x1FD0A:08x}"
        self.Category = category and Thing(Id=ElementId(Value=getattr(CATEGORIES, category)), CategoryType="Model")
        self.LevelId = level.Id if level else NONE
        self.ViewSpecific, self.DesignOption, self.DemolishedPhaseId, self.Location = False, None, NONE, Thing()
        self.get_Name = lambda: name
        self.GetTypeId = lambda: of_type.Id if of_type else NONE
        self.GetOrderedParameters = lambda: parameters
        self.get_Parameter = lambda number: next((p for p in parameters if p.Id.Value == number), None)
        self.get_BoundingBox = lambda _view: Thing()
        self.GetMaterialIds = lambda _painted: [material.Id for material, _ in volumes]
        self.GetMaterialVolume = lambda wanted: next(volume for material, volume in volumes if material.Id == wanted)
        vars(self).update(members)


class ElementType(Element): ...


class HostObjAttributes(ElementType): ...


class Level(Element): ...


class FamilyInstance(Element):
    Host = SuperComponent = room = None

    def get_Room(self, _phase):  # noqa: N802
        return self.room


class Document:
    def __init__(self, path):
        path.write_bytes(b"")
        self.PathName, self.elements, self.Application = str(path), [], Thing(VersionName="Autodesk Revit 2025")
        self.Phases = [Element(self, None, "Existing"), Element(self, None, "New")]
        self.ProjectInformation = Element(self, None, "House")

    def GetElement(self, key):  # noqa: N802
        return next((one for one in self.elements if key in (one.Id, one.UniqueId)), None)

    def room(self, number, name, area_m2, level, phase=-1, **members):
        parameters = [
            parameter("Name", name, built_in="ROOM_NAME"),
            parameter("Fläche", area_m2 / FOOT**2, "Abmessungen", "ROOM_AREA", "squareFeet"),
            parameter("Phase", self.Phases[phase].Id, "", "ROOM_PHASE"),
        ]
        return Element(self, "OST_Rooms", f"{name} {number}", *parameters, level=level, Number=number, **members)

    def export(self, host="pyRevit"):
        """Runs the script as that host would, and gives the path that it wrote."""

        def export_id(_document, element_id):
            episode, _, number = self.GetElement(element_id).UniqueId.rpartition("-")
            return uuid.UUID(int=uuid.UUID(episode).int ^ int(number, 16))

        instances = [one for one in self.elements if not isinstance(one, ElementType)]
        db = Thing(
            BuiltInCategory=CATEGORIES,
            BuiltInParameter=PARAMETERS,
            CategoryType=Thing(Model="Model"),
            StorageType=Thing(String="String", Double="Double", ElementId="ElementId"),
            SpecTypeId=Thing(Boolean=Thing(YesNo=Thing(TypeId="yesno")), Int=Thing(Integer=Thing(TypeId="integer"))),
            UnitUtils=Thing(
                IsMeasurableSpec=lambda kind: kind.TypeId == "measure",
                ConvertFromInternalUnits=lambda value, unit: value * unit.factor,
            ),
            LabelUtils=Thing(GetLabelForGroup=lambda group: group.TypeId),
            ExportUtils=Thing(GetExportId=export_id),
            FilteredElementCollector=lambda _document: Thing(WhereElementIsNotElementType=lambda: instances),
            **{kind.__name__: kind for kind in (HostObjAttributes, Level, FamilyInstance)},
        )
        modules = {
            "clr": Thing(AddReference=lambda _name: None),
            "Autodesk": Thing(),
            "Autodesk.Revit": Thing(DB=db),
            "System": Thing(Enum=Thing(GetName=lambda names, n: next((k for k, v in names.items() if v == n), None))),
            "RevitServices": Thing(),
            "RevitServices.Persistence": Thing(DocumentManager=Thing(Instance=Thing(CurrentDBDocument=self))),
        }
        given = {"IN": []} if host == "Dynamo" else {"__revit__": Thing(ActiveUIDocument=Thing(Document=self))}
        with mock.patch.dict(sys.modules, modules), mock.patch("builtins.print"):
            return Path(runpy.run_path(str(SCRIPT), given)["OUT"])


def house(path):
    document = Document(path)
    ground, upper = (Level(document, "OST_Levels", n, Elevation=z / FOOT) for n, z in [("EG", 0), ("OG", 3)])
    brick, oak, glass = (Element(document, None, name) for name in ("Brick", "Oak", "Glass"))
    layers = [Thing(MaterialId=brick.Id, Width=0.24 / FOOT), Thing(MaterialId=NONE, Width=0.05 / FOOT)]
    structure = Thing(GetLayers=lambda: layers)
    wall_type = HostObjAttributes(
        document, "OST_Walls", "Brick 290", FamilyName="Basic Wall", GetCompoundStructure=lambda: structure
    )
    width = parameter("Width", 0.9 / FOOT, "Dimensions", unit="millimeters")
    door_type = ElementType(document, "OST_Doors", "900", width, parameter("Fire Rating", "EI30"), FamilyName="Single")
    kitchen = document.room("1", "Küche", 12.5, ground)
    document.room("2", "Open", 0.0, upper)
    document.room("3", "Unplaced", 0.0, upper, Location=None)
    document.room("4", "Former", 30.0, upper, phase=0)
    volume = parameter("Volumen", 2.9 / FOOT**3, "Abmessungen", "HOST_VOLUME_COMPUTED", "cubicMeters")
    wall = Element(
        document, "OST_Walls", "Wall", volume, parameter("Structural", True), of_type=wall_type, level=ground
    )
    Element(document, "OST_Walls", "Demolished", level=ground, DemolishedPhaseId=document.Phases[1].Id)
    Element(document, "OST_Walls", "Option", level=ground, DesignOption=Thing(IsPrimary=False))
    own = [parameter("Kosten", 4711, "Preis"), parameter("Comments", None), parameter("Noise", 2.0, unit="sones")]
    FamilyInstance(document, "OST_Doors", "Door", *own, of_type=door_type, Host=wall, volumes=[(oak, 3), (glass, 1)])
    FamilyInstance(document, "OST_FoodServiceEquipment", "Oven", level=ground, room=kitchen)
    return document
