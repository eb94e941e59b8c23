#!/usr/bin/env python3
"""Write the facts that bimq needs about the IFC schemas, one table per schema.

usage: generate_schema.py SCHEMAS OUT

SCHEMAS holds buildingSMART's EXPRESS files and, under psets/, the property set templates.
OUT/ifc*.txt has one declaration a line, a supertype before its subtypes:

    class NAME SUPERTYPE|- ATTRIBUTE:TYPE ...    own attributes; TYPE[] is a list, a final ? is optional
    type NAME UNDERLYING
    enum NAME MEMBER ...
    select NAME MEMBER ...

OUT/sets.txt has `SCHEMAS SET CLASSES PROPERTY:TYPE ...` for each standard property or quantity set.
OUT/inverses.txt has `SCHEMAS OWNER NAME CLASS ATTRIBUTE`: OWNER's NAME holds each CLASS whose ATTRIBUTE refers to it.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

EXPRESS_FILES = {
    "ifc2x3": "IFC2X3_TC1.exp",
    "ifc4": "IFC4_ADD2_TC1.exp",
    "ifc4x2": "IFC4X2.exp",
    "ifc4x3": "IFC4X3_ADD2.exp",
}
TEMPLATE_FILES = {"IFC2X3": "Pset_IFC2X3.ifc", "IFC4": "Pset_IFC4_ADD2.ifc", "IFC4X3": "Pset_IFC4X3.ifc"}
# It only fills gaps, for itself, IFC4X1 and IFC4X3's release candidates: just the classes that others lack are kept.
INTERIM = "ifc4x2"
QUANTITY_TYPES = {
    "Q_LENGTH": "IfcLengthMeasure",
    "Q_AREA": "IfcAreaMeasure",
    "Q_VOLUME": "IfcVolumeMeasure",
    "Q_WEIGHT": "IfcMassMeasure",
    "Q_TIME": "IfcTimeMeasure",
    "Q_COUNT": "IfcCountMeasure",
}

Classes = dict[str, tuple[str, list[str]]]


def short_type(declared: str) -> str:
    base = re.sub(r"\(.*|\bFIXED\b", "", declared.split(" OF ")[-1]).split()[-1]
    return base + "[]" * declared.count(" OF ") + "?" * declared.startswith("OPTIONAL")


def read_classes(text: str) -> Classes:
    classes: Classes = {}
    # Two entities of the IFC2X3 file have no semicolon after their name.
    for name, head, body in re.findall(r"\bENTITY (\w+)( (?:ABSTRACT|SUPERTYPE|SUBTYPE)[^;]*)?(.*?)END_ENTITY", text):
        supertype = re.search(r"SUBTYPE OF \( ?(\w+)", head)
        explicit = re.split(r"\b(?:DERIVE|INVERSE|WHERE)\b|(?:^|;) UNIQUE\b", body)[0]
        attributes = [f"{key}:{short_type(kind)}" for key, kind in re.findall(r"(\w+) : ([^;]+)", explicit)]
        classes[name] = (supertype[1] if supertype else "-", attributes)
    return classes


def inverse_lines(text: str) -> Iterator[str]:
    for owner, body in re.findall(r"\bENTITY (\w+)[^;]*;(.*?)END_ENTITY", text):
        for inverse in re.findall(r"(\w+) : (?:[^;]* OF )?(\w+) FOR (\w+) ?;", body):
            yield " ".join([owner, *inverse])


def lineage(classes: Classes, name: str) -> list[str]:
    return [] if name == "-" else [*lineage(classes, classes[name][0]), name]


def class_lines(classes: Classes, wanted: set[str]) -> Iterator[str]:
    kept = {ancestor for name in wanted for ancestor in lineage(classes, name)}
    for name in sorted(kept, key=lambda name: lineage(classes, name)):
        yield " ".join(["class", name, classes[name][0], *classes[name][1]])


def type_lines(text: str) -> Iterator[str]:
    for name, definition in sorted(re.findall(r"\bTYPE (\w+) = ([^;]+);", text)):
        members = re.fullmatch(r"(ENUMERATION OF|SELECT) ?\((.*)\)", definition)
        if members:
            yield " ".join(["select" if members[1] == "SELECT" else "enum", name, *re.findall(r"\w+", members[2])])
        else:
            yield f"type {name} {short_type(definition)}"


def read_templates(path: Path) -> Iterator[str]:
    statements = {
        number: (keyword, [text.strip("'.") for text in re.findall(r"'(?:[^']|'')*'|\([^()]*\)|[^,\s]+", arguments)])
        for number, keyword, arguments in re.findall(
            r"#(\d+)= ?(\w+)\(((?:'[^']*'|[^';])*)\);", path.read_text(encoding="latin-1")
        )
    }
    for keyword, arguments in statements.values():
        if keyword != "IFCPROPERTYSETTEMPLATE":
            continue
        members = [statements[number][1] for number in re.findall(r"\d+", arguments[6])]
        kinds = [QUANTITY_TYPES.get(m[4], m[5] if m[5].startswith("Ifc") else "IfcLabel") for m in members]
        fields = [f"{member[2]}:{kind}".replace(" ", "") for member, kind in zip(members, kinds, strict=True)]
        yield " ".join([arguments[2].replace(" ", ""), arguments[5].replace(" ", "") or "$", *fields])


def merged(lines_by_schema: dict[str, Iterator[str]]) -> str:
    schemas_of: dict[str, list[str]] = {}
    for schema, lines in lines_by_schema.items():
        for line in lines:
            schemas_of.setdefault(line, []).append(schema)
    return "".join(f"{','.join(schemas_of[line])} {line}\n" for line in sorted(schemas_of))


def main(schemas: Path, out: Path) -> None:
    texts = {
        key: " ".join(re.sub(r"\(\*.*?\*\)", "", (schemas / name).read_text(encoding="latin-1"), flags=re.S).split())
        for key, name in EXPRESS_FILES.items()
    }
    classes = {key: read_classes(text) for key, text in texts.items()}
    released = {name for key in classes if key != INTERIM for name in classes[key]}
    for key, text in texts.items():
        if key == INTERIM:
            lines = list(class_lines(classes[key], set(classes[key]) - released))
        else:
            lines = [*class_lines(classes[key], set(classes[key])), *type_lines(text)]
        (out / f"{key}.txt").write_text("\n".join(lines) + "\n")

    templates = {schema: read_templates(schemas / "psets" / name) for schema, name in TEMPLATE_FILES.items()}
    (out / "sets.txt").write_text(merged(templates))
    (out / "inverses.txt").write_text(merged({schema: inverse_lines(texts[schema.lower()]) for schema in templates}))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
