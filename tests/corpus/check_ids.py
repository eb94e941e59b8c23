"""Holds `bimq check` to the official IDS cases, and to what record_ids.py found on real models."""

import hashlib
import json
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
RECORD = HERE / "ids_failures.tsv"
SUITE_SIZE = 318
DRAFT = "Molio_Example.ids"  # In a draft from before IDS 1.0, which is refused.
# An invalid case is refused, or else fails: one of them is at fault only in the light of its model.
EXIT_STATUSES = {"pass": {0}, "fail": {1}, "invalid": {1, 2}}

# The specification, the requirement and the statement, each by its number. 0 stands for none.
Failure = tuple[int, int, int]


def suite(data: Path) -> list[Path]:
    cases = sorted(data.glob("ids/TestCases/*/*.ids"))
    return cases if len(cases) == SUITE_SIZE else []


def rule_files(data: Path) -> dict[str, Path]:
    examples = [path for path in sorted(data.glob("ids/examples/*.ids")) if path.name != DRAFT]
    return {path.name: path for path in [HERE / "biting.ids", *examples]}


def fingerprint(failures: Iterable[Failure]) -> str:
    return hashlib.sha256(repr(sorted(failures)).encode()).hexdigest()[:16]


def run(bimq: Path, model: Path, rules: Path) -> subprocess.CompletedProcess[str]:
    command = [str(bimq), "check", str(model), str(rules), "--json"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=False)


def check_case(bimq: Path, rules: Path) -> None:
    done = run(bimq, rules.with_suffix(".ifc"), rules)
    if done.returncode not in EXIT_STATUSES[rules.name.split("-")[0]]:
        raise ValueError(f"exit status {done.returncode}: {done.stderr}")
    if done.returncode == 2 and not re.search(r"\.ids:\d+: ", done.stderr):
        raise ValueError(f"refused with no line of the rules: {done.stderr}")


def check_recorded(bimq: Path, data: Path, row: dict[str, str]) -> None:
    done = run(bimq, data / row["model"], rule_files(data)[row["rules"]])
    if done.returncode > 1:
        raise ValueError(done.stderr)
    failures = [
        (one["specification_index"], one["requirement_index"] or 0, int((one["ref"] or "#0")[1:]))
        for one in json.loads(done.stdout)["rows"]
    ]
    if fingerprint(failures) != row["sha256"]:
        raise ValueError(f"its {len(failures)} failures are not the {row['failures']} that were recorded")
