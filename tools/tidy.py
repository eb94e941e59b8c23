#!/usr/bin/env python3
"""Run clang-tidy on each unit of a build that has changed, itself or in its headers, since it last passed."""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

CLANG_TIDY = "clang-tidy-19"
# The commands are GCC's, and clang does not know all of its warnings. Clang 19 also blames the caller of
# std::stable_sort for a deprecated call inside libstdc++ 12; GCC reports the deprecated calls that are ours.
FLAGS = ["-Wno-unknown-warning-option", "-Wno-deprecated-declarations"]
ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(rb'^#include "(.+)"', re.MULTILINE)


@cache
def content(path: Path) -> bytes:
    return path.read_bytes()


def members_of(unit: Path) -> list[Path]:
    """The sources of a folder that is compiled as one, or else the source itself."""
    return [Path(name.decode()) for name in INCLUDE.findall(content(unit))] if unit.suffix == ".cxx" else [unit]


def settings_of(unit: Path) -> list[Path]:
    """The nearest first."""
    return [folder / ".clang-tidy" for folder in members_of(unit)[0].parents if (folder / ".clang-tidy").is_file()]


def inputs_of(source: Path) -> list[Path]:
    """The source, the project's headers that it reaches, and the settings that apply to it."""
    found = [source]
    for path in found:
        for name in INCLUDE.findall(content(path)):
            candidates = (folder / name.decode() for folder in (path.parent, ROOT / "src", ROOT / "tests"))
            found += [header for header in candidates if header.is_file() and header not in found]
    return found + settings_of(source)


def stamp_name(source: Path, command: str, version: bytes) -> str:
    return hashlib.sha256(b"\0".join([version, command.encode(), *map(content, inputs_of(source))])).hexdigest()


def check(build: Path, source: Path, stamp: Path) -> bool:
    start = time.monotonic()
    command = [CLANG_TIDY, "-p", str(build), "--quiet", *(f"--extra-arg={flag}" for flag in FLAGS), str(source)]
    command.append(f"--config-file={settings_of(source)[0]}")
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    report = f"{time.monotonic() - start:5.1f} s  {os.path.relpath(os.path.commonpath(members_of(source)))}\n"
    if result.returncode == 0:
        stamp.touch()
    else:
        # Headers are reached through the links in layers/.
        report += re.sub(re.escape(f"{build}/layers/") + r"\w+/", f"{ROOT}/src/", result.stdout or result.stderr)
    print(report, end="", flush=True)
    return result.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds compile_commands.json")
    parser.add_argument("paths", type=Path, nargs="*", default=[ROOT], help="check only these files and folders")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    build: Path = arguments.build.resolve()
    (build / "tidy").mkdir(exist_ok=True)
    version = subprocess.run([CLANG_TIDY, "--version"], capture_output=True, check=True).stdout

    stamps = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if any(member.is_relative_to(path.resolve()) for member in members_of(source) for path in arguments.paths):
            stamps[source] = build / "tidy" / stamp_name(source, entry["command"], version)
    changed = [source for source, stamp in stamps.items() if not stamp.exists()]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        failed = list(pool.map(lambda source: check(build, source, stamps[source]), changed)).count(False)
    print(f"clang-tidy: {len(changed) - failed} passed, {failed} failed, {len(stamps) - len(changed)} unchanged")
    sys.exit(1 if failed or not stamps else 0)


if __name__ == "__main__":
    main()
