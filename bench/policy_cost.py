"""What the manual's example policy adds to a cold query."""

import json
import tempfile
from pathlib import Path
from statistics import median

from jobs import COLD_QUERY, MODELS
from measure import measure, warm_cache
from report import table

POLICY = """
[allow_sources]
roots = [{root}]
max_bytes = 536870912
[allow_queries]
queries = ["model_summary", "spatial_tree", "elements_by_type", "elements_by_property"]
[scope_storeys]
names = {storeys}
[allow_types]
types = ["IfcBuiltElement", "IfcSpace", "IfcBuildingStorey"]
[deny_properties]
properties = ["*Cost*", "Pset_Tender.*"]
[redact_properties]
properties = ["*.Owner*", "*SerialNumber*"]
[max_results]
limit = 200
"""


def model_row(bimq: Path, model: Path, policy: Path, repeats: int) -> list[str]:
    warm_cache(model)
    listed = measure([str(bimq), "query", "elements_by_type", str(model), "type=IfcBuildingStorey", "--json"])
    # With every storey in scope, the policy has the most to check and saves the query no work.
    storeys = sorted({row["name"] for row in json.loads(listed.output)["rows"]})
    policy.write_text(POLICY.format(root=json.dumps(str(model.resolve().parent)), storeys=json.dumps(storeys)))
    command = COLD_QUERY.command(bimq, model.resolve())
    pairs = [(measure(command).seconds, measure([*command, "-p", str(policy)]).seconds) for _ in range(5 * repeats)]
    without, with_policy = (median(seconds) for seconds in zip(*pairs, strict=True))
    return [model.stem, f"{without:.3f}", f"{with_policy:.3f}", f"{with_policy / without - 1:+.0%}"]


def policy_cost(bimq: Path, data: Path, repeats: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        rows = [model_row(bimq, data / model.path, Path(folder, "policy.toml"), repeats) for model in MODELS]
    return f"## A policy's cost\n\n{table(['File', 'Cold query, s', 'With the policy, s', 'Change'], rows)}"
