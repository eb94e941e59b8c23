"""A COBie workbook of about 100 MB, unpacked."""

from collections.abc import Iterator

from made import Layout
from workbook import Cell, Sheets, write_workbook

SPACES = 3_600
COMPONENTS = 10 * SPACES
TYPES = 500
FLOORS = 40
MADE: dict[str, Cell] = {"CreatedBy": "a@example.com", "CreatedOn": "2024-05-01T09:00:00", "ExtSystem": "bench"}


def sheet(rows: list[dict[str, Cell]]) -> list[list[Cell]]:
    return [[*rows[0], *MADE], *([*row.values(), *MADE.values()] for row in rows)]


def hospital() -> Sheets:
    """Ten components in each room, and five attributes for each component."""
    unfilled: dict[str, Cell] = dict.fromkeys(["WarrantyStartDate", "TagNumber", "BarCode", "AssetIdentifier"], "n/a")
    components: list[dict[str, Cell]] = [
        {
            "Name": f"C{n}",
            "TypeName": f"T{n % TYPES}",
            "Space": f"R{n % SPACES}",
            "Description": f"Component {n}",
            "ExtObject": "IfcFlowTerminal",
            "ExtIdentifier": f"{n:022}",
            "SerialNumber": f"SN-{n}",
            **unfilled,
        }
        for n in range(COMPONENTS)
    ]
    attributes: list[dict[str, Cell]] = [
        {
            "Name": f"Size {n % 5}",
            "Category": "Submitted",
            "SheetName": "Component",
            "RowName": f"C{n // 5}",
            "Value": n / 7,
            "Unit": "mm",
            "ExtObject": "Dimensions",
            "ExtIdentifier": "n/a",
            "Description": "n/a",
        }
        for n in range(5 * COMPONENTS)
    ]
    return {
        "Facility": sheet([{"Name": "Hospital", "LinearUnits": "meters", "AreaUnits": "squaremeters"}]),
        "Floor": sheet([{"Name": f"F{n}", "Elevation": 4 * n} for n in range(FLOORS)]),
        "Space": sheet(
            [{"Name": f"R{n}", "FloorName": f"F{n % FLOORS}", "NetArea": 10 + n % 9} for n in range(SPACES)]
        ),
        "Type": sheet([{"Name": f"T{n}", "NominalWidth": 0.6} for n in range(TYPES)]),
        "Component": sheet(components),
        "Attribute": sheet(attributes),
    }


def layouts() -> Iterator[Layout]:
    yield Layout("a hospital", "IfcSpace", SPACES, lambda path: write_workbook(path, hospital(), packed=True))
