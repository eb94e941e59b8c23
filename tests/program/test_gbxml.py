import json
import re
import tempfile
import unittest
from pathlib import Path

from running import FIXTURES, bimq

CLINIC = (FIXTURES / "clinic.gbxml").read_text(encoding="utf-8")
METRIC = 'lengthUnit="Meters" areaUnit="SquareMeters" volumeUnit="CubicMeters" temperatureUnit="C"'


def document(campus="", library="", units=METRIC):
    return f'<gbXML {units}><Campus id="c">\n{campus}</Campus>{library}</gbXML>'


def point(*coordinates):
    return f"<CartesianPoint>{''.join(f'<Coordinate>{one}</Coordinate>' for one in coordinates)}</CartesianPoint>"


def rectangle(corner, **values):
    sizes = "".join(f"<{name}>{value}</{name}>" for name, value in values.items())
    return f"<RectangularGeometry>{point(*corner)}{sizes}</RectangularGeometry>"


class Gbxml(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_on(self, content, query, *settings, policy=None):
        model = self.folder / "model.xml"
        model.write_bytes(content.encode() if isinstance(content, str) else content)
        if policy:
            (self.folder / "policy.toml").write_text(policy)
            settings = (*settings, "-p", self.folder / "policy.toml")
        return bimq("query", query, model, *settings, "--json", "--limit", 10000)

    def ask(self, *call, **options):
        done = self.run_on(*call, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def values(self, content, ifc_class, *fields):
        rows = self.ask(content, "elements_by_type", f"type={ifc_class}", f"fields={','.join(fields)}")["rows"]
        return {row["id"]: [row[field] for field in fields] for row in rows}

    def refusal(self, content):
        done = self.run_on(content, "model_summary")
        self.assertEqual(done.returncode, 2, done.stdout)
        return done.stderr

    def test_the_small_room_is_found_and_cited(self):
        (row,) = self.ask(CLINIC, "spaces_by_area", "max_m2=8")["rows"]
        self.assertEqual((row["name"], row["area_m2"], row["storey_name"]), ("Store 103", 7.5, "Level 1"))
        self.assertIn('<Space id="space-103"', CLINIC.splitlines()[row["line"] - 1])
        self.assertIn("<Area>7.5<", CLINIC.splitlines()[row["match_line"] - 1])

    def test_shades_and_air_are_no_walls(self):
        rows = self.ask(CLINIC, "breakdown", "type=IfcElement", "group_by=type")["rows"]
        counts = {row["type"].removeprefix("Ifc"): row["count"] for row in rows}
        expected = {"Wall": 34, "Slab": 13, "Roof": 5, "Door": 9, "Window": 8, "OpeningElement": 17}
        self.assertEqual(counts, {**expected, "ShadingDevice": 1, "VirtualElement": 1})

    def test_shapes_agree_with_stored_sizes_with_or_without_shells(self):
        for content in (CLINIC, re.sub("<ShellGeometry.*?</ShellGeometry>", "", CLINIC, flags=re.DOTALL)):
            rooms = self.values(content, "IfcSpace", "Area", "Volume", "Geometry.FloorArea", "Geometry.Volume")
            self.assertEqual(len(rooms), 11)
            for sizes in rooms.values():
                self.assertEqual(sizes[:2], sizes[2:])

    def test_a_wall_has_areas_a_facing_and_its_construction(self):
        fields = ("Geometry.GrossSideArea", "Geometry.SideArea", "Geometry.Volume", "Geometry.Facing", "IsExternal")
        walls = self.values(CLINIC, "IfcWall", *fields, "Pset_WallCommon.ThermalTransmittance")
        self.assertEqual(walls["wall-101-s"], [15, 13.2, None, "S", True, 0.25])
        self.assertEqual(walls["wall-100-103"], [7.5, 5.61, None, None, False, None])
        (wall,) = self.ask(CLINIC, "element_detail", "ids=wall-101-s")["rows"]
        layers = [(layer["name"], layer["thickness"]) for layer in wall["materials"]]
        self.assertEqual(layers, [("Brick", 0.1), ("Mineral wool", 0.12), ("Plasterboard", 0.0125)])

    def test_facing_follows_north_and_the_room_with_no_storeys(self):
        turned = CLINIC.replace("<CADModelAzimuth>0<", "<CADModelAzimuth>90<")
        no_storeys = re.sub(' buildingStoreyIdRef="[^"]*"', "", turned)
        inside_out = re.sub(
            "(?<=<PolyLoop>\n).*?(?=\n *</PolyLoop>)",
            lambda loop: "\n".join(loop[0].splitlines()[::-1]),
            turned,
            flags=re.DOTALL,
        )
        for content in (turned, no_storeys, inside_out):
            facings = self.values(content, "IfcBuildingElement", "Geometry.Facing")
            self.assertEqual([facings[one] for one in ("wall-101-s", "window-104", "door-100")], [["W"], ["E"], ["N"]])

    def test_a_slope_or_a_sliver_over_the_floor_faces_as_its_polygon_does(self):
        """Each is 5 cm inside the room's south wall, and faces north."""
        for right, lean in ((3, -0.04), (1.07, 0)):
            corners = [
                (right, 0.05 - lean, 2.5),
                (1, 0.05 - lean, 2.5),
                (1, 0.05 + lean, 2.6),
                (right, 0.05 + lean, 2.6),
            ]
            points = "".join(
                f"<CartesianPoint>{''.join(f'<Coordinate>{one}</Coordinate>' for one in corner)}</CartesianPoint>"
                for corner in corners
            )
            surface = (
                '<Surface id="recess" surfaceType="ExteriorWall"><AdjacentSpaceId spaceIdRef="space-101"/>'
                f"<PlanarGeometry><PolyLoop>{points}</PolyLoop></PlanarGeometry></Surface>"
            )
            facings = self.values(CLINIC.replace("</Campus>", f"{surface}</Campus>"), "IfcWall", "Geometry.Facing")
            self.assertEqual(facings["recess"], ["N"])

    def test_an_id_that_names_its_program_is_a_field(self):
        zone = '<Zone id="z"><CADObjectId programIdRef="p">4711</CADObjectId></Zone></gbXML>'
        self.assertEqual(self.values(CLINIC.replace("</gbXML>", zone), "IfcZone", "CADObjectId")["z"], ["4711"])

    def test_relations(self):
        def related(start, relation):
            return [row["id"] for row in self.ask(CLINIC, "related", f"ids={start}", f"relation={relation}")["rows"]]

        self.assertEqual(related("floor-103-202", "spaces"), ["space-103", "space-202"])
        self.assertEqual(related("floor-103-202", "container"), ["storey-2"])
        self.assertEqual(related("space-103", "adjacent"), ["space-100", "space-102"])
        self.assertEqual(related("space-103", "through_door"), ["space-100"])
        self.assertEqual(related("space-103", "zones"), ["zone-1"])
        self.assertEqual(related("door-103", "host"), ["wall-100-103"])

    def test_a_plan_has_each_room_even_if_its_shell_has_gaps(self):
        side = r"<PolyLoop>(?:(?!<PolyLoop>).)*</PolyLoop>\s*(?=</ClosedShell>)"
        for content in (CLINIC, re.sub(side, "", CLINIC, flags=re.DOTALL)):
            (self.folder / "model.xml").write_text(content, encoding="utf-8")
            done = bimq("plan", self.folder / "model.xml", "storey=Level 1", "-o", self.folder / "plan.svg")
            self.assertEqual(done.returncode, 0, done.stderr)
            for name in ("Corridor", "Reception", "Consulting", "Store", "Treatment"):
                self.assertIn(name, (self.folder / "plan.svg").read_text())

    def test_other_encodings_and_spellings_read_the_same(self):
        def declaring(name):
            return CLINIC.replace("UTF-8", name)

        clean = self.ask(CLINIC, "cite", "id=space-202")
        self.assertIn("<Name>Salle de repos é 202</Name>", clean["rows"][0]["statement"])
        for content in (
            CLINIC.encode("utf-8-sig"),
            declaring("utf-16").encode("utf-16"),
            declaring("UTF-16").encode("utf-16-le"),
            f"\ufeff{declaring('UTF-16')}".encode("utf-16-be"),
            declaring("ISO-8859-1").encode("latin-1"),
        ):
            self.assertEqual(self.ask(content, "cite", "id=space-202"), clean)
        for content in (
            CLINIC.replace("\n", "\r\n"),
            CLINIC.replace("\n", "\r"),
            re.sub(r"<(/?)(?=\w)", r"<\1g:", CLINIC).replace("xmlns=", "xmlns:g="),
            re.sub(r">([\d.]+)<", r"> \1\t<", CLINIC).replace("SquareMeters", "squaremeters"),
        ):
            for call in (("spaces_by_area",), ("measure", "type=IfcWall")):
                self.assertEqual(self.ask(content, *call), self.ask(CLINIC, *call))

    def test_units_are_independent_and_a_value_may_have_its_own(self):
        floor = f"<PolyLoop>{point(0, 0, 0)}{point(10, 0, 0)}{point(10, 10, 0)}{point(0, 10, 0)}</PolyLoop>"
        content = document(
            '<Building><Space id="a"><Area>100</Area><Volume>2</Volume>'
            f"<PlanarGeometry>{floor}</PlanarGeometry></Space>"
            '<Space id="b"><Area unit="SquareMeters">100</Area><Volume unit="CubicFeet">1000</Volume>'
            f'<PlanarGeometry unit="Meters">{floor}</PlanarGeometry></Space></Building>',
            '<Zone id="z"><DesignHeatT>68</DesignHeatT><OAFlowPerPerson unit="CFM">60</OAFlowPerPerson></Zone>',
            'lengthUnit="Inches" areaUnit="SquareFeet" volumeUnit="CubicMeters" temperatureUnit="F"',
        )
        rooms = self.values(content, "IfcSpace", "Area", "Volume", "Geometry.FloorArea")
        self.assertEqual(rooms, {"a": [9.290304, 2, 0.064516], "b": [100, 28.316846592, 100]})
        zones = self.values(content, "IfcZone", "DesignHeatT", "OAFlowPerPerson")
        self.assertEqual(zones, {"z": [293.15, 0.028316846592]})

    def test_rectangles_stand_in_for_polygons_and_a_leaning_wall_keeps_its_area(self):
        window = f'<Opening id="o" openingType="FixedWindow">{rectangle((1, 1), Width=2, Height=1)}</Opening>'
        for tilt, box in ((90, [5, 1, 1, 5, 3, 2]), (60, [4, 1, 0.866, 4.5, 3, 1.7321])):
            wall = rectangle((5, 0, 0), Azimuth=90, Tilt=tilt, Width=4, Height=3)
            content = document(f'<Surface id="w" surfaceType="ExteriorWall">{wall}{window}</Surface>')
            opening, surface = self.ask(content, "measure", "type=IfcBuildingElement")["rows"]
            self.assertEqual((opening["box"], opening["side_area"], surface["side_area"]), (box, 2, 10))

    def test_materials_side_by_side_are_one_thickness(self):
        library = (
            '<Construction id="k"><LayerId layerIdRef="l"/></Construction><Layer id="l">'
            '<MaterialId materialIdRef="m" percentOfLayer="15"/><MaterialId materialIdRef="m" percentOfLayer="85"/>'
            '<MaterialId materialIdRef="m"/></Layer><Material id="m"><Thickness>0.1</Thickness></Material>'
        )
        content = document('<Surface id="w" surfaceType="Roof" constructionIdRef="k"/>', library)
        self.assertEqual(self.ask(content, "materials", "type=IfcRoof")["rows"][0]["thickness_m"], 0.2)

    def test_references_that_are_missing_or_ambiguous_are_noted_and_not_followed(self):
        for content in (
            CLINIC.replace('e id="space-103"', 'e id="x"'),
            CLINIC.replace(' id="space-102"', ' id="space-103"'),
        ):
            answer = self.ask(content, "elements_by_type", "name_contains=Wall-103-S")
            self.assertIsNone(answer["rows"][0]["storey_name"])
            self.assertIn("Missing reference", " ".join(answer["notes"]))

    def test_bad_input_names_its_cause_and_line(self):
        many = '<Construction><LayerId layerIdRef="l"/></Construction><Layer id="l">' + "<MaterialId/>" * 201
        for content, cause in (
            (document("<Space><Area>7,5</Area></Space>"), ':2: Area is "7,5"'),
            (document(f"<Surface><PolyLoop>{point('1 m')}</PolyLoop></Surface>"), ':2: Coordinate is "1 m"'),
            (document("<Space><Area>7</Area></Space>", units=""), ":2: this Area has no unit"),
            (document(units='lengthUnit="Cubits"'), ':1: "Cubits" is not one of'),
            (document(f"<Surface>{'<AdjacentSpaceId/>' * 3}</Surface>"), ":2: a Surface has two sides"),
            (document(library=f"{many}</Layer>"), ":2: this Construction is past the limit"),
            (document("<a>" * 100), ":2: XML elements are nested past"),
            (f'<!DOCTYPE gbXML [<!ENTITY a "b">]>{document()}', ":1: the XML declares the entity"),
            (CLINIC.replace("UTF-8", "UTF-16"), ':1: the file declares the encoding "UTF-16"'),
            (CLINIC[:5000], "truncated"),
        ):
            self.assertIn(cause, self.refusal(content))

    def test_nothing_withheld_shows_in_details_or_citations(self):
        policy = (
            '[scope_storeys]\nnames = ["Level 1"]\n[deny_properties]\nproperties = ["*Cost*", "*Thickness*"]\n'
            '[redact_properties]\nproperties = ["CADObjectId"]\n'
        )
        everything = self.ask(CLINIC, "elements_by_type", "type=IfcObjectDefinition")["rows"]
        last = max(int(row["ref"][1:]) for row in everything)
        script = f"""code=local all = {{}}
            for ref = 1, {last} do
              local found, answer = pcall(bim.cite, {{id = '#' .. ref}})
              if found then all[#all + 1] = {{text = answer[1].statement}} end
            end
            return all"""
        details = ("element_detail", "ids=space-101,wall-101-s,outer-wall,floor-101-201,building")
        secrets = ("187.5", "480213", "Office 201", "0.0125")
        for call in (("run", script), details, ("sql", "query=SELECT * FROM properties")):
            self.assertIn("187.5", json.dumps(self.ask(CLINIC, *call)["rows"]))
            shown = json.dumps(self.ask(CLINIC, *call, policy=policy)["rows"])
            self.assertIn("space-101", shown)
            self.assertEqual([secret for secret in secrets if secret in shown], [])
