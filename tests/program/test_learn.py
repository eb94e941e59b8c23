"""`bimq learn`, against the scripted server."""

import json
import tempfile
import unittest
from pathlib import Path

from running import OFFICE, bimq
from scripted_llm import Calls, Fail, ScriptedLlm
from serving import request as mcp_request
from serving import result_of
from study import DATASET, anyone, lines_of

HEAD = "-- Counts the elements of a class.\n-- @param class text An IFC class\n"
RIGHT = HEAD + "return function(args) return #bim.select(args.class) end\n"
WRONG = HEAD + "return function(args) return #bim.select(args.class) + 1 end\n"
FRAGILE = HEAD + "return function(args) return #bim.select('IfcBoiler')[1].name end\n"
SKIP = Calls(("skip", {"reason": "No need."}))


def proposal(code, name="count_class"):
    return Calls(("propose", {"name": name, "code": code, "example": '{"class": "IfcDoor"}'}))


class Learning(unittest.TestCase):
    def setUp(self):
        self.tools = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def learn(self, *options, smith=(), verdicts=(), status=0, dataset=DATASET):
        smith, verdicts = list(smith), list(verdicts)

        def script(request):
            if "propose" in request.tools:
                return smith.pop(0) if smith else SKIP
            if "review" in request.tools:
                return Calls(("review", {"verdict": verdicts.pop(0), "reason": "Say the unit."}))
            return anyone(request)

        with ScriptedLlm("compatible", script) as llm:
            words = [dataset, "-o", self.tools, *llm.options, "--judge", "compatible:judge", "--retries", 0, "--json"]
            self.ran = bimq("learn", *words, *options, env=llm.env)
        self.assertEqual((self.ran.returncode, llm.rejected, smith, verdicts), (status, [], [], []), self.ran.stderr)
        self.requests = llm.requests
        return {tool["name"]: tool for tool in json.loads(self.ran.stdout)["tools"]} if status == 0 else None

    def actions(self):
        return [lesson.get("action") for lesson in lines_of(self.tools / "lessons.jsonl")]

    def test_distils_a_tool_that_ask_then_loads(self):
        holds_id = RIGHT.replace("args.class", "'0XBbD$nZDLuRru91_CQ_xe'")
        tools = self.learn(smith=[proposal(FRAGILE), proposal(holds_id), proposal(RIGHT)], verdicts=["keep"])
        errors = [result.text for result in next(r for r in self.requests if len(r.results) == 2).results]
        self.assertRegex("".join(errors), r"(?s)on another model.*an id of this model")
        self.assertEqual((self.tools / "count_class.lua").read_text(), RIGHT)
        self.assertEqual(
            [tools["count_class"][count] for count in ("offered", "called", "right", "wrong")], [2, 2, 2, 0]
        )
        self.assertFalse(any("How many columns" in request.raw for request in self.requests))
        self.assertEqual((self.learn(), self.requests), (tools, []))

        with ScriptedLlm("anthropic", anyone) as llm:
            ran = bimq("ask", OFFICE, "How many slabs are there?", "--tools", self.tools, *llm.options, env=llm.env)
        self.assertIn("There are 6", ran.stdout)
        self.assertIn("count_class", ran.stderr)

    def test_a_lua_tool_can_hide_no_tool_that_bimq_offers(self):
        self.learn("--id", 1)
        names = {name for request in self.requests if "run" in request.tools for name in request.tools}
        served = result_of([], mcp_request("tools/list"), cwd=Path(OFFICE).parent)["tools"]
        names |= {tool["name"].removeprefix("bim_") for tool in served}
        self.assertLessEqual({"abstain", "propose", "diff", "models", "sql"}, names)
        for name in names:
            (self.tools / name).mkdir()
            (self.tools / name / f"{name}.lua").write_text(RIGHT)
            ran = bimq("serve", OFFICE, "--tools", self.tools / name, input="")
            self.assertIn("a built-in tool has that name", ran.stderr, name)

    def test_keeps_only_what_passes_the_test_and_the_review(self):
        smith = [proposal(WRONG), proposal(RIGHT), proposal(RIGHT), proposal(RIGHT + "-- m\n")]
        self.learn(smith=smith, verdicts=["discard", "improve", "unclear"])
        self.assertEqual(self.actions(), ["discarded", "discarded", "created"])
        self.assertTrue((self.tools / "count_class.lua").read_text().endswith("-- m\n"))

    def test_repairs_the_tool_at_fault_or_retires_it(self):
        (self.tools / "count_class.lua").write_text(WRONG)
        self.learn("--id", 1, smith=[proposal(RIGHT, "other"), proposal(RIGHT)], verdicts=["keep"])
        self.assertEqual((self.tools / "count_class.lua").read_text(), RIGHT)
        self.assertEqual((self.tools / "retired" / "count_class.1.lua").read_text(), WRONG)
        self.learn("--id", 2, smith=[proposal(WRONG)])
        self.assertEqual((self.tools / "count_class.lua").read_text(), RIGHT)
        (self.tools / "count_class.lua").write_text(WRONG)
        self.assertEqual(self.learn("--id", 3, smith=[proposal(WRONG)]), {})
        self.assertEqual(self.actions(), ["repaired", "discarded", "retired"])

    def test_prunes_by_the_deletion_score(self):
        names = ["count_class", "idle", "mixed", "young"]
        for name in names:
            (self.tools / f"{name}.lua").write_text(RIGHT)
        lessons = [
            {"format": "bimq-lesson", "version": 1, "question": str(n), "offered": names[: 3 + (n == 0)]}
            | {"called": ["count_class", "mixed"][: 1 + (n < 4)], "result": "wrong" if n == 0 else "right"}
            for n in range(9)
        ]
        (self.tools / "lessons.jsonl").write_text("".join(json.dumps(lesson) + "\n" for lesson in lessons))
        scores = {name: tool["deletion_score"] for name, tool in self.learn("--id", 1).items()}
        # mixed: 50 (1 - 4/10) + 25 (1 - 3/4) + 25/4
        self.assertEqual(scores, {"count_class": 5, "idle": 99.9, "mixed": 42.5, "young": 0})
        self.assertEqual(list(self.learn("--id", 2, "--max-tools", 2)), ["count_class", "young"])

    def test_goes_on_after_a_failure(self):
        self.learn(smith=[SKIP, Fail(500)], status=5)
        self.learn()
        self.assertEqual([lesson["id"] for lesson in lines_of(self.tools / "lessons.jsonl")], list("123"))

    def test_refuses_the_test_split(self):
        for options in (["--split", "test"], ["--split", "train,test"], ["--id", "1,4"]):
            self.learn(*options, status=2)
            self.assertIn("only the train split", self.ran.stderr)
            self.assertEqual(self.requests, [])
