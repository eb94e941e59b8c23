"""LibreOffice opens workbooks, and sees in each cell the type and value that were meant."""

import json
import subprocess
from xml.etree import ElementTree

from exporting import AWKWARD_TEXTS, InFolder, select_texts
from running import OFFICE

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
VALUE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
WALLS = ("query", "elements_by_type", OFFICE, "type=IfcWall", "fields=NetVolume,IsExternal")


def value_of(cell):
    if cell.get(VALUE + "value") is not None:
        return float(cell.get(VALUE + "value"))
    if cell.get(VALUE + "value-type") == "boolean":
        return cell.get(VALUE + "boolean-value") == "true"
    return "\n".join("".join(line.itertext()) for line in cell.iter(TEXT + "p")) or None


def sheets_of(document):
    def cells_of(row):
        return [
            value_of(cell) for cell in row for _ in range(min(20, int(cell.get(TABLE + "number-columns-repeated", 1))))
        ]

    return {
        sheet.get(TABLE + "name"): [cells for row in sheet.iter(TABLE + "table-row") if any(cells := cells_of(row))]
        for sheet in document.iter(TABLE + "table")
    }


class Opening(InFolder):
    def test_workbooks_open(self):
        calls = {"walls": WALLS, "texts": ("sql", OFFICE, select_texts(AWKWARD_TEXTS)), "model": ("describe", OFFICE)}
        for name, words in calls.items():
            self.run_bimq(*words, "-o", self.folder / f"{name}.xlsx")
        profile = f"-env:UserInstallation={(self.folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "fods", *(f"{name}.xlsx" for name in calls)]
        subprocess.run(command, cwd=self.folder, capture_output=True, timeout=180, check=True)
        walls, texts, model = (ElementTree.parse(self.folder / f"{name}.fods") for name in calls)

        answer = json.loads(self.run_bimq(*WALLS, "--json").stdout)
        header, *rows = (row[:11] for row in sheets_of(walls)["Rows"])
        self.assertEqual(header[-2:], ["NetVolume (m3)", "IsExternal"])
        self.assertEqual(rows, [list(row.values()) for row in answer["rows"]])
        self.assertIn("TRUE", [line.text for line in walls.iter(TEXT + "p")])
        self.assertIn(["digest", answer["digest"]], [row[:2] for row in sheets_of(walls)["Summary"]])
        self.assertEqual(walls.find(f".//{TABLE}database-range").get(TABLE + "display-filter-buttons"), "true")

        self.assertEqual([row[0] for row in sheets_of(texts)["Rows"][1:]], AWKWARD_TEXTS)
        self.assertIsNone(texts.find(f".//{TABLE}table[@{TABLE}name='Rows']//{TABLE}table-cell[@{TABLE}formula]"))
        self.assertIn(["schema", "IFC4"], [row[:2] for row in sheets_of(model)["Summary"]])
