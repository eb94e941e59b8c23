#!/usr/bin/env python3
"""Check bimq against real exports, the quirk files and the fixtures. Exits 0 only when every case passes."""

import argparse
import csv
import hashlib
import json
import re
import shlex
import subprocess
import sys
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import check_bcf
import check_cobie
import check_diff
import check_export
import check_gbxml
import check_ids
import check_ifcjson
import check_speckle
import study_chain

HERE = Path(__file__).resolve().parent
FIXTURES = HERE.parent / "fixtures"
QUESTIONS = HERE / "questions.toml"
SELECTIONS = HERE / "selections.tsv"
UNREADABLE_QUIRKS = {"truncated.ifc"}
ALL_ROWS = ("--json", "--limit", "1000000")
TIMEOUT_SECONDS = 120
SHORT_CALL_CHARACTERS = 300
SHORT_CALL_TARGET = 0.9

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


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".tsv":
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return list(csv.DictReader(file))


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

    @property
    def questions(self) -> Path:
        return self.data / "ifc-bench/questions/ifc-bench-v2.csv"

    def question_models(self, categories: list[int]) -> dict[int, Path]:
        """The model of each training question in these categories, if the corpus has that model."""
        split = read_table(self.questions.with_name("eval-split-hellin2026.csv"))
        training = {row["id"] for row in split if row["split"] == "train"}
        models = {
            int(row["id"]): self.data / "ifc-bench/projects" / row["project"] / f"{row['ifc_model']}.ifc"
            for row in read_table(self.questions)
            if row["id"] in training and int(row["category"]) in categories
        }
        return {number: model for number, model in models.items() if model.is_file()}

    def product_counts(self) -> dict[Path, int | None]:
        rows = read_table(self.manifest)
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
    yield "geometry", partial(case, "geometry", corpus.data)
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


def selects_as_ifcopenshell_does(corpus: Corpus) -> Cases:
    def case(row: dict[str, str]) -> None:
        model = corpus.manifest.parent / row["model"]
        answer = json.loads(corpus.query(model, "elements_by_type", f"where={row['where']}", *ALL_ROWS))
        ids = sorted(element["id"] for element in answer["rows"])
        if len(ids) != int(row["count"]):
            raise CaseError(f"{len(ids)} elements, but IfcOpenShell selects {row['count']}")
        if not hashlib.sha256("\n".join(ids).encode()).hexdigest().startswith(row["sha256"]):
            raise CaseError(f"{len(ids)} elements, but not those that IfcOpenShell selects")

    for row in read_table(SELECTIONS):
        yield f"{row['model']}: {row['where']}", partial(case, row)


