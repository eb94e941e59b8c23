#!/usr/bin/env python3
"""Time bimq's own share of each step of `ask`, against the tests' scripted LLM, on each IFC file of a folder."""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "program"))
from scripted_llm import Calls, ScriptedLlm

STEPS = [
    Calls(("fields", {"type": "IfcDoor"})),
    Calls(("breakdown", {"type": "IfcWall", "group_by": "storey_name,type_name"})),
    Calls(("elements_by_type", {"type": "IfcElement"})),
    Calls(("sql", {"query": "SELECT type, count(*) FROM elements GROUP BY 1"})),
    Calls(("run", {"code": "return #bim.select('IfcWindow')"})),
    Calls(("search", {"words": "fire"})),
    "The model has no such data.",
]


def milliseconds_a_step(bimq: str, model: Path) -> float:
    with ScriptedLlm("anthropic", list(STEPS)) as llm:
        command = [bimq, "ask", str(model), "What is here?", "--json", *llm.options]
        result = json.loads(subprocess.run(command, env=llm.env, capture_output=True, check=True).stdout)
    return float(1000 * result["usage"]["own_seconds"] / result["steps"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bimq")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    models = sorted(arguments.folder.glob("*.ifc"))
    times = {model.name: min(milliseconds_a_step(arguments.bimq, model) for _ in range(3)) for model in models}
    slowest = sorted(times, key=times.__getitem__)[-3:]
    print(f"{len(times)} models: median {statistics.median(times.values()):.1f} ms a step")
    print("slowest:", ", ".join(f"{name} {times[name]:.1f} ms" for name in reversed(slowest)))


if __name__ == "__main__":
    main()
