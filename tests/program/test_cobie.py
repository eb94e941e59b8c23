from cobie_books import DOOR, EVERYTHING, PUMP, WorkbookCase, depot, with_cell
from running import bimq


class Mapping(WorkbookCase):
    def test_spaces_have_their_floor_name_and_area(self):
        rows = sorted(self.query("spaces_by_area")["rows"], key=lambda row: row["line"])
        self.assertEqual(
            [(row["line"], row["name"], row["long_name"], row["storey_name"], row["area_m2"]) for row in rows],
            [
                (2, "101", "Office", "Ground", 12.5),
                (3, "1E18", "Hall", "Ground", 1234.25),
                (4, "Loft, east", "Vault", "Upper", 7.125),
            ],
        )

    def test_the_tree_runs_from_the_project_to_the_floors(self):
        names = [row["name"] for row in self.query("spatial_tree")["rows"]]
        self.assertEqual(names[:4], ["Depot works", "Yard", "Depot", "Ground"])
        self.assertEqual(self.column("elevation_m", "model_summary"), [0, 3.5])

    def test_components_have_a_class_a_type_and_a_place(self):
        rows = self.query("elements_by_type", "type=IfcElement", "fields=type_name,space_name", "sort=name")["rows"]
        self.assertEqual(
            [(row["type"], row["type_name"], row["space_name"], row["storey_name"]) for row in rows],
            [
                ("IfcDoor", "Door A", "101", "Ground"),
                ("IfcLightFixture", None, None, "Upper"),
                ("IfcPump", "Pump B", "Loft, east", "Upper"),
            ],
        )
        self.assertEqual(self.column("name", "elements_missing_material"), ["L1", "P1, spare"])

    def test_groups_gather_their_rows_and_lists(self):
        self.assertEqual(self.column("name", "elements_by_type", "type=IfcZone"), ["Wing"])
        self.assertEqual(
            self.column("name", "related", "type=IfcZone", "relation=members"), ["101", "1E18", "Loft, east"]
        )
        self.assertEqual(
            self.column("name", "elements_by_property", "property=system", "value=Heating", "op=eq"), ["P1, spare"]
        )
        self.assertEqual(self.column("name", "related", f"ids={DOOR}", "relation=joined"), ["P1, spare"])

    def test_values_are_typed_and_in_si(self):
        for element, field, expected in [
            ("Door A", "NominalWidth", (0.9, "m")),
            ("Door A", "ReplacementCost", (950.5, "EUR")),
            ("Door A", "ModelNumber", ("4711", None)),
            ("Door A", "DocumentName", ("Manual", None)),
            ("Pump B", "Power", (1500, "W")),
            ("Oil", "Duration", (600, "s")),
        ]:
            self.assertEqual(self.value(element, field), expected)
        (rated,) = self.query("elements_by_property", "property=Pset_DoorCommon.FireRating")["rows"]
        self.assertEqual((rated["id"], rated["line"], rated["match_line"]), (DOOR, 2, 2))

    def test_placeholders_are_no_value(self):
        self.assertEqual(self.column("name", "elements_by_property", "property=InstallationDate"), ["D1", "P1, spare"])
        for null in ["n/a", "N/A", "NA", " ", "-", "TBC", "Serial Number", "0001-01-01T00:00:00", None]:
            self.write(with_cell("Component", 3, "SerialNumber", null))
            self.assertEqual(self.column("name", "elements_by_property", "property=SerialNumber"), ["D1"], null)

    def test_ids_are_the_rows_own_or_last_as_long_as_its_name(self):
        before = self.column("id", "elements_by_type", "type=IfcElement")
        self.assertEqual(set(before) & {DOOR, PUMP, "97"}, {DOOR, PUMP})
        sheets = with_cell("Component", 4, "ExtIdentifier", "98", with_cell("Facility", 2, "Name", "DEPOT"))
        sheets["Component"][1:] = reversed(sheets["Component"][1:])
        self.write(sheets)
        self.assertEqual(self.column("id", "elements_by_type", "type=IfcElement"), before)

    def test_repeated_rows_get_ids_of_their_own_and_no_references(self):
        sheets = depot()
        sheets["Component"] += [sheets["Component"][1]] * 2
        self.write(sheets)
        self.assertEqual(len(set(self.column("id", "elements_by_type", "type=IfcDoor"))), 3)
        self.assertEqual(self.query("elements_by_property", "property=FireRating")["total"], 0)
        self.assertRegex(self.notes(), r"Sheet Attribute: left out.*2 rows, such as row 2")

    def test_a_reference_that_leads_nowhere_is_kept_and_noted(self):
        self.write(with_cell("Space", 2, "FloorName", "Cellar"))
        self.assertEqual(self.value("101", "FloorName"), ("Cellar", None))
        self.assertIn("Missing reference", self.notes())

    def test_cite_prints_the_row_with_its_column_names(self):
        self.assertIn("Name: D1\nTypeName: Door A\nSpace: 101, Loft, east\n", bimq("cite", self.path, DOOR).stdout)
        (row,) = self.query("elements_by_property", "property=Rent")["rows"]
        self.assertIn("RowName: 101\nValue: 8642\n", bimq("cite", self.path, row["match_ref"]).stdout)

    def test_cobie_3_reads_as_cobie_2(self):
        expected = self.query("spaces_by_area")["rows"], self.column("id", "elements_by_property", "property=Power")
        titles = {
            "FloorName": "Level.Name",
            "TypeName": "Type.Name",
            "Space": "Space.Name",
            "SheetName": "Table",
            "RowName": "Table.Name",
        }
        sheets = {name: [[titles.get(title, title) for title in rows[0]], *rows[1:]] for name, rows in depot().items()}
        sheets["Level"] = sheets.pop("Floor")
        sheets["Facility"] = [row[:3] for row in sheets["Facility"]]
        units = [["Version", "3"], ["AreaUnit", "Square Meters"], ["LinearUnit", "Millimeters"]]
        for instruction in (units, list(zip(*units, strict=True))):
            self.write(sheets | {"Instruction": instruction})
            found = self.query("spaces_by_area")["rows"], self.column("id", "elements_by_property", "property=Power")
            self.assertEqual(found, expected)
            self.assertEqual(self.notes(), "")

    def test_parts_are_where_their_whole_is(self):
        parts = [["Name", "Space", "PartOf"], ["Fan", None, "Unit"], ["Coil", "n/a", None], ["Unit", "101", None]]
        self.write(
            depot() | {"Component": parts, "Assembly": [["Name", "ParentName", "ChildNames"], ["A", "Unit", "Coil"]]}
        )
        self.assertEqual(
            self.column("name", "elements_by_type", "type=IfcElement", "storey=Ground"), ["Coil", "Fan", "Unit"]
        )


