"""The calls of the matrix: each primitive on all that it applies to, since that is its worst case."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from jobs import ALL_PROPERTIES
from made import ROOT
from mcp_clients import tool_call
from measure import BenchmarkError, measure

SCRIPT = (
    "local n = 0 for _, e in ipairs(bim.select('IfcElement')) do if e:get('IsExternal') then n = n + 1 end end return n"
)
GROUPED = "SELECT pset, name, count(*) FROM properties GROUP BY pset, name"


@dataclass(frozen=True)
class Call:
    name: str
    primitive: str | None  # None for a command that is no tool.
    arguments: dict[str, str] = field(default_factory=dict)

    def command(self, bimq: Path, model: Path, scratch: Path) -> list[str]:
        if self.primitive is None:
            return [str(bimq), "export", str(model), "-o", str(scratch / "export.sqlite")]
        if self.primitive == "diff":
            return [str(bimq), "diff", *self.arguments.values(), "--json"]
        settings = [f"{key}={value}" for key, value in self.arguments.items()]
        return [str(bimq), "query", self.primitive, str(model), *settings, "--json"]

    def message(self, model: Path) -> bytes:
        assert self.primitive
        names_a_model = self.primitive == "diff"
        return tool_call(self.primitive, self.arguments | ({} if names_a_model else {"model": str(model)}))


def first_ids(bimq: Path, model: Path, ifc_class: str) -> list[str]:
    listed = measure([str(bimq), "query", "elements_by_type", str(model), f"type={ifc_class}", "--json", "--limit=20"])
    return [row["id"] for row in json.loads(listed.output)["rows"]]


def calls_on(bimq: Path, model: Path, copy: Path) -> list[Call]:
    def plain(primitive: str, **arguments: str) -> Call:
        return Call(primitive, primitive, arguments)

    ids = first_ids(bimq, model, "IfcProduct")
    storey = next(iter(first_ids(bimq, model, "IfcBuildingStorey")), "none")
    calls = [
        *map(plain, ("model_summary", "spatial_tree", "elements_by_type", "spaces_by_area", "fields", "materials")),
        plain("cite", id=ids[0]),
        plain("element_detail", ids=",".join(ids)),
        plain("elements_by_property", property="IsExternal", op="missing"),
        plain("property_values", property="IsExternal"),
        plain("quantity_rollup", quantity="Geometry.Volume"),
        plain("breakdown", group_by="type,storey_name,material"),
        plain("elements_missing_material"),
        plain("search", words="fire,brand,tür,concrete"),
        plain("related", type="IfcElement", relation="container"),
        Call("related, by shape", "related", {"type": "IfcDoor", "relation": "spaces"}),
        *map(plain, ("measure", "audit", "route")),
        plain("plan", storey=storey),
        plain("docs", query="IfcDoor"),
        Call("sql, a join", "sql", {"query": ALL_PROPERTIES}),
        Call("sql, all properties", "sql", {"query": GROUPED}),
        plain("run", code=SCRIPT),
        plain("check", rules=(ROOT / "tests/corpus/biting.ids").read_text(encoding="utf-8")),
        plain("diff", old=str(model), new=str(copy)),
        Call("export", None),
    ]
    listed = {line for line in measure([str(bimq), "queries"]).output.splitlines() if line.isidentifier()}
    if missing := listed - {call.primitive for call in calls}:
        raise BenchmarkError(f"the matrix has no call of {', '.join(sorted(missing))}")
    return calls
