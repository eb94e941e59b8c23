"""The manual's pages, as GitHub's parser reads them."""

import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
MANUAL = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


@dataclass(frozen=True)
class Block:
    place: str
    heading: str
    language: str  # "sh" for an indented block.
    text: str


@cache
def tree_of(page):
    command = ["cmark-gfm", "--extension", "table", "--to", "xml", "--sourcepos", page]
    return ElementTree.fromstring(subprocess.check_output(command))


def nodes_of(page, *kinds):
    return [node for node in tree_of(page).iter() if node.tag.rpartition("}")[2] in kinds]


def text_of(heading):
    return "".join(node.text for node in heading.iter() if node.tag.endswith(("}text", "}code")))


def place_of(page, node):
    return f"{page.relative_to(ROOT)}:{node.get('sourcepos').partition(':')[0]}"


def blocks_of(page):
    heading = ""
    for node in nodes_of(page, "heading", "code_block"):
        if node.tag.endswith("heading"):
            heading = text_of(node)
        else:
            yield Block(place_of(page, node), heading, node.get("info", "sh"), node.text)


def spans_of(page):
    return [node.text for node in nodes_of(page, "code")]


def anchors_of(page):
    return {re.sub(r"[^\w\- ]", "", text_of(node).lower()).replace(" ", "-") for node in nodes_of(page, "heading")}


def commands_in(text):
    """Each command, with the output shown for it. Only a block that starts with `$ ` shows any."""
    text = text.replace("\\\n", "")
    if not text.startswith("$ "):
        return [(line, "") for line in text.splitlines() if line]
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
