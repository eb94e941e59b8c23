"""Scripted LLMs for studies: one that counts, one that judges, and a dataset of our own over the fixtures."""

import json
import re
from pathlib import Path

from grading import CRITERIA
from scripted_llm import Calls

DATASET = Path(__file__).resolve().parent.parent / "eval" / "study" / "questions.csv"


def question_of(request):
    return re.search(r"Question: (.*)", "\n".join(request.user_texts))[1]


def counter(request):
    """Counts the class that a question names, with a Lua tool if there is one. Abstains from any other question."""
    noun = re.match(r"How many (\w+)s ", question_of(request))
    if not noun:
        return Calls(("abstain", {"reason": "That is no count."}))
    name = f"Ifc{noun[1].title()}"
    if request.results:
        return f"There are {request.results[-1].text.split()[0]}, by class."
    if "count_class" in request.tools:
        return Calls(("count_class", {"class": name}))
    return Calls(("run", {"code": f"#bim.select('{name}')"}))


def grader(request):
    """Faithful means that the answer has the reference's first word."""
    material = json.loads(request.user_texts[0])
    faithful = material["reference"].split()[0] in re.findall(r"\w+", material["answer"])
    grades = dict.fromkeys(CRITERIA, "yes") | {"faithfulness": "yes" if faithful else "no"}
    return Calls(("grade", {"reason": "Compared.", "abstention": False, **grades}))


def anyone(request):
    return grader(request) if "grade" in request.tools else counter(request)


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]
