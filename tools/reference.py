#!/usr/bin/env python3
"""Print docs/reference.md, from what the program says of itself: its man page, `queries` and `rules`."""

import argparse
import json
import re
import subprocess
from collections.abc import Iterable, Iterator
from typing import Any

PREFACE = """\
# Reference

The [commands](#commands), [primitives](#primitives) and [policy rules](#policy-rules), as `bimq --help`, `bimq queries`
and `bimq rules` give them. A default is in brackets. `make reference` writes this page."""


def escaped(text: str) -> str:
    """Outside code spans, what Markdown would take for markup."""
    return re.sub(r"`[^`]*`|([*<\[\\$])", lambda found: f"\\{found[1]}" if found[1] else found[0], text)


def table(heads: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    """Nothing if there are no rows. The first cell of a row is code."""
    cells = [[f"`{name}`", *map(escaped, rest)] for name, *rest in rows]
    if cells:
        head, *body = ("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in [heads, *cells])
        yield "\n".join([head, "|---" * len(heads) + "|", *body])


def sections(roff: str, request: str) -> dict[str, str]:
    titles_and_bodies = re.split(rf"^\.{request} (.*)\n", roff, flags=re.MULTILINE)[1:]
    return dict(zip(titles_and_bodies[::2], titles_and_bodies[1::2], strict=True))


def options(roff: str, head: str) -> Iterator[str]:
    entries: list[tuple[str, str]] = re.findall(r"^\.TP\n\\fB(.*)\n\\fR(.*)", roff, re.MULTILINE)
    entries.sort(key=lambda entry: entry[0].startswith("-"))
    return table([head, "Means"], ([term.strip(), text] for term, text in entries))


def commands(man_page: str) -> Iterator[str]:
    parts = sections(man_page.replace("\\&", "").replace("\\-", "-"), "SH")
    yield "## Commands"
    yield from options(parts["OPTIONS"], "Option of all commands")
    yield f"Exit status: {parts['EXIT STATUS'].strip()}"
    for name, roff in sections(parts["COMMANDS"], "SS").items():
        yield f"### {name}"
        yield escaped(roff.splitlines()[0])
        yield from options(roff, "Argument")
        if examples := re.findall(r"^\.EX\n(.*)", roff, re.MULTILINE):
            yield "\n".join(f"    {example}" for example in examples)


def parameters(listed: Iterable[dict[str, Any]]) -> Iterator[str]:
    def meaning(one: dict[str, Any]) -> str:
        choices = ", ".join(f"`{choice}`" for choice in one["choices"])
        return f"{one['description']}: {choices}" if choices else str(one["description"])

    rows = ([one["name"], one["kind"] + ", required" * one["required"], meaning(one)] for one in listed)
    return table(["Parameter", "Kind", "Means"], rows)


def primitives(listed: list[dict[str, Any]]) -> Iterator[str]:
    shared = {one["name"]: one for primitive in listed for one in primitive["parameters"] if one["shared"]}
    yield "## Primitives"
    yield "These parameters are shared. [Queries](queries.md) says how filters, fields and pages work."
    yield from parameters(shared.values())
    for primitive in listed:
        yield f"### {primitive['name']}"
        yield escaped(primitive["description"])
        yield from parameters(one for one in primitive["parameters"] if not one["shared"])
        yield "Shared: " + ", ".join(f"`{one['name']}`" for one in primitive["parameters"] if one["shared"]) + "."
        yield f"    {primitive['example']}"


def reference(bimq: str) -> str:
    def output(*words: str) -> str:
        return subprocess.run([bimq, *words], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout

    paragraphs = [
        PREFACE,
        *commands(output("manual")),
        *primitives(json.loads(output("queries", "--json"))["rows"]),
        "## Policy rules",
        "[Policies](policy.md) says how they combine, and what stays visible.",
        f"```toml\n{output('rules')}```",
    ]
    return "\n\n".join(paragraphs) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bimq", help="the built program")
    print(reference(parser.parse_args().bimq), end="")
