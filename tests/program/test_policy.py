import json
import tempfile
import unittest
from pathlib import Path

from ids_rules import model
from running import OFFICE, bimq

POLICY = """
[deny_properties]
properties = ["*Cost*", "Kosten"]
[scope_storeys]
names = ["Level 3", "Level 9"]
"""


class Policy(unittest.TestCase):
    def setUp(self):
        self.path = Path(self.enterContext(tempfile.TemporaryDirectory()), "team.toml")
        self.path.write_text(POLICY)

    def test_a_refusal_exits_with_3_and_names_its_rule(self):
        done = bimq("query", "property_values", OFFICE, "property=UnitCost", "-p", self.path, "--json")
        self.assertEqual(done.returncode, 3)
        self.assertEqual(json.loads(done.stdout)["rule"], "deny_properties")

    def test_a_policy_that_cannot_be_read_never_means_none(self):
        for path in ("", self.path.with_name("absent.toml"), OFFICE):
            done = bimq("describe", OFFICE, "-p", path)
            self.assertEqual((done.returncode, done.stdout), (2, ""))

    def test_check_shows_what_is_still_exposed_and_what_matches_nothing(self):
        report = json.loads(bimq("policy", "check", self.path, OFFICE, "--json").stdout)
        exposed = {item["field"]: item["looks"] for item in report["sensitive_fields_exposed"]}
        self.assertEqual(exposed["Pset_Tender.BidPrice"], "money-like")
        self.assertEqual(exposed["Asset.Owner"], "personal")
        self.assertNotIn("Procurement.UnitCost", exposed)
        self.assertEqual(report["matches_nothing"], ["deny_properties: Kosten", "scope_storeys: Level 9"])

    def report_on(self, *statements):
        source = self.path.with_name("model.ifc")
        source.write_text(model(*statements), encoding="utf-8")
        return json.loads(bimq("policy", "check", self.path, source, "--json").stdout)

    def test_a_mistyped_entry_gets_a_warning_with_the_nearest_names(self):
        self.path.write_text(
            '[deny_properties]\nproperties = ["*Cots*"]\n[scope_storeys]\nnames = ["Levle 3", "Level 2"]'
        )
        done = bimq("policy", "check", self.path, OFFICE)
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r'\nwarning: "\*Cots\*" .* withholds nothing.*Procurement.UnitCost')
        self.assertRegex(done.stdout, r'\nwarning: "Levle 3" .*names: Level 3')
        self.assertIn("fields_withheld: 0\n", done.stdout)
        self.assertEqual(bimq("policy", "check", self.path, OFFICE, "--strict").returncode, 1)
        self.path.write_text('[deny_properties]\nproperties = ["UnitCost"]')
        done = bimq("policy", "check", self.path, OFFICE, "--strict")
        self.assertEqual(done.returncode, 0)
        self.assertIn("fields_withheld: 1\n", done.stdout)

    def test_money_is_told_from_words_that_only_hold_its_letters(self):
        self.path.write_text('name = "all"')
        money = ["CustoMaterial", "Enhetspris", "Importe", "UNITCOST", "cena_netto"]
        names = [*money, "Custom Surface", "SpaceName", "Enterprise", "Imported", "Stucco Style", "Basic Outline"]
        members = ",".join(f"#{at}" for at in range(4, 4 + len(names)))
        report = self.report_on(
            "IFCWALL(@)",
            f"IFCPROPERTYSET(@,'Set',$,({members}))",
            "IFCRELDEFINESBYPROPERTIES(@,$,$,(#1),#2)",
            *(f"IFCPROPERTYSINGLEVALUE('{name}',$,IFCREAL(1.),$)" for name in names),
        )
        self.assertEqual([one["field"] for one in report["sensitive_fields_exposed"]], [f"Set.{one}" for one in money])

    def test_check_shows_the_values_that_name_a_hidden_storey(self):
        report = self.report_on(
            "IFCBUILDINGSTOREY(@,'Level 3')",
            "IFCBUILDINGSTOREY(@,'Level 4')",
            "IFCWALL(@,'Level 40')",
            "IFCRELCONTAINEDINSPATIALSTRUCTURE(@,$,$,(#3),#1)",
            "IFCPROPERTYSINGLEVALUE('Top',$,IFCLABEL('Up to level: Level 4'),$)",
            "IFCPROPERTYSET(@,'Set',$,(#5))",
            "IFCRELDEFINESBYPROPERTIES(@,$,$,(#3),#6)",
        )
        self.assertEqual(report["hidden_storeys_named"], [{"field": "Set.Top", "storey": "Level 4", "values": 1}])
        self.assertIn("name a hidden storey", report["warnings"][-1])

    def test_the_rules_as_listed_are_a_valid_policy(self):
        self.path.write_text(bimq("rules").stdout)
        self.assertIn("valid: true", bimq("policy", "check", self.path).stdout)