class Units(WorkbookCase):
    def test_each_spelling_converts(self):
        for unit, area in [("Square Metres", 12.5), ("m²", 12.5), ("squarefeet", 1.161288), ("sq. ft.", 1.161288)]:
            self.write(with_cell("Facility", 2, "AreaUnits", unit))
            self.assertEqual(self.value("101", "NetFloorArea"), (area, "m2"))

    def test_a_unit_that_the_values_contradict_is_set_aside_and_noted(self):
        self.assertEqual(self.notes(), "")
        self.write(with_cell("Facility", 2, "LinearUnits", "meters"))
        self.assertEqual(self.value("101", "UsableHeight"), (2.7, "m"))
        self.assertIn("usable heights do not fit the workbook's unit (meters)", self.notes())
        self.write(with_cell("Floor", 3, "Elevation", 3.5))
        self.assertEqual(self.column("elevation_m", "model_summary"), [0, 3.5])

    def test_an_unknown_unit_gives_no_area(self):
        self.write(with_cell("Facility", 2, "AreaUnits", "tatami"))
        self.assertEqual(self.query("spaces_by_area")["summary"]["without_area"], 3)

    def test_a_number_with_two_readings_needs_another_to_decide(self):
        self.write(with_cell("Space", 2, "NetArea", "1,250"))
        self.assert_refused("depot.xlsx:Space:2", "1250 or 1.25")
        for other, area in [("14,5", 1.25), ("14.5", 1250)]:
            self.write(with_cell("Space", 2, "GrossArea", other, with_cell("Space", 2, "NetArea", "1,250")))
            self.assertEqual(self.value("101", "NetFloorArea"), (area, "m2"))


class Policies(WorkbookCase):
    def all_that_shows(self, text):
        policy = self.policy(text)
        ids = ",".join(self.column("id", "elements_by_type", "type=IfcObjectDefinition", *policy))
        calls = [("sql", f"query={EVERYTHING}"), ("element_detail", f"ids={ids}", "max_ids=50"), ("model_summary",)]
        cited = "".join(bimq("cite", self.path, f"#{ref}", *policy).stdout for ref in range(1, 32))
        self.assertIn("EI60", cited)
        return str([self.query(*call, *policy) for call in calls]) + cited

    def test_a_hidden_floor_leaves_no_trace(self):
        self.assertNotRegex(self.all_that_shows('[scope_storeys]\nnames = ["Ground"]'), "Loft|Vault|Upper|P1, spare")

    def test_cite_takes_a_sheet_and_row_and_a_hidden_one_reads_as_absent(self):
        [upper] = self.query("elements_by_type", "type=IfcBuildingStorey", "name_contains=Upper")["rows"]
        place, absent = (f"{upper['source']}:{upper['sheet']}:{line}" for line in (upper["line"], 999))
        self.assertIn("Name: Upper", bimq("cite", self.path, place).stdout)
        policy = self.policy('[scope_storeys]\nnames = ["Ground"]')
        hidden, missing = (bimq("cite", self.path, one, *policy) for one in (place, absent))
        self.assertEqual((hidden.returncode, hidden.stderr.replace(place, absent)), (2, missing.stderr))

    def test_withheld_values_leave_no_trace(self):
        shown = self.all_that_shows(
            '[deny_properties]\nproperties = ["*Cost*", "Rent", "Material"]\n'
            '[redact_properties]\nproperties = ["*Serial*", "COBie_Document.*"]'
        )
        self.assertNotRegex(shown, r"950\.5|\b8642\b|SN-771|door\.pdf|Oak")
