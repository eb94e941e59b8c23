#! python3
"""Write the open Revit document as bimq's Revit JSON, beside its .rvt file. For pyRevit or Dynamo, from 2022."""

from __future__ import annotations

import json
import string
from pathlib import Path
from typing import Any

import clr

clr.AddReference("RevitAPI")
from Autodesk.Revit import DB  # noqa: E402
from System import Enum  # noqa: E402

Api = Any  # An object of Revit's API.
FOOT = 0.3048  # The API's own unit of length.
GUID_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase + "_$"
ROOMS = {"OST_Rooms", "OST_MEPSpaces"}
WITHOUT_A_BODY = ROOMS | {"OST_Levels", "OST_Grids", "OST_Areas"}
NOT_BUILT = {"OST_Cameras", "OST_Lines", "OST_SketchLines", "OST_RvtLinks", "OST_PreviewLegendComponents"}


def built_in_name(enumeration: Api, element_id: Api) -> str | None:
    number = element_id.Value if hasattr(element_id, "Value") else element_id.IntegerValue  # Value is new in 2024.
    return Enum.GetName(enumeration, number) if number < 0 else None


def category_of(element: Api) -> str | None:
    return built_in_name(DB.BuiltInCategory, element.Category.Id) if element.Category is not None else None


def ifc_guid(element: Api) -> str:
    """As Revit's IFC exporter gives it."""
    for name in (DB.BuiltInParameter.IFC_GUID, DB.BuiltInParameter.IFC_TYPE_GUID):
        stored = element.get_Parameter(name)
        if stored is not None and stored.AsString():
            return str(stored.AsString())
    bits = int(str(DB.ExportUtils.GetExportId(element.Document, element.Id)).replace("-", ""), 16)
    return "".join(GUID_DIGITS[bits >> shift & 63] for shift in range(126, -1, -6))


def value_of(parameter: Api, document: Api) -> dict[str, Any]:
    kind = parameter.Definition.GetDataType()
    if parameter.StorageType == DB.StorageType.String:
        return {"value": parameter.AsString()}
    if parameter.StorageType == DB.StorageType.Double:
        if not DB.UnitUtils.IsMeasurableSpec(kind):
            return {"value": parameter.AsDouble()}
        unit = parameter.GetUnitTypeId()
        return {"value": DB.UnitUtils.ConvertFromInternalUnits(parameter.AsDouble(), unit), "unit": unit.TypeId}
    if kind.TypeId == DB.SpecTypeId.Boolean.YesNo.TypeId:
        return {"value": parameter.AsInteger() != 0}
    if kind.TypeId == DB.SpecTypeId.Int.Integer.TypeId:
        return {"value": parameter.AsInteger()}
    is_reference = parameter.StorageType == DB.StorageType.ElementId
    target = document.GetElement(parameter.AsElementId()) if is_reference else None
    return {"value": target.get_Name() if target is not None else parameter.AsValueString()}


def parameters_of(element: Api) -> dict[str, list[dict[str, Any]]]:
    groups: dict[str, list[dict[str, Any]]] = {}
    for parameter in element.GetOrderedParameters():
        group = parameter.Definition.GetGroupTypeId()
        record = {"name": parameter.Definition.Name, "built_in": built_in_name(DB.BuiltInParameter, parameter.Id)}
        record.update(value_of(parameter, element.Document) if parameter.HasValue else {"value": None})
        groups.setdefault(DB.LabelUtils.GetLabelForGroup(group) if group.TypeId else "Other", []).append(record)
    return groups


def layers_of(element_type: Api) -> list[dict[str, Any]]:
    structure = element_type.GetCompoundStructure() if isinstance(element_type, DB.HostObjAttributes) else None
    layers = []
    for layer in structure.GetLayers() if structure is not None else []:
        material = element_type.Document.GetElement(layer.MaterialId)
        layers.append(
            {"name": material.get_Name() if material is not None else None, "thickness_m": layer.Width * FOOT}
        )
    return layers


