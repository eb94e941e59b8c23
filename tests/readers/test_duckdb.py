"""DuckDB, which DUCKDB names, reads exports with the totals that `bimq sql` gives."""

import contextlib
import json
import os
import shutil
import sqlite3
import subprocess

from exporting import TABLES, InFolder
from running import FIXTURES

# {number} is the numeric value, which an export has as a column.
TOTALS = [
    *(f"SELECT count(*) AS n, sum(line) AS total FROM {table} {{where}}" for table in TABLES),
    "SELECT count({number}) AS n, sum({number}) AS total FROM properties {where}",
    "SELECT count(value) AS n, sum(length(name)) AS total FROM attributes {where}",
    "SELECT count(thickness) AS n, sum(thickness) AS total FROM layers {where}",
    "SELECT count(name) AS n, sum(length(name)) AS total FROM elements {where}",
    "SELECT count(*) AS n, sum({number}) AS total FROM elements JOIN properties USING ({key}) {where}"
    " AND type = 'IfcWall' AND unit = 'm3'",
]


def duckdb(statements):
    command = [os.environ["DUCKDB"], "-json", "-bail", "-cmd", "SET autoinstall_known_extensions = false"]
    done = subprocess.run(command, input=statements, capture_output=True, text=True, timeout=60, check=False)
    if done.returncode:
        raise AssertionError(done.stderr)
    return json.loads(done.stdout)


class Totals(InFolder):
    def setUp(self):
        super().setUp()
        self.models = self.folder / "models"
        self.office("models/a/office.ifc", 'Door, "A";\\X\\0Asecond line \\X\\FC')
        self.office("models/b/office.ifc")
        for name in ("legacy-imperial.ifc", "clinic.gbxml"):
            shutil.copy(FIXTURES / name, self.models)

    def assert_totals(self, form, read):
        out = self.folder / "out"
        self.run_bimq("export", self.models, "-o", out, "--format", form)
        for source in ("a/office.ifc", "b/office.ifc", "legacy-imperial.ifc", "clinic.gbxml"):
            totals = " UNION ALL ".join(f"SELECT {at} AS k, * FROM ({total})" for at, total in enumerate(TOTALS))
            totals += " ORDER BY 1"
            ours = self.sql(self.models / source, totals.format(number="number(value)", key="id", where="WHERE 1"))
            theirs = read(
                out, totals.format(number="value_number", key="source, id", where=f"WHERE source = '{source}'")
            )
            self.assertGreater(ours[0]["n"], 0)
            for mine, other in zip(ours, theirs, strict=True):
                self.assertEqual(mine["n"], other["n"], TOTALS[mine["k"]])
                self.assertAlmostEqual(mine["total"] or 0, float(other["total"] or 0), 4, TOTALS[mine["k"]])

    def test_with_the_declared_types(self):
        for form in ("csv", "jsonl"):
            self.assert_totals(form, lambda out, totals: duckdb(f"IMPORT DATABASE '{out}'; {totals};"))

    def test_with_guessed_types(self):
        def read(out, totals):
            files = [path for path in out.iterdir() if path.stem in TABLES]
            return duckdb("".join(f"CREATE VIEW {path.stem} AS FROM '{path}';" for path in files) + totals + ";")

        for form in ("csv", "jsonl"):
            self.assert_totals(form, read)

    def test_sqlite_by_sqlite(self):
        """DuckDB reads SQLite through an extension that it downloads, and conda-forge's build lacks it."""

        def read(out, totals):
            with contextlib.closing(sqlite3.connect(out)) as database:
                database.row_factory = sqlite3.Row
                self.assertEqual(database.execute("PRAGMA integrity_check").fetchone()[0], "ok")
                return database.execute(totals).fetchall()

        self.assert_totals("sqlite", read)
