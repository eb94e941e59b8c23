import base64
import json
import re
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from running import OFFICE, bimq
from serving import call, result_of

PNG = b"\x89PNG\r\n\x1a\n"
SVG = "{http://www.w3.org/2000/svg}"


class Plan(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def draw(self, model, name, *settings):
        done = bimq("plan", model, *settings, "-o", self.folder / name, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout), (self.folder / name).read_bytes()

    def test_the_command_line_and_mcp_give_one_answer_and_a_picture(self):
        answer, png = self.draw(OFFICE, "plan.png", "storey=Level 2")
        self.assertTrue(png.startswith(PNG))
        self.assertNotIn("drawing", answer)
        result = result_of([OFFICE], call("plan", storey="Level 2"))
        self.assertEqual(result["structuredContent"], answer)
        text, image = result["content"]
        self.assertIn(answer["digest"], text["text"])
        self.assertEqual((image["type"], image["mimeType"]), ("image", "image/png"))
        self.assertTrue(base64.b64decode(image["data"], validate=True).startswith(PNG))

    def test_threads_change_no_byte(self):
        self.assertEqual(self.draw(OFFICE, "a.svg", "--threads", 1), self.draw(OFFICE, "b.svg", "--threads", 4))

    def test_markup_in_a_name_stays_text(self):
        markup = '</text><script>&amp;"]]>'
        model = self.folder / "markup.ifc"
        model.write_text(Path(OFFICE).read_text().replace("'Level 1'", f"'{markup}\\X\\1B\\X2\\FFFF\\X0\\'"))
        root = ElementTree.fromstring(self.draw(model, "plan.svg", "color_by=storey_name")[1])
        self.assertEqual({one.tag.removeprefix(SVG) for one in root.iter()}, {"svg", "title", "rect", "path", "text"})
        self.assertEqual(sum(one.text.startswith(markup) for one in root.iter(f"{SVG}text")), 2)
        self.draw(model, "plan.png")

    def test_a_highlight_looks_through_any_depth_of_parts(self):
        text = Path(OFFICE).read_text()
        top = 1_000_000
        chain = [f"#{top}=IFCELEMENTASSEMBLY('{top:022}',$,'Top',$,$,$,$,$,$,$);"]
        for ref in range(top + 2, top + 100_000, 2):
            chain.append(f"#{ref}=IFCELEMENTASSEMBLY('{ref:022}',$,$,$,$,$,$,$,$,$);")
            chain.append(f"#{ref + 1}=IFCRELAGGREGATES('{ref + 1:022}',$,$,$,#{ref - 2},(#{ref}));")
        storey = re.search(r"(#\d+)= ?IFCBUILDINGSTOREY", text)[1]
        chain.append(f"#{top + 1}=IFCRELCONTAINEDINSPATIALSTRUCTURE('{top + 1:022}',$,$,$,(#{top}),{storey});")
        model = self.folder / "deep.ifc"
        model.write_text("\n".join([text[: text.rindex("ENDSEC;")], *chain, "ENDSEC;", "END-ISO-10303-21;"]))
        answer, _ = self.draw(model, "plan.svg", f"ids=#{top}")
        self.assertIn("Not highlighted, for want of a shape: 1 element.", answer["notes"])

    def test_only_a_plan_makes_a_picture(self):
        self.assertEqual(bimq("describe", OFFICE, "-o", self.folder / "summary.svg").returncode, 2)
