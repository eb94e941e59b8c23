"""Runs the built program, which CTest names in BIMQ."""

import os
import subprocess
from pathlib import Path

BIMQ = os.environ["BIMQ"]
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
OFFICE = str(FIXTURES / "office.ifc")


def bimq(*words, **options):
    return subprocess.run([BIMQ, *map(str, words)], capture_output=True, text=True, timeout=120, check=False, **options)
