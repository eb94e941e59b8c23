"""Runs the whole evaluation chain on the real training questions, against the scripted server."""

import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "program"))
from scripted_llm import Calls, ScriptedLlm

TOOL = "-- Counts each class.\nreturn function() return bim.breakdown{group_by = 'type'} end"


def script(request: Any) -> Any:  # noqa: ANN401
    if "grade" in request.tools:
        criteria = ["faithfulness", "completeness", "transparency", "relevance"]
        return Calls(("grade", {"reason": "Scripted.", "abstention": False} | dict.fromkeys(criteria, "yes")))
    if "propose" in request.tools:
        return Calls(("propose", {"name": "class_counts", "code": TOOL}))
    if "review" in request.tools:
        return Calls(("review", {"verdict": "keep", "reason": "Scripted."}))
    return (
        "See the table."
        if request.results
        else Calls(("sql", {"query": "SELECT type, count(*) FROM elements GROUP BY 1"}))
    )


def faults(bimq: Path, dataset: Path) -> list[str]:
    with (dataset / "questions" / "ifc-bench-v2.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    here = {
        row["id"]: row for row in rows if (dataset / "projects" / row["project"] / f"{row['ifc_model']}.ifc").exists()
    }
    with tempfile.TemporaryDirectory() as scratch, ScriptedLlm("openai", script) as llm:
        folder = Path(scratch) / "run"

        def output(*words: object) -> str:
            done = subprocess.run([bimq, *map(str, words)], env=llm.env, capture_output=True, text=True, check=False)
            return done.stdout or done.stderr

        run = ["eval", "run", str(dataset), "-o", str(folder), *llm.options]
        listed_first = "are missing" in output(*run) and not llm.requests
        run += ["--split", "train", "--id", ",".join(here)]
        with subprocess.Popen([bimq, *run], env=llm.env, stderr=subprocess.DEVNULL) as running:
            while len(llm.requests) < len(here) and running.poll() is None:
                time.sleep(0.001)
            running.kill()
        output(*run)
        answers = (folder / "answers.jsonl").read_text().count("\n")
        questions = [json.loads(line) for line in (folder / "questions.jsonl").read_text().splitlines()]
        output("eval", "judge", folder, *llm.options)
        score = json.loads(output("eval", "score", folder, "--json"))
        output("eval", "report", folder)
        judged = ["--judge", "openai:judge", "--id", ",".join(here), "--sample", "5", "--json"]
        learned = json.loads(output("learn", dataset, "-o", Path(scratch) / "tools", *llm.options, *judged))
        checks = {
            "missing models are listed first": listed_first,
            "each question is answered once": answers == len(here) > 100,
            "cells read as Python reads them": all(
                one["reference"] == here[one["id"]]["ground_truth"].strip().replace("\r\n", "\n") for one in questions
            ),
            "all are graded": score["n"] == score["correct"] == len(here),
            "there is a report": (folder / "report.html").exists(),
            "a tool is learned": [tool["name"] for tool in learned["tools"]] == ["class_counts"],
            "no request is rejected": not llm.rejected,
        }
    return [name for name, passed in checks.items() if not passed]
