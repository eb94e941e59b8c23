"""Reads COBie workbooks with ElementTree, and compares counts, totals and citations with bimq's."""

import json
import math
import re
import subprocess
import zipfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Row = dict[str, str]
Book = dict[str, dict[int, Row]]

REFUSED = {"template_us_2.4.xls": "as .xlsx", "template_us_2.4.xlsx": "no part of a building"}
CLASSES = {
    "Floor": "IfcBuildingStorey",
    "Space": "IfcSpace",
    "Type": "IfcTypeObject",
    "Component": "IfcElement",
    "Zone": "IfcZone",
    "Spare": "IfcConstructionProductResource",
    "Job": "IfcTask",
}
ALL_PROPERTIES = "SELECT name, line FROM properties UNION SELECT name, line FROM type_properties"
# Each of these workbooks has its elevations in one of two units, whatever it declares.
MILLIMETRES_FROM = 500


def models(data: Path) -> list[Path]:
    """One that is missing if there are none, so that the check fails."""
    return sorted((data / "cobie").glob("*.xls*")) or [data / "cobie"]


def read_book(path: Path) -> Book:
    """Each sheet's named rows by number, with the headings of row 1 as keys."""
    with zipfile.ZipFile(path) as archive:

        def find(part: str, tag: str) -> list[ElementTree.Element]:
            return ElementTree.fromstring(archive.read(part.removeprefix("/"))).findall(f".//{{*}}{tag}")

        strings = ["".join(item.itertext()) for item in find("xl/sharedStrings.xml", "si")]
        targets = {one.get("Id"): one.attrib["Target"] for one in find("xl/_rels/workbook.xml.rels", "Relationship")}
        book: Book = {}
        for sheet in find("xl/workbook.xml", "sheet"):
            target = next(targets[value] for key, value in sheet.items() if key.endswith("}id"))
            rows: dict[int, Row] = {}
            for row in find(target if target.startswith("/") else f"xl/{target}", "row"):
                cells = rows[int(row.attrib["r"])] = {}
                for cell in row:
                    if value := cell.findtext("{*}v"):
                        text = strings[int(value)] if cell.get("t") == "s" else value
                        cells[cell.attrib["r"].rstrip("0123456789")] = text.strip()
            header = rows.pop(1, {})
            titled = {n: {title: row.get(column, "") for column, title in header.items()} for n, row in rows.items()}
            book[sheet.attrib["name"]] = {n: row for n, row in titled.items() if row.get("Name")}
    return book


def expect(what: str, actual: object, expected: object) -> None:
    if isinstance(actual, float | int) and isinstance(expected, float) and math.isclose(actual, expected, abs_tol=1e-9):
        return
    if actual != expected:
        raise ValueError(f"{what}: {str(actual)[:200]}, not {str(expected)[:200]}")


def numbers(rows: dict[int, Row], column: str) -> list[float]:
    return [float(row[column]) for row in rows.values() if re.fullmatch(r"-?[\d.]+(E-?\d+)?", row[column])]


def check(bimq: Path, model: Path) -> None:
    def run(*words: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run([bimq, *words], capture_output=True, text=True, timeout=120, check=False)

    def query(name: str, *words: str) -> Any:  # noqa: ANN401
        done = run("query", name, model, *words, "--json", "--limit", "1000000")
        expect(f"{name}'s error", done.stderr, "")
        return json.loads(done.stdout)

    if model.name in REFUSED:
        done = run("describe", model)
        expect("refusal", (done.returncode, REFUSED[model.name] in done.stderr), (2, True))
        return
    book = read_book(model)
    listed = {
        sheet: query("elements_by_type", f"type={name}", "fields=type_name")["rows"] for sheet, name in CLASSES.items()
    }
    for sheet, elements in listed.items():
        check_citations(sheet, book[sheet], elements)
        for element in elements[:1]:
            statement = query("cite", f"id={element['id']}")["rows"][0]["statement"]
            expect(f"the cited {sheet}", statement.splitlines()[0], f"Name: {element['name']}")
    ids = [row["id"] for row in query("elements_by_type", "type=IfcObjectDefinition")["rows"]]
    expect("distinct ids", len(set(ids)), len(ids))
    check_links(book, listed)
    check_attributes(book, query("sql", f"query={ALL_PROPERTIES}")["rows"])

    areas = numbers(book["Space"], "NetArea")
    expect("area", query("spaces_by_area")["summary"]["total_m2"], math.fsum(areas) if areas else None)
    stored = sorted(numbers(book["Floor"], "Elevation"))
    scale = 0.001 if any(abs(elevation) > MILLIMETRES_FROM for elevation in stored) else 1.0
    elevations = [row["elevation_m"] for row in query("model_summary")["rows"] if row["elevation_m"] is not None]
    for actual, elevation in zip(elevations, stored, strict=True):
        expect("elevation", actual, elevation * scale)


def check_citations(sheet: str, rows: dict[int, Row], elements: list[Any]) -> None:
    if sheet == "Zone":
        firsts = {(row["Name"], row["Category"]): number for number, row in reversed(rows.items())}
        rows = {number: rows[number] for number in firsts.values()}
    cited = sorted((element["line"], element["name"]) for element in elements)
    expect(f"rows of {sheet}", cited, sorted((number, row["Name"]) for number, row in rows.items()))
    for element in elements:
        expect("sheet", element.get("sheet", sheet), sheet)
        identifier = rows[element["line"]]["ExtIdentifier"]
        if sheet in ("Floor", "Space", "Component") and re.fullmatch(r"[0-3][\w$]{21}", identifier):
            expect("id", element["id"], identifier)


def check_links(book: Book, listed: dict[str, list[Any]]) -> None:
    floors = {row["Name"].lower(): row["Name"] for row in book["Floor"].values()}
    floor_of = {row["Name"].lower(): floors.get(row["FloorName"].lower()) for row in book["Space"].values()}
    types = {row["Name"].lower(): row["Name"] for row in book["Type"].values()}
    for space in listed["Space"]:
        expect(f"floor of {space['name']}", space["storey_name"], floor_of[space["name"].lower()])
    places = floors | floor_of
    for component in listed["Component"]:
        row = book["Component"][component["line"]]
        names = [name.strip().lower() for name in (row["Space"], *row["Space"].split(","))]
        floor = next((places[name] for name in names if name in places), None)
        expect(f"floor of {row['Name']}", component["storey_name"], floor)
        expect(f"type of {row['Name']}", component["type_name"], types.get(row["TypeName"].lower()))


def check_attributes(book: Book, properties: list[Any]) -> None:
    names = {sheet: {row["Name"] for row in rows.values()} for sheet, rows in book.items()}
    # A repeat of an attribute is shown only once, on its first row.
    firsts = {
        (row["SheetName"], row["RowName"], row["Name"]): (row["Name"], number)
        for number, row in reversed(book["Attribute"].items())
        if row["RowName"] in names.get(row["SheetName"], ())
    }
    cited = {(one["name"], one["line"]) for one in properties}
    expect("attributes not cited on their rows", set(firsts.values()) - cited, set())
