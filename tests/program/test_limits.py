"""The rows of docs/limits.md that are cheap to reach, each under caps. tests/limits has the others."""

import json
import unittest

from capped import (
    ENDLESS,
    GIB,
    HEAD,
    KIB,
    MIB,
    SANITIZED,
    TAIL,
    WALL,
    CappedCase,
    caps,
    gbxml,
    mapped_boxes,
    nested,
    repeated,
    with_set,
)
from cobie_books import depot, with_cell, workbook
from grading import grade, write_lines
from ids_rules import attribute, document, entity, like, model, specification
from running import OFFICE, bimq
from scripted_llm import Calls, Fail, Raw, ScriptedLlm
from serving import call, request


class Files(CappedCase):
    def test_sizes(self):
        for limit, name, words in [
            (256 * GIB, "big.ifc", ["describe"]),
            (MIB, "policy.toml", ["describe", OFFICE, "-p"]),
            (4 * MIB, "script.lua", ["run", OFFICE]),
            (4 * MIB, "rules.ids", ["check", OFFICE]),
            (256 * MIB, "transcript.json", ["verify"]),
            (256 * MIB, "grades.jsonl", ["eval", "score"]),
        ]:
            with self.subTest(name):
                self.refused(f" {limit} bytes", *words, self.sparse(name, limit + 1, HEAD))
        self.refused(f" {8 * GIB} bytes", "describe", self.sparse("big.ifczip", 8 * GIB + 1, "PK\3\4"))

    def test_standard_input_without_end(self):
        llm = self.enterContext(ScriptedLlm("compatible", []))
        for words in (
            ["sql", OFFICE, "-"],
            ["run", OFFICE, "-"],
            ["check", OFFICE, "-"],
            ["ask", OFFICE, *llm.options],
        ):
            with self.subTest(words[0]), self.sparse("zeros", GIB).open() as zeros:
                self.refused(f" {4 * MIB} bytes", *words, stdin=zeros, env=llm.env)

    def test_zip_bombs(self):
        self.refused("would unpack to", "describe", self.zipped("a.ifczip", {"a.ifc": HEAD + " " * 64 * MIB}))
        parts = workbook.workbook_parts(depot())
        parts["xl/worksheets/sheet1.xml"] += " " * 64 * MIB
        self.refused("would unpack to", "describe", self.zipped("a.xlsx", parts))

    def test_files_in_a_model(self):
        for number in range(129):
            self.write(f"{number}.ifc", model(WALL))
        self.refused("at most 128 files", "describe", self.folder)

    def test_statement_numbers_in_several_files(self):
        self.write("a.ifc", model(WALL))
        self.write("b.ifc", model(WALL).replace("#1=", f"#{2**55}=").replace("'0", "'1"))
        self.refused("number", "describe", self.folder)

    def test_nesting(self):
        deep = 100_000
        complexes = [f"IFCCOMPLEXPROPERTY('c',$,'u',(#{at + 5}))" for at in range(65)]
        for phrase, name, text in [
            ("nested too deeply", "value.ifc", model(f"IFCWALL(@,'w',$,$,$,$,{nested(deep)},$)")),
            ("nested too deeply", "complex.ifc", with_set("#4", *complexes)),
            ("64 levels", "a.gbxml", gbxml("<a>" * deep + "</a>" * deep)),
            (
                "256 deep",
                "a.ifcjson",
                '{"type":"ifcJSON","data":[{"type":"IfcWall","a":' + nested(deep, "1", "[]") + "}]}",
            ),
            ("256 deep", "a.speckle", '[{"id":"a","speckle_type":"Base","a":' + nested(deep, "1", "[]") + "}]"),
        ]:
            with self.subTest(name):
                self.refused(phrase, "query", "fields", self.write(name, text))
        self.refused("64 deep", "verify", self.write("transcript.json", nested(deep, "1", "[]")))
        self.unsupported("nested too deeply", mapped_boxes(70, 1))

    def test_lists(self):
        doubling = [f"IFCCOMPLEXPROPERTY('',$,'u',(#{at + 5},#{at + 5}))" for at in range(40)]
        for phrase, text in [
            ("100000 attributes", model(f"IFCWALL(@,{repeated('$', 100_000)})")),
            ("1000000 items", with_set("#4", f"IFCPROPERTYLISTVALUE('L',$,({repeated('$', 1_000_001)}),$)")),
            ("more properties than the limit of 1000000", with_set(repeated("#9", 1_000_001))),
            ("more properties than the limit of 1000000", with_set("#4", *doubling)),
            (
                "10000000 assignments",
                model(WALL, f"IFCRELDEFINESBYPROPERTIES(@,$,$,({repeated('$', 4000)}),({repeated('#9', 4000)}))"),
            ),
            ("limit of 60000", model(*(f"IFCNEW{number}()" for number in range(60_001)))),
        ]:
            with self.subTest(phrase):
                self.refused(phrase, "query", "fields", self.write("a.ifc", text))

    def test_xml_and_workbooks(self):
        layers = '<Construction id="k">' + '<LayerId layerIdRef="l"/>' * 201 + "</Construction>"
        layer = '<Layer id="l"><MaterialId materialIdRef="m"/></Layer><Material id="m"/>'
        self.refused("200 materials", "describe", self.write("a.gbxml", gbxml(layers + layer)))
        name = "n" * 1000
        names = f'<Zone id="z"><{name}><{name}><b>1</b></{name}></{name}></Zone>'
        self.refused("1000 bytes", "describe", self.write("a.gbxml", gbxml(names)))
        workbook.write_workbook(self.folder / "a.xlsx", with_cell("Space", 1, "Description", "a" * (256 * KIB + 1)))
        self.refused(f"{256 * KIB} bytes", "describe", self.folder / "a.xlsx")


