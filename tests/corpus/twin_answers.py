"""Compares what bimq answers about one building saved in two ways."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

Row = dict[str, Any]
# Given a primitive's name and its arguments, the answer as JSON.
Ask = Callable[..., str | bytes]

TABLES = ("elements", "properties", "type_properties", "attributes", "materials", "relations", "classifications")
CALLS = {table: ("sql", f"query=SELECT * FROM {table}") for table in TABLES} | {
    "measures": ("measure", "type=IfcProduct"),
    "build-ups": ("materials",),
    "summary": ("model_summary",),
    "tree": ("spatial_tree",),
    "spaces": ("spaces_by_area",),
}
OF_THE_FILE = re.compile(r"(.*_)?(ref|line)s?|source|format|header|bytes|statements")


def without_places(value: object) -> object:
    if isinstance(value, dict):
        return {key: without_places(one) for key, one in value.items() if not OF_THE_FILE.fullmatch(key)}
    return [without_places(one) for one in value] if isinstance(value, list) else value


def facts(ask: Ask, call: tuple[str, ...]) -> list[str]:
    answer = json.loads(ask(*call, "--json", "--limit", "1000000"))
    summary = [] if call[0] == "sql" else [{key: value} for key, value in answer["summary"].items()]
    return [json.dumps(without_places(row)) for row in [*answer["rows"], *summary]]


def differences(first: Ask, second: Ask) -> Iterator[tuple[str, str, Row]]:
    """Each row that only one has: what was asked, "first" or "second", and the row."""
    for name, call in CALLS.items():
        one, other = Counter(facts(first, call)), Counter(facts(second, call))
        for side, rows in (("first", one - other), ("second", other - one)):
            yield from ((name, side, json.loads(row)) for row in rows.elements())
