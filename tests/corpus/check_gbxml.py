"""Reads gbXML files with ElementTree, and compares counts, totals and citations with bimq's."""

import json
import math
import re
import subprocess
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

METRES = {"Meters": 1, "Millimeters": 0.001, "Feet": 0.3048, "Inches": 0.0254, "Yards": 0.9144}
# By the end of a surfaceType or openingType.
CLASSES = {
    "Wall": "IfcWall",
    "Floor": "IfcSlab",
    "Slab": "IfcSlab",
    "SlabOnGrade": "IfcSlab",
    "UndergroundCeiling": "IfcSlab",
    "Ceiling": "IfcCovering",
    "Roof": "IfcRoof",
    "Shade": "IfcShadingDevice",
    "Column": "IfcColumn",
    "Air": "IfcVirtualElement",
    "Window": "IfcWindow",
    "Skylight": "IfcWindow",
    "Door": "IfcDoor",
}
PLACES = {"Campus": "IfcSite", "Building": "IfcBuilding", "BuildingStorey": "IfcBuildingStorey", "Space": "IfcSpace"}


def models(data: Path) -> list[Path]:
    """One that is missing if there are none, so that the check fails."""
    return sorted((data / "gbxml").glob("*.xml")) or [data / "gbxml"]


def expect(what: str, actual: object, expected: object) -> None:
    if isinstance(actual, float | int) and isinstance(expected, float):
        if math.isclose(actual, expected, rel_tol=1e-5, abs_tol=1e-6):
            return
    elif actual == expected:
        return
    raise ValueError(f"{what}: {str(actual)[:300]}, not {str(expected)[:300]}")


def run(bimq: Path, model: Path, *call: str) -> subprocess.CompletedProcess[str]:
    command = [str(bimq), "query", call[0], str(model), *call[1:], "--json", "--limit", "1000000"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=False)


def rows(bimq: Path, model: Path, *call: str) -> list[dict[str, Any]]:
    done = run(bimq, model, *call)
    expect(call[0], done.stderr, "")
    return list(json.loads(done.stdout)["rows"])


def class_of(kind: str) -> str:
    return next(name for ending, name in CLASSES.items() if kind.endswith(ending))


def polygon_area(owner: Element) -> float:
    """By Newell's method, in the file's unit."""
    points = [[float(one.text or "") for one in point] for point in owner.iterfind("PlanarGeometry/PolyLoop/*")]
    edges = list(zip(points, [*points[1:], points[0]], strict=True))
    return math.hypot(*(sum((a[i] - b[i]) * (a[j] + b[j]) for a, b in edges) for i, j in ((0, 1), (1, 2), (2, 0)))) / 2


def total(values: Iterable[float | None]) -> float:
    return math.fsum(value or 0 for value in values)


def check_counts(root: Element, elements: list[dict[str, Any]]) -> None:
    expected = Counter(PLACES[one.tag] for one in root.iter() if one.tag in PLACES)
    expected.update(class_of(one.attrib["surfaceType"]) for one in root.iter("Surface"))
    openings = [one.attrib["openingType"] for one in root.iter("Opening")]
    expected.update(class_of(kind) for kind in openings if kind != "Air")
    expected.update(IfcProject=1, IfcOpeningElement=len(openings), IfcZone=len(root.findall("Zone")))
    expected.update(types=len(root.findall("Construction")) + len(root.findall("WindowType")))
    expect("classes", Counter("types" if row["type"].endswith("Type") else row["type"] for row in elements), +expected)


def check_totals(bimq: Path, model: Path, root: Element) -> None:
    for name, prefix, power in (("Area", "Square", 2), ("Volume", "Cubic", 3)):
        scale = METRES[root.attrib[f"{name.lower()}Unit"].removeprefix(prefix)] ** power
        stored = total(float(one.text or "") * scale for one in root.iterfind(f".//Space/{name}"))
        rooms = "SELECT id FROM elements WHERE type='IfcSpace'"
        query = f"query=SELECT value FROM properties WHERE name='{name}' AND id IN ({rooms})"
        expect(name, total(row["value"] for row in rows(bimq, model, "sql", query)), stored)

    scale = METRES[root.attrib["lengthUnit"]]
    measured = {row["id"]: row for row in rows(bimq, model, "measure", "type=IfcElement")}
    for surface in root.iter("Surface"):
        gross = polygon_area(surface) * scale**2
        net = gross - total(map(polygon_area, surface.iter("Opening"))) * scale**2
        area = measured[surface.attrib["id"]]["surface_area"]
        if net < -0.001 * gross:
            expect(f"{surface.attrib['id']}, smaller than its openings", area, None)
        elif area is None or abs(area - max(net, 0)) > 1e-4 * gross + 1e-6:
            raise ValueError(f"{surface.attrib['id']} has {area} m2, not {net}")

    spaces = {one.get("id") for one in root.iter("Space")}
    boundaries = {
        (side.get("spaceIdRef"), one.get("id"))
        for surface in root.iter("Surface")
        for side in surface.iter("AdjacentSpaceId")
        for one in (surface, *surface.iter("Opening"))
        if side.get("spaceIdRef") in spaces
        and surface.get("surfaceType") != "Shade"
        and one.get("openingType") != "Air"
    }
    expect("boundaries", len(rows(bimq, model, "related", "type=IfcSpace", "relation=boundaries")), len(boundaries))


def check_citations(bimq: Path, model: Path, text: str, elements: list[dict[str, Any]]) -> None:
    lines = re.split(r"\r\n|\r|\n", text)
    for row in elements:
        identity = "" if row["id"] == row["ref"] else f'[^>]* id="{re.escape(row["id"])}"'
        if not re.match(f"[^\n]*<{row['NativeClass']}\\b{identity}", "\n".join(lines[row["line"] - 1 :][:12])):
            raise ValueError(f"{row['id']} is not on line {row['line']}")
    for row in {row["type"]: row for row in elements if row["type"] not in ("IfcProject", "IfcSite")}.values():
        statement = rows(bimq, model, "cite", f"id={row['ref']}")[0]["statement"]
        expect(f"{row['id']} is quoted", statement in text and statement.startswith(f"<{row['NativeClass']}"), True)
    for row in rows(bimq, model, "sql", "query=SELECT name, line FROM properties WHERE pset='Qto_gbXML'"):
        expect(f"{row['name']} is on line {row['line']}", f"<{row['name']}" in lines[row["line"] - 1], True)


def check(bimq: Path, model: Path) -> None:
    """Raises ValueError for the first difference."""
    content = model.read_bytes()
    text = content.decode("utf-16" if content.startswith(b"\xff\xfe") else "utf-8-sig", errors="replace")
    if re.match(rb'<\?xml[^>]*encoding="utf-16"', content, re.IGNORECASE):
        expect("refusal", "declares the encoding" in run(bimq, model, "model_summary").stderr, True)
        return
    root = ElementTree.fromstring(content)
    for one in root.iter():
        one.tag = one.tag.rpartition("}")[2]
    elements = rows(bimq, model, "elements_by_type", "type=IfcObjectDefinition", "fields=NativeClass")
    check_counts(root, elements)
    check_totals(bimq, model, root)
    check_citations(bimq, model, text, elements)
