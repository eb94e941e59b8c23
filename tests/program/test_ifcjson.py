import json
import sys
import tempfile
import unittest
from functools import cache
from pathlib import Path

from running import BIMQ, FIXTURES, bimq

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "tools/fixtures"), str(ROOT / "tests/corpus")]

from check_ifcjson import ask, check_reading, object_on  # noqa: E402
from twin_answers import CALLS, differences  # noqa: E402

from ifcjson import to_ifcjson, to_nested_ifcjson  # noqa: E402

POLICY = """
[scope_storeys]
names = ["Level 2"]
[deny_properties]
properties = ["Tag", "FireRating"]
[redact_properties]
properties = ["NetFloorArea"]
"""


@cache
def converted(convert, fixture="office.ifc"):
    return convert((FIXTURES / fixture).read_text())


def uuid(number):
    return f"00000000-0000-0000-0000-{number:012x}"


def thing(number, ifc_class="IfcWall", **attributes):
    return {"type": ifc_class, "globalId": uuid(number), **attributes}


def listed(*data):
    """The first object is on line 2, and so on."""
    return '{"type":"ifcJSON","schemaIdentifier":"IFC4","data":[\n' + ",\n".join(map(json.dumps, data)) + "\n]}"


def with_values(*values):
    properties = [
        {"type": "IfcPropertySingleValue", "name": f"P{at}", "nominalValue": one} for at, one in enumerate(values)
    ]
    own_set = thing(2, "IfcPropertySet", name="Set", hasProperties=properties)
    ends = {"relatedObjects": [{"ref": uuid(1)}], "relatingPropertyDefinition": {"ref": uuid(2)}}
    return [own_set, thing(3, "IfcRelDefinesByProperties", **ends)]


