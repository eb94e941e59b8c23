"""One building, written in each format and in other units, gives the same spaces and areas."""

import json
import sys
import tempfile
import unittest
from pathlib import Path
from xml.sax.saxutils import escape

from ids_rules import attribute, classification, document, entity, like, part_of, specification
from revit_api import FOOT, Document, Level
from running import OFFICE, bimq

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools" / "fixtures"))
from ifcjson import to_ifcjson
from workbook import write_workbook

LEVELS = {"Level 1": 0, "Level 2": 3, "Level 3": 6}


def answer(*words):
    ran = bimq(*words, "--json")
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def spaces_of(model):
    rows = answer("query", "spaces_by_area", model)["rows"]
    return sorted((row["storey_name"], row["name"], round(row["area_m2"], 6)) for row in rows)


def write_ifcjson(folder, _spaces):
    (folder / "office.json").write_text(to_ifcjson(Path(OFFICE).read_text()))
    return folder / "office.json"


def write_gbxml(folder, spaces):
    storeys = {name: f"s{height}" for name, height in LEVELS.items()}
    parts = [
        f'<BuildingStorey id="{storeys[name]}"><Name>{name}</Name><Level>{height / FOOT}</Level></BuildingStorey>'
        for name, height in LEVELS.items()
    ] + [
        f'<Space id="r{at}" buildingStoreyIdRef="{storeys[level]}"><Name>{escape(name)}</Name>'
        f"<Area>{area / FOOT**2}</Area></Space>"
        for at, (level, name, area) in enumerate(spaces)
    ]
    root = '<gbXML xmlns="http://www.gbxml.org/schema" lengthUnit="Feet" areaUnit="SquareFeet" volumeUnit="CubicFeet">'
    lines = [root, '<Campus id="c"><Building id="b">', *parts, "</Building></Campus></gbXML>"]
    (folder / "office.xml").write_text("\n".join(lines), encoding="utf-16")
    return folder / "office.xml"


def write_cobie(folder, spaces):
    sheets = {
        "Facility": [["Name", "LinearUnits", "AreaUnits"], ["Office", "millimeters", "squaremeters"]],
        "Floor": [["Name", "Elevation"], *([name, 1000 * height] for name, height in LEVELS.items())],
        "Space": [["Name", "FloorName", "NetArea"], *([name, level, area] for level, name, area in spaces)],
    }
    write_workbook(folder / "office.xlsx", sheets)
    return folder / "office.xlsx"


def write_speckle(folder, spaces):
    rooms = [
        {
            "id": f"{at:032x}",
            "applicationId": f"room-{at}",
            "speckle_type": "Objects.BuiltElements.Room",
            "category": "Rooms",
            "number": name,
            "parameters": {"ROOM_AREA": {"name": "Area", "value": area * 1e4, "units": "cm²"}},
            "units": "mm",
            "level": {"speckle_type": "Objects.BuiltElements.Level", "name": level, "units": "mm"}
            | {"id": f"{100 + LEVELS[level]:032x}", "elevation": 1000 * LEVELS[level]},
        }
        for at, (level, name, area) in enumerate(spaces)
    ]
    children = [{"speckle_type": "reference", "referencedId": room["id"]} for room in rooms]
    root = {"id": "f" * 32, "speckle_type": "Speckle.Core.Models.Collection", "elements": children}
    (folder / "speckle.json").write_text(json.dumps([root, *rooms], indent=1))
    return folder / "speckle.json"


def write_revit(folder, spaces):
    document = Document(folder / "office.rvt")
    levels = {name: Level(document, "OST_Levels", name, Elevation=height / FOOT) for name, height in LEVELS.items()}
    for level, name, area in spaces:
        document.room(name, "Room", area, levels[level])
    return document.export()


class OneBuilding(unittest.TestCase):
    def test_has_the_same_spaces_areas_and_storeys_in_each_format(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        spaces = spaces_of(OFFICE)
        self.assertEqual(len(spaces), 22)
        policy = folder / "p.toml"
        policy.write_text('name = "p"\n[scope_storeys]\nnames = ["Level 2"]\n')
        for write in (write_ifcjson, write_gbxml, write_cobie, write_speckle, write_revit):
            with self.subTest(write.__name__):
                model = write(folder, spaces)
                self.assertEqual(spaces_of(model), spaces)
                self.assertEqual({row["name"]: row["elevation_m"] for row in answer("describe", model)["rows"]}, LEVELS)
                shown = answer("query", "elements_by_type", model, "type=IfcSpace", "-p", policy)["rows"]
                self.assertEqual(sorted(row["name"] for row in shown), [n for on, n, _ in spaces if on == "Level 2"])
                for row in shown:
                    self.assertEqual(answer("cite", model, row["id"])["rows"][0]["line"], row["line"])

    def test_a_prohibition_passes_only_where_the_format_could_have_broken_it(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        formats = {"gbxml": write_gbxml, "cobie": write_cobie, "speckle": write_speckle, "revit": write_revit}
        every = " ".join(formats)
        cases = [  # What no space has, and the formats that could state it.
            (attribute, ("Name", "absent"), {}, every),
            (attribute, ("LongName", "absent"), {}, "cobie speckle revit"),
            (attribute, ("Description", "absent"), {}, "gbxml"),
            (attribute, ("ObjectType", "absent"), {}, ""),
            (attribute, (like(".*Name|ObjectType"), "absent"), {}, ""),
            (attribute, ("ElevationWithFlooring", "99"), {}, ""),
            (classification, ("absent",), {}, "cobie speckle"),
            (part_of, ("IFCZONE",), {}, "gbxml cobie"),
            (part_of, ("IFCSYSTEM",), {"relation": "IFCRELASSIGNSTOGROUP"}, "cobie"),
            (part_of, ("IFCSPACE",), {"relation": "IFCRELNESTS"}, ""),
            (part_of, ("IFCWALL",), {"relation": "IFCRELVOIDSELEMENT IFCRELFILLSELEMENT"}, "gbxml"),
            (part_of, ("IFCWALL",), {}, ""),
            (part_of, ("IFCBUILDINGSTOREY", "absent"), {}, ""),
        ]
        never, rules = {"minOccurs": 0, "maxOccurs": 0}, []
        for facet, words, options, _ in cases:
            rules.append(specification(entity("IFCSPACE"), facet(*words, **options, cardinality="prohibited")))
            rules.append(specification(entity("IFCSPACE") + facet(*words, **options), **never))
        rules.append(specification(entity("IFCSPACE", "absent"), **never))
        able = [case[-1] for case in cases for _ in range(2)] + [""]
        for name, write in (formats | {"ifcjson": write_ifcjson}).items():
            ran = bimq("check", write(folder, spaces_of(OFFICE)), "-", "--json", input=document(*rules))
            for rule, can, one in zip(rules, able, json.loads(ran.stdout)["summary"]["specifications"], strict=True):
                if name == "ifcjson":
                    self.assertNotEqual(one["status"], "not_checkable", rule)
                else:
                    self.assertEqual(one["status"], "pass" if name in can else "not_checkable", f"{name}: {rule}")
