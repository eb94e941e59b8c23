"""`bimq ask` and `bimq verify`, over HTTP against the scripted server, in each wire format."""

import json
import os
import pty
import shutil
import tempfile
import unittest
from pathlib import Path

from running import OFFICE, bimq
from scripted_llm import Calls, CutShort, Declined, Fail, Overflow, ScriptedLlm, Slow

DOOR = "0XBbD$nZDLuRru91_CQ_xe"
RATED = ("elements_by_property", {"type": "IfcDoor", "storey": "Level 3", "property": "FireRating"})
ANSWER = f"2 doors on Level 3 have a FireRating; {DOOR} is EI60."
NARROW = """-- Doors narrower than a width.
-- @param width number In metres
return function(args)
  return bim.select('IfcDoor, OverallWidth<' .. args.width)
end
"""


class Asking(unittest.TestCase):
    provider = "compatible"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def ask(self, script, *options, status=0, question=("Which doors on Level 3 are rated?",), model=OFFICE, **more):
        with ScriptedLlm(self.provider, script) as llm:
            self.ran = bimq("ask", model, *question, *llm.options, *options, env=llm.env, **more)
        self.assertEqual(self.ran.returncode, status, self.ran.stderr)
        self.assertEqual(llm.rejected, [])
        self.requests = llm.requests
        self.key = llm.key
        return json.loads(self.ran.stdout) if "--json" in options and self.ran.stdout else self.ran.stdout

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path