class IfcJson(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, text, name="model.json", encoding="utf-8"):
        (self.folder / name).write_bytes(text.encode(encoding))
        return self.folder / name

    def answer(self, model, *call):
        return json.loads(ask(BIMQ, model, *call, "--json", "--limit", "100000"))

    def column(self, model, name, query):
        return [row[name] for row in self.answer(model, "sql", f"query={query}")["rows"]]

    def assert_twins(self, first, second, *options):
        asks = [lambda *call, model=model: ask(BIMQ, model, *call, *options) for model in (first, second)]
        self.assertEqual(list(differences(*asks))[:3], [])

    def test_answers_as_its_step_twin(self):
        for fixture in ("office.ifc", "office-2x3.ifc", "office-4x3.ifc", "legacy-imperial.ifc"):
            with self.subTest(fixture):
                model = self.save(converted(to_ifcjson, fixture))
                self.assert_twins(FIXTURES / fixture, model)
                self.assertNotIn("not read", str(self.answer(model, "model_summary")["notes"]))
        self.assert_twins(FIXTURES / "office.ifc", self.save(converted(to_nested_ifcjson)))
        for call in (CALLS["properties"], CALLS["measures"], CALLS["relations"]):
            self.assertGreater(self.answer(self.folder / "model.json", *call)["total"], 100)

    def test_answers_as_its_step_twin_under_a_policy(self):
        policy = self.save(POLICY.replace("NetFloorArea", "Reference"), "policy.toml")
        for convert in (to_ifcjson, to_nested_ifcjson):
            self.assert_twins(FIXTURES / "office.ifc", self.save(converted(convert)), "-p", policy)

    def test_reads_as_other_programs_save_it(self):
        for convert in (to_ifcjson, to_nested_ifcjson):
            text = converted(convert, "legacy-imperial.ifc" if convert is to_ifcjson else "office.ifc")
            clean = self.save(text, "clean.json")
            self.assert_twins(clean, self.save(json.dumps(json.loads(text), sort_keys=True), encoding="utf-8-sig"))
            self.assert_twins(clean, self.save(text.replace("\n", "\r\n"), encoding="utf-16"))

    def test_cites_the_json(self):
        check_reading(BIMQ, self.save(converted(to_ifcjson, "legacy-imperial.ifc")))
        text = converted(to_nested_ifcjson)
        lines = text.splitlines(keepends=True)
        for row in self.answer(self.save(text), "elements_by_type", "type=IfcSpatialElement")["rows"]:
            self.assertEqual(object_on(lines, row["line"])["name"]["value"], row["name"])

    def test_a_large_file_reads_alike(self):
        text = converted(to_ifcjson, "legacy-imperial.ifc")
        self.assert_twins(self.save(text, "small.json"), self.save(text.replace("[", "[" + " " * 9_000_000, 1)))

    def test_cite_withholds_what_is_nested(self):
        policy = self.save(POLICY, "policy.toml")
        script = "code=local all = {} for ref = 1, 4000 do local ok, rows = pcall(bim.cite, {id = '#' .. ref}) "
        script += "if ok then all[#all + 1] = rows[1].statement end end return all"
        for convert in (to_ifcjson, to_nested_ifcjson):
            model = self.save(converted(convert))
            cited = str(self.answer(model, "run", script, "-p", policy)["rows"])
            for shown in ("Door-201", "Level 2", "NetFloorArea", "[redacted]", "IfcRelContainedInSpatialStructure"):
                self.assertIn(shown, cited)
            for withheld in ("Door-101", "Door-301", '"D201"', "FireRating", "EI60", "containsElements"):
                self.assertIn(withheld, model.read_text())
                self.assertNotIn(withheld, cited)
            self.assertNotRegex(cited, r'NetFloorArea"[^}]*areaValue":\d')

    def test_text_stays_text(self):
        names = [
            "O'Neil",
            "');#9=IFCDOOR('",
            "a\\X2\\00E9\\X0\\",
            "\\",
            "two\nlines\ttab",
            "/* Phòng 😀",
            "#1",
            uuid(1),
        ]
        model = self.save(listed(*(thing(at, name=name, predefinedType=name) for at, name in enumerate(names))))
        self.assertEqual(self.column(model, "name", "SELECT name FROM elements ORDER BY line"), names)

    def test_values(self):
        values = [
            ({"type": "IfcReal", "value": 1e-07}, 1e-07),
            ({"type": "IfcInteger", "value": -(2**53) - 1}, -(2**53) - 1),
            ({"type": "IfcLogical", "value": "UNKNOWN"}, "UNKNOWN"),
            ({"type": "IfcLogical"}, "UNKNOWN"),
            ({"type": "IfcReal", "value": "2.5"}, 2.5),
            ({"type": "IfcLabel", "value": "2.50"}, "2.50"),
            ({"type": "IfcBoolean", "value": False}, 0),
            ({"type": "IfcLabel"}, ""),
            ({"type": "IfcText", "value": uuid(1)}, uuid(1)),
        ]
        model = self.save(listed(thing(1), *with_values(*(written for written, _ in values))))
        stored = self.column(model, "stored", "SELECT stored FROM properties ORDER BY name")
        self.assertEqual(stored, [read for _, read in values])

    def test_a_repeated_global_id_gets_neither_the_others_properties_nor_line(self):
        model = self.save(listed(thing(1, name="A"), thing(1, name="B"), *with_values({"type": "IfcReal", "value": 1})))
        self.assertEqual(self.column(model, "line", "SELECT line FROM elements ORDER BY name"), [2, 3])
        self.assertEqual(self.column(model, "name", "SELECT name FROM properties"), [])
        cited = self.answer(model, "cite", f"id={'0' * 21}1")["rows"]
        self.assertEqual([json.loads(row["statement"])["name"] for row in cited], ["A", "B"])
        self.assertIn("lines 2 and 3", str(self.answer(model, "model_summary")["notes"]))

    def test_says_what_it_does_not_know(self):
        model = self.save(listed(thing(1, colour="red"), thing(2, "IfcGadget", name="Gadget")))
        self.assertIn("Gadget", self.column(model, "name", "SELECT name FROM elements"))
        self.assertRegex(str(self.answer(model, "model_summary")["notes"]), "IFCGADGET.*IfcWall.colour")

    def test_reads_the_java_converters_tables_and_angles(self):
        def wrapped(numbers, kind="IfcLengthMeasure"):
            return [{"type": kind, "value": number} for number in numbers]

        corners = [(0, 0, 0), (3, 0, 0), (0, 2, 0), (0, 0, 4)]
        points = [{"type": "IfcCartesianPoint", "coordinates": wrapped(corner)} for corner in corners]
        faces = [
            {"positiveIntegers": wrapped(face, "IfcPositiveInteger")}
            for face in [(1, 3, 2), (1.0, 2, 4), (2, "3", 4), (3, 1, 4)]
        ]
        mesh = {"type": "IfcTriangulatedFaceSet", "coordinates": {"coordList": points}, "coordIndex": faces}
        body = {"type": "IfcShapeRepresentation", "representationIdentifier": "Body", "items": [mesh]}
        site = thing(3, "IfcSite", representation={"type": "IfcProductDefinitionShape", "representations": [body]})
        site["refLatitude"] = {"type": "IfcCompoundPlaneAngleMeasure", "minutes": 30, "degrees": 24, "seconds": 0}
        project = thing(1, "IfcProject", isDecomposedBy=thing(2, "IfcRelAggregates", relatedObjects=[site]))
        model = self.save(json.dumps(project))
        self.assertEqual(self.column(model, "v", "SELECT prop(id, 'Geometry.Volume') v FROM elements"), [None, 4])
        self.assertEqual(self.answer(model, "model_summary")["summary"]["georeference"]["latitude_deg"], 24.5)

    def test_refusals_name_cause_and_line(self):
        two = listed(thing(1), thing(2, name="B"))
        for text, message in [
            ('{"fileSchema": "IFC.JSON-5a", "data": [{"type": "Wall"}]}', ":1: .*ifcJSON 5a.*export IFC"),
            (two[:-12], ":3: .*truncated"),
            (two.replace('"B"', '"B'), ":3: .*not valid JSON|:3: .*truncated"),
            (two.replace('"B"', "NaN"), ":3: .*NaN"),
            (two.replace('"B"', '"B", "Name": "C"'), ":3: .*two values for Name"),
            (two.replace('"B"', "[" * 100_000), "nested more than 256"),
            (two.replace("IFC4", "AP203"), ":1: .*AP203"),
            (two + "\n{}", ":5: .*more text"),
            (listed(thing(1), thing(2, "IfcWall();#7=IFCDOOR")), ":3: .*no name of IFC"),
            (listed(thing(1), 7), ":3: .*expected an object"),
            (listed(), "empty"),
        ]:
            with self.subTest(message):
                done = bimq("query", "model_summary", self.save(text))
                self.assertNotEqual(done.returncode, 0)
                self.assertRegex(done.stderr, message)
