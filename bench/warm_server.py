"""Measure a server that has its model loaded: the latency of single calls, then many clients at once."""

import json
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from jobs import MODELS
from mcp_clients import Client, HttpClient, StdioClient, port_of, serving, tool_call
from measure import BenchmarkError, measure
from report import megabytes, table

CLIENTS = 32
CALLS = 100_000
TIMED_CALLS = 1000
IDS = 40


@dataclass(frozen=True)
class Question:
    message: bytes
    digest: bytes  # from a cold run of the command line

    def is_answered_by(self, reply: bytes) -> bool:
        return b'"digest":"%s"' % self.digest in reply


@dataclass(frozen=True)
class Kind:
    name: str
    target_ms: int
    questions: list[Question]


def kinds_of_call(bimq: Path, model: Path) -> list[Kind]:
    def cold(primitive: str, arguments: dict[str, str]) -> dict[str, Any]:
        settings = [f"{key}={value}" for key, value in arguments.items()]
        return dict(json.loads(measure([str(bimq), "query", primitive, str(model), *settings, "--json"]).output))

    def question(primitive: str, **arguments: str) -> Question:
        return Question(tool_call(primitive, arguments), cold(primitive, arguments)["digest"].encode())

    ids = [row["id"] for row in cold("elements_by_type", {"type": "IfcBuiltElement", "limit": str(IDS)})["rows"]]
    external = {"type": "IfcDoor", "property": "IsExternal", "op": "eq", "value": "false"}
    return [
        Kind("cite", 1, [question("cite", id=one) for one in ids]),
        Kind("element_detail", 1, [question("element_detail", ids=one) for one in ids]),
        Kind("doors by class", 10, [question("elements_by_type", type="IfcDoor")]),
        Kind("doors by property", 10, [question("elements_by_property", **external)]),
        Kind("breakdown", 50, [question("breakdown", group_by="type,storey_name,IsExternal", quantity="NetVolume")]),
        Kind("search", 100, [question("search", words="fire,brand,tür,concrete")]),
    ]


def latency(client: Client, kind: Kind) -> str:
    milliseconds = []
    calls = min(TIMED_CALLS, 2 * TIMED_CALLS // kind.target_ms)
    for turn in range(len(kind.questions) + calls):
        question = kind.questions[turn % len(kind.questions)]
        started = time.perf_counter()
        reply = client.ask(question.message)
        milliseconds.append(1000 * (time.perf_counter() - started))
        if not question.is_answered_by(reply):
            raise BenchmarkError(f"wrong answer to {question.message!r}: {reply[:300]!r}")
    warm = milliseconds[-calls:]
    return f"{median(warm):.2f} ({quantiles(warm, n=100)[-1]:.2f})"


def resident_bytes(process: int) -> int:
    return 1024 * int(Path(f"/proc/{process}/status").read_text().partition("VmRSS:")[2].split()[0])


def under_load(port: int, process: int, kinds: list[Kind]) -> str:
    def count_wrong(seed: int) -> int:
        dice = random.Random(seed)
        chosen = dice.choices(kinds, weights=[9, 9, 1, 1, 0, 0], k=CALLS // CLIENTS)
        with closing(HttpClient(port)) as client:
            questions = (dice.choice(kind.questions) for kind in chosen)
            return sum(not question.is_answered_by(client.ask(question.message)) for question in questions)

    samples = []
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(count_wrong, seed) for seed in range(CLIENTS)]
        while wait(clients, timeout=0.1).not_done:
            samples.append(resident_bytes(process))
    seconds = time.perf_counter() - started
    if wrong := sum(client.result() for client in clients):
        raise BenchmarkError(f"{wrong} of {CALLS} answers had a wrong digest or none")
    quarters = [samples[len(samples) * at // 4 : len(samples) * (at + 1) // 4] for at in range(4)]
    return (
        f"{CLIENTS} HTTP clients made {CALLS:,} calls, a tenth of them lists, in {seconds:.1f} s "
        f"({CALLS / seconds:,.0f} a second) with no wrong digest. The highest resident memory in each quarter of the "
        f"run: {', '.join(megabytes(max(quarter)) for quarter in quarters)}."
    )


def warm_server(bimq: Path, data: Path) -> str:
    model = data / MODELS[1].path  # The one with the most properties.
    print(f"Warm server: {model.name}", file=sys.stderr)
    kinds = kinds_of_call(bimq, model)
    with serving(bimq, str(model)) as server:
        over_stdio = [latency(StdioClient(server), kind) for kind in kinds]
    with serving(bimq, str(model), "--http", "127.0.0.1:0") as server:
        port = port_of(server)
        with closing(HttpClient(port)) as client:
            over_http = [latency(client, kind) for kind in kinds]
        load = under_load(port, server.pid, kinds)
    rows = [[kind.name, str(kind.target_ms), *times] for kind, *times in zip(kinds, over_stdio, over_http, strict=True)]
    caption = f"{model.stem}, {megabytes(model.stat().st_size)}. Milliseconds a call: median (99th percentile)."
    return f"## Warm server\n\n{caption}\n\n{table(['Call', 'Target', 'stdio', 'HTTP'], rows)}\n\n{load}"
