#!/usr/bin/env python3
"""Write ids_failures.tsv: what fails each IDS on each model, by a check on IfcOpenShell that shares nothing with bimq.

It covers what those IDS files use, and runs their patterns with Python's `re`.

    build/peers/env/bin/python tests/corpus/record_ids.py build/data
"""

import argparse
import operator
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import ifcopenshell
from check_ids import RECORD, Failure, fingerprint, rule_files
from ifcopenshell.util import classification, element, unit

MODELS = (
    "ids/examples/IDS_wooden-windows_IFC.ifc",
    "ifc/bench_duplex_arc.ifc",
    "ifc/bench_ac20_fzk_haus.ifc",
    "ifc/wbdg_office_arc.ifc",
    "ifc/b03_heating_with_building_blenderbim.ifc",
    "ifc/mep_revit2020.ifc",
    "ifc/schependomlaan_masonry_archicad_nl.ifc",
    "ifc/bimcollab_example_str.ifc",
    "ifc/restaurant_wall_details_revit2016_imperial.ifc",
    "ifc/project_location_revit2020_georef.ifc",
)
BOUNDS = {
    "minInclusive": operator.ge,
    "minExclusive": operator.gt,
    "maxInclusive": operator.le,
    "maxExclusive": operator.lt,
}
LENGTHS = {"length": operator.eq, "minLength": operator.ge, "maxLength": operator.le}
IFC4 = {one.name().upper() for one in ifcopenshell.schema_by_name("IFC4").entities()}
IFC2X3 = {one.name().upper() for one in ifcopenshell.schema_by_name("IFC2X3").entities()}

# True or False, or None where there is nothing to judge.
Verdict = bool | None
Entity: TypeAlias = ifcopenshell.entity_instance
Value: TypeAlias = Any  # Whatever an attribute holds.


def equals(value: Value, wanted: str) -> bool:
    if isinstance(value, bool | str):
        return wanted == (value if isinstance(value, str) else str(value).lower())
    is_number = re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?", wanted) and wanted.count(".") < 2
    return bool(is_number and abs(value - float(wanted)) <= abs(float(wanted)) * 1e-6 + 1e-6)


def in_python(pattern: str) -> str:
    return pattern.replace(r"[\w\s-[\d]]", r"(?:(?!\d)(?:\w|\s))").replace(r"\w", r"(?:[^\W_]|[$+<=>^`|~])")


@cache
def accepts(node: Element | None, value: Value, _kind: str) -> bool:
    """The kind keeps True and 1.0 apart in the cache."""
    if node is None or node[0].tag == "simpleValue":
        return node is None or equals(value, node[0].text or "")
    parts = [(part.tag, part.get("value", "")) for part in node[0]]
    choices = [equals(value, text) for name, text in parts if name == "enumeration"]
    is_text = isinstance(value, str)
    patterns = [is_text and bool(re.fullmatch(in_python(text), value)) for name, text in parts if name == "pattern"]
    bounds = [not is_text and BOUNDS[name](round(value, 9), float(text)) for name, text in parts if name in BOUNDS]
    lengths = [is_text and LENGTHS[name](len(value), int(text)) for name, text in parts if name in LENGTHS]
    return any(choices or [True]) and any(patterns or [True]) and all(bounds + lengths)


def allows(facet: Element, part: str, value: Value) -> bool:
    return value is not None and accepts(facet.find(part), value, type(value).__name__)


def in_si(thing: Entity, value: Value, measure: str, own_unit: Entity = None) -> Value:
    if not isinstance(value, float) or not measure.endswith("Measure"):
        return value
    used = own_unit or unit.get_project_unit(thing.file, unit.get_measure_unit_type(measure))
    while used and used.is_a("IfcConversionBasedUnit"):
        value *= used.ConversionFactor.ValueComponent.wrappedValue
        used = used.ConversionFactor.UnitComponent
    if not used or not used.is_a("IfcSIUnit"):
        return value
    return value * unit.get_prefix_multiplier(used.Prefix) ** {"AREAUNIT": 2, "VOLUMEUNIT": 3}.get(used.UnitType, 1)


def is_entity(facet: Element, thing: Entity) -> Verdict:
    names = [thing.is_a().upper()]
    if thing.file.schema == "IFC2X3" and thing.is_a("IfcObject") and (its_type := element.get_type(thing)):
        names += {its_type.is_a().upper().removesuffix("TYPE")} & (IFC4 - IFC2X3)
    if not any(allows(facet, "name", name) for name in names):
        return False
    if facet.find("predefinedType") is None:
        return True
    # IfcOpenShell takes the ObjectType even where there is no PredefinedType.
    of_type = getattr(element.get_type(thing), "PredefinedType", None)
    stated = getattr(thing, "PredefinedType", None) or of_type not in (None, "NOTDEFINED")
    return bool(stated) and allows(facet, "predefinedType", element.get_predefined_type(thing))


def has_attribute(facet: Element, thing: Entity) -> Verdict:
    declared = thing.wrapped_data.declaration().as_entity().all_attributes()
    stated = [(one, thing[at]) for at, one in enumerate(declared) if allows(facet, "name", one.name())]
    stated = [(one, value) for one, value in stated if value is not None]
    values = [
        in_si(thing, value, re.findall(r"Ifc\w+|$", str(one.type_of_attribute()))[0])
        for one, value in stated
        if value not in ("", ())
    ]
    return bool(values) and all(allows(facet, "value", value) for value in values) if stated else None


