"""Reads each Speckle file of the corpus without bimq, and compares counts, totals, shapes and citations."""

import json
import math
import subprocess
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

Json = dict[str, Any]
METRES = {"mm": 0.001, "cm": 0.01, "m": 1.0}
CLASSES = {"OST_Walls": "IfcWall", "OST_Floors": "IfcSlab", "OST_GenericModel": "IfcBuildingElementProxy"}


def models(data: Path) -> list[Path]:
    """One that is missing if there are none, so that the check fails."""
    return sorted((data / "speckle").glob("*.json")) or [data / "speckle"]


def expect(what: str, actual: object, expected: object) -> None:
    if isinstance(actual, float | int) and isinstance(expected, float) and math.isclose(actual, expected, rel_tol=1e-5):
        return
    if actual != expected:
        raise ValueError(f"{what}: {str(actual)[:300]}, not {str(expected)[:300]}")


def run(bimq: Path, model: Path, name: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [str(bimq), "query", name, str(model), *arguments, "--json", "--limit", "100000"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def rows(bimq: Path, model: Path, name: str, *arguments: str) -> list[Json]:
    done = run(bimq, model, name, *arguments)
    expect(name, done.stderr, "")
    return list(json.loads(done.stdout)["rows"])


def within(value: object) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from within(item)


def class_of(one: Json) -> str | None:
    kind = one.get("speckle_type", "")
    if kind.startswith("Ifc"):
        return str(kind)
    return None if "ElementType" in kind else CLASSES.get(one.get("builtInCategory", ""))


def id_of(one: Json) -> str:
    return str(one.get("GlobalId") or one.get("applicationId") or one["id"])


def signed_volume(mesh: Json, by_id: dict[str, Json]) -> float:
    vertices, faces = (
        [n for part in mesh[key] for n in by_id[part["referencedId"]]["data"]] for key in ("vertices", "faces")
    )
    points = [[METRES[mesh["units"]] * n for n in vertices[at : at + 3]] for at in range(0, len(vertices), 3)]
    volume = 0.0
    while faces:
        count = faces[0] + 3 if faces[0] < 3 else faces[0]
        (a, *others), faces = [points[index] for index in faces[1 : count + 1]], faces[count + 1 :]
        for b, c in pairwise(others):
            volume += sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3)) / 6
    return volume


def check_values(bimq: Path, model: Path, element: Json, by_id: dict[str, Json]) -> None:
    [detail] = rows(bimq, model, "element_detail", f"ids={id_of(element)}")
    expect("storey", detail["storey_name"], element["level"]["name"])
    stored = [one for one in within([element.get("parameters"), element.get("properties")]) if "value" in one]
    read = [one for one in detail["properties"] if one["pset"] not in ("Attributes", "Material Quantities")]
    expect("parameters", {one["name"] for one in read}, {one["name"] for one in stored})
    lines = model.read_text(encoding="utf-8-sig").split("\n")
    for one in read:
        cited, _ = json.JSONDecoder().raw_decode("{" + "\n".join(lines[one["line"] - 1 :][:20]).partition("{")[2])
        expect(f"line {one['line']}", cited["name"], one["name"])
        if cited["value"] and one["name"] in ("Area", "Volume", "Length", "Width", "Thickness", "Perimeter"):
            scale = {**METRES, "Millimeters": 0.001}.get(cited["units"], 1.0)
            expect(one["name"], one["value"], cited["value"] * scale)
    names = [by_id[one["material"]["referencedId"]]["name"] for one in element.get("materialQuantities", [])]
    names += element.get("properties", {}).get("Material Quantities", {})
    expect("materials", [one["name"] for one in detail["materials"]], names)


def check(bimq: Path, model: Path) -> None:
    """Raises ValueError for the first difference."""
    text = model.read_text(encoding="utf-8-sig")
    content = json.loads(text)
    objects = list(within(content))
    by_id = {one["id"]: one for one in objects if "id" in one}
    if any(child["referencedId"] not in by_id for one in objects for child in one.get("elements") or []):
        expect("refusal", "is incomplete" in run(bimq, model, "model_summary").stderr, True)
        return
    meshes = [one for one in objects if one.get("speckle_type") == "Objects.Geometry.Mesh"]
    elements = {id_of(one): one for one in [one for one in objects if class_of(one)] or meshes}
    levels = {one["level"]["name"] for one in elements.values() if "level" in one}
    expected = Counter(class_of(one) or "IfcBuildingElementProxy" for one in elements.values())
    listed = rows(bimq, model, "elements_by_type", "type=IfcObjectDefinition")
    counted = Counter(row["type"] for row in listed if not row["type"].endswith("Type"))
    expect("classes", counted, expected + Counter(IfcBuildingStorey=len(levels)))

    for row in listed:
        statement = rows(bimq, model, "cite", f"id={row['ref']}")[0]["statement"]
        expect(f"line of {row['id']}", row["line"], text.count("\n", 0, text.index(statement)) + 1)
        if row["id"] in elements:
            expect(f"statement of {row['id']}", json.loads(statement), elements[row["id"]])
    for row in rows(bimq, model, "measure", "type=IfcElement"):
        element = elements[row["id"]]
        own = (
            [element] if element in meshes else [by_id[one["referencedId"]] for one in element.get("displayValue", [])]
        )
        volume = abs(sum(signed_volume(mesh, by_id) for mesh in own)) if own else None
        expect(f"volume of {row['id']}", row.get("volume"), volume)
        if "level" in element:
            check_values(bimq, model, element, by_id)
