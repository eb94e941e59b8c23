#!/usr/bin/env python3
"""Check bimq against real exports, the quirk files and the fixtures. Exits 0 only when every case passes."""

import argparse
import csv
import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
UNREADABLE_QUIRKS = {"truncated.ifc"}
ALL_ROWS = ("--json", "--limit", "1000000")
TIMEOUT_SECONDS = 120

# An instance name and its `=`, between which the syntax allows white space and comments.
STATEMENT_START = re.compile(rb"#0*(\d+)(?=(?:\s|/\*.*?\*/)*=)", re.DOTALL)
LINE_END = re.compile(rb"\r\n|\r|\n")

# Between them these reach the index, the spatial structure, properties, quantities and materials.
THREAD_COUNT_QUERIES = [
    ("model_summary",),
    ("spatial_tree",),
    ("elements_by_type", "type=IfcObjectDefinition"),
    ("elements_by_property", "type=IfcProduct", "property=IsExternal"),
    ("elements_missing_material",),
    ("spaces_by_area",),
    ("quantity_rollup", "type=IfcProduct", "quantity=NetVolume"),
]


class CaseError(Exception):
    pass


@dataclass(frozen=True)
class Corpus:
    bimq: Path
    data: Path
    shared: Path

    @property
    def manifest(self) -> Path:
        return self.data / "ifc/MANIFEST.tsv"

    @property
    def agree(self) -> Path:
        return self.shared / "tools/agree.py"

    @property
    def quirks(self) -> Path:
        return self.shared / "quirks"

    def product_counts(self) -> dict[Path, int | None]:
        with self.manifest.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return {self.manifest.parent / row["file"]: int(row["products"]) if row["products"] else None for row in rows}

    def readable_models(self) -> list[Path]:
        quirks = [path for path in sorted(self.quirks.glob("*.ifc")) if path.name not in UNREADABLE_QUIRKS]
        return [*sorted(FIXTURES.glob("*.ifc")), *quirks, *self.product_counts()]

    def query(self, model: Path, name: str, *arguments: str) -> bytes:
        command = [str(self.bimq), "query", name, str(model), *arguments]
        done = subprocess.run(command, capture_output=True, timeout=TIMEOUT_SECONDS, check=False)
        if done.returncode:
            raise CaseError(f"{name}: exit {done.returncode}: {done.stderr.decode(errors='replace').strip()}")
        return done.stdout


# A check yields named cases, and a case raises CaseError to fail.
Cases = Iterator[tuple[str, Callable[[], None]]]


def agrees_with_references(corpus: Corpus) -> Cases:
    def case(command: str, folder: Path) -> None:
        sys.stdout.flush()  # agree.py prints its own differences
        done = subprocess.run([sys.executable, corpus.agree, command, corpus.bimq, folder], check=False)
        if done.returncode:
            raise CaseError(f"agree.py exited with {done.returncode}")

    yield "values", partial(case, "values", corpus.data)
    yield "quirks", partial(case, "quirks", corpus.quirks)


def opens_with_the_manifests_product_count(corpus: Corpus) -> Cases:
    def case(model: Path, expected: int | None) -> None:
        total = json.loads(corpus.query(model, "elements_by_type", "type=IfcProduct", "--json"))["total"]
        if expected is not None and total != expected:
            raise CaseError(f"{total} products, but the manifest has {expected}")

    for model, expected in corpus.product_counts().items():
        yield model.name, partial(case, model, expected)


def statement_lines(text: bytes, refs: set[str]) -> dict[str, set[int]]:
    """The lines on which each ref's statement starts. One pass, since a whole file may be one line."""
    lines: dict[str, set[int]] = defaultdict(set)
    line, counted_to = 1, 0
    for start in STATEMENT_START.finditer(text):
        ref = f"#{start[1].decode()}"
        if ref in refs:
            line += len(LINE_END.findall(text, counted_to, start.start()))
            counted_to = start.start()
            lines[ref].add(line)
    return lines


def cites_the_line_of_each_statement(corpus: Corpus) -> Cases:
    def case(model: Path) -> None:
        answer = json.loads(corpus.query(model, "elements_by_type", "type=IfcObjectDefinition", *ALL_ROWS))
        rows = answer["rows"]
        if not rows or len(rows) != answer["total"]:
            raise CaseError(f"{len(rows)} rows of {answer['total']} elements")
        lines = statement_lines(model.read_bytes(), {row["ref"] for row in rows})
        if wrong := [row for row in rows if row["line"] not in lines[row["ref"]]]:
            ref, cited = wrong[0]["ref"], wrong[0]["line"]
            raise CaseError(f"{len(wrong)} of {len(rows)} wrong: {ref} is cited on {cited}, not {sorted(lines[ref])}")

    for model in corpus.readable_models():
        yield model.name, partial(case, model)


def answers_alike_at_any_thread_count(corpus: Corpus) -> Cases:
    def case(model: Path) -> None:
        for query in THREAD_COUNT_QUERIES:
            single, several = (corpus.query(model, *query, *ALL_ROWS, "--threads", count) for count in ("1", "4"))
            if single != several:
                raise CaseError(f"{' '.join(query)} differs between 1 and 4 threads")

    for model in corpus.readable_models():
        yield model.name, partial(case, model)


CHECKS: list[Callable[[Corpus], Cases]] = [
    agrees_with_references,
    opens_with_the_manifests_product_count,
    cites_the_line_of_each_statement,
    answers_alike_at_any_thread_count,
]


def passes(name: str, case: Callable[[], None]) -> bool:
    try:
        case()
    except (CaseError, OSError, subprocess.TimeoutExpired, ValueError, KeyError) as error:
        # The last two come from an answer that is not the JSON it should be.
        print(f"FAIL {name}: {error if isinstance(error, CaseError) else repr(error)}")
        return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bimq", type=Path, required=True, help="the binary to check")
    parser.add_argument("--data", type=Path, required=True, help="the unpacked corpus")
    parser.add_argument("--shared", type=Path, required=True, help="the folder with quirks/ and tools/agree.py")
    arguments = parser.parse_args()
    corpus = Corpus(arguments.bimq.absolute(), arguments.data, arguments.shared)
    for path in (corpus.bimq, corpus.manifest, corpus.agree, corpus.quirks / "cases.json", FIXTURES / "office.ifc"):
        if not path.is_file():
            sys.exit(f"error: {path} is missing")

    outcomes: list[bool] = []
    for check in CHECKS:
        results = [passes(name, case) for name, case in check(corpus)]
        print(f"{check.__name__.replace('_', ' ')}: {sum(results)} of {len(results)}", flush=True)
        outcomes += results or [False]  # a check with no cases has lost its data
    print(f"{outcomes.count(True)} passed, {outcomes.count(False)} failed")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