class Questions(CappedCase):
    def test_arguments(self):
        for phrase, name, *settings in [
            ("2000 conditions", "elements_by_type", "where=" + repeated("IfcWall", 2002)),
            ("32 words", "search", "words=" + " ".join(f"w{number}" for number in range(33))),
            ("12 quantities", "breakdown", "quantity=" + ",".join(f"Q{number}" for number in range(13))),
            ("1000 bytes", "elements_by_type", "fields=" + "a" * 1001),
            ("1000 names", "elements_by_type", "fields=" + repeated("a", 1001)),
            ("1000 bytes", "docs", "query=" + "a" * 1001),
        ]:
            with self.subTest(name):
                self.refused(phrase, "query", name, OFFICE, *settings)

    def test_sql(self):
        long = "printf('%.*c', 20000, 'a')"
        for phrase, statement in [
            (f"{64 * KIB} bytes", "SELECT 1" + " " * 64 * KIB),
            (
                f"{4 * MIB} bytes",
                "WITH RECURSIVE n(t) AS (SELECT 'a' UNION ALL SELECT t || t FROM n) SELECT max(t) FROM n",
            ),
            ("instr", f"SELECT instr({long}, {long})"),
            ("LIKE", f"SELECT 'a' LIKE '{'%' * 2001}'"),
            ("too many columns", "SELECT " + repeated("1", 501)),
            ("nested too deeply", "SELECT " + nested(10_000)),
            ("memory limit of 256 MiB", ENDLESS + f"SELECT i || '{'a' * 60_000}' FROM n"),
        ]:
            with self.subTest(phrase):
                self.refused(phrase, "sql", OFFICE, statement, megabytes=500)

    def test_scripts(self):
        for phrase, code in [
            ("16 MiB for one string", "local s = 'a' while true do s = s .. s end"),
            (
                "memory limit of 256 MiB",
                "local s, t = ('a'):rep(1000):rep(1000), {} for i = 1, 1e9 do t[i] = s .. i end",
            ),
            ("200 different keys", "local t = {} for i = 1, 201 do t[i] = {['k' .. i] = 1} end return t"),
            ("32 deep", "local t = {} for i = 1, 1e5 do t = {a = t} end return t"),
            ("nested too deeply", "return " + nested(10_000)),
        ]:
            with self.subTest(phrase):
                self.refused(phrase, "run", OFFICE, "-", input=code, megabytes=500)
        printed = self.run_capped("run", OFFICE, "-", "--json", input="for i = 1, 1e4 do print(i) end").stdout
        self.assertLessEqual(len(json.loads(printed)["summary"]["output"]), 12_100)  # With the mark of the gap.

    def test_patterns_of_an_ids(self):
        for phrase, pattern in [("4096 bytes", "a" * 4097), ("limit of 1000", "a{1001}"), ("nested", nested(65))]:
            rules = document(specification(entity("IFCWALL"), attribute("Name", like(pattern))))
            with self.subTest(phrase):
                self.refused(phrase, "check", OFFICE, self.write("a.ids", rules))

    def test_answers(self):
        long = self.write("a.ifc", model(f"IFCWALL(@,'{'a' * 2 * MIB}',$,$,$,$,$,$)"))
        cited = json.loads(self.run_capped("cite", long, "#1", "--json").stdout)
        self.assertEqual(len(cited["rows"][0]["statement"]), MIB)
        self.assertIn(str(MIB), " ".join(cited["notes"]))
        self.refused("32767 characters", "query", "elements_by_type", long, "-o", self.folder / "a.xlsx")
        page = json.loads(self.run_capped("sql", OFFICE, ENDLESS + "SELECT i FROM n LIMIT 201", "--json").stdout)
        self.assertEqual((len(page["rows"]), page["truncated"]), (200, True))

    def test_mcp(self):
        def answer(*messages):
            lines = "".join(json.dumps(message) + "\n" for message in messages)
            return json.loads(self.run_capped("serve", input=lines, cwd=self.folder).stdout.splitlines()[-1])

        self.write("a.ifc", model(*[WALL] * 500))
        start = request(
            "initialize", protocolVersion="2025-03-26", capabilities={}, clientInfo={"name": "a", "version": "1"}
        )
        self.assertIn(f"{4 * MIB} bytes", answer("a" * 4 * MIB)["error"]["message"])
        self.assertIn("64 deep", answer(json.loads(nested(65, "1", "[]")))["error"]["message"])
        self.assertIn("100 messages", answer(start, [request("ping")] * 101)["error"]["message"])
        self.assertIn("4096 bytes", str(answer(call("model_summary", model="a" * 4097))))
        self.assertIn("100 bytes", str(answer(call("run", model="a.ifc", code="1", session="a" * 101))))
        page = answer(call("elements_by_type", model="a.ifc", limit=500))["result"]["structuredContent"]
        self.assertTrue(10_000 < len(json.dumps(page, separators=",:")) <= 20_000)

    def test_an_llm(self):
        for phrase, step in [
            (f"{32 * MIB} bytes", Raw(" " * (32 * MIB + 1))),
            ("121 s", Fail(429, {"Retry-After": "121"})),
        ]:
            with self.subTest(phrase), ScriptedLlm("compatible", [step]) as llm:
                self.refused(phrase, "ask", OFFICE, "Why?", "-q", *llm.options, env=llm.env, status=5)
        with ScriptedLlm("compatible", [Calls(*[("run", {"code": f"{n} + 1000"}) for n in range(33)]), "No."]) as llm:
            self.run_capped("ask", OFFICE, "Why?", *llm.options, env=llm.env)
        self.assertEqual([result.text.startswith("10") for result in llm.requests[1].results], [True] * 32 + [False])

    def test_scores(self):
        grades = write_lines(self.folder / "a.jsonl", [grade(1, cell=f"c{number}") for number in range(101)])
        self.refused("at most 100", "eval", "score", grades)
        self.refused("1000000", "eval", "score", grades, "--resamples", 1_000_001)