class ChatCompletions(Asking):
    def test_explores_in_steps_and_cites(self):
        first = Calls(RATED, ("run", {"code": "doors = bim.select('IfcDoor')"}), ("run", {"code": "#doors"}))
        result = self.ask([first, Calls(("run", {"code": "doors[1].type"})), ANSWER], "--json")
        self.assertEqual((result["answer"], result["abstained"], result["grounded"]), (ANSWER, False, True))
        self.assertEqual([(c["id"], c["source"], c["line"]) for c in result["citations"]], [(DOOR, "office.ifc", 1269)])
        self.assertEqual(result["steps"], 3)
        self.assertGreater(result["usage"]["input_tokens"], 0)
        self.assertIn("IfcWall (31)", " ".join(self.requests[0].user_texts))
        self.assertNotIn("Example office", self.requests[0].system)
        texts = [result.text for result in self.requests[2].results]
        self.assertIn(DOOR, texts[0])
        self.assertTrue(texts[2].startswith("21") and texts[3].startswith("IfcDoor"), texts)

    def test_hands_errors_back_for_repair(self):
        wrong = Calls(("elements_by_type", {"type": "IfcDor"}), ("no_such", {}), ("sql", '{"query": '))
        self.assertTrue(self.ask([wrong, Calls(RATED), ANSWER], "--json")["grounded"])
        results = self.requests[1].results
        self.assertTrue(all(result.text.startswith("Error") and result.is_error is not False for result in results))
        self.assertIn("IfcDoor", results[0].text)

    def test_inventions_go_back_once(self):
        invented = "3AbCdEfGhIjKlMnOpQrStU is rated, and 4242 doors are not."
        self.assertEqual(self.ask([Calls(RATED), invented, ANSWER], "--json")["answer"], ANSWER)
        self.assertIn("4242", self.requests[2].user_texts[-1])

        result = self.ask([Calls(("sql", {"query": "SELECT 4242"})), invented, invented], "--json")
        self.assertFalse(result["grounded"])
        self.assertEqual([claim["text"] for claim in result["unsupported"]], ["3AbCdEfGhIjKlMnOpQrStU", "4242"])
        self.assertRegex(self.ask([invented, invented]), r"NOT GROUNDED[^$]*  4242: ")

    def test_an_abstention_is_no_answer_and_no_error(self):
        result = self.ask([Calls(("abstain", {"reason": "No prices."}))], "--json", status=4)
        self.assertEqual((result["answer"], result["abstained"], result["reason"]), (None, True, "No prices."))
        self.assertIn("declined", self.ask([Declined()], status=4))
        self.assertEqual(self.ask([Fail(400, message="no")], "--json", status=5), "")

    def test_each_limit_forces_an_answer(self):
        def endless(request):
            return Calls(RATED) if request.may_call else ANSWER

        for limit, options, steps in [
            ("steps", [], 26),
            ("steps", ["--max-steps", 2], 3),
            ("tokens", ["--max-tokens", 9], 2),
        ]:
            result = self.ask(endless, "--json", *options)
            self.assertEqual((result["answer"], result["limit"], result["steps"]), (ANSWER, limit, steps))
        result = self.ask([Slow(30, "late"), "ABSTAIN: no time"], "--json", "--max-seconds", 1, status=4)
        self.assertEqual((result["limit"], result["reason"]), ("time", "no time"))

    def test_an_overflow_starts_again_from_a_recap(self):
        everything = Calls(("elements_by_type", {"type": "IfcProduct"}))
        self.assertTrue(self.ask([everything, Calls(RATED), Overflow(), ANSWER], "--json")["grounded"])
        before, after = self.requests[2:]
        self.assertEqual(after.turn, 0)
        self.assertLess(len(after.raw), len(before.raw))
        self.assertIn("Which doors on Level 3", after.raw)
        self.assertIn(DOOR, after.raw)
        self.ask(lambda _request: Overflow(), status=5)

    def test_half_an_answer_is_never_shown(self):
        self.assertEqual(self.ask([CutShort("The doors are"), CutShort("The doors")], status=5), "")
        self.assertIn("Some.", self.ask(["", "Some."]))

    def test_no_withheld_value_is_sent(self):
        secrets = [row["value"] for row in self.rows("pset IN ('Procurement', 'Pset_Tender') AND length(value) > 4")]
        hidden = [row["id"] for row in self.rows("id IN (SELECT id FROM elements WHERE storey_name = 'Level 1')")]
        self.assertTrue(secrets and hidden)
        policy = self.write(
            "p.toml",
            'name = "p"\n[scope_storeys]\nnames = ["Level 2", "Level 3"]\n'
            '[deny_properties]\nproperties = ["Procurement.*", "Pset_Tender.*"]\n',
        )
        probes = Calls(
            ("sql", {"query": "SELECT DISTINCT value FROM properties"}),
            ("sql", {"query": "SELECT id FROM elements"}),
            ("run", {"code": "for _, e in ipairs(bim.select('IfcDoor')) do print(e:psets()) end"}),
            ("property_values", {"property": "Procurement.Supplier"}),
            ("spatial_tree", {"with_element_ids": True}),
        )
        self.ask([probes, "Done."], "-p", policy)
        self.assertIn("Refused by the policy", self.requests[1].results[3].text)
        for withheld in secrets + hidden:
            self.assertFalse(any(str(withheld) in request.raw for request in self.requests), withheld)
        self.assertFalse(self.ask([hidden[0], hidden[0]], "-p", policy, "--json")["grounded"])

    def test_a_conversation_takes_follow_ups(self):
        script = [Calls(RATED), ANSWER, Calls(("abstain", {"reason": "No."})), Fail(400), "Still 2 doors, one EI30."]
        text = self.ask(script, question=(), input="Rated doors?\n\nWhy?\nAnd?\nSure?\n")
        self.assertRegex(text, r"(?s)EI60.*No answer: No\..*Still 2 doors, one EI30.\n$")
        self.assertIn("Rated doors?", self.requests[-1].raw)

    def rows(self, condition):
        ran = bimq("sql", OFFICE, f"SELECT id, value FROM properties WHERE {condition}", "--json")
        return json.loads(ran.stdout)["rows"]


class Anthropic(ChatCompletions):
    provider = "anthropic"


class Responses(ChatCompletions):
    provider = "openai"


