"""The manual names only what exists, and its reference is the program's."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote, urlsplit

from manual_pages import MANUAL, ROOT, anchors_of, blocks_of, nodes_of, place_of, spans_of
from running import BIMQ, FIXTURES, OFFICE, bimq
from serving import call, exchange

REFERENCE = ROOT / "docs/reference.md"
RECIPES = list(blocks_of(ROOT / "docs/recipes.md"))
OTHER_PROGRAMS_OPTIONS = {"--enable-auto-tool-choice", "--tool-call-parser"}


def links_of(page):
    """Each link within the project: its place, its file and its anchor."""
    for node in nodes_of(page, "link", "image"):
        target = urlsplit(node.get("destination"))
        if not target.scheme:
            file = (page.parent / unquote(target.path)).resolve() if target.path else page
            yield place_of(page, node), file, target.fragment


def mentioned(pattern):
    """What the pattern finds in the manual's code spans."""
    return {found for page in MANUAL for span in spans_of(page) for found in re.findall(pattern, span)}


def exists(path):
    """From the root or from a folder of tests. A folder in capitals is a placeholder."""
    pattern = re.sub(r"/[A-Z]+(?=/|$)", "/*", path)
    return any(ROOT.glob(pattern)) or any(ROOT.glob(f"tests/**/{pattern}"))


class Manual(unittest.TestCase):
    maxDiff = None

    def test_the_reference_is_current(self):
        fresh = subprocess.check_output([sys.executable, ROOT / "tools/reference.py", BIMQ], text=True)
        self.assertEqual(REFERENCE.read_text(), fresh, "run make reference")

    def test_the_picture_is_current(self):
        drawn = Path(self.enterContext(tempfile.TemporaryDirectory()), "plan.svg")
        bimq("plan", OFFICE, "storey=Level 1", "color_by=NetFloorArea", "-o", drawn)
        self.assertEqual((ROOT / "docs/office-plan.svg").read_text(), drawn.read_text())

    def test_each_link_leads_somewhere(self):
        for place, file, anchor in (link for page in MANUAL for link in links_of(page)):
            with self.subTest(place):
                self.assertTrue(file.exists(), file)
                if anchor:
                    self.assertIn(anchor, anchors_of(file))

    def test_each_page_is_at_most_two_links_from_the_readme(self):
        listed = {file for _, file, _ in links_of(ROOT / "README.md")} & set(MANUAL)
        self.assertEqual(set(MANUAL) - listed - {file for page in listed for _, file, _ in links_of(page)}, set())

    def test_the_commands_options_targets_and_paths_in_the_text_exist(self):
        reference, makefile = REFERENCE.read_text(), (ROOT / "Makefile").read_text()
        option = r"(?<![\w-])--[a-z][\w-]*"
        for found, known in [
            (mentioned(r"^bimq ([a-z]+)"), re.findall(r"^### bimq (\w+)", reference, re.MULTILINE)),
            (mentioned(option) - OTHER_PROGRAMS_OPTIONS, re.findall(option, reference)),
            (mentioned(r"\bmake ([a-z-]+)"), re.findall(r"^([a-z-]+):", makefile, re.MULTILINE)),
        ]:
            self.assertGreater(len(found), 10)
            self.assertEqual(found - set(known), set())
        paths = mentioned(r"(?<![\w/])(?:src|tests|tools|bench|docs)/[\w/.*-]*")
        self.assertEqual([path for path in paths if not exists(path)], [])

    def test_the_architecture_maps_each_folder_of_code(self):
        folders = {str(path.parent.relative_to(ROOT / "src")) for path in ROOT.glob("src/*/**/*.cpp")}
        self.assertEqual(folders - set(spans_of(ROOT / "docs/architecture.md")), set())


class Recipes(unittest.TestCase):
    def test_each_is_found_by_its_title(self):
        titles = [recipe.heading for recipe in RECIPES]
        self.assertGreater(len(titles), 20)
        replies = exchange([OFFICE], *(call("docs", at, query=title) for at, title in enumerate(titles)))
        found = {reply["id"]: reply["result"]["structuredContent"]["rows"][0]["name"] for reply in replies}
        self.assertEqual(found, dict(enumerate(titles)))

    def test_the_window_to_wall_ratio_needs_no_stored_quantities(self):
        (recipe,) = (one for one in RECIPES if one.heading.endswith("window to wall area"))
        answer = json.loads(bimq("sql", FIXTURES / "clinic.gbxml", recipe.text, "--json").stdout)
        self.assertAlmostEqual(answer["rows"][0]["ratio"], 14.4 / 240, places=6)
