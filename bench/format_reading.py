"""A query on 100 MB of each format other than IFC, beside its parser's bare pass over the same file."""

import json
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from inputs import FORMATS, Format
from made import ROOT
from measure import BenchmarkError, measure
from report import megabytes, table

HEADER = ["Format", "Layout", "Size", "Elements", "Parser, CPU s", "bimq, CPU s", "Ratio", "Peak RSS"]
LIBRARIES = {"expat_pass": "-l:libexpat.a", "simdjson_pass": "-lsimdjson"}


def bare_seconds(model: Path) -> float:
    """The parsers are beside the model. A workbook's pass is zlib's and then Expat's."""
    if model.suffix != ".xlsx":
        parser = "simdjson_pass" if model.suffix == ".json" else "expat_pass"
        return measure([str(model.with_name(parser)), str(model)]).cpu_seconds
    with zipfile.ZipFile(model) as archive:
        parts = [archive.extract(member, model.parent) for member in archive.infolist()]
        started = time.process_time()
        archive.testzip()
        inflating = time.process_time() - started
    return inflating + sum(measure([str(model.with_name("expat_pass")), part]).cpu_seconds for part in parts)


def format_rows(bimq: Path, form: Format, folder: Path, repeats: int) -> Iterator[list[str]]:
    model = folder / f"model.{form.ending}"
    for layout in form.layouts():
        print(f"{form.name}: {layout.name}", file=sys.stderr)
        layout.write(model)
        query = [str(bimq), "query", "elements_by_type", str(model), f"type={layout.ifc_class}", "--json"]
        pairs = [(bare_seconds(model), measure(query)) for _ in range(repeats)]
        run = pairs[0][1]
        if (found := json.loads(run.output)["total"]) != layout.count:
            raise BenchmarkError(f"{form.name}, {layout.name}: {found} of {layout.ifc_class}, not {layout.count}")
        bare, own = median(pair[0] for pair in pairs), median(pair[1].cpu_seconds for pair in pairs)
        figures = [f"{layout.count:,}", *(f"{figure:.2f}" for figure in (bare, own, own / bare))]
        yield [form.name, layout.name, megabytes(model.stat().st_size), *figures, megabytes(run.peak_bytes)]


def format_reading(bimq: Path, repeats: int) -> str:
    with tempfile.TemporaryDirectory(prefix="formats-", dir=ROOT / "build") as folder:
        for name, library in LIBRARIES.items():
            subprocess.run(["c++", "-O2", ROOT / f"bench/{name}.cpp", library, "-o", Path(folder, name)], check=True)
        rows = [row for form in FORMATS for row in format_rows(bimq, form, Path(folder), repeats)]
    return f"## Other formats\n\n{table(HEADER, rows)}"
