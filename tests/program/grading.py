"""Grades for `bimq eval score` and `bimq eval report` to read."""

import json

CRITERIA = ("faithfulness", "completeness", "transparency", "relevance")


def grade(number, status="answered", **more):
    """Passes all four criteria unless told otherwise."""
    return {"id": number, "category": 1, "status": status, **dict.fromkeys(CRITERIA, "yes"), **more}


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def write_unjudged_run(folder):
    """Of three questions, one is abstained from, one awaits the judge and one is not yet asked."""
    folder.mkdir()
    cell = {"name": "x:y/adaptive/none", "llm": "x:y", "mode": "adaptive", "augment": "none"}
    write_lines(folder / "run.json", [{"format": "bimq-eval-run", "version": 1, "settings": {"cells": [cell]}}])
    write_lines(folder / "questions.jsonl", [{"id": name, "category": "1", "project": "p"} for name in "123"])
    answers = [{"id": "1", "status": "abstained"}, {"id": "2", "status": "answered", "answer": "4"}]
    write_lines(folder / "answers.jsonl", [{"cell": cell["name"], **answer} for answer in answers])
    return folder
