"""The models of the matrix. Those that are made are kept, since making them takes minutes."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from made import ROOT, SIZE, Layout, cobie_files, gbxml_files, ifcjson_files, revit_files, speckle_files
from made.crowded import crowded
from made.tiling import scattered, tile

FOLDER = ROOT / "build/bench-inputs"
CROWD = 200_000


@dataclass(frozen=True)
class Format:
    name: str
    ending: str
    layouts: Callable[[], Iterator[Layout]]


FORMATS = [
    Format("gbXML", "xml", gbxml_files.layouts),
    Format("COBie", "xlsx", cobie_files.layouts),
    Format("ifcJSON", "json", ifcjson_files.layouts),
    Format("Speckle", "json", speckle_files.layouts),
    Format("Revit", "json", revit_files.layouts),
]
TILED = {
    "steel": "schependomlaan_steel_tekla18_nl",
    "MEP": "b03_heating_carf_de",
    "rail": "rail_signalling_acca_it",
    "tessellated": "pcert_infra_bridge_sketchup",
}
SMALL = {"small IFC": "ifc/hhs_office_construction.ifc"}
LARGEST_OF = {"small gbXML": "gbxml/*.xml", "small COBie": "cobie/*.xlsx"}


def made(name: str, write: Callable[[Path], object]) -> Path:
    path = FOLDER / name
    if not path.exists():
        print(f"Making {name}", file=sys.stderr)
        FOLDER.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"unfinished-{name}")
        write(draft)
        draft.rename(path)
    return path


def ifc_inputs(data: Path) -> dict[str, Path]:
    writers: dict[str, Callable[[Path], None]] = {
        **{name: partial(tile, data / f"ifc/{source}.ifc", size=SIZE) for name, source in TILED.items()},
        "shuffled ids": partial(tile, data / "ifc/wbdg_office_arc.ifc", size=SIZE, renumber=scattered),
        "one line": partial(tile, data / "ifc/office_model_archicad_nz.ifc", size=SIZE, one_line=True),
        "one storey": partial(crowded, elements=CROWD, one_set=False),
        "one set": partial(crowded, elements=CROWD, one_set=True),
    }
    return {name: made(f"{name.replace(' ', '-')}.ifc", write) for name, write in writers.items()}


def all_inputs(data: Path) -> dict[str, Path]:
    def first_layout(form: Format, path: Path) -> None:
        next(form.layouts()).write(path)

    return {
        **{name: data / path for name, path in SMALL.items()},
        **{name: max(data.glob(files), key=lambda path: path.stat().st_size) for name, files in LARGEST_OF.items()},
        **ifc_inputs(data),
        **{form.name: made(f"{form.name}.{form.ending}", partial(first_layout, form)) for form in FORMATS},
    }
