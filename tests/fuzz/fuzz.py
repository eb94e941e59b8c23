#!/usr/bin/env python3
"""Run each libFuzzer target, seeded from our own fixtures and tests. Findings and corpora stay beside the program."""

import argparse
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "tests" / "program"), str(ROOT / "tools" / "fixtures")]
os.environ.setdefault("BIMQ", "")  # The tests' helpers ask for the program, which is not run here.
import cobie_books  # noqa: E402
import revit_api  # noqa: E402
import speckle_objects  # noqa: E402

from ifcjson import to_ifcjson, to_nested_ifcjson  # noqa: E402
from workbook import workbook_parts  # noqa: E402

HEAD = "ISO-10303-21;HEADER;FILE_SCHEMA(('IFC4'));ENDSEC;DATA;\n"
TAIL = "\nENDSEC;END-ISO-10303-21;"


def text_of(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")


def inline_models(test: str) -> list[str]:
    """The statements that a C++ test has in raw strings, each as a file."""
    found = re.findall(r'R"\((\s*#\d+=.*?)\)"', text_of(f"tests/sources/{test}_test.cpp"), re.DOTALL)
    return [HEAD + statements.replace("GUID", "'0000000000000000000001'") + TAIL for statements in found]


def single_shapes() -> list[str]:
    """For each class of the office's products, one with all that it refers to."""
    statements = dict(re.findall(r"^(#\d+)=(.*)$", text_of("tests/fixtures/office.ifc"), re.MULTILINE))
    roots = {
        text.split("(")[0]: ref for ref, text in statements.items() if re.match(r" ?IFC(?!PROPERTY)\w+\('.{22}'", text)
    }
    files = []
    for root in roots.values():
        reached = [root]
        for ref in reached:
            reached += [other for other in dict.fromkeys(re.findall(r"#\d+", statements[ref])) if other not in reached]
        files.append(HEAD + "\n".join(f"{ref}={statements[ref]}" for ref in reached) + TAIL)
    return [file for file in files if len(file) < 8000]


def tool_calls() -> list[str]:
    calls = [
        ("bim_breakdown", {"type": "IfcWall", "group_by": "name"}),
        ("bim_sql", {"query": "SELECT id FROM elements"}),
    ]
    messages: list[dict[str, object]] = [
        {"method": "initialize", "params": {"protocolVersion": "2025-06-18"}},
        {"method": "tools/list"},
    ]
    messages += [{"method": "tools/call", "params": {"name": name, "arguments": given}} for name, given in calls]
    whole = [{"jsonrpc": "2.0", "id": 1, **message} for message in messages]
    return [json.dumps(one) for one in (*whole, whole)]


def seeds(scratch: Path) -> dict[str, list[str]]:
    shapes = single_shapes()
    graphs = (speckle_objects.revit_2(), speckle_objects.revit_3(), speckle_objects.ifc_3())
    legacy = text_of("tests/fixtures/legacy-imperial.ifc")
    return {
        "step": inline_models("values") + inline_models("elements") + shapes,
        "strings": [r"Ph\X2\00F2\X0\ng", r"\X4\0001F600\X0\ it''s", r"\PE\\S\i \X\E9 \\", r"\X2\D83DDE00\X0\ "],
        "geometry": inline_models("shapes") + shapes,
        "selector": re.findall(r"where='(.*?)'", text_of("tests/query/cases/selectors.txt")),
        "policy": re.findall(r"```toml\n(.*?)```", text_of("docs/policy.md"), re.DOTALL),
        "mcp": tool_calls(),
        "workbook": ["".join(f"{name}\0{part}\0" for name, part in workbook_parts(cobie_books.depot()).items())],
        "gbxml": [text_of("tests/fixtures/clinic.gbxml")],
        "json": [
            *(to_ifcjson(shape) for shape in shapes),
            to_nested_ifcjson(legacy),
            *(text for graph in graphs for text in speckle_objects.layouts(graph).values()),
            revit_api.house(scratch / "house.rvt").export().read_text(encoding="utf-8"),
        ],
        "ids": [text_of("docs/examples/office.ids"), text_of("tests/corpus/biting.ids")],
    }


def run_once(program: Path, target: str, folder: Path, seconds: int) -> tuple[bool, float]:
    """Whether nothing was found, and the processor's seconds that the search had."""
    command = [str(program), f"-max_total_time={seconds}", "-timeout=60", "-rss_limit_mb=4096", "corpus"]
    with (folder / "log").open("ab") as log:
        fuzzer = subprocess.Popen(command, cwd=folder, env=os.environ | {"BIMQ_FUZZ": target}, stderr=log)
    _, fuzzer.returncode, usage = os.wait4(fuzzer.pid, 0)
    return fuzzer.returncode == 0, usage.ru_utime + usage.ru_stime


def fuzz(program: Path, target: str, inputs: list[str], seconds: int) -> bool:
    folder = program.parent / "fuzzing" / target
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    (folder / "log").unlink(missing_ok=True)
    for number, text in enumerate(inputs):
        (folder / "corpus" / f"seed-{number}").write_text(text, encoding="utf-8")
    # libFuzzer goes by the clock, so a busy machine would shorten the search.
    clean, spent = True, 0.0
    while clean and spent < seconds:
        clean, used = run_once(program, target, folder, max(round(seconds - spent), min(seconds, 60)))
        spent += used
    runs = sum(map(int, re.findall(r"^Done (\d+) runs", (folder / "log").read_text(errors="replace"), re.MULTILINE)))
    outcome = f"{runs:,} runs" if clean else f"a finding in {folder}"
    print(f"{target}: {len(inputs)} seeds, {spent:.0f} s, {outcome}", flush=True)
    return bool(inputs) and clean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("targets", nargs="*", help="only these")
    parser.add_argument("--seconds", type=int, default=600, help="of processor time, for each target")
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    inputs = seeds(program.parent)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = pool.map(
            lambda name: fuzz(program, name, inputs[name], arguments.seconds), arguments.targets or inputs
        )
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