def differences(expected: object, actual: object, path: str, *, among: bool = False) -> Iterator[str]:
    """Where an answer departs from an `expect` or `among` pattern. The top of the question table has the rules."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            yield from differences(value, actual.get(key), f"{path}.{key}", among=among)
    elif isinstance(expected, list) and isinstance(actual, list):
        if among:
            yield from absent_items(expected, actual, path)
        elif len(expected) != len(actual):
            yield f"{path} has {len(actual)} items, not {len(expected)}"
        else:
            for index, (wanted, item) in enumerate(zip(expected, actual, strict=True)):
                yield from differences(wanted, item, f"{path}[{index}]")
    elif not is_same_value(expected, actual):
        yield f"{path} is {actual}, not {expected}"


def absent_items(expected: list[object], actual: list[object], path: str) -> Iterator[str]:
    unused = list(actual)
    for wanted in expected:
        if matches := [item for item in unused if not any(differences(wanted, item, path))]:
            unused.remove(matches[0])
        else:
            yield f"{path} lacks {wanted}"


def is_same_value(expected: object, actual: object) -> bool:
    if isinstance(expected, bool) or isinstance(actual, bool):
        return expected is actual
    if isinstance(expected, Decimal) and isinstance(actual, Decimal | int):
        return abs(actual - expected) <= Decimal("0.5").scaleb(int(expected.as_tuple().exponent))
    return expected == actual


def answers_the_questions(corpus: Corpus) -> Cases:
    table = tomllib.loads(QUESTIONS.read_text(encoding="utf-8"), parse_float=Decimal)
    models = corpus.question_models(table["categories"])
    answered: set[int] = set()

    def has_each_question_once() -> None:
        listed = [entry["id"] for entry in table["question"]]
        if missing := sorted(models.keys() - listed):
            raise CaseError(f"no entry for {missing}")
        if surplus := sorted({number for number in listed if number not in models or listed.count(number) > 1}):
            raise CaseError(f"repeated, or not asked of these models: {surplus}")

    def case(entry: dict[str, Any]) -> None:
        if unknown := entry.keys() - {"id", "call", "reference", "expect", "among", "noted"}:
            raise CaseError(f"unknown keys: {sorted(unknown)}")
        if not entry.keys() & {"expect", "among"}:
            raise CaseError("no figures to check")
        output = corpus.query(models[entry["id"]], *shlex.split(entry["call"]), "--json")
        answer = json.loads(output, parse_float=Decimal)
        notes = "\n".join(answer["notes"])
        if wrong := [
            *differences(entry.get("expect", {}), answer, "answer"),
            *differences(entry.get("among", {}), answer, "answer", among=True),
            *(f"no note says {words!r}" for words in entry.get("noted", []) if words not in notes),
        ]:
            raise CaseError("; ".join(wrong))
        if len(entry["call"]) < SHORT_CALL_CHARACTERS:
            answered.add(entry["id"])

    def most_take_one_short_call() -> None:
        share = len(answered) / max(len(models), 1)
        print(
            f"one call of under {SHORT_CALL_CHARACTERS} characters answers {len(answered)} of {len(models)} questions"
            f" ({share:.1%}); missed: {sorted(models.keys() - answered)}"
        )
        if share < SHORT_CALL_TARGET:
            raise CaseError(f"{share:.1%} is below {SHORT_CALL_TARGET:.0%}")

    yield QUESTIONS.name, has_each_question_once
    for entry in table["question"]:
        if "needs" not in entry:
            yield f"question {entry['id']}", partial(case, entry)
    yield "share of questions", most_take_one_short_call


def runs_a_whole_study(corpus: Corpus) -> Cases:
    def case() -> None:
        if faults := study_chain.faults(corpus.bimq, corpus.data.absolute() / "ifc-bench"):
            raise CaseError(f"not so: {'; '.join(faults)}")

    yield "run, kill, resume, judge, score, report, learn", case


def diffs_a_renumbered_export(corpus: Corpus) -> Cases:
    for model in check_diff.models(corpus.data):
        yield model.name, partial(check_diff.check, corpus.bimq, model)


def reads_cobie(corpus: Corpus) -> Cases:
    for model in check_cobie.models(corpus.data):
        yield model.name, partial(check_cobie.check, corpus.bimq, model)


def reads_gbxml(corpus: Corpus) -> Cases:
    for model in [FIXTURES / "clinic.gbxml", *check_gbxml.models(corpus.data)]:
        yield model.name, partial(check_gbxml.check, corpus.bimq, model)


def passes_the_ids_suite(corpus: Corpus) -> Cases:
    for rules in check_ids.suite(corpus.data):
        yield f"{rules.parent.name}/{rules.stem}", partial(check_ids.check_case, corpus.bimq, rules)


def checks_as_ifcopenshell_does(corpus: Corpus) -> Cases:
    for row in read_table(check_ids.RECORD):
        yield f"{row['model']} {row['rules']}", partial(check_ids.check_recorded, corpus.bimq, corpus.data, row)


def writes_valid_bcf(corpus: Corpus) -> Cases:
    def case(model: Path) -> None:
        if faults := check_bcf.faults(corpus.bimq, corpus.data, model, Path(__file__).with_name("biting.ids")):
            raise CaseError("; ".join(faults))

    for model in [*sorted(corpus.data.glob("ifc-bench/projects/*/arc.ifc")), FIXTURES / "clinic.gbxml"]:
        yield str(model), partial(case, model)


def reads_ifcjson(corpus: Corpus) -> Cases:
    for model in sorted(corpus.data.glob("ifcjson/*.json")):
        yield model.name, partial(check_ifcjson.check, corpus.bimq, model)


def reads_speckle(corpus: Corpus) -> Cases:
    for model in check_speckle.models(corpus.data):
        yield model.name, partial(check_speckle.check, corpus.bimq, model)


def exports_the_totals_of_sql(corpus: Corpus) -> Cases:
    yield "ifc", partial(check_export.check, corpus.bimq, corpus.manifest.parent)


CHECKS: list[Callable[[Corpus], Cases]] = [
    agrees_with_references,
    opens_with_the_manifests_product_count,
    cites_the_line_of_each_statement,
    answers_alike_at_any_thread_count,
    selects_as_ifcopenshell_does,
    passes_the_ids_suite,
    checks_as_ifcopenshell_does,
    writes_valid_bcf,
    answers_the_questions,
    runs_a_whole_study,
    diffs_a_renumbered_export,
    reads_cobie,
    reads_gbxml,
    reads_ifcjson,
    reads_speckle,
    exports_the_totals_of_sql,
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
    parser.add_argument("--only", choices=[check.__name__ for check in CHECKS], help="run this one check")
    arguments = parser.parse_args()
    corpus = Corpus(arguments.bimq.absolute(), arguments.data, arguments.shared)
    inputs = (corpus.manifest, corpus.questions, corpus.agree, corpus.quirks / "cases.json", FIXTURES / "office.ifc")
    for path in (corpus.bimq, *inputs):
        if not path.is_file():
            sys.exit(f"error: {path} is missing")

    outcomes: list[bool] = []
    for check in CHECKS:
        if arguments.only not in (None, check.__name__):
            continue
        results = [passes(name, case) for name, case in check(corpus)]
        print(f"{check.__name__.replace('_', ' ')}: {sum(results)} of {len(results)}", flush=True)
        outcomes += results or [False]  # a check with no cases has lost its data
    print(f"{outcomes.count(True)} passed, {outcomes.count(False)} failed")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
