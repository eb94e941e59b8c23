"""Help, the man page and shell completion. Their examples are run as part of the manual's reference."""

import os
import re
import subprocess
import unittest

from manual_pages import ROOT
from running import BIMQ, bimq


def offered(*words):
    return bimq("complete", *words).stdout.split()


class Examples(unittest.TestCase):
    def test_each_command_has_one_in_its_help_and_the_man_page(self):
        page = bimq("manual").stdout
        self.assertGreater(len(offered("")), 15)
        for command in offered(""):
            examples = re.findall(r"^  (bimq .*)", bimq(command, "--help").stdout, re.MULTILINE)
            self.assertTrue(examples, command)
            for example in examples:
                self.assertIn(example, page.replace("\\-", "-"))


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
