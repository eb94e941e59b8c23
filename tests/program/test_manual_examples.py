"""Runs each block of code in the manual, by its language. One that nothing here can run is a failure."""

import json
import re
import shlex
import tempfile
import unittest
from pathlib import Path

from manual_pages import MANUAL, ROOT, blocks_of, commands_in, spans_of
from manual_stage import Stage
from running import OFFICE, bimq
from serving import call, connect, exchange, http_server, request, send

# By how the command or block starts.
NOT_RUN = {
    "make ": "these tests run inside it",
    "sudo make install": "needs root; make package-test installs elsewhere",
    "duckdb ": "another program; make reader-test imports an export with it",
    "OLLAMA_CONTEXT_LENGTH=": "another program",
    "file -> sources": "a diagram",
}
# A client's own words before bimq's, and where the reader keeps a model.
CLIENT = re.compile(r"^(claude mcp add bimq -- )?(wsl\.exe --exec )?/path/to/(?=bimq )|(/path/to|/mnt/c/Models)/")


def pattern_of(shown):
    """`...` stands for the rest of a line, and alone for any lines."""
    lines = [re.escape(line).replace(r"\.\.\.", ".*") + "\n" for line in shown.splitlines()]
    return "".join("(.*\n)*" if line == ".*\n" else line for line in lines)


class Examples(unittest.TestCase):
    def test_each_block_runs(self):
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.stage, self.excused = Stage(scratch, self.enterContext), set()
        for page in MANUAL:
            self.folder = scratch / page.name
            for block in blocks_of(page):
                with self.subTest(block.place):
                    self.stage.lay_out(self.folder)
                    getattr(self, f"try_{block.language}")(block.text)
        self.assertEqual(self.excused, set(NOT_RUN))
        self.assertEqual([reason for llm in self.stage.llms.values() for reason in llm.rejected], [])

    def test_each_call_in_the_tables_of_scripts_runs(self):
        calls = [span for span in spans_of(ROOT / "docs/scripts.md") if re.match(r"(bim|e|x)[.:\[]", span)]
        calls = [one for one in calls if not re.search(r"NAME|\.\.\.", one)]
        self.assertGreater(len(calls), 25)
        given = "local e = bim.select('IfcDoor')[1]; local door, x, id, ref = e, e:entity(), e.id, e.ref\n"
        self.answer("run", OFFICE, "-", input=given + "".join(f"_ = {one}\n" for one in calls))

    def answer(self, *words, **options):
        ran = bimq(*words, "--json", **options)
        self.assertEqual(ran.returncode, 0, ran.stdout + ran.stderr)
        return json.loads(ran.stdout)

    def finds_something(self, *words, **options):
        answer = self.answer(*words, **options)
        self.assertTrue(answer["total"] or answer["summary"].get("value"), answer)
        self.assertNotIn("No data recorded", str(answer["notes"]))

    def is_excused(self, text):
        starts = {start for start in NOT_RUN if text.startswith(start)}
        self.excused |= starts
        return bool(starts)

    def try_sh(self, text):
        exports = ""
        for line, shown in commands_in(text):
            words = shlex.split(CLIENT.sub("", line), comments=True)
            if self.is_excused(line):
                continue
            if words[0] == "export":
                exports += line + "\n"
            elif words[:2] == ["bimq", "serve"]:
                self.serves(words[2:])
            else:
                self.assertEqual(next(word for word in words if "=" not in word), "bimq", "not ours, nor in NOT_RUN")
                ran = self.stage.shell(exports + line, self.folder)
                # The office fails the example's rules.
                self.assertEqual(ran.returncode, 1 if words[1] == "check" else 0, f"{line}\n{ran.stdout}")
                self.assertNotIn("No data recorded", ran.stdout, line)
                if shown:
                    self.assertTrue(re.fullmatch(pattern_of(shown), ran.stdout), f"the output is now:\n{ran.stdout}")

    def serves(self, words):
        if "--http" in words:
            at = words.index("--http")
            with http_server(*words[:at], *words[at + 2 :], cwd=self.folder) as port:
                connection = connect(port)
                send(connection, request("tools/list"))
                reply = json.load(connection.getresponse())
                connection.close()
        else:
            (reply,) = exchange(words, request("tools/list"), cwd=self.folder)
        self.assertIn("bim_cite", [tool["name"] for tool in reply["result"]["tools"]])

    def try_sql(self, text):
        self.finds_something("sql", self.folder / "dated.ifc", text)

    def try_call(self, text):
        name, *settings = shlex.split(text)
        self.finds_something("query", name, OFFICE, *settings)

    def try_selector(self, text):
        for line in text.splitlines():
            self.finds_something("query", "elements_by_type", OFFICE, f"where={line}")

    def try_lua(self, text):
        if "-- @param" not in text:
            return self.finds_something("run", OFFICE, "-", input=text)
        (self.folder / "tools/example.lua").write_text(text)
        numbers = dict.fromkeys(re.findall(r"@param (\w+) number", text), 1)
        (reply,) = exchange([OFFICE, "--tools", self.folder / "tools"], call("example", **numbers))
        return self.assertGreater(reply["result"]["structuredContent"]["total"], 0)

    def try_toml(self, text):
        (self.folder / "example.toml").write_text(text.replace("/srv/bim", "."))
        report = self.answer("policy", "check", "example.toml", "office.ifc", cwd=self.folder)
        self.assertEqual(report["matches_nothing"], [])

    def try_json(self, text):
        """A client's configuration, a model, or a sample of the audit log or of an answer."""
        shown = json.loads(text)
        if servers := shown.get("mcpServers", shown.get("servers")):
            self.try_sh(shlex.join([servers["bimq"]["command"], *servers["bimq"]["args"]]))
        elif "format" in shown:
            (self.folder / "example.json").write_text(text)
            self.finds_something("query", "elements_by_type", self.folder / "example.json")
        elif "tool" in shown:
            log = self.folder / "example.jsonl"
            exchange([OFFICE, "--audit-log", log], call(shown["tool"].removeprefix("bim_"), **shown["arguments"]))
            self.assertEqual(list(shown), list(json.loads(log.read_text())))
        else:
            self.assertEqual(list(shown), list(self.answer("query", shown["query"], OFFICE)))

    def try_cpp(self, text):
        """It must be taken from the example program, which make package-test builds and runs."""
        program = [line.strip() for path in ROOT.glob("examples/*/*") for line in path.read_text().splitlines()]
        for line in text.splitlines():
            self.assertIn(line.strip(), program)

    try_cmake = try_cpp
