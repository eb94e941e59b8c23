"""`check` under a policy, and the files of rules that a server opens."""

import shutil
from pathlib import Path

from ids_rules import attribute, classification, document, entity, like, material, part_of, prop
from ids_rules import specification as rule
from running import OFFICE
from serving import call, result_of
from test_check import DOOR, RATING, Checking

NAMED = attribute("Name")


class UnderPolicy(Checking):
    def under(self, policy):
        return "-p", self.write("policy.toml", 'name = "test"\n' + policy)

    def test_what_is_withheld_is_not_checkable_whatever_the_model_holds(self):
        cases = {
            "*Rating": (RATING, prop("Pset_DoorCommon", "FireRating", cardinality="prohibited")),
            "Nothing.Here": (prop("Nothing", "Here"), prop(like("Pset.*"), "IsExternal")),
            "Tag": (attribute("Tag"), attribute(like("T.*"))),
            "material": (material(),),
            "classification": (classification("Example classes"),),
            "ObjectType": (entity("IFCDOOR", "GATE"),),
        }
        for table in ("deny_properties", "redact_properties"):
            for pattern, requirements in cases.items():
                words = self.under(f'[{table}]\nproperties = ["{pattern}"]')
                statuses = self.statuses(
                    OFFICE, rule(DOOR, NAMED), *(rule(DOOR, one) for one in requirements), words=words
                )
                self.assertEqual(statuses, ["pass"] + ["not_checkable"] * len(requirements), pattern)

    def test_a_withheld_applicability_selects_nothing(self):
        words = self.under('[deny_properties]\nproperties = ["FireRating"]')
        reply = self.check(OFFICE, rule(DOOR + RATING, attribute("Description")), words=words)
        self.assertEqual((reply["summary"]["status"], reply["rows"]), ("not_checkable", []))

    def test_hidden_elements_make_neither_a_pass_nor_a_failure(self):
        words = self.under('[scope_storeys]\nnames = ["Level 3"]')
        rules = (
            rule(entity("IFCWALL"), material()),  # The one wall with none is on Level 2.
            rule(entity("IFCCOLUMN")),
            rule(entity("IFCCOLUMN"), minOccurs=0, maxOccurs=0),
            rule(entity("IFCBUILDING"), attribute("CompositionType")),
            rule(DOOR, part_of("IFCZONE")),
            rule(entity("IFCMATERIAL"), NAMED),
            rule(DOOR, RATING),
        )
        self.assertEqual(self.statuses(OFFICE, *rules, words=words), ["not_checkable"] * 6 + ["fail"])

    def test_a_class_that_is_allowed_whole_can_pass(self):
        words = self.under('[allow_types]\ntypes = ["IfcDoor"]')
        statuses = self.statuses(OFFICE, rule(DOOR, NAMED), rule(entity("IFCWALL"), NAMED), words=words)
        self.assertEqual(statuses, ["pass", "not_checkable"])


class OverMcp(Checking):
    def test_rules_are_text_or_a_file_within_bounds(self):
        text = document(rule(DOOR, RATING))
        served = self.folder / "served"
        served.mkdir()
        shutil.copy(OFFICE, served)
        for name in ("served/doors.ids", "served/doors.txt", "outside.ids"):
            self.write(name, text)
        (served / "link.ids").symlink_to(self.folder / "outside.ids")

        def ask(words, rules):
            model = {} if words else {"model": Path(OFFICE).name}
            return result_of(words, call("check", rules=str(rules), **model), cwd=served)["structuredContent"]

        for words in ([], [served]):
            self.assertEqual([ask(words, one)["total"] for one in (text, "doors.ids", served / "doors.ids")], [18] * 3)
            for name in ("doors.txt", "../outside.ids", "../absent.ids", "link.ids", self.folder / "outside.ids"):
                self.assertEqual(ask(words, name)["rule"], "allow_sources", name)
        self.assertEqual(ask(["office.ifc"], "doors.ids")["rule"], "allow_sources")
        self.assertIn("pass the XML itself", ask(["office.ifc"], "doors.ids")["message"])
