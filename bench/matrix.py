"""Times every call on every input, cold and warm, with and without a policy, and holds their digests equal."""

import json
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path

from calls import Call, calls_on
from made import ROOT
from mcp_clients import Client, HttpClient, StdioClient, port_of, serving
from measure import BenchmarkError, RefusedError, measure
from report import megabytes, table

# It hides little, so that it saves the calls no work.
POLICY = """
[allow_types]
types = ["IfcProduct", "IfcTypeObject"]
[deny_properties]
properties = ["*Cost*", "Pset_Tender.*"]
[redact_properties]
properties = ["*.Owner*", "*SerialNumber*"]
"""
WARM_SECONDS = 0.05  # A quick call is repeated for this long.
Cells = dict[str, str]  # By call.


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.01 else 0}f}"


def cold(bimq: Path, model: Path, calls: list[Call], options: list[str]) -> tuple[Cells, dict[str, str]]:
    """Also gives each tool's digest. A call that does not apply, such as a plan with no storey, has neither."""
    cells, digests = {}, {}
    for call in calls:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                run = measure([*call.command(bimq, model, Path(scratch)), *options], accepted=(0, 1))
            except RefusedError as error:
                print(f"  {call.name}: {error.said[:150]}", file=sys.stderr)
                continue
        cells[call.name] = f"{milliseconds(run.seconds)} ({run.peak_bytes / 1e6:,.0f})"
        if call.primitive:
            digests[call.name] = json.loads(run.output)["digest"]
    return cells, digests


def warm(client: Client, model: Path, calls: list[Call], digests: Mapping[str, str]) -> Cells:
    cells = {}
    for call in calls:
        if not call.primitive or call.name not in digests:
            continue
        message = call.message(model)
        if digests[call.name].encode() not in (reply := client.ask(message)):
            raise BenchmarkError(f"{call.name} has another digest than on the command line: {reply[:300]!r}")
        started, repeats = time.perf_counter(), 0
        while (seconds := time.perf_counter() - started) < WARM_SECONDS:
            client.ask(message)
            repeats += 1
        cells[call.name] = milliseconds(seconds / repeats)
    return cells


def interfaces(bimq: Path, model: Path, copy: Path, calls: list[Call], options: list[str]) -> dict[str, Cells]:
    command_line, digests = cold(bimq, model, calls, options)
    served = [str(model), str(copy), *options]
    with serving(bimq, *served) as server:
        stdio = warm(StdioClient(server), model, calls, digests)
    with serving(bimq, *served, "--http", "127.0.0.1:0") as server, closing(HttpClient(port_of(server))) as client:
        http = warm(client, model, calls, digests)
    return {"Command line, cold: ms (peak MB)": command_line, "stdio, warm: ms": stdio, "HTTP, warm: ms": http}


def section(title: str, columns: Mapping[str, Cells], names: Iterable[str]) -> str:
    rows = [[name, *(cells.get(name, "") for cells in columns.values())] for name in names]
    return f"### {title}\n\n{table(['Call', *columns], rows)}"


def matrix(bimq: Path, inputs: Mapping[str, Path]) -> str:
    sections: dict[str, dict[str, Cells]] = {}
    with tempfile.TemporaryDirectory(prefix="matrix-", dir=ROOT / "build") as folder:
        policy = Path(folder, "policy.toml")
        policy.write_text(POLICY)
        for name, model in inputs.items():
            print(f"Matrix: {name}", file=sys.stderr)
            copy = shutil.copyfile(model, Path(folder, f"copy{model.suffix}"))  # Which also caches both.
            calls, heading = calls_on(bimq, model, copy), f"{name}, {megabytes(model.stat().st_size)}"
            for suffix, options in (("", list[str]()), (", with a policy", ["-p", str(policy)])):
                for title, cells in interfaces(bimq, model, copy, calls, options).items():
                    sections.setdefault(title + suffix, {})[heading] = cells
    tables = (section(title, columns, (call.name for call in calls)) for title, columns in sections.items())
    return "\n\n".join(["## Each call on each input", *tables])
