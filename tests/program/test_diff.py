"""bimq diff and bim_diff."""

import copy
import json
import os
import random
import shutil
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from revision_export import METRES, export
from revisions import EDITS, STOREYS, building, guid, wall
from running import FIXTURES, OFFICE, bimq
from serving import call, request, result_of

ROUNDS = int(os.environ.get("BIMQ_TEST_ROUNDS", "1"))


class Revisions(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.old, self.new = self.folder / "a/model.ifc", self.folder / "b/model.ifc"
        self.old.parent.mkdir()
        self.new.parent.mkdir()
        self.dice = random.Random(1)
        self.before = building(self.dice)
        self.after = copy.deepcopy(self.before)

    def write(self, units=("m", "m")):
        self.old.write_text(export(self.dice, self.before, units[0]))
        self.new.write_text(export(self.dice, self.after, units[1]))

    def edit_office(self, *replacements):
        text = Path(OFFICE).read_text()
        self.old.write_text(text)
        for old, new in replacements:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.new.write_text(text)

    def diff(self, *words, models=None):
        done = bimq("diff", *(models or (self.old, self.new)), *words, "--json", "--limit", "10000")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def changes(self, *words):
        return [(row["name"], row["field"] or row["change"]) for row in self.diff(*words)["rows"]]

    def policy(self, text):
        (self.folder / "policy.toml").write_text(f'name = "test"\n{text}')
        return "-p", self.folder / "policy.toml"


class Finding(Revisions):
    def assert_close(self, found, planted):
        if isinstance(planted, list):
            for one, other in zip(found, planted, strict=True):
                self.assert_close(one, other)
        elif isinstance(planted, int | float):
            self.assertAlmostEqual(found, planted, delta=5e-4)
        else:
            self.assertEqual(found, planted)

    def plant(self):
        planted = {}
        for one in self.dice.sample(self.after, self.dice.randint(0, 8)):
            for edits in self.dice.sample(EDITS, self.dice.randint(1, 4)):
                planted |= {(one["id"], *row[:2]): row[2:] for row in self.dice.choice(edits)(one)}
        for number in range(self.dice.randint(0, 2)):
            for walls, change, shift in ((self.before, "removed", 100), (self.after, "added", 200)):
                walls.append(wall(self.dice, number + shift))
                planted[walls[-1]["id"], change, None] = (None, None)
        return planted

    def test_finds_exactly_the_planted_edits(self):
        for seed in range(40 * ROUNDS):
            with self.subTest(seed=seed):
                self.dice.seed(seed)
                self.before = building(self.dice)
                self.after = copy.deepcopy(self.before)
                planted = self.plant()
                self.write(self.dice.choices(list(METRES), k=2))
                answer = self.diff("geometry=true")
                self.assertCountEqual([(row["id"], row["change"], row["field"]) for row in answer["rows"]], planted)
                lines = {"old": self.old.read_text().splitlines(), "new": self.new.read_text().splitlines()}
                for row in answer["rows"]:
                    self.assert_close([row["old"], row["new"]], list(planted[row["id"], row["change"], row["field"]]))
                    for side, absent in (("old", "added"), ("new", "removed")):
                        if row["change"] == absent:
                            self.assertIsNone(row[f"{side}_line"])
                            continue
                        line = lines[side][row[f"{side}_line"] - 1]
                        self.assertTrue(line.startswith(row[f"{side}_ref"] + "="))
                        if isinstance(row[side], str):
                            self.assertIn(row[side].upper(), line.upper())
                counts = Counter(change for _, change in {key[:2] for key in planted})
                for change in ("added", "removed", "changed", "moved", "reshaped"):
                    self.assertEqual(answer["summary"][change], counts[change])
                    for groups in ("by_type", "by_storey"):
                        self.assertEqual(sum(group[change] for group in answer["summary"][groups]), counts[change])

    def test_repeated_and_absent_ids_are_paired_by_likeness(self):
        for shared in (guid(5), ""):
            self.before = [one | {"id": shared, "name": "Wall", "tag": "W"} for one in building(self.dice, 300)]
            self.after = copy.deepcopy(self.before)
            self.after[3]["properties"]["FireRating"] = "EI90"
            del self.after[7]
            self.write(("mm", "ft"))
            self.assertCountEqual(self.changes(), [("Wall", "Data.FireRating"), ("Wall", "removed")])
            self.assertIn("most alike", " ".join(self.diff()["notes"]))

    def test_a_class_of_one_revision_never_hides_other_classes(self):
        wall_line = f"#99998= IFCWALL('{guid(8)}',$,'Gone',$,$,$,$,$,$);\n"
        custom_line = f"#99999= IFCCUSTOM('{guid(9)}',$,'Come',$,$,$,$,$);\n"
        self.edit_office(("DATA;\n", "DATA;\n" + custom_line))
        self.old.write_text(self.old.read_text().replace("DATA;\n", "DATA;\n" + wall_line))
        self.assertEqual([row["change"] for row in self.diff("type=IfcCustom")["rows"]], ["added"])
        for choice in ("type=IfcWall,IfcCustom", "where=IfcWall + IfcCustom"):
            done = bimq("diff", self.old, self.new, choice)
            self.assertEqual(done.returncode, 2)
            self.assertIn("only one revision", done.stderr)

    def test_the_order_of_two_containers_is_no_change(self):
        text = Path(OFFICE).read_text()
        second = f"#99999= IFCRELCONTAINEDINSPATIALSTRUCTURE('{guid(7)}',$,$,$,(#97),#39);\n"
        self.old.write_text(text.replace("DATA;\n", "DATA;\n" + second))
        self.new.write_text(text.replace("ENDSEC;\nEND-ISO", second + "ENDSEC;\nEND-ISO"))
        self.assertEqual(self.changes(), [])
        self.new.write_text(text)
        self.assertIn(("Wall-101", "storey_name"), self.changes())

    def test_wholesale_new_ids_get_a_note(self):
        self.write()
        self.assertNotIn("probably", " ".join(self.diff()["notes"]))
        for at, one in enumerate(self.after):
            one["id"] = guid(5000 + at)
        self.write()
        self.assertIn("24 removed elements have an added one", " ".join(self.diff()["notes"]))

    def test_filters_match_in_either_revision(self):
        self.before[0]["storey"], self.after[0]["storey"] = "Ground", "Roof"
        self.after[1]["class"] = "IfcColumn"
        self.before[1]["storey"] = self.after[1]["storey"] = "First"
        self.old.write_text(export(self.dice, self.before))
        self.new.write_text(export(self.dice, self.after, storeys=[*STOREYS, "Roof"]))
        for storey in ("Ground", "Roof"):
            self.assertEqual(self.changes(f"storey={storey}"), [("Wall 0", "storey_name")])
        for words in (["type=IfcColumn"], ["where=IfcWall", "only=type"], ["change=changed", "ignore=storey"]):
            self.assertEqual(self.changes(*words), [("Wall 1", "class")])
        self.assertEqual(self.changes("change=added"), [("Roof", "added")])
        for mistake in ("storey=Cellar", "change=new", "tolerance=0"):
            self.assertEqual(bimq("diff", self.old, self.new, mistake).returncode, 2)

    def test_attributes_containers_groups_and_what_materials_have(self):
        self.edit_office(("'D151',2400.", "'D151',2500."), ("87.75", "87.76"), ("'Heating'", "'Warmth'"))
        found = set(self.changes())
        self.assertIn(("Door-151", "Attributes.OverallHeight"), found)
        self.assertEqual(
            {field for _, field in found},
            {"Attributes.OverallHeight", "material[Mineral wool].Procurement.CostPerCubicMetre", "system"},
        )
        self.write()
        nested = self.new.read_text().replace(f"IFCBUILDINGSTOREY('{guid(10)}'", f"IFCSPACE('{guid(10)}'")
        self.new.write_text(nested.replace(f"'{guid(10)}',$,'Ground'", f"'{guid(99)}',$,'Hall'"))
        rows = self.diff("only=container", "change=changed")["rows"]
        self.assertEqual({(row["old"], row["new"]) for row in rows}, {("Ground", "Hall")})

    def test_profiles_are_compared_with_the_geometry(self):
        text = Path(OFFICE).read_text()
        profiled = "#54= IFCMATERIALPROFILESET($,$,(#9001),$);\n#9001= IFCMATERIALPROFILE($,$,#47,#9002,$,$);\n#9003="
        for path, name in ((self.old, "R100"), (self.new, "R200")):
            profile = f"#9002= IFCRECTANGLEPROFILEDEF(.AREA.,'{name}',$,100.,100.);\n"
            path.write_text(text.replace("#54=", profile + profiled))
        rows = self.diff("geometry=true")["rows"]
        self.assertEqual(
            {(row["field"], *row["old"], *row["new"]) for row in rows}, {("material.profile", "R100", "R200")}
        )

    def test_a_model_of_any_format_equals_itself(self):
        for model in (OFFICE, FIXTURES / "clinic.gbxml", FIXTURES / "legacy-imperial.ifc"):
            answer = self.diff("geometry=true", models=(model, model))
            self.assertEqual(answer["rows"], [])
            self.assertGreater(answer["summary"]["unchanged"], 30)

    def test_citations_and_errors_name_the_revision_and_digests_no_file(self):
        self.edit_office(("EI60", "EI120"))
        self.assertRegex(bimq("diff", self.old, self.new).stdout, r"old_source +new_source\n")
        for folder in (self.old.parent, self.new.parent):
            shutil.copy(FIXTURES / "legacy-imperial.ifc", folder)
        both = [(self.old, self.new), (self.old.parent, self.new.parent)]
        answers = [self.diff(models=models) for models in both]
        self.assertEqual([answer["rows"][0]["new_source"] for answer in answers], ["model.ifc"] * 2)
        self.assertEqual(answers[0]["summary"]["old"], str(self.old))
        both[0] = (self.old, self.new.rename(self.new.with_name("other.ifc")))
        for models, answer in zip(both, answers, strict=True):
            self.assertEqual(self.diff("--threads", "1", models=models)["digest"], answer["digest"])
        self.new.write_text("not a model")
        self.assertIn("the new revision: ", bimq("diff", self.old, self.new).stderr)
        self.assertIn("is an input", bimq("diff", self.old, self.new, "-o", self.new).stderr)


class Bounds(Revisions):
    def test_a_change_to_what_is_withheld_leaves_no_trace(self):
        secrets = ["*Cost*", "Owner", "tag", "material", "classification", "Sizes.*"]
        for rule in ("deny_properties", "redact_properties"):
            policy = self.policy(f'[{rule}]\nproperties = {secrets}\n[scope_storeys]\nnames = ["Ground", "First"]')
            answers = []
            for secret in ("1", "2"):
                self.after = copy.deepcopy(self.before)
                next(one for one in self.after if one["storey"] == "Ground")["name"] = "Renamed"
                for one in self.after if secret == "2" else []:
                    one["properties"] |= {"Cost": secret, "Owner": secret}
                    one |= {"tag": secret, "code": secret, "length": 1, "layers": [("Gold", 0.1), ("Tin", 0.2)]}
                    one["name"] += secret if one["storey"] == "Second" else ""
                self.dice.seed(0)
                self.write()
                answers.append(self.diff("geometry=true", *policy))
            self.assertEqual(answers[0], answers[1])
            self.assertEqual([row["new"] for row in answers[0]["rows"]], ["Renamed"])
            self.assertEqual(bimq("diff", self.old, self.new, "only=Cost", *policy).returncode, 3)

    def test_a_withheld_storey_or_type_is_not_told_by_its_element(self):
        self.before[0] |= {"storey": "Ground", "type": "Light"}
        self.after[0] |= {"storey": "First", "type": "Heavy"}
        self.write()
        answer = self.diff(*self.policy('[redact_properties]\nproperties = ["storey_name", "type_name", "Common.*"]'))
        self.assertEqual(answer["rows"], [])
        self.assertNotIn("by_storey", answer["summary"])

    def test_rules_on_queries_sources_shapes_and_pages(self):
        self.edit_office(("'E-10'", "'E-11'"))
        for rules, words in (
            ('[allow_queries]\nqueries = ["sql"]', []),
            ('[allow_sources]\nroots = ["a"]', []),
            ('[allow_sources]\nroots = ["b"]', []),
            ('[deny_properties]\nproperties = ["*Volume"]', ["geometry=true"]),
        ):
            self.assertEqual(bimq("diff", self.old, self.new, *words, *self.policy(rules)).returncode, 3, rules)
        answer = self.diff(*self.policy('[allow_queries]\nqueries = ["diff"]\n[max_results]\nlimit = 5'))
        self.assertEqual((len(answer["rows"]), answer["total"]), (5, 31))

    def test_the_tool_answers_as_the_command_does(self):
        self.edit_office(("EI60", "EI120"))

        def ask(message, *words):
            return result_of(words, message, cwd=self.folder)

        def offered(*words):
            return "bim_diff" in [tool["name"] for tool in ask(request("tools/list"), *words)["tools"]]

        asked = call("diff", old="a/model.ifc", new="b/model.ifc")
        self.assertEqual(ask(asked)["structuredContent"]["digest"], self.diff()["digest"])
        self.assertIn("new is required", ask(call("diff", old="a/model.ifc"))["content"][0]["text"])
        self.assertEqual(ask(call("diff", old="a/model.ifc", new=OFFICE))["structuredContent"]["rule"], "allow_sources")
        policy = self.policy('[allow_queries]\nqueries = ["sql"]')
        self.assertEqual(ask(asked, *policy)["structuredContent"]["rule"], "allow_queries")
        self.assertEqual([offered(), offered(*policy), offered(self.old)], [True, False, False])
        self.assertIn("bimq diff old.ifc new.ifc", bimq("queries", "diff").stdout)
