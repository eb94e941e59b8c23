#!/usr/bin/env python3
"""Time bimq's own share of `ask` and `eval`, against the tests' scripted LLM."""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "program"))
from scripted_llm import Calls, ScriptedLlm

STEPS = [
    Calls(("fields", {"type": "IfcDoor"})),
    Calls(("breakdown", {"type": "IfcWall", "group_by": "storey_name,type_name"})),
    Calls(("elements_by_type", {"type": "IfcElement"})),
    Calls(("sql", {"query": "SELECT type, count(*) FROM elements GROUP BY 1"})),
    Calls(("run", {"code": "return #bim.select('IfcWindow')"})),
    Calls(("search", {"words": "fire"})),
    "The model has no such data.",
]


def milliseconds_a_step(bimq: str, model: Path) -> float:
    with ScriptedLlm("anthropic", list(STEPS)) as llm:
        command = [bimq, "ask", str(model), "What is here?", "--json", *llm.options]
        result = json.loads(subprocess.run(command, env=llm.env, capture_output=True, check=True).stdout)
    return float(1000 * result["usage"]["own_seconds"] / result["steps"])


def study_seconds(bimq: str, dataset: Path) -> float:
    """The CPU time of running, judging, scoring and reporting 514 questions: the dataset's own, over and over."""
    with (dataset / "questions" / "ifc-bench-v2.csv").open(encoding="utf-8", newline="") as file:
        rows = [
            row | {"ifc_model": model}
            for row in csv.DictReader(file)
            if (model := dataset.absolute() / "projects" / row["project"] / f"{row['ifc_model']}.ifc").exists()
        ]
    criteria = dict.fromkeys(["faithfulness", "completeness", "transparency", "relevance"], "no")
    grade = Calls(("grade", {"reason": "Scripted.", "abstention": False} | criteria))
    with (
        tempfile.TemporaryDirectory() as folder,
        ScriptedLlm("anthropic", lambda request: grade if "grade" in request.tools else STEPS[request.turn]) as llm,
    ):
        with Path(folder, "q.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows[at % len(rows)] | {"id": at} for at in range(514))
        before = os.times()
        for words in (["run", "q.csv", "--judge", "anthropic:judge", *llm.options], ["report", "eval-run"]):
            subprocess.run(
                [Path(bimq).absolute(), "eval", *words], env=llm.env, cwd=folder, capture_output=True, check=True
            )
        after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bimq")
    parser.add_argument("data", type=Path, help="the unpacked corpus")
    arguments = parser.parse_args()
    models = sorted(arguments.data.glob("ifc/*.ifc"))
    times = {model.name: min(milliseconds_a_step(arguments.bimq, model) for _ in range(3)) for model in models}
    slowest = sorted(times, key=times.__getitem__)[-3:]
    print(f"{len(times)} models: median {statistics.median(times.values()):.1f} ms a step")
    print("slowest:", ", ".join(f"{name} {times[name]:.1f} ms" for name in reversed(slowest)))
    print(f"514 questions: {study_seconds(arguments.bimq, arguments.data / 'ifc-bench'):.1f} s of CPU")


if __name__ == "__main__":
    main()
