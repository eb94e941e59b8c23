"""Several files as one model: what is joined, and how it is cited."""

import json
import shutil
import tempfile
import unittest
from pathlib import Path

from disciplines import Discipline, architecture, guid, services
from running import FIXTURES, OFFICE, bimq


class Project(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.root / "project"
        self.folder.mkdir()
        self.arch, self.mep = self.folder / "arch.ifc", self.folder / "mep.ifc"
        architecture().save(self.arch)
        services().save(self.mep)

    def answer(self, *words, **options):
        done = bimq(*words, "--json", **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def query(self, name, *words):
        return self.answer("query", name, self.folder, *words)

    def failure(self, *words, status=2, **options):
        done = bimq(*words, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr

    def notes(self, *words):
        return "\n".join(self.query("model_summary", *words)["notes"])

    def rooms(self, *words):
        rows = self.query("elements_by_type", "type=IfcSpaceHeater", "fields=Derived.Space", *words)["rows"]
        return {row["name"]: row["Derived.Space"] for row in rows}

    def line_of(self, row, prefix=""):
        return (self.folder / row[prefix + "source"]).read_text().splitlines()[row[prefix + "line"] - 1]


ROOMS = {"KitchenRadiator": "Kitchen", "OfficeRadiator": "Office", "Vault": "Attic"}


class Places(Project):
    def test_a_radiator_is_in_the_architects_room_wherever_the_origins_are(self):
        for own, other in (({}, {}), ({"origin": (-7, 3, -2), "turn": -2.0}, {}), ({}, {"turn": 0.0})):
            architecture(**own).save(self.arch)
            services(**other).save(self.mep)
            self.assertEqual(self.rooms(), ROOMS)
            self.assertIn("from the coordinates of mep.ifc to those of arch.ifc", self.notes())

    def test_a_moved_shape_keeps_its_size(self):
        (row,) = self.query("measure", "name_contains=OfficeRadiator")["rows"]
        self.assertEqual((row["box"], row["volume"]), ([6.5, 0.45, 0.2, 7.5, 0.55, 0.8], 0.06))

    def test_files_that_cannot_be_put_on_one_map_stay_where_they_are(self):
        for options, note in (({"mapped": False}, "none in mep.ifc"), ({"crs": "EPSG:4647"}, "another coordinate")):
            services(origin=(0, 0, 0), turn=0.0, site=(32500000, 5500000, 100), **options).save(self.mep)
            self.assertEqual(self.rooms(), ROOMS)
            self.assertIn(note, self.notes())

    def test_storeys_line_up_by_name_or_elevation_in_one_tree(self):
        rows = self.query("model_summary")["rows"]
        storeys = [(row["name"], row["elevation_m"], row["to_next_m"], row["elements"]) for row in rows]
        self.assertEqual(storeys, [("Level 1", 0, 2.5, 3), ("Plenum", 2.5, 0.5, 0), ("Level 2", 3, None, 1)])
        self.assertRegex(self.notes(), r"1 by name, 1 by elevation \(.OG. of mep.ifc with .Level 2")
        for storey in ("Level 2", "OG", guid("mepUpper")):
            self.assertEqual(self.rooms(f"storey={storey}"), {"Vault": "Attic"})
        self.assertEqual(self.query("elements_by_type", "type=IfcBuilding")["total"], 1)

    def test_elevations_in_the_wrong_unit_give_way_to_plausible_ones(self):
        for scale in (0.001, 1000):
            wrong = Discipline("arch")
            ground = wrong.storey("ground", "Level 1", 0)
            wrong.storey("upper", "OG", 3 * scale)
            wrong.box("IfcSpace", "Kitchen", ground, (2, 2, 0), (4, 4, 2.8))
            wrong.save(self.arch)
            rows = {row["name"]: row for row in self.query("model_summary")["rows"]}
            self.assertEqual((rows["OG"]["source"], rows["OG"]["elevation_m"]), ("arch.ifc", 3))
            self.assertRegex(self.notes(), 'wrong unit.*"OG" of arch.ifc')

    def test_an_id_outranks_a_name_and_two_storeys_of_one_file_stay_two(self):
        other = Discipline("other")
        other.box("IfcBeam", "Beam", other.storey("upper", "Level 1", 3), (0, 0, 3), (1, 1, 1))
        other.storey("east", "East", 0)
        other.storey("west", "West", 0)
        other.save(self.mep)
        self.assertEqual(self.query("elements_by_type", "type=IfcBeam")["rows"][0]["storey_name"], "Level 2")
        self.assertEqual(
            {row["name"] for row in self.query("model_summary")["rows"]}, {"Level 1", "Level 2", "East", "West"}
        )


class Identity(Project):
    def test_only_the_summary_tells_what_was_joined(self):
        others = "\n".join(self.query("elements_by_type", "type=IfcWall")["notes"])
        for note in ("counted once", "were lined up"):
            self.assertIn(note, self.notes())
            self.assertNotIn(note, others)

    def test_a_note_that_files_share_is_given_once(self):
        for name in ("a.gbxml", "b.gbxml"):
            shutil.copy(FIXTURES / "clinic.gbxml", self.folder / name)
        self.assertEqual(self.notes().count("gbXML is an energy model"), 1)
        self.assertIn("a.gbxml, b.gbxml: gbXML is", self.notes())

    def test_a_shared_element_counts_once_and_keeps_what_either_file_says(self):
        answer = self.query("element_detail", f"ids={guid('Wall')}")
        (row,) = answer["rows"]
        values = sorted((one["name"], one["value"], one["source"]) for one in row["properties"])
        expected = [("Cost", 1234.5, "mep.ifc"), ("Finish", "Paint", "mep.ifc"), ("FireRating", "EI60", "arch.ifc")]
        self.assertEqual(values, [*expected, ("Mass", 100, "arch.ifc"), ("Sleeves", 2, "mep.ifc")])
        for one in row["properties"]:
            self.assertIn(f"'{one['name']}'", self.line_of(one))
        self.assertRegex("\n".join(answer["notes"]), r"Files disagree.* of arch.ifc")
        self.assertEqual(
            [row["source"] for row in self.query("cite", f"id={guid('Wall')}")["rows"]], ["arch.ifc", "mep.ifc"]
        )

    def test_a_uuid_is_the_global_id_that_it_compresses_to(self):
        for path, own_id in ((self.arch, "0" * 21 + "A"), (self.mep, "00000000-0000-0000-0000-00000000000a")):
            path.write_text(path.read_text().replace(guid("Wall"), own_id))
        self.assertEqual(self.query("elements_by_type", "type=IfcWall")["total"], 1)

    def test_a_file_and_its_copy_have_the_totals_of_one(self):
        shutil.copy(OFFICE, self.arch)
        shutil.copy(OFFICE, self.mep)
        for table in ("elements", "properties", "attributes", "relations", "materials", "systems", "classifications"):
            both, one = (self.answer("sql", model, f"SELECT count(*) FROM {table}") for model in (self.folder, OFFICE))
            self.assertEqual(both["rows"], one["rows"], table)

    def test_ids_that_are_only_a_files_own_are_not_merged(self):
        for path in (self.arch, self.mep):
            model = Discipline(path.stem)
            storey = model.storey("ground", "Level 1", 0)
            for own_id in ("wall-1", " "):
                model.describe(model.box("IfcWall", path.stem, storey, (0, 0, 0), (1, 1, 1), own_id), "Data", Mass=1.0)
            model.save(path)
            path.write_text(path.read_text().replace("IFCWALL(' '", "IFCWALL($"))
        joined = "SELECT e.id, e.name, value FROM elements e JOIN properties p USING (id) WHERE p.name = 'Mass'"
        rows = self.answer("sql", self.folder, joined)["rows"]
        self.assertEqual(sorted(row["source"] for row in rows), ["arch.ifc"] * 2 + ["mep.ifc"] * 2)
        self.assertTrue(all(row["source"] == row["name"] + ".ifc" for row in rows))

    def test_an_occurrence_keeps_its_own_files_type_values(self):
        for power, types in ((500.0, 1), (900.0, 2)):
            for path, own in ((self.arch, 500.0), (self.mep, power)):
                model = Discipline(path.stem)
                heater = model.box("IfcSpaceHeater", path.stem, model.storey("ground", "L", 0), (0, 0, 0), (1, 1, 1))
                model.give_type(heater, "IfcSpaceHeaterType", "Panel", Power=own)
                model.save(path)
            rows = self.query("elements_by_type", "type=IfcSpaceHeater", "fields=Power")["rows"]
            self.assertEqual({row["name"]: row["Power"] for row in rows}, {"arch": 500, "mep": power})
            self.assertEqual(self.query("elements_by_type", "type=IfcTypeObject")["total"], types)

    def test_a_class_is_found_in_each_files_own_release(self):
        old = Discipline("old", mapped=False, schema="IFC2X3")
        device = old.box("IfcEnergyConversionDevice", "Old", old.storey("ground", "L", 0), (1, 1, 1), (1, 1, 1))
        old.give_type(device, "IfcSpaceHeaterType", "Panel")
        old.save(self.folder / "old.ifc")
        self.assertEqual(set(self.rooms()), {*ROOMS, "Old"})


class Citations(Project):
    def test_rows_matches_and_examples_lead_to_their_own_files_lines(self):
        for row in self.query("elements_by_type", "type=IfcProduct")["rows"]:
            self.assertRegex(self.line_of(row), f"^{row['ref']}=.*'{row['id']}'")
        (row,) = self.query("elements_by_property", "property=Sleeves")["rows"]
        self.assertEqual((row["source"], row["match_source"]), ("arch.ifc", "mep.ifc"))
        self.assertRegex(self.line_of(row, "match_"), f"^{row['match_ref']}=.*Sleeves")
        groups = self.query("breakdown", "group_by=source_file")["rows"]
        self.assertEqual({group["source_file"] for group in groups}, {"arch.ifc", "mep.ifc"})
        for group in groups:
            self.assertIn(group["examples"][0]["id"], self.line_of(group["examples"][0]))
        self.assertIn("(mep.ifc:", bimq("query", "breakdown", self.folder, "group_by=type").stdout)

    def test_sql_and_scripts_cite_a_value_to_its_own_file(self):
        for row in self.answer("sql", self.folder, "SELECT id, name, line FROM properties")["rows"]:
            self.assertIn(f"'{row['name']}'", self.line_of(row))
            self.assertIn(row["id"], self.line_of(row, "element_"))
        rows = self.query("run", f"code=return bim.element('{guid('Wall')}'):properties()")["rows"]
        self.assertEqual(len(rows), 5)
        for row in rows:
            self.assertIn(f"'{row['name']}'", self.line_of(row))

    def test_a_script_stays_in_the_file_that_it_is_in(self):
        code = "e = bim.select('IfcSpaceHeater')[1] print(bim.element(e.ref).name, e:entity().ObjectPlacement.source)"
        answer = self.query("run", "code=" + code)
        self.assertEqual(answer["summary"]["output"].split(), ["KitchenRadiator", "mep.ifc"])

    def test_cite_takes_the_place_that_a_row_gives_in_either_file(self):
        for path in (self.arch, self.mep):
            [wall] = self.answer("query", "elements_by_type", path, "type=IfcWall")["rows"]
            [row] = self.answer("cite", self.folder, f"{path.name}:{wall['line']}")["rows"]
            self.assertEqual((row["source"], row["statement"]), (path.name, self.line_of(wall)))
        self.assertIn("no element starts at", self.failure("cite", self.folder, "arch.ifc:1"))

    def test_a_bare_ref_in_several_files_asks_for_the_file(self):
        self.assertIn("'arch.ifc#9', 'mep.ifc#9'", self.failure("cite", self.folder, "#9"))
        (row,) = self.answer("cite", self.folder, "mep.ifc#9")["rows"]
        self.assertEqual((row["source"], row["statement"]), ("mep.ifc", self.line_of(row)))

    def test_the_digest_depends_on_neither_order_nor_names(self):
        shutil.copy(FIXTURES / "office-2x3.ifc", self.folder / "office.ifc")
        paths = [
            shutil.copy(path, self.root / f"{9 - at}.ifc") for at, path in enumerate(sorted(self.folder.iterdir()))
        ]
        calls = ("model_summary",), ("breakdown", "group_by=type_name"), ("search", "words=Paint"), ("audit",)
        for name, *words in (*calls, ("sql", "query=SELECT * FROM properties"), ("measure", "type=IfcSpaceHeater")):
            named = self.answer("query", name, *(f"--model={path}" for path in paths), *words, "--threads", 1)
            self.assertEqual(named["digest"], self.query(name, *words)["digest"], name)

    def test_of_two_revisions_the_same_one_leads_whatever_their_names(self):
        answers = []
        for costs in ((1.0, 2.0), (2.0, 1.0)):
            for path, cost in zip((self.arch, self.mep), costs, strict=True):
                services(cost).save(path)
            answers.append(self.query("property_values", "property=Cost")["digest"])
        self.assertEqual(*answers)
