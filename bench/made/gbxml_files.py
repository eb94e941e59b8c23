"""Large gbXML files."""

import re
from collections.abc import Iterator

from made import FIXTURES, SIZE, Layout, text_layout

RESULT = '<Results unit="Watt">\n' + "  <Value>1234.5</Value>\n" * 8760 + "</Results>\n"


def many_buildings(text: str) -> str:
    """Repeats the building and its surfaces, with new ids. The copies share constructions and zones."""
    start, end = text.index("<Building "), text.rindex("</Surface>") + len("</Surface>")
    pieces = re.split(r'(?:(?<= id=")|(?<=spaceIdRef=")|(?<=StoreyIdRef="))', text[start:end])
    return text[:start] + "".join(f"c{copy}-".join(pieces) for copy in range(SIZE // (end - start))) + text[end:]


def many_results(text: str) -> str:
    """The same building, with a simulation's hourly results."""
    return text.replace("</gbXML>", RESULT * (SIZE // len(RESULT)) + "</gbXML>")


def layouts() -> Iterator[Layout]:
    clinic = (FIXTURES / "clinic.gbxml").read_text(encoding="utf-8")
    for name, enlarge in (("many buildings", many_buildings), ("simulation results", many_results)):
        text = enlarge(clinic)
        yield text_layout(name, "IfcSpace", text, text.count("<Space "))