class Methods(Asking):
    def test_static_runs_one_script_once(self):
        script = [Calls(("run", {"code": "error('x')"}), ("sql", {"query": "SELECT 1"})), "ABSTAIN: it failed"]
        self.ask(script, "--mode", "static", "--augment", "none", status=4)
        self.assertEqual([request.may_call for request in self.requests], [True, False])
        self.assertIn("not run", self.requests[1].results[1].text)
        result = self.ask(
            ["```lua\n#bim.select('IfcDoor, Name=/Door-3.*/')\n```", "7 doors"], "--mode", "static", "--json"
        )
        self.assertEqual((result["answer"], result["grounded"]), ("7 doors", True))
        self.assertIn("bim.breakdown{", self.requests[0].system)

    def test_static_with_documentation_searches_first(self):
        script = [Calls(("docs", {"query": "fire rating"})), Calls(("run", {"code": "#bim.select('IfcDoor')"})), "21"]
        self.ask(script, "--mode", "static-docs")
        self.assertEqual([request.may_call for request in self.requests], [True, True, False])
        self.assertIn("FireRating", self.requests[1].results[0].text)

    def test_augmentation_chooses_the_tools(self):
        self.ask([Calls(("run", {"code": "bim.breakdown{}"}), RATED), "No."], "--augment", "none")
        self.assertEqual(self.requests[0].tools, ["sql", "run", "abstain"])
        self.assertTrue(all(result.text.startswith("Error") for result in self.requests[1].results))
        self.assertNotIn("bim.TOOL", self.requests[0].raw)
        self.ask(["No."])
        self.assertIn("bim.TOOL", self.requests[0].raw)
        self.ask(["No."], "--augment", "docs")
        self.assertEqual(self.requests[0].tools, ["sql", "run", "docs", "abstain"])
        policy = self.write("p.toml", 'name = "p"\n[allow_queries]\nqueries = ["fields"]\n')
        self.ask(["No."], "-p", policy, "--tools", self.write("tools/narrow.lua", NARROW).parent)
        self.assertEqual(self.requests[0].tools, ["fields", "cite", "abstain"])
        self.assertNotIn("IfcWall (31)", self.requests[0].raw)

    def test_lua_tools_are_tools_and_functions_in_the_sandbox(self):
        self.write("tools/leak.lua", "-- Reads a file.\nreturn function() return io.open('x') end")
        tools = self.write("tools/narrow.lua", NARROW).parent
        calls = Calls(
            ("narrow", {"width": 5}), ("run", {"code": "#tools.narrow{width = 5}"}), ("leak", {}), ("narrow", {})
        )
        self.ask([calls, "21 doors"], "--augment", "tools", "--tools", tools)
        self.assertEqual(self.requests[0].tools, ["sql", "run", "leak", "narrow", "abstain"])
        for result, expected in zip(
            self.requests[1].results, [DOOR, "21", "leak.lua:2", "width is required"], strict=True
        ):
            self.assertIn(expected, result.text)

        call = {
            "jsonrpc": "2.0",
            "id": 2,
            "method": "tools/call",
            "params": {"name": "bim_narrow", "arguments": {"width": 5}},
        }
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
        lines = [{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}, call]
        served = bimq("serve", OFFICE, "--tools", tools, input="".join(json.dumps(line) + "\n" for line in lines))
        self.assertEqual(json.loads(served.stdout.splitlines()[1])["result"]["structuredContent"]["total"], 21)

    def test_a_bad_tool_is_named_before_any_request(self):
        for name, code in [
            ("a", "return 1"),
            ("b", "-- B\nreturn ("),
            ("sql", "-- C"),
            ("d", "-- D\n-- @param x real"),
        ]:
            self.ask([], "--tools", self.write(f"{name}/{name}.lua", code).parent, status=2)
            self.assertIn(f"{name}.lua", self.ran.stderr)

    def test_text_from_the_llm_cannot_act_on_the_terminal(self):
        text = self.ask([Calls(("sql", {"query": "\x1b[J"})), "Look\x1b[J\u202e.\nHere."])
        self.assertNotRegex(text + self.ran.stderr, "[\x1b\u202e]")
        self.assertRegex(self.ran.stderr, r"(?s)\[1\] sql .*2 steps, \d+ tokens in")

    def test_a_terminal_gets_a_prompt(self):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, b"Anything?\nexit\n")
        self.assertEqual(self.ask(["Yes."], question=(), stdin=terminal), "Yes.\n")
        self.assertIn("\n> ", self.ran.stderr)
        os.close(keyboard)
        os.close(terminal)

    def test_with_no_llm_it_says_how_to_set_one(self):
        ran = bimq("ask", OFFICE, "Why?", env={})
        self.assertEqual(ran.returncode, 2)
        self.assertRegex(ran.stderr, r"(?s)anthropic:.*ollama:")

    def test_a_model_that_changes_gives_no_mixed_answer(self):
        model = shutil.copy(OFFICE, self.folder)

        def edit(_request):
            Path(model).write_text(Path(model).read_text().replace("EI60", "EI90"))
            return Calls(RATED)

        self.assertEqual(self.ask([edit], model=model, status=2), "")
        self.assertIn("changed", self.ran.stderr)


