"""A small COBie workbook, and a test case that writes and queries changed copies of it."""

import json
import sys
import tempfile
import unittest
from pathlib import Path

from running import bimq

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools/fixtures"))
import workbook

DOOR = "1l2cgO2D5FS9t6u8i4CvoP"
PUMP = "cbed453e-8626-453b-91f4-09db052b6418-009ad6cb"
EVERYTHING = (
    "SELECT e.id, e.type, e.name, e.storey_name, e.type_name, p.pset, p.name AS field, p.value, p.unit "
    "FROM elements e LEFT JOIN (SELECT id, pset, name, value, unit FROM properties "
    "UNION ALL SELECT id, pset, name, value, unit FROM type_properties) p USING (id) ORDER BY 1, 6, 7, 8"
)


def depot():
    return {
        "Facility": [
            ["Name", "ProjectName", "SiteName", "LinearUnits", "AreaUnits", "CurrencyUnit"],
            ["Depot", "Depot works", "Yard", "millimeters", "squaremeters", "EUR"],
        ],
        "Floor": [["Name", "Elevation", "Height"], ["Ground", 0, 3500], ["Upper", 3500, 3200]],
        "Space": [
            ["Name", "Category", "FloorName", "Description", "UsableHeight", "GrossArea", "NetArea"],
            ["101", "13-55 11: Office", "Ground", "Office", 2700, 14, 12.5],
            ["1E18", "n/a", "Ground", "Hall", 3000, 1300.5, 1234.25],
            ["Loft, east", "n/a", "Upper", "Vault", 2400, 7.125, "n/a"],
        ],
        "Zone": [
            ["Name", "Category", "SpaceNames"],
            ["Wing", "Fire", "101"],
            ["Wing", "Fire", "1E18, Loft, east, 101"],
        ],
        "Type": [
            ["Name", "ExtObject", "ModelNumber", "ReplacementCost", "NominalWidth", "Material"],
            ["Door A", "IfcDoorStyle", "4711", 950.5, 900, "Oak"],
            ["Pump B", "IfcPumpType", "007", "n/a", 300, "n/a"],
        ],
        "Component": [
            ["Name", "TypeName", "Space", "ExtObject", "ExtIdentifier", "SerialNumber", "InstallationDate"],
            ["D1", "Door A", "101, Loft, east", "IfcDoor", DOOR, "SN-771", "2012-12-18T09:00:00"],
            ["P1, spare", "Pump B", "Loft, east", "n/a", PUMP, "SerialNumber", "2013-01-01"],
            ["L1", "n/a", "Upper", "Lighting Fixtures", "97", "n/a", "1900-12-31T23:59:59"],
        ],
        "System": [["Name", "ComponentNames"], ["Heating", "P1, spare"]],
        "Job": [["Name", "TypeName", "Duration", "DurationUnit"], ["Oil", "Pump B", 10, "minute"]],
        "Connection": [["Name", "SheetName", "RowName1", "RowName2"], ["C", "Component", "D1", "P1, spare"]],
        "Attribute": [
            ["Name", "SheetName", "RowName", "Value", "Unit", "ExtObject"],
            ["FireRating", "Component", "D1", "EI60", "n/a", "Pset_DoorCommon"],
            ["Power", "Type", "Pump B", 1.5, "Kw", "IfcPropertySingleValue"],
            ["Rent", "Space", "101", 8642, "n/a", "n/a"],
            ["IsExternal", "Component", "D1", True, "boolean", "Pset_DoorCommon"],
        ],
        "Document": [["Name", "SheetName", "RowName", "File"], ["Manual", "Type", "Door A", "door.pdf"]],
    }


def with_cell(sheet, row, title, value, sheets=None):
    """`row` counts from 1, as in a spreadsheet."""
    sheets = sheets or depot()
    sheets[sheet][row - 1][sheets[sheet][0].index(title)] = value
    return sheets


class WorkbookCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.path = self.folder / "depot.xlsx"
        self.write(depot())

    def write(self, sheets):
        workbook.write_workbook(self.path, sheets, packed=True)

    def query(self, name, *words):
        done = bimq("query", name, self.path, *words, "--json")
        self.assertEqual(done.returncode, 0, done.stderr + done.stdout)
        return json.loads(done.stdout)

    def column(self, key, name, *words):
        return sorted(row[key] for row in self.query(name, *words)["rows"])

    def everything(self):
        """Without citations, which depend on the layout."""
        rows = self.query("sql", f"query={EVERYTHING}")["rows"]
        return [{key: row[key] for key in row.keys() - {"ref", "line", "sheet"}} for row in rows]

    def value(self, element, field):
        (found,) = [
            (row["value"], row["unit"]) for row in self.everything() if (row["name"], row["field"]) == (element, field)
        ]
        return found

    def notes(self):
        return "\n".join(self.query("model_summary")["notes"])

    def assert_refused(self, *phrases, options=()):
        done = bimq("describe", self.path, *options)
        self.assertIn(done.returncode, (2, 3), done.stdout)
        for phrase in phrases:
            self.assertIn(phrase, done.stderr + done.stdout)

    def policy(self, text):
        path = self.folder / "policy.toml"
        path.write_text(text)
        return "-p", path
