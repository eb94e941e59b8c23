"""Checks each ifcJSON file against a plain reading of its JSON, and against the STEP file that it was made from."""

import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from twin_answers import Row, differences

DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$"
# Where a converter's output itself departs from the STEP file: a word of each row that may differ for that reason.
DEPARTURES = {
    # Two properties turn false, quotes stray into the address, angles gain a fourth part and a library is missed.
    "wall-with-opening-and-window.java.json": ["IsExternal", "building_address", "RefL", "IfcProjectLibrary"],
    "air-terminal-element.json": ["psets"],  # One set has only empty properties.
    # Its tool is named only in the STEP header. Equal profiles cannot be told apart, so their build-ups merge.
    "wall-elemented-case.json": ["authoring_tool", "examples"],
}


def ask(bimq: Path, model: Path, name: str, *arguments: str) -> bytes:
    done = subprocess.run([bimq, "query", name, model, *arguments], capture_output=True, timeout=120, check=False)
    if done.returncode:
        raise ValueError(done.stderr.decode())
    return done.stdout


def rows(bimq: Path, model: Path, *call: str) -> list[Row]:
    return list(json.loads(ask(bimq, model, *call, "--json", "--limit", "1000000"))["rows"])


def objects(value: object) -> Iterator[Row]:
    if isinstance(value, dict):
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else []:
        yield from objects(part)


def global_id(uuid: str) -> str:
    return "".join(DIGITS[(int(uuid.replace("-", ""), 16) >> shift) % 64] for shift in range(126, -1, -6))


def object_on(lines: list[str], line: int) -> Row:
    text = "".join(lines[line - 1 :])
    return dict(json.JSONDecoder().raw_decode(text, text.index("{", 0, len(lines[line - 1])))[0])


def name_of(one: Row) -> object:
    name = one.get("name")
    return name.get("value") if isinstance(name, dict) else name


def check_reading(bimq: Path, model: Path) -> None:
    text = model.read_text(encoding="utf-8")
    lines = text.splitlines(keepends=True)
    elements = rows(bimq, model, "elements_by_type", "type=IfcObjectDefinition")
    classes = {row["type"] for row in elements}
    stated = [one for one in objects(json.loads(text)) if "globalId" in one]
    expected = Counter(
        (one["type"], global_id(one["globalId"]), name_of(one))
        for one in stated
        if one["type"] in classes or "objectPlacement" in one
    )
    if expected != Counter((row["type"], row["id"], row["name"]) for row in elements):
        raise ValueError("the elements are not those of the JSON")
    for row in elements:
        cited = object_on(lines, row["line"])
        quoted = rows(bimq, model, "cite", f"id={row['id']}")[0]["statement"]
        if global_id(cited["globalId"]) != row["id"] or json.loads(quoted) != cited:
            raise ValueError(f"{row['id']} is not on line {row['line']}, or is misquoted")
    for row in rows(bimq, model, "sql", "query=SELECT name, line FROM properties"):
        cited = object_on(lines, row["line"])
        own_attribute = row["name"][0].lower() + row["name"][1:] in cited
        if not (own_attribute or row["name"].endswith(str(name_of(cited)))):
            raise ValueError(f"{row['name']} is not on line {row['line']}")


def is_dropped(row: Row) -> bool:
    """The Python converter leaves out empty text, and properties that are empty or zero."""
    return "value" in row and not row["value"] and row["kind"] != "boolean"


def check(bimq: Path, model: Path) -> None:
    """Raises ValueError for the first difference."""
    if model.name.endswith(".5a.json"):
        done = subprocess.run([bimq, "query", "model_summary", model], capture_output=True, timeout=120, check=False)
        if done.returncode == 0 or b"ifcJSON 5a" not in done.stderr:
            raise ValueError("it was not refused as ifcJSON 5a")
        return
    check_reading(bimq, model)
    twin = model.with_name(model.name.partition(".")[0] + ".ifc")
    for asked, side, row in differences(partial(ask, bimq, twin), partial(ask, bimq, model)):
        if side == "first" and is_dropped(row) and not model.name.endswith(".java.json"):
            continue
        if not any(word in json.dumps(row) for word in DEPARTURES.get(model.name, [])):
            raise ValueError(f"{asked}: only {twin.name if side == 'first' else model.name} gives {row}")
