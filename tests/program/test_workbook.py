"""Workbooks as programs and people save them."""

import re
import struct
from xml.sax.saxutils import escape

from cobie_books import WorkbookCase, depot, with_cell, workbook

Raw = workbook.Raw


def each_cell(change):
    return {name: [[change(cell) for cell in row] for row in rows] for name, rows in depot().items()}


def each_number(change):
    return each_cell(lambda cell: change(cell) if type(cell) in (int, float) else cell)


def each_text(attributes, template):
    return each_cell(lambda cell: Raw(attributes, template.format(escape(cell))) if type(cell) is str else cell)


class Variants(WorkbookCase):
    def write_changed(self, change, sheets=None):
        parts = workbook.workbook_parts(sheets or depot())
        workbook.write_parts(self.path, {name: change(text) for name, text in parts.items()}, packed=True)

    def test_each_layout_reads_as_the_clean_one(self):
        clean = self.everything()
        swap_marks = str.maketrans(".,", ",.")
        variants = {
            "sheets reversed": dict(reversed(depot().items())),
            "columns reversed": {name: [row[::-1] for row in rows] for name, rows in depot().items()},
            "sheet names": {f" {name.upper()} ": rows for name, rows in depot().items()},
            "titles and gaps": {
                name: [["Issue", 3], [], rows[0], [" "], *rows[1:], ["n/a"], rows[0]] for name, rows in depot().items()
            },
            "first column empty": {name: [[None, *row] for row in rows] for name, rows in depot().items()},
            "total": depot() | {"Space": [*depot()["Space"], ["Total", *[None] * 5, 1246.75], ["Checked in May"]]},
            "padded": each_cell(lambda cell: f" {cell}\u00a0" if type(cell) is str else cell),
            "case of a reference": with_cell("Space", 2, "FloorName", "GROUND"),
            "number as name": with_cell("Space", 2, "Name", 101),
            "numbers as text": each_number(str),
            "thousands": each_number(lambda number: f"{number:,}" if number < 8000 else number),
            "decimal commas": each_number(lambda number: f"{number:,}".translate(swap_marks)),
            "unit in the cell": with_cell("Space", 2, "UsableHeight", "2.7 m"),
            "formulas": each_number(lambda number: Raw("", f"<f>1+1</f><v>{number}</v>")),
            "text formulas": each_text('t="str"', "<f>A1</f><v>{}</v>"),
            "inline runs": each_text('t="inlineStr"', "<is><r><t/></r><r><t>{}</t></r><rPh><t>x</t></rPh></is>"),
            "escapes": with_cell("Space", 2, "Description", "_x004F_ffice_x000D_"),
            "serial date": with_cell("Component", 2, "InstallationDate", 41261.375),
            "styled date": with_cell("Component", 3, "InstallationDate", Raw(workbook.DATE_STYLE, "<v>41275</v>")),
            "strict date": with_cell("Component", 3, "InstallationDate", Raw('t="d"', "<v>2013-01-01T00:00:00</v>")),
        }
        for name, sheets in variants.items():
            with self.subTest(name):
                self.write(sheets)
                self.assertEqual(self.everything(), clean)

    def test_each_way_of_writing_the_xml_reads_the_same(self):
        clean = self.everything()
        for change in [
            lambda text: re.sub(r' r="\w+"', "", text),
            lambda text: re.sub(r"<(/?)(\w)", r"<\1x:\2", text).replace("xmlns=", "xmlns:x="),
            lambda text: text.replace('Target="worksheets', 'Target="/XL/./worksheets'),
            lambda text: text.replace("><", ">\r\n  <"),
        ]:
            self.write_changed(change)
            self.assertEqual(self.everything(), clean)

    def test_a_style_makes_a_date_in_either_calendar(self):
        sheets = with_cell("Attribute", 4, "Value", Raw(workbook.DATE_STYLE, "<v>41275</v>"))
        for code, expected in [("dd\\.mm\\.yyyy", "2013-01-01"), ("[Red]0 &quot;days&quot;", 41275)]:
            formats = f'<numFmts><numFmt numFmtId="22" formatCode="{code}"/></numFmts><fonts>'
            self.write_changed(lambda text, formats=formats: text.replace("<fonts>", formats), sheets)
            self.assertEqual(self.value("101", "Rent")[0], expected)
        self.write_changed(lambda text: text.replace("<sheets>", '<workbookPr date1904="1"/><sheets>'), sheets)
        self.assertEqual(self.value("101", "Rent")[0], "2017-01-02")

    def test_a_typed_date_is_read_if_it_can_mean_only_one_day(self):
        for typed, expected in [
            ("18/12/2012 09:00:00", "2012-12-18T09:00:00"),
            ("12/18/2012 9:30 PM", "2012-12-18T21:30:00"),
            ("1.2.2012", "2012-02-01"),
            ("2012/12/18", "2012-12-18"),
            ("18 Dec 2012", "2012-12-18"),
            ("December 18, 2012", "2012-12-18"),
            ("03/03/2012", "2012-03-03"),
            ("31/02/2012", "31/02/2012"),
            ("18/12/12", "18/12/12"),
            ("01/02/2024", "01/02/2024"),
        ]:
            self.write(with_cell("Component", 2, "InstallationDate", typed))
            self.assertEqual(self.value("D1", "InstallationDate")[0], expected)
        self.assertRegex(self.notes(), r"Sheet Component: a date .* \(1 row, such as row 2\)")

    def test_digits_of_full_width_are_a_number(self):
        self.write(with_cell("Space", 2, "NetArea", "\uff11\uff12\uff0e\uff15"))
        self.assertEqual(self.value("101", "NetFloorArea"), (12.5, "m2"))

    def test_a_flaws_note_names_its_sheet(self):
        self.write(with_cell("Attribute", 3, "Unit", "horses"))
        self.assertRegex(self.notes(), "cannot be converted.* on row 3 of sheet Attribute")

    def test_an_error_cell_is_no_value(self):
        self.write(with_cell("Space", 2, "NetArea", Raw('t="e"', "<f>1/0</f><v>#DIV/0!</v>")))
        self.assertEqual(self.column("area_m2", "spaces_by_area", "name_contains=101"), [14])

    def test_what_is_not_cobie_is_named(self):
        for sheets, phrases in [
            ({"Budget": [["Item", "Cost"]]}, ["not COBie", '"Budget"']),
            ({"Space": [["Room", "Size"], ["A", 1]]}, ["Space:1", "heading Name"]),
            (depot() | {"Level": []}, ['"Floor" and "Level"']),
            (with_cell("Space", 3, "NetArea", Raw("", "<f>1+1</f><v/>")), ["Space:3", "without its result"]),
            (with_cell("Space", 3, "NetArea", Raw('t="s"', "<v>9999</v>")), ["G3", "shared string"]),
        ]:
            self.write(sheets)
            self.assert_refused(*phrases)

    def test_cells_merged_down_a_column_are_refused(self):
        for cells, refused in [("A1:C1", False), ("A2:A3", True)]:
            merged = f'</sheetData><mergeCells><mergeCell ref="{cells}"/></mergeCells>'
            self.write_changed(lambda text, merged=merged: text.replace("</sheetData>", merged))
            if refused:
                self.assert_refused("Facility:2", "unmerge")
            else:
                self.assertEqual(self.query("spaces_by_area")["total"], 3)

    def test_a_row_with_only_a_name_counts(self):
        self.write(depot() | {"Type": [*depot()["Type"], ["Total heat exchanger"]]})
        self.assertIn("Total heat exchanger", self.column("name", "elements_by_type", "type=IfcTypeObject"))

    def test_other_kinds_of_workbook_are_to_be_saved_as_xlsx(self):
        self.path.write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(512))
        self.assert_refused("as .xlsx")
        workbook.write_parts(self.path, {"xl/workbook.bin": ""})
        self.assert_refused(".xlsb", "as .xlsx")

    def test_damage_is_refused(self):
        whole = self.path.read_bytes()
        self.path.write_bytes(whole[: len(whole) // 2])
        self.assert_refused("truncated")
        workbook.write_workbook(self.path, depot())
        self.path.write_bytes(self.path.read_bytes().replace(b"12.5", b"13.5"))
        self.assert_refused("CRC")
        self.write_changed(lambda text: text.replace('<row r="3">', '<row r="2">'))
        self.assert_refused("wrong number")

    def test_a_member_is_held_to_the_limit_and_to_the_size_it_claims(self):
        whole = self.path.read_bytes()
        size_at = whole.rindex(b"xl/sharedStrings.xml") - 22  # In the central directory.
        for size, phrase in [(2**31, "past the limit"), (100, "not of the size")]:
            self.path.write_bytes(whole[:size_at] + struct.pack("<I", size) + whole[size_at + 4 :])
            self.assert_refused(phrase)

    def test_what_would_grow_without_bound_is_refused(self):
        self.write(depot() | {"Zone": [["Name", "Description"], *[["Z", "x" * 200_000]] * 400]})
        self.assert_refused("text of a sheet", "past the limit")
        self.write(with_cell("Space", 2, "Description", "x" * 300_000))
        self.assert_refused("a cell is past the limit")
        self.write(with_cell("Space", 2, "Description", Raw("", "<a>" * 100 + "</a>" * 100)))
        self.assert_refused("nested")

    def test_a_policys_limit_holds_for_the_unpacked_size(self):
        limit = self.path.stat().st_size + 100
        self.assert_refused("allow_sources", "unpacked", options=self.policy(f"[allow_sources]\nmax_bytes = {limit}"))