def record_of(element: Api) -> dict[str, Any]:
    return {
        "unique_id": element.UniqueId,
        "ifc_guid": ifc_guid(element),
        "category": category_of(element),
        "name": element.get_Name(),
        "parameters": parameters_of(element),
    }


def type_record(element_type: Api) -> dict[str, Any]:
    return {**record_of(element_type), "family": element_type.FamilyName, "materials": layers_of(element_type)}


def instance_record(element: Api, phase: Api, exported: set[str]) -> dict[str, Any]:
    document = element.Document
    record = record_of(element)
    element_type = document.GetElement(element.GetTypeId())
    links = {"level": document.GetElement(element.LevelId)}
    if isinstance(element, DB.FamilyInstance):
        links.update(room=element.get_Room(phase), host=element.Host, whole=element.SuperComponent)
    record.update({key: one.UniqueId for key, one in links.items() if one is not None and one.UniqueId in exported})
    if isinstance(element, DB.Level):
        return {**record, "elevation_m": element.Elevation * FOOT}
    if record["category"] in ROOMS:
        record.update(number=element.Number, name=element.get_Parameter(DB.BuiltInParameter.ROOM_NAME).AsString())
    if element_type is not None:
        record["type"] = element_type.UniqueId
    if not layers_of(element_type):
        record["materials"] = [
            {"name": document.GetElement(one).get_Name(), "volume_m3": element.GetMaterialVolume(one) * FOOT**3}
            for one in element.GetMaterialIds(False)
        ]
    return record


def is_in_the_building(element: Api, phase: Api) -> bool:
    """As it stands after the last phase, in the primary design options: the rest would be counted twice."""
    category = category_of(element)
    if category is None or category in NOT_BUILT or element.ViewSpecific:
        return False
    if element.DesignOption is not None and not element.DesignOption.IsPrimary:
        return False
    if category in ROOMS:
        its_phase = element.get_Parameter(DB.BuiltInParameter.ROOM_PHASE).AsElementId()
        return element.Location is not None and bool(its_phase.Equals(phase.Id))
    if category in WITHOUT_A_BODY:
        return True
    is_model = element.Category.CategoryType == DB.CategoryType.Model and element.get_BoundingBox(None) is not None
    return is_model and element.Document.GetElement(element.DemolishedPhaseId) is None


def export(document: Api) -> str:
    """Gives the path written. Each record has a line of its own, so that a citation's line is one element."""
    if not Path(document.PathName).is_file():
        raise RuntimeError("Save the model as a local file first: the export goes beside it.")
    phase = list(document.Phases)[-1]
    candidates = DB.FilteredElementCollector(document).WhereElementIsNotElementType()
    instances = [element for element in candidates if is_in_the_building(element, phase)]
    exported = {element.UniqueId for element in instances}
    elements = [instance_record(element, phase, exported) for element in instances]
    types = [type_record(document.GetElement(one)) for one in sorted({e["type"] for e in elements if "type" in e})]
    head = {"format": "bimq-revit", "version": 1, "application": document.Application.VersionName}
    project = document.ProjectInformation
    parts = [json.dumps(head)[1:-1], f'"project": {json.dumps(record_of(project), ensure_ascii=False)}']
    for key, records in (("types", types), ("elements", elements)):
        parts.append(f'"{key}": [\n' + ",\n".join(json.dumps(one, ensure_ascii=False) for one in records) + "\n]")
    path = Path(document.PathName).with_suffix(".bimq.json")
    draft = path.with_suffix(".part")
    draft.write_text("{" + ",\n".join(parts) + "}\n", encoding="utf-8")
    draft.replace(path)
    return str(path)


def open_document() -> Api:
    if "IN" not in globals():  # Dynamo's inputs.
        return __revit__.ActiveUIDocument.Document  # type: ignore[name-defined]  # noqa: F821
    clr.AddReference("RevitServices")
    from RevitServices.Persistence import DocumentManager

    return DocumentManager.Instance.CurrentDBDocument


OUT = export(open_document())
print(OUT)
