"""Help, the man page and shell completion, and that the examples in them and in the manual work."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from running import BIMQ, OFFICE, bimq

ROOT = Path(__file__).resolve().parents[2]
# These need an LLM, a server or a client.
NOT_RUN = {"ask", "eval", "learn", "pull", "serve", "verify"}


def offered(*words):
    return bimq("complete", *words).stdout.split()


class Examples(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in ("office.ifc", "old.ifc", "new.ifc", "model.ifc", "MODEL", "OLD", "NEW"):
            shutil.copy(OFFICE, self.folder / name)
        for name in ("rules.ids", "RULES.ids"):
            shutil.copy(ROOT / "docs" / "examples" / "office.ids", self.folder / name)
        for name in ("docs", "tests"):
            (self.folder / name).symlink_to(ROOT / name)
        (self.folder / "script.lua").write_text("#bim.select('IfcDoor')")
        (self.folder / "policy.toml").write_text('name = "p"')

    def check(self, line):
        words = shlex.split(line, comments=True)[1:]
        if words[0] not in NOT_RUN:
            ran = bimq(*words, cwd=self.folder)
            self.assertEqual(ran.returncode, 1 if words[0] == "check" else 0, f"{line}\n{ran.stderr}")

    def test_each_command_has_one_in_its_help_and_the_man_page(self):
        page = bimq("manual").stdout
        self.assertGreater(len(offered("")), 15)
        for command in offered(""):
            examples = re.findall(r"^  (bimq .*)", bimq(command, "--help").stdout, re.MULTILINE)
            self.assertTrue(examples, command)
            for example in examples:
                self.assertIn(example, page.replace("\\-", "-"))
                self.check(example)

    def test_those_of_the_readme_run(self):
        lines = re.findall(r"^    (?:\$ )?(bimq .*)", (ROOT / "README.md").read_text(), re.MULTILINE)
        self.assertGreater(len(lines), 5)
        for line in lines:
            self.check(line)


class Completion(unittest.TestCase):
    def test_offers_what_can_come_next(self):
        for words, expected in [
            (["qu"], ["queries", "query"]),
            (["eval", "r"], ["report", "run"]),
            (["-p", "query", "query", "spa"], ["spaces_by_area", "spatial_tree"]),
            (["query", "spaces_by_area", ""], []),
            (["query", "spaces_by_area", "m.ifc", "--json", "m"], ["max_m2=", "min_m2="]),
            (["ask", "--t"], ["--threads", "--timeout", "--tools", "--transcript"]),
            (["plan", "m.ifc", "-o", ""], []),
            ([], []),
        ]:
            self.assertEqual(offered(*words), expected, words)

    def test_bash_asks_bimq(self):
        script = (
            '. "$0"; COMP_LINE="bimq query search m.ifc type=IfcDoor wo" COMP_POINT=99; _bimq "$BIMQ"; echo $COMPREPLY'
        )
        command = ["bash", "-c", script, ROOT / "packaging" / "completion.bash"]
        ran = subprocess.run(command, env=os.environ | {"BIMQ": BIMQ}, capture_output=True, text=True, check=False)
        self.assertEqual(ran.stdout, "words=\n")
