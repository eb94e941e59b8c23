#!/usr/bin/env python3
"""Compares a query on 100 MB of gbXML with Expat's bare pass over the same file."""

import argparse
import json
import re
import resource
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from measure import BenchmarkError, measure
from report import megabytes, table

HERE = Path(__file__).resolve().parent
CLINIC = HERE.parent / "tests/fixtures/clinic.gbxml"
SIZE = 100_000_000
HEADER = ["File", "Size", "Spaces", "Expat, CPU s", "bimq, CPU s", "Ratio", "Peak RSS"]
RESULT = '<Results unit="Watt">\n' + "  <Value>1234.5</Value>\n" * 8760 + "</Results>\n"


def many_buildings(text: str) -> str:
    """Repeats the building and its surfaces, with new ids. The copies share constructions and zones."""
    start, end = text.index("<Building "), text.rindex("</Surface>") + len("</Surface>")
    pieces = re.split(r'(?:(?<= id=")|(?<=spaceIdRef=")|(?<=StoreyIdRef="))', text[start:end])
    return text[:start] + "".join(f"c{copy}-".join(pieces) for copy in range(SIZE // (end - start))) + text[end:]


def many_results(text: str) -> str:
    """The same building, with a simulation's hourly results."""
    return text.replace("</gbXML>", RESULT * (SIZE // len(RESULT)) + "</gbXML>")


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compare(bimq: Path, bare: Path, model: Path, repeats: int) -> list[str]:
    bare_seconds, own_seconds = [], []
    for _ in range(repeats):
        before = cpu_of_children()
        measure([str(bare), str(model)])
        between = cpu_of_children()
        run = measure([str(bimq), "query", "spaces_by_area", str(model), "--json"])
        bare_seconds.append(between - before)
        own_seconds.append(cpu_of_children() - between)
    spaces = json.loads(run.output)["total"]
    if spaces != model.read_bytes().count(b"<Space "):
        raise BenchmarkError(f"{model.name}: {spaces} spaces are not all")
    expat, own = median(bare_seconds), median(own_seconds)
    figures = [f"{spaces:,}", f"{expat:.2f}", f"{own:.2f}", f"{own / expat:.2f}", megabytes(run.peak_bytes)]
    return [model.stem, megabytes(model.stat().st_size), *figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bimq", type=Path, required=True)
    parser.add_argument("--model", type=Path, default=CLINIC, help="the UTF-8 file to enlarge")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    text = arguments.model.read_text(encoding="utf-8")
    rows = []
    with tempfile.TemporaryDirectory(prefix="gbxml-", dir=HERE.parent / "build") as folder:
        bare = Path(folder, "expat_pass")
        subprocess.run(["c++", "-O2", HERE / "expat_pass.cpp", "-l:libexpat.a", "-o", bare], check=True)
        for enlarge in (many_buildings, many_results):
            model = Path(folder, f"{enlarge.__name__}.xml")
            model.write_text(enlarge(text), encoding="utf-8")
            rows.append(compare(arguments.bimq.absolute(), bare, model, arguments.runs))
    print(table(HEADER, rows))


if __name__ == "__main__":
    main()
