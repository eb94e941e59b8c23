import csv
import json
import os
import pty
import re
import resource
import shlex
import subprocess
import zipfile
from xml.etree import ElementTree

from exporting import AWKWARD_TEXTS, InFolder, select_texts
from running import BIMQ, OFFICE

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
MANY_ROWS = ("sql", OFFICE, "SELECT id, name FROM properties")


def value_of(cell):
    if cell.get("t") == "inlineStr":
        return re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), "".join(cell.itertext()))
    number = float(cell.findtext(MAIN + "v"))
    return bool(number) if cell.get("t") == "b" else number


def cells_of(sheet):
    return [{cell.get("r").rstrip("0123456789"): value_of(cell) for cell in row} for row in sheet.iter(MAIN + "row")]


def records_of(sheet):
    header, *rows = cells_of(sheet)
    return [{name: row.get(column) for column, name in header.items()} for row in rows]


class Workbooks(InFolder):
    def book(self, *words):
        self.path = self.folder / "answer.xlsx"
        self.run_bimq(*words, "-o", self.path)
        with zipfile.ZipFile(self.path) as book:
            sheets = ElementTree.fromstring(book.read("xl/workbook.xml")).iter(MAIN + "sheet")
            return {
                sheet.get("name"): ElementTree.fromstring(book.read(f"xl/worksheets/sheet{at}.xml"))
                for at, sheet in enumerate(sheets, 1)
            }

    def test_cells_are_the_answers_with_their_types(self):
        words = ("query", "elements_by_type", OFFICE, "type=IfcWall", "fields=NetVolume,IsExternal")
        answer = json.loads(self.run_bimq(*words, "--json").stdout)
        book = self.book(*words)
        rows = records_of(book["Rows"])
        self.assertEqual([list(row.values()) for row in rows], [list(row.values()) for row in answer["rows"]])
        self.assertIsInstance(rows[0]["NetVolume (m3)"], float)
        self.assertIsInstance(rows[0]["IsExternal"], bool)
        self.assertEqual(book["Rows"].find(f".//{MAIN}pane").get("state"), "frozen")
        self.assertEqual(book["Rows"].find(MAIN + "autoFilter").get("ref"), "A1:K32")
        self.assertGreater(float(book["Rows"].find(f".//{MAIN}col").get("width")), len(rows[0]["id"]))
        self.assertIn({"A": "digest", "B": answer["digest"]}, cells_of(book["Summary"]))

    def test_every_primitive_makes_one_with_all_its_notes(self):
        for primitive in json.loads(self.run_bimq("queries", "--json").stdout)["rows"]:
            with self.subTest(primitive["name"]):
                words = [
                    re.sub(r"^(office|old|new)\.ifc$", OFFICE, word) for word in shlex.split(primitive["example"])[1:]
                ]
                answer = json.loads(self.run_bimq(*words, "--json").stdout)
                summary = cells_of(self.book(*words)["Summary"])
                self.assertEqual([row["B"] for row in summary if row.get("A") == "note"], answer["notes"])
        self.assertIn("Rows", self.book("rules"))

    def test_a_header_has_a_unit_only_if_all_its_numbers_do(self):
        for words, headers in [
            (("breakdown", "type=IfcWall", "group_by=Width", "quantity=NetVolume"), {"Width (m)", "sum (m3)", "count"}),
            (("breakdown", "type=IfcWall", "quantity=NetVolume,Length"), {"Length_max (m)", "Length_sum_share"}),
            (("measure", "type=IfcWall"), {"volume (m3)", "height (m)", "box_max_z (m)"}),
            (("sql", "query=SELECT value, unit FROM properties WHERE name = 'NetVolume'"), {"value (m3)"}),
            (("sql", "query=SELECT value, unit FROM properties"), {"value"}),
            (("sql", "query=SELECT count(*) AS sum, unit FROM properties WHERE unit = 'm'"), {"sum"}),
        ]:
            with self.subTest(words):
                rows = records_of(self.book("query", words[0], OFFICE, *words[1:])["Rows"])
                self.assertLessEqual(headers, rows[0].keys())

    def test_lists_get_sheets(self):
        door = "0XBbD$nZDLuRru91_CQ_xe"
        rows = records_of(self.book("query", "element_detail", OFFICE, f"ids={door}")["properties"])
        rating = next(row for row in rows if row["name"] == "FireRating")
        self.assertEqual((rating["of_row"], rating["of_id"], rating["value"]), (2, door, "EI60"))

    def test_text_stays_text(self):
        texts = [*AWKWARD_TEXTS, " a\x01\r\nb ", "\uffff", "_x005F_x0041_", "<r>a</r>", "{=A1}"]
        sheet = self.book("sql", OFFICE, select_texts(texts) + " UNION ALL SELECT 1234567890123456789")["Rows"]
        self.assertEqual([row["text"] for row in records_of(sheet)], [*texts, "1234567890123456789"])
        self.assertIsNone(sheet.find(f".//{MAIN}f"))

    def test_a_cell_past_excels_limit_is_refused(self):
        def select(count, letter):
            return "sql", OFFICE, f"SELECT replace(printf('%.{count}c', 'x'), 'x', '{letter}') AS text"

        self.assertEqual(records_of(self.book(*select(32767, "ü"))["Rows"]), [{"text": "ü" * 32767}])
        before = self.path.read_bytes()
        for words in (select(32768, "x"), select(16384, "🏠")):
            self.assertIn("row 2, column 1", self.run_bimq(*words, "-o", self.path, status=2).stderr)
        self.assertEqual(self.path.read_bytes(), before)

    def test_the_bytes_do_not_depend_on_the_clock(self):
        self.book("describe", OFFICE)
        command = [BIMQ, "describe", OFFICE, "--format", "xlsx", "--threads", "1"]
        piped = subprocess.run(command, capture_output=True, check=True, env={**os.environ, "TZ": "Asia/Tokyo"})
        self.assertEqual(piped.stdout, self.path.read_bytes())
        with zipfile.ZipFile(self.path) as book:
            self.assertEqual({member.date_time[0] for member in book.infolist()}, {1980})
            self.assertEqual(re.findall(rb">(\d{4})-", book.read("docProps/core.xml")), [b"2000"] * 2)

    def test_a_page_does_not_pass_for_the_whole(self):
        total = self.sql(OFFICE, "SELECT count(*) AS n FROM properties")[0]["n"]
        self.assertGreater(total, 200)
        capped = ("-p", self.write("p.toml", 'name = "p"\n[max_results]\nlimit = 7\n'))
        self.assertEqual(len(records_of(self.book(*MANY_ROWS)["Rows"])), total)
        for more in (("--limit", 7), capped):
            self.assertEqual(len(records_of(self.book(*MANY_ROWS, *more)[f"ONLY 7 of {total} rows"])), 7)
        path = self.folder / "rows.csv"
        self.assertIn("--limit 7", self.run_bimq(*MANY_ROWS, *capped, "-o", path, status=2).stderr)
        self.assertFalse(path.exists())
        for more, count in (((), total), ((*capped, "--limit", 7), 7)):
            self.run_bimq(*MANY_ROWS, *more, "-o", path)
            self.assertEqual(len(list(csv.DictReader(path.read_text().splitlines()))), count)

    def test_a_full_disk_gives_no_workbook(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))  # Enough for the zip, but not for its sheet.

        self.run_bimq(*MANY_ROWS, "-o", self.folder / "x.xlsx", status=5, preexec_fn=small_disk, restore_signals=False)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_never_onto_a_terminal(self):
        near, far = pty.openpty()
        self.addCleanup(os.close, near)
        self.addCleanup(os.close, far)
        for more in ([], ["-o", "/dev/stdout"]):
            command = [BIMQ, "describe", OFFICE, "--format", "xlsx", *more]
            done = subprocess.run(command, stdout=far, stderr=subprocess.PIPE, text=True, timeout=20, check=False)
            self.assertEqual(done.returncode, 2)
            self.assertIn("terminal", done.stderr)

    def test_other_commands_say_that_they_cannot(self):
        for words in (("verify", OFFICE), ("policy", "check", OFFICE), ("export", OFFICE), ("eval", "report", OFFICE)):
            done = self.run_bimq(*words, "-o", self.folder / "x.xlsx", status=2)
            self.assertIn("cannot write a workbook", done.stderr)
        self.assertIn("only export", self.run_bimq("describe", OFFICE, "--format", "sqlite", status=2).stderr)