def typed_values(one: Entity) -> list[tuple[str, Value]]:
    if one.is_a("IfcPhysicalSimpleQuantity"):
        measure = f"Ifc{one.is_a().removeprefix('IfcQuantity').replace('Weight', 'Mass')}Measure"
        return [(measure, in_si(one, one[3], measure, one.Unit))]
    held = [getattr(one, "NominalValue", None), *(getattr(one, "EnumerationValues", None) or ())]
    held += getattr(one, "ListValues", None) or ()
    filled = [value for value in held if value is not None and value[0] != "" and str(value) != "IfcLogical(.U.)"]
    return [(value.is_a(), in_si(one, value[0], value.is_a(), getattr(one, "Unit", None))) for value in filled]


@cache
def properties(thing: Entity) -> dict[str, dict[str, Entity]]:
    its_type = element.get_type(thing) if thing.is_a("IfcObject") else thing
    sets = list(getattr(its_type, "HasPropertySets", None) or ())
    links = getattr(thing, "IsDefinedBy", ())
    sets += [link.RelatingPropertyDefinition for link in links if link.is_a("IfcRelDefinesByProperties")]
    merged: dict[str, dict[str, Entity]] = {}
    for one in sets:
        members = getattr(one, "HasProperties", None) or getattr(one, "Quantities", None) or ()
        merged.setdefault(one.Name, {}).update({member.Name: member for member in members})
    return merged


def has_property(facet: Element, thing: Entity) -> Verdict:
    def conforms(measure: str, value: Value) -> bool:
        return facet.get("dataType") in (None, measure.upper()) and allows(facet, "value", value)

    by_set = []
    for name, members in properties(thing).items():
        if allows(facet, "propertySet", name):
            meant = [typed_values(one) for key, one in members.items() if allows(facet, "baseName", key)]
            if meant and facet.get("cardinality") == "prohibited" and len(facet) == 2 and not facet.get("dataType"):
                return True
            by_set.append([any(conforms(*pair) for pair in values) for values in meant if values])
    verdicts = [verdict for one in by_set for verdict in one]
    if facet.get("cardinality") == "prohibited":
        return any(verdicts)
    return all(verdicts) and (all(by_set) or facet.get("cardinality") == "optional") if verdicts else None


def has_classification(facet: Element, thing: Entity) -> Verdict:
    def matches(reference: Entity) -> bool:
        chain = classification.get_inherited_references(reference) if not reference.is_a("IfcClassification") else []
        has_code = facet.find("value") is None or any(allows(facet, "value", one[1]) for one in chain)
        return has_code and allows(facet, "system", getattr(classification.get_classification(reference), "Name", ""))

    references = classification.get_references(thing)
    return any(map(matches, references)) if references else None


def has_material(facet: Element, thing: Entity) -> Verdict:
    whole = element.get_material(thing, should_skip_usage=True)
    if whole is None or facet.find("value") is None:
        return whole and True
    parts = [one for one in thing.file.traverse(whole) if one.is_a().startswith("IfcMaterial")]
    texts = [getattr(one, name, None) for one in parts for name in ("Name", "LayerSetName", "Category")]
    return any(text and allows(facet, "value", text) for text in texts)


def wholes(thing: Entity, relation: str) -> list[Entity]:
    if relation == "IFCRELCONTAINEDINSPATIALSTRUCTURE":
        return [container] if (container := element.get_container(thing)) else []
    steps = {
        "IFCRELAGGREGATES": [element.get_aggregate(thing)],
        "IFCRELNESTS": [element.get_nest(thing)],
        "IFCRELASSIGNSTOGROUP": element.get_groups(thing),
        "IFCRELVOIDSELEMENT IFCRELFILLSELEMENT": [element.get_filled_void(thing), element.get_voided_element(thing)],
        "": [element.get_container(thing, should_get_direct=True)],
    }
    direct = [one for name, found in steps.items() if relation in (name, "") for one in found if one]
    return direct + [further for one in direct for further in wholes(one, relation)]


def is_part(facet: Element, thing: Entity) -> Verdict:
    return any(is_entity(facet[0], whole) for whole in wholes(thing, facet.get("relation", "")))


FAILING: dict[str, list[Verdict]] = {"optional": [False], "prohibited": [True]}
JUDGES = {
    "entity": is_entity,
    "attribute": has_attribute,
    "property": has_property,
    "classification": has_classification,
    "material": has_material,
    "partOf": is_part,
}


def failures(model: ifcopenshell.file, rules: Path) -> Iterator[Failure]:
    root = ElementTree.parse(rules).getroot()
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    for index, specification in enumerate(root.iter("specification"), 1):
        applies = specification[0]
        chosen = model.by_type("IfcObjectDefinition")
        for name in model.types() if applies.find("entity") is not None else ():
            if allows(applies[0], "name", name.upper()):
                chosen += [one for one in model.by_type(name, False) if not one.is_a("IfcObjectDefinition")]
        for facet in applies:
            chosen = [thing for thing in chosen if JUDGES[facet.tag](facet, thing)]
        if applies.get("maxOccurs") == "0":
            yield from ((index, 0, thing.id()) for thing in chosen)
        elif not chosen and applies.get("minOccurs") != "0":
            yield index, 0, 0
        for number, facet in enumerate(specification.findall("requirements/*"), 1):
            bad = FAILING.get(facet.get("cardinality", ""), [False, None])
            yield from ((index, number, thing.id()) for thing in chosen if JUDGES[facet.tag](facet, thing) in bad)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the unpacked corpus")
    data = parser.parse_args().data
    lines = ["model\trules\tfailures\tsha256\n"]
    for name in MODELS:
        model = ifcopenshell.open(data / name)
        for rules in rule_files(data).values():
            found = list(failures(model, rules))
            lines.append(f"{name}\t{rules.name}\t{len(found)}\t{fingerprint(found)}\n")
        properties.cache_clear()
        accepts.cache_clear()
    RECORD.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
