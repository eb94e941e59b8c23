"""Holds the BCF of real checks to buildingSMART's schemas."""

import subprocess
import tempfile
import zipfile
from pathlib import Path

SCHEMAS = {"bcf.version": "version.xsd", "markup.bcf": "markup.xsd", "viewpoint.bcfv": "visinfo.xsd"}


def faults(bimq: Path, data: Path, model: Path, rules: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.bcf")
        subprocess.run([bimq, "check", model, rules, "-o", report], capture_output=True, check=False)
        with zipfile.ZipFile(report) as archive:
            archive.extractall(scratch)
        found = []
        for name, schema in SCHEMAS.items():
            parts = list(Path(scratch).rglob(name))
            command = ["xmllint", "--noout", "--nonet", "--schema", str(data / "schemas" / "bcf-2.1" / schema)]
            done = subprocess.run([*command, *map(str, parts)], capture_output=True, text=True, check=False)
            if not parts or done.returncode != 0:
                found.append(f"{len(parts)} of {name}: {done.stderr[:500]}")
        return found
