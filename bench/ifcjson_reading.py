#!/usr/bin/env python3
"""Time a query on 100 MB of ifcJSON beside simdjson's bare pass over the same file."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from json_reading import SIZE, compare

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "tools/fixtures"))

from ifcjson import to_ifcjson, to_nested_ifcjson  # noqa: E402

OFFICE_DOORS = 21


def enlarged(text: str, start: int, end: int) -> tuple[str, int]:
    """Repeats the list items between `start` and `end`, each time with new ids for the objects defined there."""
    own = set(re.findall(r'"globalId" ?: ?"(.{36})"', text[start:end]))
    marked = re.sub(r'"([-\w]{36})"', lambda one: f'"\0{one[1][4:]}"' if one[1] in own else one[0], text[start:end])
    copies = SIZE // (end - start)
    return text[:start] + ",".join(marked.replace("\0", f"{copy:04x}") for copy in range(copies)) + text[end:], copies


def layouts() -> Iterator[tuple[str, str, int]]:
    office = (HERE.parent / "tests/fixtures/office.ifc").read_text()
    listed = to_ifcjson(office)
    compact = json.dumps(json.loads(listed), separators=(",", ":"))
    for name, text in (("Python", listed), ("Python, compact", compact)):
        yield name, *enlarged(text, text.index("[") + 1, text.rindex("]"))
    nested = to_nested_ifcjson(office)
    start = nested.index("[", nested.index('\n  "isDecomposedBy"')) + 1
    yield "Java", *enlarged(nested, start, nested.index("\n  ]", start))


def main() -> None:
    compare(__doc__, "IfcDoor", ((name, text, copies * OFFICE_DOORS) for name, text, copies in layouts()))


if __name__ == "__main__":
    main()
