import json
import tempfile
import unittest
from pathlib import Path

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

    def test_the_rules_as_listed_are_a_valid_policy(self):
        self.path.write_text(bimq("rules").stdout)
        self.assertIn("valid: true", bimq("policy", "check", self.path).stdout)
