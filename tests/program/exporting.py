"""What the tests of workbooks and exports share."""

import json
import tempfile
import unittest
from pathlib import Path

from running import OFFICE, bimq

TABLES = [
    *("elements", "properties", "type_properties", "attributes"),
    *("materials", "layers", "relations", "classifications", "systems"),
]
AWKWARD_TEXTS = ["=1+1", "+1", "-1", "@SUM(A1)", "007", "1e3", "2024-01-02", "TRUE", 'a,"b";<c>&', "_x0041_", "Tür 門"]


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_bimq(self, *words, status=0, **options):
        done = bimq(*words, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def sql(self, model, statement, *more):
        return json.loads(self.run_bimq("sql", model, statement, "--json", "--limit", 100000, *more).stdout)["rows"]

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def office(self, name, door="Door-302"):
        """A copy of the office, in which a door has this name as IFC spells it."""
        return self.write(name, Path(OFFICE).read_text().replace("'Door-302'", f"'{door}'"))


def select_texts(texts):
    return " UNION ALL ".join(f"SELECT '{text}' AS text" for text in texts)
