"""Large ifcJSON files, in the layouts of both converters."""

import json
import re
from collections.abc import Iterator

from ifcjson import to_ifcjson, to_nested_ifcjson
from made import FIXTURES, SIZE, Layout, text_layout

OFFICE_DOORS = 21


def enlarged(text: str, start: int, end: int) -> tuple[str, int]:
    """Repeats the list items between `start` and `end`, each time with new ids for the objects defined there."""
    own = set(re.findall(r'"globalId" ?: ?"(.{36})"', text[start:end]))
    marked = re.sub(r'"([-\w]{36})"', lambda one: f'"\0{one[1][4:]}"' if one[1] in own else one[0], text[start:end])
    copies = SIZE // (end - start)
    items = ",".join(marked.replace("\0", f"{copy:04x}") for copy in range(copies))
    return text[:start] + items + text[end:], copies * OFFICE_DOORS


def layouts() -> Iterator[Layout]:
    office = (FIXTURES / "office.ifc").read_text()
    listed = to_ifcjson(office)
    compact = json.dumps(json.loads(listed), separators=(",", ":"))
    for name, text in (("Python", listed), ("Python, compact", compact)):
        yield text_layout(name, "IfcDoor", *enlarged(text, text.index("[") + 1, text.rindex("]")))
    nested = to_nested_ifcjson(office)
    start = nested.index("[", nested.index('\n  "isDecomposedBy"')) + 1
    yield text_layout("Java", "IfcDoor", *enlarged(nested, start, nested.index("\n  ]", start)))
