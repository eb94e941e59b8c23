#!/usr/bin/env python3
"""IfcOpenShell driver: ifcopenshell_driver.py open|props|geom FILE. Prints one JSON line, as the Node drivers do.

Environment: THREADS (2) and KERNEL for geom; DUMP=path writes every value or volume there.
Attributes are read by position in the timed code, which is IfcOpenShell's fastest way.
"""

import functools
import hashlib
import json
import math
import os
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import ifcopenshell

# A job returns its report as a function, so that checksums stay out of the measured time.
Report = Callable[[], dict[str, object]]
Entity = Any  # IfcOpenShell is absent where the types are checked
Values = dict[tuple[str, str], object]

GLOBAL_ID, NAME, TYPE_PROPERTY_SETS = 0, 2, 5
MAX_DEPTH = 64


def digest(lines: Iterable[str]) -> str:
    return hashlib.sha1(b"\n".join(sorted(line.encode() for line in lines))).hexdigest()[:12]


def canonical(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "T" if value else "F"
    if isinstance(value, (int, float)):
        return str(math.floor(value * 1000 + 0.5))
    if isinstance(value, (list, tuple)):
        return ", ".join(map(canonical, value))
    return value if isinstance(value, str) else "?"


def dump(lines: Iterable[str]) -> None:
    if path := os.getenv("DUMP"):
        Path(path).write_text("".join(f"{line}\n" for line in lines))


def count_products(model: Entity) -> Report:
    counts = Counter(product.is_a().upper() for product in model.by_type("IfcProduct"))
    return lambda: {
        "products": sum(counts.values()),
        "classes": len(counts),
        "check": digest(f"{name}={count}" for name, count in counts.items()),
    }


def spatial_parents(model: Entity) -> dict[int, Entity]:
    parents = {}
    for entity, parent_at, children_at in (("IfcRelAggregates", 4, 5), ("IfcRelContainedInSpatialStructure", 5, 4)):
        for relationship in model.by_type(entity):
            parent = relationship[parent_at]
            for child in relationship[children_at] or ():
                parents[child.id()] = parent
    return parents


def property_sets(element: Entity, has_typed_by: bool) -> list[Entity]:
    """The type's sets come first, so that the occurrence's values override them."""
    element_type = None
    own: list[Entity] = []
    for relationship in element.IsDefinedBy:
        definition = relationship[5]
        if relationship.is_a("IfcRelDefinesByType"):
            element_type = definition
        elif isinstance(definition, tuple):
            own += definition
        elif definition is not None:
            own += definition[0] if definition.is_a("IfcPropertySetDefinitionSet") else [definition]
    if has_typed_by:
        for relationship in element.IsTypedBy:
            element_type = relationship[5]
    inherited = element_type[TYPE_PROPERTY_SETS] if element_type is not None else None
    return [*(inherited or ()), *own]


def resolve_properties(model: Entity) -> Report:
    """One pass over each relationship table, every set decoded once: faster than get_psets() per element."""
    from ifcopenshell.util.element import get_property_definition  # here, so that other jobs do not load it

    parents = spatial_parents(model)
    decoded: dict[int, Values] = {}

    @functools.cache
    def storey_name(child: int) -> str | None:
        for _ in range(MAX_DEPTH):
            parent = parents.get(child)
            if parent is None:
                break
            if parent.is_a("IfcBuildingStorey"):
                return str(parent[NAME] or "")
            child = parent.id()
        return None

    def decode(definition: Entity) -> Values:
        number = definition.id()
        if number not in decoded:
            members = get_property_definition(definition) if definition.is_a("IfcPropertySet") else {}
            set_name = definition[NAME] or ""
            decoded[number] = {(set_name, name): value for name, value in members.items() if name != "id"}
        return decoded[number]

    rows: list[tuple[str, str | None, Values]] = []
    has_typed_by = model.schema != "IFC2X3"
    for element in model.by_type("IfcDoor") + model.by_type("IfcWall"):
        values: Values = {}
        for definition in property_sets(element, has_typed_by):
            values.update(decode(definition))
        rows.append((element[GLOBAL_ID], storey_name(element.id()), values))

    def report() -> dict[str, object]:
        pairs = [
            (f"{global_id}|{storey or ''}|{set_name}|{name}", value)
            for global_id, storey, found in rows
            for (set_name, name), value in found.items()
        ]
        lines = sorted(f"{key}|{canonical(value)}" for key, value in pairs)
        dump(lines)
        return {
            "elements": len(rows),
            "with_storey": sum(storey is not None for _, storey, _ in rows),
            "values": len(pairs),
            "keys_check": digest(key for key, _ in pairs),
            "values_check": digest(lines),
        }

    return report


def measure_volumes(model: Entity) -> Report:
    # Imported here, so that other jobs do not load them.
    import numpy
    from ifcopenshell import geom

    def volume_and_triangles(mesh: Entity) -> tuple[float, int]:
        points = numpy.frombuffer(mesh.verts_buffer, "d").reshape(-1, 3)
        faces = numpy.frombuffer(mesh.faces_buffer, "i").reshape(-1, 3)
        volume = abs(numpy.linalg.det((points - points[0])[faces]).sum()) / 6 if len(faces) else 0.0
        return volume, len(faces)

    threads, kernel = int(os.getenv("THREADS", "2")), os.getenv("KERNEL", "hybrid-cgal-simple-opencascade")
    settings = geom.settings()
    settings.set("no-normals", True)
    shapes = geom.iterator(settings, model, threads, exclude=["IfcOpeningElement"], geometry_library=kernel)
    measured: dict[str, tuple[float, int]] = {}  # shared representations are measured once
    volumes: dict[tuple[int, str], float] = defaultdict(float)
    all_triangles = 0
    for shape in shapes:
        mesh = shape.geometry
        if mesh.id not in measured:
            measured[mesh.id] = volume_and_triangles(mesh)
        volume, triangles = measured[mesh.id]
        if triangles:
            volumes[shape.id, shape.type.upper()] += volume * abs(determinant(shape.transformation.matrix))
            all_triangles += triangles

    def report() -> dict[str, object]:
        by_class: dict[str, float] = defaultdict(float)
        for (_, name), element_volume in volumes.items():
            by_class[name] += element_volume
        dump(f"{number}\t{name}\t{value:.6f}" for (number, name), value in sorted(volumes.items()))
        largest = sorted(by_class.items(), key=lambda item: -item[1])[:4]
        return {
            "threads": threads,
            "kernel": kernel,
            "meshed": len(volumes),
            "triangles": all_triangles,
            "volume_m3": round(sum(by_class.values()), 2),
            "top": {name: round(value, 2) for name, value in largest},
        }

    return report


def determinant(matrix: tuple[float, ...]) -> float:
    """Of the rotation and scale in a 4 by 4 transformation."""
    a, b, c, _, d, e, f, _, g, h, i = matrix[:11]
    return a * (e * i - f * h) - d * (b * i - c * h) + g * (b * f - c * e)


JOBS = {"open": count_products, "props": resolve_properties, "geom": measure_volumes}


def main(job: str, path: str) -> None:
    started = time.perf_counter()
    model = ifcopenshell.open(path)
    parsed = time.perf_counter()
    report = JOBS[job](model)
    timings = {"parse_s": round(parsed - started, 3), "seconds": round(time.perf_counter() - started, 3)}
    print(json.dumps({"peer": "ifcopenshell", "job": job, "file": Path(path).name, **timings, **report()}), flush=True)
    os._exit(0)  # freeing the model would only add to the process time


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in JOBS:
        sys.exit(__doc__)
    main(*sys.argv[1:])