@unittest.skipIf(SANITIZED, "memory cannot be capped")
class Exhaustion(CappedCase):
    def test_a_lack_of_memory_is_no_fault_of_the_input(self):
        caught = "local s, t = ('a'):rep(1e6), {} pcall(function() for i = 1, 200 do t[i] = s .. i end end) return #t"
        for words in [
            ["run", OFFICE, self.write("a.lua", caught)],
            ["sql", OFFICE, ENDLESS + f"SELECT i || '{'a' * 60_000}' FROM n"],
            ["describe", self.zipped("a.ifczip", {"a.ifc": HEAD + " " * 60 * MIB + TAIL})],
        ]:
            with self.subTest(words[0]):
                self.refused("out of memory", *words, status=5, megabytes=50)

    def test_any_cap_gives_the_answer_or_one_line(self):
        # Small steps where the libraries start up, and large ones where the threads do.
        trials = [(2, size) for size in range(MIB, 12 * MIB, MIB // 2)] + [
            (16, size * MIB) for size in range(12, 99, 7)
        ]
        for name, words in {"a.xlsx": ["query", "measure", OFFICE], "a.sqlite": ["export", OFFICE]}.items():
            output = self.folder / name
            bimq(*words, "-o", output)
            expected, statuses = output.read_bytes(), set()
            for threads, size in [*trials, (2, GIB)]:
                done = bimq(*words, "-o", output, "--threads", threads, preexec_fn=caps(DATA=size, CPU=5))
                statuses.add(done.returncode)
                if done.returncode != 0:
                    self.assertRegex(done.stderr, r"\Abimq: .*out of (memory|threads).*\n\Z", size)
                self.assertEqual((output.read_bytes(), list(self.folder.glob(".*"))), (expected, []), size)
            self.assertEqual(statuses, {0, 5})