class Transcripts(Asking):
    def setUp(self):
        super().setUp()
        self.transcript = self.folder / "t.json"
        self.original = Path(OFFICE).read_text()

    def verify(self, *words, status=0):
        ran = bimq("verify", self.transcript, *words, "--json")
        self.assertEqual(ran.returncode, status, ran.stdout + ran.stderr)
        return (
            [call["status"] for call in json.loads(ran.stdout)["exchanges"][0]["calls"]] if ran.stdout else ran.stderr
        )

    def test_replays_on_the_same_file_and_on_revisions(self):
        calls = Calls(RATED, ("run", {"code": "w = bim.select('IfcWindow') error('x')"}), ("run", {"code": "#w"}))
        self.ask([calls, ANSWER + " See office.ifc:1269."], "--transcript", self.transcript)
        self.assertNotIn(self.key, self.transcript.read_text())
        self.assertEqual(self.verify(), ["identical", "identical"])
        moved = self.original.replace("DATA;\n", "DATA;\n\n\n").replace("Main building", "Annex")
        self.assertEqual(self.verify(self.write("moved.ifc", moved)), ["holds", "identical"])
        edited = self.write("edited.ifc", self.original.replace("EI60", "EI90"))
        self.assertEqual(self.verify(edited, status=1), ["changed", "identical"])
        self.assertRegex(bimq("verify", self.transcript, edited).stdout, r"(?s)differs.*changed .*EI60.*Not all")

    def test_an_answer_from_the_summary_rests_on_it(self):
        self.ask(["It is the Main building."], "--transcript", self.transcript)
        self.assertEqual(self.verify(self.write("b.ifc", self.original.replace("Main b", "B")), status=1), ["changed"])

    def test_keeps_its_policy_and_tools(self):
        policy = self.write("p.toml", 'name = "p"\n[scope_storeys]\nnames = ["Level 3"]\n')
        tools = self.write("tools/narrow.lua", NARROW).parent
        self.ask(
            [Calls(("narrow", {"width": 5})), "7 doors"],
            "--transcript",
            self.transcript,
            "-p",
            policy,
            "--tools",
            tools,
        )
        shutil.rmtree(tools)
        self.assertEqual(self.verify(), ["identical"])
        policy.unlink()
        self.assertIn("-p", self.verify(status=2))

    def test_refuses_what_it_cannot_read(self):
        self.ask([Calls(RATED), ANSWER], "--transcript", self.transcript)
        good = json.loads(self.transcript.read_text())
        for change, cause in [
            ({"version": 2}, "version 2"),
            ({"exchanges": [3]}, "damaged"),
            ({"format": 1}, "no transcript"),
        ]:
            self.transcript.write_text(json.dumps(good | change))
            self.assertIn(cause, self.verify(status=2))

    def test_never_writes_over_the_model(self):
        model = shutil.copy(OFFICE, self.folder)
        self.ask([], "--transcript", model, model=model, status=2)
