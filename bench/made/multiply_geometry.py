"""Copies an IFC file with ten times the geometry statements on the same elements.

Every id gains a last digit: 0 for the original, 1 to 9 for the copies of a geometry statement, which follow it.
Ids thus ascend where they did, and geometry stays mixed in among the elements as the exporter left it.

    #7=IFCPOLYLINE((#5,#6));                 #70=IFCPOLYLINE((#50,#60));
                                             #71=IFCPOLYLINE((#51,#61));  and so on to #79
    #8=IFCSHAPEREPRESENTATION(#1,...,(#7));  #80=IFCSHAPEREPRESENTATION(#10,...,(#70,#71,...,#79));

The source must have one statement a line.
"""

import re
from pathlib import Path

COPY_DIGITS = [b"%d" % digit for digit in range(10)]
PLACEHOLDER = b"\0"

GEOMETRY = re.compile(
    rb"#(\d+) *= *IFC(?:CARTESIAN\w+|DIRECTION|VECTOR|AXIS2PLACEMENT[23]D|LINE|POLYLINE|CIRCLE|ELLIPSE|PLANE"
    rb"|\w+CURVE|COMPOSITECURVESEGMENT|GEOMETRIC(?:CURVE)?SET|\w+PROFILEDEF\w*|\w+SOLID|\w+HALFSPACE|BOOLEAN\w+"
    rb"|POLYLOOP|FACE|FACE(?:OUTER)?BOUND|\w+FACESET|INDEXEDPOLYGONALFACE\w*|\w+SHELL|\w+BREP|\w+SURFACEMODEL"
    rb"|VERTEXPOINT|ORIENTEDEDGE|EDGELOOP|ADVANCEDFACE|\w+SURFACE|SURFACEOF\w+|CURVEBOUNDEDPLANE|BOUNDINGBOX)\("
)
SHAPE_REPRESENTATION = re.compile(rb"#\d+ *= *IFCSHAPEREPRESENTATION\(")
STRING_OR_ID = re.compile(rb"'[^']*'|#(\d+)")


def multiply_geometry(source: Path, target: Path) -> int:
    """Returns how many geometry statements the source has."""
    with source.open("rb") as lines:
        geometry_ids = {match[1] for line in lines if (match := GEOMETRY.match(line))}

    def original(token: re.Match[bytes]) -> bytes:
        return token[0] + b"0" if token[1] else token[0]

    def same_copy(token: re.Match[bytes]) -> bytes:
        return token[0] + PLACEHOLDER if token[1] in geometry_ids else original(token)

    def all_copies(token: re.Match[bytes]) -> bytes:
        return b",".join(token[0] + digit for digit in COPY_DIGITS) if token[1] in geometry_ids else original(token)

    with source.open("rb") as lines, target.open("wb") as out:
        for line in lines:
            if GEOMETRY.match(line):
                template = STRING_OR_ID.sub(same_copy, line)
                out.write(b"".join([template.replace(PLACEHOLDER, digit) for digit in COPY_DIGITS]))
            else:
                out.write(STRING_OR_ID.sub(all_copies if SHAPE_REPRESENTATION.match(line) else original, line))
    return len(geometry_ids)
