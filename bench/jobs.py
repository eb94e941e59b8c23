"""What is measured: the jobs, the models and the peers."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Model:
    path: str  # under the data folder
    # On a large file a peer is spared its start-up. On a small one start-up is what the user waits for.
    counts_peer_startup: bool = False


GEOMETRY_SCALING_MODEL = Model("large/bench_duplex_arc_x150.ifc")
MODELS = [
    Model("large/digitalhub_arc_x20.ifc"),
    Model("large/bench_ac20_institute_var2_x26.ifc"),
    GEOMETRY_SCALING_MODEL,
    Model("ifc/bench_duplex_arc.ifc", counts_peer_startup=True),
]


UNTILED_MODELS = [
    Model(f"ifc/{name}.ifc")
    for name in (
        "digitalhub_arc",
        "digitalhub_arc_space_boundaries",
        "bench_ac20_institute_var2",
        "institute_var2_space_boundaries",
        "janesville_restaurant_revit2012",
        "rail_track_san_martino_acca_it",
    )
]


@dataclass(frozen=True)
class Job:
    name: str
    arguments: tuple[str, ...]  # for bimq, with FILE for the model
    peer_job: str  # open, props or geom
    models: tuple[Model, ...] = tuple(MODELS)

    def command(self, bimq: Path, model: Path) -> list[str]:
        return [str(bimq), *(str(model) if argument == "FILE" else argument for argument in self.arguments)]


ALL_PROPERTIES = (
    "SELECT count(*), count(DISTINCT p.name), sum(length(p.value)) FROM elements e JOIN properties p USING (id) "
    "WHERE is_a(e.type,'IfcDoor') OR is_a(e.type,'IfcWall')"
)
ALL_VOLUMES = ("query", "breakdown", "FILE", "type=IfcProduct", "group_by=type", "quantity=Geometry.Volume")
COLD_QUERY = Job("Cold query", ("query", "elements_by_property", "FILE", "type=IfcDoor", "property=FireRating"), "open")
JOBS = [
    COLD_QUERY,
    Job("All properties", ("sql", "FILE", ALL_PROPERTIES), "props"),
    Job("Geometry", ALL_VOLUMES, "geom", (*MODELS, *UNTILED_MODELS)),
]


@dataclass(frozen=True)
class Peer:
    name: str
    interpreter: str
    driver: Path
    environment: dict[str, str] = field(default_factory=dict)

    def command(self, job: Job, model: Path) -> list[str]:
        return [self.interpreter, str(self.driver), job.peer_job, str(model)]


def peers_in(folder: Path, include_slow: bool) -> list[Peer]:
    peers = [
        # A second thread doubles web-ifc's memory and does not make it faster.
        Peer("web-ifc", "node", folder / "webifc.mjs", {"THREADS": "1"}),
        Peer("ifc-lite", "node", folder / "ifclite.mjs"),
    ]
    if include_slow:
        python, driver = folder / "env/bin/python", folder / "ifcopenshell_driver.py"
        # Idle BLAS threads would compete with the mesher's.
        peers.append(Peer("IfcOpenShell", str(python), driver, {"OPENBLAS_NUM_THREADS": "1"}))
    return peers
