#!/usr/bin/env python3
"""Measure bimq, and print the results as Markdown. Progress goes to stderr."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from format_reading import format_reading
from geometry_scaling import geometry_scaling
from inputs import all_inputs, ifc_inputs
from jobs import JOBS, MODELS, Model, Peer, peers_in
from matrix import matrix
from measure import GNU_TIME, BenchmarkError
from policy_cost import policy_cost
from report import hardware
from side_by_side import side_by_side
from size_scaling import size_scaling
from warm_server import warm_server


def require(path: Path, remedy: str) -> None:
    if not path.is_file():
        raise BenchmarkError(f"{path} is missing: {remedy}")


def chosen_peers(given: argparse.Namespace) -> list[Peer]:
    peers = peers_in(given.peers, include_slow=given.all_peers)[: 1 if given.fastest_peer else None]
    for peer in peers:
        require(peer.driver, f"run bench/peers/install.sh {given.peers}")
    return peers


def beside_peers(given: argparse.Namespace) -> str:
    return "\n\n".join(side_by_side(job, given.bimq, given.data, chosen_peers(given), given.runs) for job in JOBS)


def untuned_beside_peers(given: argparse.Namespace) -> str:
    # web-ifc needs minutes for the shapes of the 200,000 elements.
    paths = (path for name, path in ifc_inputs(given.data).items() if name not in ("one storey", "one set"))
    models = tuple(Model(str(path)) for path in paths)
    jobs = (replace(job, name=f"{job.name}, on the matrix's files", models=models) for job in JOBS)
    return "\n\n".join(side_by_side(job, given.bimq, given.data, chosen_peers(given), given.runs) for job in jobs)


def chosen_matrix(given: argparse.Namespace) -> str:
    inputs = all_inputs(given.data)
    if unknown := set(given.input) - set(inputs):
        raise BenchmarkError(f"there is no input {unknown.pop()}, only {', '.join(inputs)}")
    return matrix(given.bimq, {name: inputs[name] for name in given.input or inputs})


PARTS: dict[str, Callable[[argparse.Namespace], str]] = {
    "peers": beside_peers,
    "untuned": untuned_beside_peers,
    "matrix": chosen_matrix,
    "size": lambda given: size_scaling(given.bimq, given.data, given.runs),
    "geometry": lambda given: geometry_scaling(given.bimq, given.data, given.runs),
    "policy": lambda given: policy_cost(given.bimq, given.data, given.runs),
    "server": lambda given: warm_server(given.bimq, given.data),
    "formats": lambda given: format_reading(given.bimq, given.runs),
}


def parse_arguments() -> argparse.Namespace:
    def absolute(text: str) -> Path:
        return Path(text).absolute()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bimq", type=absolute, required=True, help="the binary to measure")
    parser.add_argument("--data", type=absolute, required=True, help="the unpacked corpus, with the large files")
    parser.add_argument("--peers", type=Path, required=True, help="the folder that peers/install.sh filled")
    parser.add_argument("--part", action="append", choices=PARTS, help="measure only this; may be repeated")
    parser.add_argument("--input", action="append", default=[], help="only this column of the matrix; may be repeated")
    parser.add_argument("--all-peers", action="store_true", help="run IfcOpenShell too: half a minute a file and run")
    parser.add_argument("--fastest-peer", action="store_true", help="run web-ifc only")
    parser.add_argument("--runs", type=int, default=3, help="runs behind each median (default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def main() -> None:
    given = parse_arguments()
    require(GNU_TIME, "install the package `time`")
    require(given.bimq, "build it first")
    for model in MODELS:
        require(given.data / model.path, "unpack the corpus with its large files")
    print(f"{hardware()}. Medians of {given.runs} run(s), with the files in the page cache.", flush=True)
    for part in given.part or PARTS:
        print(f"\n{PARTS[part](given)}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
