"""Repeats a real IFC export side by side under its one project, with new ids in each copy."""

import base64
import hashlib
import re
from collections.abc import Callable
from pathlib import Path

TOKEN = re.compile(rb"(?<=\()'(?P<guid>[0-3][\w$]{21})'|'[^']*'|(?P<root>IFCLOCALPLACEMENT *\()\$|#(?P<id>\d+)")
ORIGIN = b"#%d=IFCCARTESIANPOINT((%d.,0.,0.));\n#%d=IFCAXIS2PLACEMENT3D(#%d,$,$);\n#%d=IFCLOCALPLACEMENT($,#%d);\n"
SPACING_M = 500
PRIME = 2**31 - 1


def scattered(number: int) -> int:
    """A permutation of the ids that leaves no two neighbours together."""
    return number * 1_583_458_089 % PRIME


def fresh_guid(old: bytes, copy: int) -> bytes:
    return old[:1] + base64.b64encode(hashlib.md5(b"%s%d" % (old, copy)).digest(), b"_$")[:21]


def tile(source: Path, target: Path, size: int, renumber: Callable[[int], int] = int, one_line: bool = False) -> None:
    text = source.read_bytes().replace(b"\r", b"")
    start, end = text.index(b"DATA;") + len("DATA;"), text.rindex(b"ENDSEC;")
    project = re.search(rb"#(\d+)\s*=\s*IFCPROJECT *\((?:[^';]|'[^']*')*;", text)
    assert project
    project_id = int(project[1])
    body = text[start : project.start()] + text[project.end() : end]
    span = max(map(int, re.findall(rb"#(\d+)\s*=", text))) + 3  # The last three ids place a copy.
    spacing = SPACING_M * (1000 if b"LENGTHUNIT.,.MILLI." in body else 1)
    slots: list[int | bytes] = []  # Ids and GlobalIds, in order.

    def slot(token: re.Match[bytes]) -> bytes:
        if token["guid"]:
            slots.append(token["guid"])
            return b"'%s'"
        if token["id"] and int(token["id"]) == project_id:
            return b"#%d" % renumber(project_id)
        if token["id"] or token["root"]:
            slots.append(int(token["id"] or span))
            return (token["root"] or b"") + b"#%d"
        return token[0]

    template = TOKEN.sub(slot, body.replace(b"%", b"%%"))
    head = text[:start] + b"\n" + re.sub(rb"#(\d+)", lambda ref: b"#%d" % renumber(int(ref[1])), project[0])
    with target.open("wb") as out:

        def write(part: bytes) -> None:
            out.write(part.replace(b"\n", b"") if one_line else part)

        write(head)
        for copy in range(max(1, round(size / len(body)))):
            base = copy * span
            write(template % tuple(renumber(s + base) if isinstance(s, int) else fresh_guid(s, copy) for s in slots))
            point, axes, origin = (renumber(base + span - back) for back in (2, 1, 0))
            write(ORIGIN % (point, copy * spacing, axes, point, origin, axes))
        write(text[end:])
