"""`bimq check`: verdicts, patterns, invalid rules and the reports."""

import csv
import json
import tempfile
import unittest
from pathlib import Path

from ids_rules import attribute, classification, document, entity, like, material, model, part_of, prop, restriction
from ids_rules import specification as rule
from running import FIXTURES, OFFICE, bimq

EXAMPLE = FIXTURES.parent.parent / "docs/examples/office.ids"
DOOR = entity("IFCDOOR")
WALL = entity("IFCWALL")
RATING = prop("Pset_DoorCommon", "FireRating")


class Checking(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text, encoding="utf-8"):
        (self.folder / name).write_text(text, encoding=encoding)
        return self.folder / name

    def check(self, source, *rules, words=()):
        path = self.write("model.ifc", source) if str(source).startswith("ISO") else source
        done = bimq("check", path, "-", "--json", *words, input=document(*rules))
        self.assertIn(done.returncode, (0, 1, 3), done.stderr)
        reply = json.loads(done.stdout)
        self.assertEqual(done.returncode, {"pass": 0, "fail": 1, "not_checkable": 3}[reply["summary"]["status"]])
        return reply

    def statuses(self, *arguments, **options):
        return [one["status"] for one in self.check(*arguments, **options)["summary"]["specifications"]]

    def expect(self, source, applies, cases):
        """Each case is a requirement, and whether it is met."""
        statuses = self.statuses(source, *(rule(applies, one) for one in cases))
        self.assertEqual({one: status == "pass" for one, status in zip(cases, statuses, strict=True)}, cases)


