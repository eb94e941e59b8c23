"""Help, the man page and shell completion. Their examples are run as part of the manual's reference."""

import re
import tempfile
import unittest
from pathlib import Path

from running import bimq
from shells import STARTS, after_tab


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

    def test_tab_in_each_shell(self):
        # A bar shows how far each was typed.
        lines = [
            "bimq desc|ribe ",
            "bimq pol|icy ",
            "~/bin/bimq eval ju|dge ",
            "bimq query spaces_b|y_area ",
            r"bimq describe my|\ model.ifc ",
            "bimq query search 'my model.ifc' wo|rds=",
            r"bimq query search -p my\ model.ifc my|\ model.ifc ",
            "bimq query spaces_by_area --model m.ifc max|_m2=",
            "bimq query elements_by_property m.ifc op=miss|ing ",
            "bimq describe m.ifc --form|at ",
            "bimq describe m.ifc --format x|lsx ",
            "bimq describe m.ifc --format=x|lsx ",
            "bimq describe m.ifc -p pol|icy.toml ",
            "bimq describe m.ifc --policy=pol|icy.toml ",
        ]
        for shell in STARTS:
            with self.subTest(shell), tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
                for name in ("my model.ifc", "policy.toml"):
                    Path(folder, name).touch()
                completed = after_tab(shell, [line.split("|")[0] for line in lines], Path(home), folder)
                self.assertEqual(completed, [line.replace("|", "") for line in lines])
