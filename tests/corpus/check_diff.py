"""Checks that a real export, renumbered and in reverse order, shows no change but the one name that was edited."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

MOST_BYTES = 3_000_000
TEXT_OR_COMMENT = rb"'[^']*'|/\*.*?\*/"
STATEMENT = re.compile(rb"(?:[^;'/]+|" + TEXT_OR_COMMENT + rb"|/)*+;", re.DOTALL)
REF = re.compile(TEXT_OR_COMMENT + rb"|#(\d+)", re.DOTALL)
PROJECT_NAME = re.compile(rb"(IFCPROJECT\s*\(\s*'[^']*'\s*,[^,]*,)\s*(?:(?:'[^']*')+|\$)")


def models(data: Path) -> list[Path]:
    return [path for path in sorted(data.glob("ifc/*.ifc")) if path.stat().st_size < MOST_BYTES]


def exported_again(text: bytes) -> bytes:
    start, end = text.index(b"DATA;") + len(b"DATA;"), text.rindex(b"ENDSEC")
    data = b"".join(reversed(STATEMENT.findall(text[start:end].rstrip())))
    data = REF.sub(lambda found: b"#%d" % (90_000_000 - int(found[1])) if found[1] else found[0], data)
    return text[:start] + PROJECT_NAME.sub(rb"\1'Edited'", data) + b"\n" + text[end:]


def check(bimq: Path, model: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        again = Path(folder) / model.name
        again.write_bytes(exported_again(model.read_bytes()))
        command = [str(bimq), "diff", str(model), str(again), "type=IfcObjectDefinition", "geometry=true", "--json"]
        done = subprocess.run(command, capture_output=True, timeout=120, check=False)
    if done.returncode:
        raise ValueError(done.stderr.decode())
    found = [(row["type"], row["field"], row["new"]) for row in json.loads(done.stdout)["rows"]]
    if found != [("IfcProject", "name", "Edited")]:
        raise ValueError(f"{len(found)} changes: {found[:4]}")