class Reports(Checking):
    def test_the_example_finds_the_offices_defects_in_every_release(self):
        for name in ("office.ifc", "office-2x3.ifc", "office-4x3.ifc"):
            done = bimq("check", FIXTURES / name, EXAMPLE, "--json")
            self.assertEqual(done.returncode, 1)
            names = {row["name"] for row in json.loads(done.stdout)["rows"]}
            self.assertLessEqual({"Door-201", "Store 103", "Archive 303"}, names, name)

    def test_a_failure_cites_its_element_and_its_value(self):
        reply = self.check(OFFICE, rule(DOOR + attribute("Tag", "D301"), prop("Pset_DoorCommon", "FireRating", "EI60")))
        [row] = reply["rows"]
        lines = Path(OFFICE).read_text().splitlines()
        self.assertIn("Door-301", lines[row["line"] - 1])
        self.assertRegex(lines[row["match_line"] - 1], f"^{row['match_ref']}=.*EI30")
        self.assertRegex(row["required"], "FireRating.*EI60")
        self.assertRegex(row["found"], "from its type.*EI30")

    def test_cardinalities_of_specifications(self):
        optional, prohibited = {"minOccurs": 0, "maxOccurs": "unbounded"}, {"minOccurs": 0, "maxOccurs": 0}
        pile = entity("IFCPILE")
        rules = rule(pile), rule(pile, **optional), rule(pile, **prohibited), rule(entity("IFCSTAIR"), **prohibited)
        self.assertEqual(self.statuses(OFFICE, *rules), ["fail", "skipped", "pass", "fail"])
        self.assertEqual([row["type"] for row in self.check(OFFICE, *rules)["rows"]], [None, "IfcStair", "IfcStair"])

    def test_a_note_counts_the_subclasses_that_are_not_covered(self):
        source = model("IFCWALL(@)", "IFCWALLSTANDARDCASE(@)", "IFCWALLSTANDARDCASE(@)")
        notes = self.check(source, rule(entity(like("IFCWALL.*"))), rule(WALL))["notes"]
        (note,) = (one for one in notes if "subclass" in one)
        self.assertRegex(note, r"Specification 2 does not cover 2 elements .*IfcWallStandardCase \(2\)")

    def test_a_requirement_past_the_limit_does_not_speak_of_more(self):
        rules = self.write("doors.ids", document(rule(DOOR, RATING), rule(DOOR, RATING)))
        self.assertRegex(bimq("check", OFFICE, rules, "--limit", "2").stdout, r"(?s)16 more not shown.* 18 not shown")

    def test_the_terminal_shows_some_and_csv_all(self):
        rules = self.write("doors.ids", document(rule(DOOR, RATING, name="=Fire\u202e")))
        text = bimq("check", OFFICE, rules).stdout
        self.assertRegex(text, r"(?s)21 applicable, 18 failed.*office.ifc:\d+ .*8 more not shown")
        self.assertNotIn("\u202e", text)
        rows = list(csv.DictReader(bimq("check", OFFICE, rules, "--format", "csv").stdout.splitlines()))
        self.assertEqual([row["specification"][0] for row in rows], ["'"] * 18)
        self.assertEqual(bimq("check", OFFICE, rules, "-o", rules).returncode, 2)

    def test_rules_read_alike_however_they_are_saved(self):
        text = EXAMPLE.read_text()
        wide = self.write("wide.ids", text.replace("UTF-8", "UTF-16"), "utf-16")
        marked = self.write("marked.ids", text.replace("\n", "\r\n"), "utf-8-sig")
        self.assertEqual(len({bimq("check", OFFICE, path).stdout for path in (EXAMPLE, wide, marked)}), 1)

    def test_a_pass_on_a_placeholder_is_counted_and_cited(self):
        statements = []
        for name, rating in (("D1", "EI30"), ("n/a", "Fire Rating"), ("D3", "N/A")):
            at = len(statements)
            statements += [
                f"IFCDOOR(@,'{name}')",
                f"IFCPROPERTYSINGLEVALUE('FireRating',$,IFCLABEL('{rating}'),$)",
                f"IFCPROPERTYSET(@,'Pset_DoorCommon',$,(#{at + 2}))",
                f"IFCRELDEFINESBYPROPERTIES(@,$,$,(#{at + 1}),#{at + 3})",
            ]
        optional = prop("Pset_DoorCommon", "FireRating", cardinality="optional")
        rules = rule(DOOR, RATING, attribute("Name"), optional)
        reply = self.check(model(*statements), rules)
        [one] = reply["summary"]["specifications"]
        self.assertEqual((one["status"], one["passed"], one["passed_unfilled"]), ("pass", 3, 2))
        self.assertEqual([each["passed_unfilled"] for each in one["requirements"]], [2, 1, 0])
        self.assertRegex(reply["notes"][0], r'^2 elements .*FireRating of 0+5 is "Fire Rating" \(model.ifc:11\)')
        text = bimq("check", self.folder / "model.ifc", "-", input=document(rules)).stdout
        self.assertRegex(text, "PASS  1.*2 passed only on an unfilled value")

    def test_what_a_format_cannot_state_is_not_checkable(self):
        clinic, never = FIXTURES / "clinic.gbxml", {"minOccurs": 0, "maxOccurs": 0}
        cases = {
            rule(entity("IFCMATERIAL"), **never): "not_checkable",
            rule(entity(like("IFCMATERIAL|IFCCOLUMNTYPE")), **never): "not_checkable",
            rule(entity("IFCPIPESEGMENT"), **never): "not_checkable",
            rule(entity("IFCMATERIAL"), attribute("Name")): "not_checkable",
            rule(WALL, classification("Uniclass", cardinality="prohibited")): "not_checkable",
            rule(WALL + classification("Uniclass"), **never): "not_checkable",
            rule(entity(like("IFCMATERIAL|IFCWALL")), **never): "fail",
            rule(entity("IFCCOLUMN"), **never): "pass",
            rule(WALL, prop("Pset_WallCommon", "LoadBearing", cardinality="prohibited")): "not_checkable",
            rule(WALL, prop("Pset_WallCommon", "FireRating", "EI60", cardinality="optional")): "not_checkable",
            rule(WALL, classification("Uniclass", "EF_25", cardinality="optional")): "not_checkable",
            rule(WALL, attribute("Tag", "W1", cardinality="optional")): "not_checkable",
            rule(WALL + classification("Uniclass"), material(), minOccurs=0): "not_checkable",
            rule(entity("IFCPILE") + classification("Uniclass"), material(), minOccurs=0): "skipped",
            rule(WALL, prop("Pset_WallCommon", "ThermalTransmittance", "99", cardinality="prohibited")): "pass",
            rule(WALL, prop("Pset_WallCommon", "IsExternal", dataType="IFCBOOLEAN", cardinality="optional")): "pass",
            rule(WALL, prop("Pset_WallCommon", "FireRating")): "fail",
        }
        self.assertEqual(self.statuses(clinic, *cases), list(cases.values()))
        forbidden = rule(entity("IFCMATERIAL"), **never)
        self.assertEqual(self.statuses(OFFICE, forbidden, words=("--model", clinic)), ["fail"])

    def test_other_formats_and_several_files(self):
        self.assertEqual(self.statuses(FIXTURES / "clinic.gbxml", rule(WALL, attribute("Name"))), ["pass"])
        other = self.write("other.ifc", model("IFCMATERIAL('x')", "IFCPILE(@,$,$,$,$,$,$,$,$)"))
        rules = rule(entity("IFCMATERIAL"), attribute("Name", restriction(minLength=2)))
        [row] = self.check(OFFICE, rules, words=("--model", other))["rows"]
        self.assertEqual((row["id"], row["line"], row["match_source"]), ("other.ifc#1", 6, "other.ifc"))


