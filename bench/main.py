#!/usr/bin/env python3
"""Measure bimq beside other IFC readers, and print the results as Markdown. Progress goes to stderr."""

import argparse
import sys
from pathlib import Path

from geometry_scaling import geometry_scaling
from jobs import JOBS, MODELS, peers_in
from measure import GNU_TIME, BenchmarkError
from policy_cost import policy_cost
from report import hardware
from side_by_side import side_by_side
from warm_server import warm_server


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bimq", type=Path, required=True, help="the binary to measure")
    parser.add_argument("--data", type=Path, required=True, help="the unpacked corpus, with the large files")
    parser.add_argument("--peers", type=Path, required=True, help="the folder that peers/install.sh filled")
    parser.add_argument("--all-peers", action="store_true", help="run IfcOpenShell too: half a minute a file and run")
    parser.add_argument("--fastest-peer", action="store_true", help="run web-ifc only")
    parser.add_argument("--runs", type=int, default=3, help="runs behind each median (default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def require(path: Path, remedy: str) -> None:
    if not path.is_file():
        raise BenchmarkError(f"{path} is missing: {remedy}")


def main() -> None:
    arguments = parse_arguments()
    bimq, peers = arguments.bimq.absolute(), peers_in(arguments.peers, include_slow=arguments.all_peers)
    peers = peers[:1] if arguments.fastest_peer else peers
    require(GNU_TIME, "install the package `time`")
    require(bimq, "build it first")
    for model in MODELS:
        require(arguments.data / model.path, "unpack the corpus with its large files")
    for peer in peers:
        require(peer.driver, f"run bench/peers/install.sh {arguments.peers}")

    print(f"{hardware()}. Medians of {arguments.runs} run(s), with the files in the page cache.", flush=True)
    for job in JOBS:
        print(f"\n{side_by_side(job, bimq, arguments.data, peers, arguments.runs)}", flush=True)
    print(f"\n{geometry_scaling(bimq, arguments.data, arguments.runs)}", flush=True)
    print(f"\n{policy_cost(bimq, arguments.data, arguments.runs)}", flush=True)
    print(f"\n{warm_server(bimq, arguments.data)}")


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
