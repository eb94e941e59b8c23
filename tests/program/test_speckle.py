"""Queries on saved Speckle objects."""

import json
import tempfile
import unittest
from pathlib import Path

from running import bimq
from speckle_objects import base, box, collection, detach, ifc_3, layouts, revit_2, revit_3, turned_and_moved

PRODUCTS = "SELECT id, type, storey_name, type_name FROM elements WHERE is_a(type, 'IfcProduct') ORDER BY id"


class Speckle(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.model = self.folder / "model.json"

    def save(self, content):
        self.model.write_bytes((content if isinstance(content, str) else json.dumps(content, indent=1)).encode())

    def answer(self, name, *words):
        ran = bimq("query", name, self.model, *words, "--json")
        self.assertEqual(ran.returncode, 0, ran.stderr)
        return json.loads(ran.stdout)

    def rows(self, name, fields, *words):
        return [tuple(row.get(field) for field in fields.split()) for row in self.answer(name, *words)["rows"]]

    def select(self, query, *options):
        """Without the citation that each row gains."""
        return self.rows(
            "sql", query.split(" FROM ")[0].removeprefix("SELECT ").replace(",", ""), f"query={query}", *options
        )

    def refusal(self, content):
        self.save(content)
        ran = bimq("describe", self.model)
        self.assertEqual(ran.returncode, 2, ran.stdout)
        return ran.stderr

    def assert_cited(self):
        text = self.model.read_text(encoding="utf-8-sig")
        lines = text.split("\n")
        for identity, ref, line in self.select("SELECT id, ref, line FROM elements WHERE is_a(type, 'IfcElement')")[
            -3:
        ]:
            [(statement,)] = self.rows("cite", "statement", f"id={ref}")
            self.assertEqual(json.loads(statement)["applicationId"], identity)
            self.assertEqual(text.count("\n", 0, text.index(statement)) + 1, line)
        for name, line in self.select("SELECT name, line FROM properties WHERE name IN ('Owner', 'Cost', 'Width')"):
            self.assertIn(f'"{name}"', "".join(lines[line - 1 : line + 6]))

    def test_both_versions_in_every_layout_are_the_same_building(self):
        for version in (revit_2, revit_3):
            for layout, text in layouts(version()).items():
                with self.subTest(version=version.__name__, layout=layout):
                    self.save(text)
                    self.assertEqual(
                        self.select(PRODUCTS),
                        [
                            ("door", "IfcDoor", "EG", "900"),
                            ("l0", "IfcBuildingStorey", None, None),
                            ("l3000", "IfcBuildingStorey", None, None),
                            ("room1", "IfcSpace", "EG", None),
                            ("room2", "IfcSpace", "OG", None),
                            ("wall", "IfcWall", "EG", "W20"),
                        ],
                    )
                    self.assertEqual(self.rows("model_summary", "elevation_m"), [(0,), (3,)])
                    self.assertEqual(
                        self.rows("spaces_by_area", "name long_name area_m2"),
                        [("1", "Küche", 12.5), ("2", "Tresor", 7)],
                    )
                    self.assertEqual(
                        self.select(
                            "SELECT id, value, unit, origin FROM properties WHERE name = 'Width' AND id = 'wall'"
                        ),
                        [("wall", 0.2, "m", "type")],
                    )
                    self.assertEqual(
                        self.rows("measure", "volume box status", "type=IfcElement"),
                        [(0.09, [1.95, 0, 0, 2, 0.9, 2], "exact"), (3, [0, 0, 0, 5, 0.2, 3], "exact")],
                    )
                    self.assertEqual(self.rows("elements_missing_material", "id"), [("door",)])
                    self.assertEqual(
                        self.select("SELECT value FROM properties WHERE pset = 'Material Quantities' ORDER BY name"),
                        [("Brick",), (15,), (3,)],
                    )
                    self.assert_cited()

    def test_room_area_counts_only_in_a_certain_unit(self):
        rooms = [base("Objects.BuiltElements.Room", unit, area=100, units=unit) for unit in ("ft", "m", "mm")]
        self.save(collection(*rooms))
        self.assertEqual(sorted(self.rows("spaces_by_area", "id area_m2")), [("ft", 9.290304), ("m", 100)])

    def test_layers_keep_their_order(self):
        self.save(revit_3())
        [(materials,)] = self.rows("element_detail", "materials", "ids=wall")
        self.assertEqual([(one["name"], one["thickness"]) for one in materials], [("Brick", 0.15), (None, 0.05)])

    def test_ifc_origin(self):
        for layout, text in layouts(ifc_3()).items():
            with self.subTest(layout):
                self.save(text)
                self.assertEqual(
                    self.select(PRODUCTS),
                    [
                        ("building", "IfcBuilding", None, None),
                        ("door1", "IfcDoor", "OG", "900"),
                        ("door2", "IfcDoor", "OG", "900"),
                        ("flight", "IfcStairFlight", "OG", None),
                        ("room", "IfcSpace", "OG", None),
                        ("stair", "IfcStair", "OG", None),
                        ("storey", "IfcBuildingStorey", None, None),
                    ],
                )
                self.assertEqual(self.rows("model_summary", "elevation_m"), [(3,)])
                self.assertEqual(self.rows("spaces_by_area", "name long_name area_m2"), [("1", "Küche", 12.5)])
                fields = "space_name system OverallWidth FireRating"
                self.assertEqual(
                    self.rows("elements_by_type", fields, "type=IfcDoor", f"fields={fields.replace(' ', ',')}"),
                    [("1", None, 0.9, "EI30"), (None, "Escape", 0.9, "EI30")],
                )
                self.assertEqual(self.answer("elements_by_type", "type=IfcDoorType")["total"], 1)

    def test_ifc_lengths_with_no_known_unit_are_not_called_metres(self):
        wall = base("IFCWALL", GlobalId="wall", Name="W", OwnerHistory=5, Pset_WallCommon={"IsExternal": True})
        self.save(detach(base("IFCBUILDINGSTOREY", GlobalId="storey", Name="OG", Elevation=3000, elements=[wall])))
        self.assertEqual(self.rows("elements_by_property", "id storey_name", "property=IsExternal"), [("wall", "OG")])
        self.assertEqual(self.rows("model_summary", "elevation_m"), [(None,)])
        stored = self.answer("elements_by_property", "property=Elevation")
        self.assertEqual([row["match"] for row in stored["rows"]], ["Attributes.Elevation=3000"])
        self.assertIn("cannot be converted", " ".join(stored["notes"]))

    def test_no_missing_object_goes_unsaid(self):
        for version in (revit_2, revit_3):
            objects = detach(version())
            for lost in objects[1:]:
                self.save([one for one in objects if one is not lost])
                ran = bimq("query", "measure", self.model, "--json")
                if ran.returncode:
                    self.assertIn("incomplete", ran.stderr)
                    continue
                answer = json.loads(ran.stdout)
                self.assertEqual(answer["total"], 6)
                self.assertIn("lacks some objects", " ".join(answer["notes"]))
                self.assertLessEqual({row["volume"] for row in answer["rows"]}, {None, 0.09, 3})

    def test_malformed_shapes_end_only_themselves(self):
        def shown(name, mesh):
            return base("Objects.BuiltElements.Wall", name, displayValue=[mesh])

        def mesh(faces, units="m"):
            return base(
                "Objects.Geometry.Mesh", units=units, vertices=[0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], faces=faces
            )

        def instance(definition):
            kind = "Speckle.Core.Models.Instances.InstanceProxy"
            return base(kind, f"in {definition}", definitionId=definition, units="m", transform=turned_and_moved(0))

        bad = [mesh(faces) for faces in ([3, 0, 1, 4], [3, 0, 1], [2, 0, 1], [-3, 0], [3, 0, 1, 1.5], [3, 0, 1, "2"])]
        bad += [mesh([3, 0, 1, 2], "none"), instance("absent"), instance("loop")]
        old_counts = shown("good", mesh([0, 0, 2, 1, 0, 0, 1, 3, 0, 0, 3, 2, 0, 1, 2, 3]))
        loop = base("Speckle.Core.Models.Instances.InstanceDefinitionProxy", "loop", objects=["in loop"])
        walls = [shown(f"bad{n}", one) for n, one in enumerate(bad)]
        self.save(collection(*walls, old_counts, instance("loop"), instanceDefinitionProxies=[loop]))
        self.assertEqual(
            self.rows("measure", "status volume"), [("unsupported", None)] * len(bad) + [("exact", 0.166667)]
        )

    def test_large_nested_object_reads_as_its_array(self):
        walls = [
            base("Objects.BuiltElements.Wall", f"w{n:03}", displayValue=[box(n, 1000, 1000)]) for n in range(1, 601)
        ]
        storey = base("IFCBUILDINGSTOREY", GlobalId="storey", elements=walls[300:], Name="OG", Late={"Width": 1})
        self.save(collection(collection(*walls[:300]), storey))
        self.assertGreater(self.model.stat().st_size, 1_000_000)
        self.assertEqual(
            self.rows("measure", "volume", "type=IfcWall", "limit=600"), [(n / 1000,) for n in range(1, 601)]
        )
        self.assertEqual(self.answer("elements_by_type", "type=IfcWall", "storey=OG")["total"], 300)
        self.assert_cited()
        [(ref,)] = self.rows("elements_by_property", "match_ref", "property=Late.Width")
        self.assertEqual(self.rows("cite", "statement", f"id={ref}"), [("1",)])

    def test_cycles_and_long_chains_end(self):
        def link(number, to):
            child = {"referencedId": f"o{to}", "speckle_type": "reference"}
            return {**base("Objects.BuiltElements.Wall", f"w{number}", elements=[child]), "id": f"o{number}"}

        self.save(json.dumps([link(n, n + 1 if n < 19_999 else 1) for n in range(20_000)]))
        self.assertEqual(self.answer("elements_by_type", "type=IfcWall")["total"], 20_000)

    def test_broken_files_are_refused_with_cause_and_line(self):
        objects = detach(revit_2())
        text = json.dumps(objects, indent=1)
        self.assertIn("truncated", self.refusal(text[:-200]))
        line = text.count("\n", 0, text.index('"height": 3000')) + 1
        self.assertIn(
            f"model.json:{line}: not valid JSON", self.refusal(text.replace('"height": 3000', '"height": 3,0'))
        )
        self.assertIn("id of a different one", self.refusal([*objects, {**objects[1], "name": "other"}]))
        self.assertIn("nested", self.refusal('{"speckle_type":"Base","elements":' + "[" * 100_000))
        self.assertIn("no part of a building", self.refusal([base("Base", note="empty")]))
        self.assertIn("expected a Speckle object", self.refusal([*objects, 3]))

    def test_policy_withholds_through_every_citation(self):
        policy = self.folder / "policy.toml"
        policy.write_text(
            '[scope_storeys]\nnames = ["EG"]\n[deny_properties]\nproperties = ["*Cost*", "material"]\n'
            '[redact_properties]\nproperties = ["Owner"]\n'
        )
        for version in (revit_2, revit_3):
            self.save(version())
            shown = [str(self.answer("element_detail", "ids=door,wall,room1,room2,l0", "-p", policy)["rows"])]
            shown += [
                str(self.answer("sql", f"query=SELECT * FROM {table}", "-p", policy)["rows"])
                for table in ("elements", "properties")
            ]
            shown += [bimq("cite", self.model, f"#{ref}", "-p", policy).stdout for ref in range(1, 80)]
            self.assertIn("[redacted]", " ".join(shown[3:]))
            self.assertNotRegex(" ".join(shown), r"\b(4711|Brick|Ada|Tresor|OG|room2)\b")