class Matching(Checking):
    def test_patterns_are_xml_schemas(self):
        cases = [
            ("b", "abc", False),
            ("a|ab", "ab", True),
            ("^a$", "a", False),
            ("^a$", "^a$", True),
            (r"\w+", "Tür+1", True),
            (r"\w+", "a_b", False),
            (r"\d", "٣", True),
            (r"\i\c*", "_a-1.b", True),
            (r"\i\c*", "1a", False),
            ("[a-z-[aeiou]]+", "xyz", True),
            ("[a-z-[aeiou]]+", "xaz", False),
            ("[^a-z-[0-9-[5]]]+", "A5", True),
            (r"\p{IsBasicLatin}+", "Tür", False),
            (r"\p{IsCyrillic}\P{Lu}+", "Дом", True),
            ("[-+][a-]", "--", True),
            ("a{02,3}", "aa", True),
            (r"\w{1,255}", "é" * 255, True),
        ]
        walls = (f"IFCWALL(@,'{text}',$,$,$,$,'{at}',$)" for at, (_, text, _) in enumerate(cases))
        rules = (
            rule(WALL + attribute("Tag", str(at)), attribute("Name", like(one[0]))) for at, one in enumerate(cases)
        )
        for case, status in zip(cases, self.statuses(model(*walls), *rules), strict=True):
            self.assertEqual(status == "pass", case[2], case)

    def test_values(self):
        source = model(
            "IFCWALL(@,$,$,$,$,$,$,$)",
            "IFCRELDEFINESBYPROPERTIES(@,$,$,(#1),#3)",
            "IFCPROPERTYSET(@,'Set',$,(#4,#5,#6,#7,#9,#10))",
            "IFCPROPERTYSINGLEVALUE('Real',$,IFCREAL(100000.1000011),$)",
            "IFCPROPERTYSINGLEVALUE('Day',$,IFCDATE('2026-03-01'),$)",
            "IFCPROPERTYSINGLEVALUE('Fire Rating',$,IFCLABEL('n/a'),$)",
            "IFCCOMPLEXPROPERTY('Outer',$,'x',(#8))",
            "IFCPROPERTYSINGLEVALUE('Inner',$,IFCLABEL('x'),$)",
            "IFCPROPERTYREFERENCEVALUE('Link',$,$,#11)",
            "IFCPROPERTYSINGLEVALUE('No.',$,IFCREAL(1.25),$)",
            "IFCMATERIAL('Oak',$,$)",
            "IFCRELDEFINESBYPROPERTIES(@,$,$,(#1),#13)",
            "IFCPROPERTYSET(@,'Other',$,(#8))",
        )
        cases = {
            prop("Set", "Real", "100000.0000002"): True,
            prop("Set", "Real", "100000"): False,
            prop("Set", "Day", restriction("date", minExclusive="2026-02-28")): True,
            prop("Set", "Day", restriction("date", maxExclusive="2026-03-01")): False,
            prop("Set", "Fire Rating"): True,
            prop("Set", "FireRating"): False,
            prop("Set", "Outer.Inner"): False,
            prop("Set", "Link"): False,
            prop("Set", "No.", restriction("decimal", totalDigits=3, fractionDigits=2)): True,
            prop("Set", "No.", restriction("decimal", fractionDigits=1)): False,
            prop(like(".*"), "Day"): False,
            prop(like(".*"), "Day", cardinality="optional"): True,
            prop(like(".*"), "Day", cardinality="prohibited"): False,
        }
        self.expect(source, WALL, cases)

    def test_parts_and_what_they_have(self):
        cases = {
            part_of("IFCSTAIR", relation="IFCRELAGGREGATES"): True,
            part_of("IFCBUILDINGSTOREY", relation="IFCRELCONTAINEDINSPATIALSTRUCTURE"): True,
            part_of("IFCBUILDING", relation="IFCRELAGGREGATES"): False,
            part_of("IFCBUILDING"): True,
            classification(like(".*")): False,
            material("Oak"): False,
        }
        self.expect(OFFICE, entity("IFCSTAIRFLIGHT"), cases)

    def test_a_types_notdefined_leaves_the_predefined_type_to_the_occurrence(self):
        source = model(
            "IFCWALLTYPE(@,$,$,$,$,$,$,$,.NOTDEFINED.)",
            "IFCWALL(@,'Blank',$,$,$,$,$,$)",
            "IFCWALL(@,'Stated',$,$,$,$,$,.NOTDEFINED.)",
            "IFCWALL(@,'Labelled',$,'Screen',$,$,$,$)",
            "IFCWALL(@,'Defined',$,'Screen',$,$,$,.USERDEFINED.)",
            "IFCRELDEFINESBYTYPE(@,$,$,(#2,#3,#4,#5),#1)",
            "IFCWALL(@,'Untyped',$,'Screen',$,$,$,$)",
        )
        rules = (rule(entity("IFCWALL", one), minOccurs=0, maxOccurs=0) for one in ("NOTDEFINED", "Screen"))
        self.assertEqual([row["name"] for row in self.check(source, *rules)["rows"]], ["Stated", "Defined"])

    def test_an_ifc2x3_element_goes_by_its_types_class(self):
        source = model(
            "IFCFLOWTERMINAL(@,$,$,$,$,$,$)",
            "IFCAIRTERMINALTYPE(@,$,$,$,$,$,$,$,.GRILLE.)",
            "IFCRELDEFINESBYTYPE(@,$,$,(#1),#2)",
            schema="IFC2X3",
        )
        cases = {entity("IFCAIRTERMINAL", "GRILLE"): True, entity("IFCLAMP"): False}
        self.expect(source, entity("IFCFLOWTERMINAL"), cases)

    def test_a_file_that_is_no_ids_1_0_is_named(self):
        draft = document(rule(DOOR)).replace("ifcVersion=", 'minOccurs="1" ifcVersion=')
        for text, words in (("\n", "empty"), ("<html/>", "no IDS"), (draft, "draft")):
            done = bimq("check", OFFICE, self.write("bad.ids", text))
            self.assertEqual(done.returncode, 2)
            self.assertRegex(done.stderr, f"bad.ids.*{words}")

    def test_invalid_rules_are_refused_with_their_line(self):
        cases = {
            entity("IfcDoor"): "IFCDOOR",
            WALL: "none of the applicable",
            attribute("Colour"): "no applicable class",
            attribute("OverallWidth", "0,9"): "0,9",
            attribute("Name", cardinalty="optional"): "cardinality",
            attribute("Name", restriction(minLength="-1")): "needs a count",
            prop("A", "B", "TRUE", dataType="IFCBOOLEAN"): "true or false",
            prop("A", "B", like("1.*"), dataType="IFCREAL"): "pattern",
            prop("A", "B", dataType="IFCLABLE"): "dataType",
            part_of("IFCWALL", cardinality="optional"): "optional",
            "<material><value>Oak</value></material>": "bare text",
            "<material></value>": "not well-formed",
        }
        patterns = ("(a", "a)", "[a", "[]", "(?i)a", "a*?", r"\b", "[z-a]", r"\p{IsElvish}", "a{3,2}", "a{1001}", "\\")
        cases |= {attribute("Name", like(one)): "pattern" for one in patterns}
        for requirement, words in cases.items():
            done = bimq("check", OFFICE, self.write("bad.ids", document(rule(DOOR, requirement))))
            self.assertEqual(done.returncode, 2, requirement)
            self.assertRegex(done.stderr, f"bad.ids:3: .*{words}")
