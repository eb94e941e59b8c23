"""Large models that the benchmarks make."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/fixtures"
SIZE = 100_000_000  # Bytes, roughly.

sys.path += [str(ROOT / "tools/fixtures"), str(ROOT / "tests/program")]


@dataclass(frozen=True)
class Layout:
    """One way in which a format is written, and how many elements of a class a reader must find in it."""

    name: str
    ifc_class: str
    count: int
    write: Callable[[Path], object]


def text_layout(name: str, ifc_class: str, text: str, count: int) -> Layout:
    return Layout(name, ifc_class, count, lambda path: path.write_text(text, encoding="utf-8"))
