import contextlib
import csv
import json
import resource
import sqlite3
from pathlib import Path

from exporting import TABLES, InFolder
from running import FIXTURES, OFFICE

FORMATS = ("sqlite", "csv", "jsonl")


def select(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(statement)]


def content(path):
    return path.read_bytes() if path.is_file() else {entry.name: content(entry) for entry in path.iterdir()}


class Export(InFolder):
    def export(self, model, *more, form="sqlite", status=0, **options):
        self.out = self.folder / f"out-{form}"
        return self.run_bimq("export", model, "-o", self.out, "--format", form, *more, status=status, **options)

    def assert_as_sql(self, model, *more):
        self.export(model, "--join", *more)
        for table in TABLES:
            exported, answered = (
                select(self.out, f"SELECT * FROM {table}"),
                self.sql(model, f"SELECT * FROM {table}", *more),
            )
            self.assertEqual(len(exported), len(answered), table)
            for ours, theirs in zip(exported, answered, strict=True):
                ours.pop("value_number", None)
                self.assertEqual(ours, {key: theirs.get(key) for key in ours})

    def policy(self, rules):
        return "-p", self.write("policy.toml", 'name = "p"\n' + rules)

    def test_the_tables_are_those_of_sql(self):
        for name in ("office.ifc", "legacy-imperial.ifc", "clinic.gbxml"):
            self.assert_as_sql(FIXTURES / name)
        self.office("joined/a.ifc")
        self.write("joined/b.gbxml", (FIXTURES / "clinic.gbxml").read_text())
        self.assert_as_sql(self.folder / "joined")

    def test_each_column_of_a_flat_file_has_one_type(self):
        numbers = [row["n"] for row in self.sql(OFFICE, "SELECT number(value) AS n FROM properties")]
        self.export(OFFICE, form="jsonl")
        rows = [json.loads(line) for line in (self.out / "properties.jsonl").read_text().splitlines()]
        self.assertEqual([row["value_number"] for row in rows], numbers)
        self.assertEqual({type(row["value_number"]) for row in rows}, {float, type(None)})
        self.assertEqual({type(row["value"]) for row in rows} - {type(None)}, {str})
        self.export(self.office("m.ifc", '=A1,"b"'), form="csv")
        rows = csv.DictReader((self.out / "properties.csv").read_text().splitlines())
        self.assertEqual([float(row["value_number"]) if row["value_number"] else None for row in rows], numbers)
        rows = csv.DictReader((self.out / "elements.csv").read_text().splitlines())
        self.assertIn('\'=A1,"b"', [row["name"] for row in rows])

    def test_a_folder_gives_each_model_on_its_own(self):
        for name in ("a/office.ifc", "b/office.ifc", "office.ifc"):
            self.office(f"models/{name}", name)
        (self.folder / "models/same.ifc").symlink_to("office.ifc")
        self.write("models/readme.txt", "")
        told = self.export(self.folder / "models").stderr
        self.assertIn("readme.txt", told)
        self.assertIn("same.ifc is the same file", told)
        doors = select(self.out, "SELECT source, name FROM elements WHERE tag = 'D302'")
        self.assertEqual(
            [(row["source"], row["name"]) for row in doors],
            [(n, n) for n in ("a/office.ifc", "b/office.ifc", "office.ifc")],
        )
        self.assertEqual(len(select(self.out, "SELECT DISTINCT source FROM properties")), 3)

    def test_damaged_models_are_named(self):
        self.office("models/b.ifc")
        for name in ("a/cut.ifc", "c/cut.ifc"):
            self.write(f"models/{name}", Path(OFFICE).read_text()[:5000])
        before = content(self.folder)
        for form in FORMATS:
            self.assertRegex(
                self.export(self.folder / "models", form=form, status=2).stderr, "a/cut.ifc.*\n.*c/cut.ifc"
            )
        self.assertEqual(content(self.folder), before)
        self.assertIn("c/cut.ifc", self.export(self.folder / "models", "--skip-damaged").stderr)
        listed = select(self.out, "SELECT source, error IS NOT NULL AS bad FROM models")
        self.assertEqual([tuple(row.values()) for row in listed], [("a/cut.ifc", 1), ("b.ifc", 0), ("c/cut.ifc", 1)])

    def test_the_policy_bounds_the_data(self):
        rules = '[scope_storeys]\nnames = ["Level 3"]\n[redact_properties]\nproperties = ["FireRating"]\n'
        self.assert_as_sql(OFFICE, *self.policy(rules))
        for hidden in (b"EI60", b"Reception 106"):
            self.assertIn(hidden, Path(OFFICE).read_bytes())
            self.assertNotIn(hidden, content(self.out))
        self.assertGreater(select(self.out, "SELECT * FROM models")[0]["elements_withheld"], 0)
        self.assertTrue(select(self.out, "SELECT * FROM notes WHERE note LIKE '%withholds%'"))

    def test_the_policy_chooses_who_may_export(self):
        cap = "[max_results]\nlimit = 5\n"
        for rules, refused_by in [
            ('[allow_queries]\nqueries = ["model_summary"]\n', "allow_queries"),
            (cap, "max_results"),
            ('[allow_queries]\nqueries = ["sql"]\n' + cap, "max_results"),
            ('[allow_sources]\nroots = ["."]\n', "allow_sources"),
            ("[allow_sources]\nmax_bytes = 10\n", "allow_sources"),
        ]:
            for model in (OFFICE, FIXTURES):
                self.assertIn(refused_by, self.export(model, *self.policy(rules), status=3).stderr)
                self.assertFalse(self.out.exists())
        for rules in ('[allow_queries]\nqueries = ["sql"]\n', '[allow_queries]\nqueries = ["export"]\n' + cap):
            self.export(OFFICE, *self.policy(rules))
            self.assertEqual(len(select(self.out, "SELECT * FROM elements WHERE type = 'IfcWall'")), 31)

    def test_it_replaces_only_an_export(self):
        model = self.office("models/deep/a.ifc")
        (self.folder / "link.db").symlink_to(model)
        self.write("mine/elements.csv", "mine")
        self.export(model, form="csv")
        self.write("out-csv/mine.csv", "mine")
        before = content(self.folder)
        for output, form in [
            *(("link.db", "sqlite"), ("models/deep/a.ifc", "sqlite"), ("models/deep/a.ifc", "csv")),
            *(("models", "csv"), ("models/deep", "jsonl"), ("mine", "csv"), ("out-csv", "csv"), ("mine", "sqlite")),
        ]:
            self.run_bimq("export", self.folder / "models", "-o", self.folder / output, "--format", form, status=2)
            self.assertEqual(content(self.folder), before, output)
        (self.out / "mine.csv").unlink()
        self.run_bimq("export", model, "-o", f"{self.out}/", "--format", "jsonl")
        self.assertEqual({path.suffix for path in self.out.iterdir()}, {".jsonl", ".sql"})
        self.assertEqual(content(self.folder).keys(), before.keys())

    def test_the_same_bytes_again_and_none_after_a_failure(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

        for form in FORMATS:
            self.export(OFFICE, form=form)
            before = content(self.folder)
            self.export(OFFICE, "--threads", 1, form=form)
            self.assertEqual(content(self.folder), before)
            self.export(FIXTURES, form=form, status=5, preexec_fn=small_disk)
            self.assertEqual(content(self.folder), before)
