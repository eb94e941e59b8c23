"""Runs bimq under caps on memory and processor time, on generated input."""

import os
import resource
import tempfile
import unittest
import zipfile
from pathlib import Path

from ids_rules import model
from running import bimq

KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30
# AddressSanitizer reserves terabytes, so memory cannot be capped under it.
SANITIZED = "AddressSanitizer" in bimq("--version", env=os.environ | {"ASAN_OPTIONS": "help=1"}).stderr
WALL = "IFCWALL(@,'w',$,$,$,$,$,$)"
HEAD, TAIL = model().split("ENDSEC;\nEND")[0], "ENDSEC;\nEND-ISO-10303-21;\n"
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "


def caps(**limits):
    """A preexec_fn. Each name is a limit's, without RLIMIT_."""

    def apply():
        for name, value in {"CORE": 0, **limits}.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

    return apply


def nested(depth, inner="1", brackets="()"):
    return brackets[0] * depth + inner + brackets[1] * depth


def repeated(item, count):
    return f"{item}," * (count - 1) + item


def with_set(members, *properties):
    """A wall with one set. The properties are numbered from 4."""
    return model(WALL, "IFCRELDEFINESBYPROPERTIES(@,$,$,(#1),#3)", f"IFCPROPERTYSET(@,'P',$,({members}))", *properties)


def with_shape(*statements, kind="SweptSolid"):
    """A wall whose body is the last of the statements. They are numbered from 8; #6 is an axis and #7 points up."""
    return model(
        "IFCWALL(@,'w',$,$,$,#2,$,$)",
        "IFCPRODUCTDEFINITIONSHAPE($,$,(#3))",
        f"IFCSHAPEREPRESENTATION(#4,'Body','{kind}',(#{len(statements) + 7}))",
        "IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#6,$)",
        "IFCCARTESIANPOINT((0.,0.,0.))",
        "IFCAXIS2PLACEMENT3D(#5,$,$)",
        "IFCDIRECTION((0.,0.,1.))",
        *statements,
    )


def mapped_boxes(levels, copies):
    """Each level maps the one below it so many times."""
    statements = [
        "IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#5,$,$)",
        "IFCRECTANGLEPROFILEDEF(.AREA.,$,$,1.,1.)",
        "IFCEXTRUDEDAREASOLID(#9,#6,#7,1.)",
    ]
    for last in range(10, 10 + 3 * levels, 3):
        statements += [
            f"IFCSHAPEREPRESENTATION(#4,'Body','MappedRepresentation',({repeated(f'#{last}', copies)}))",
            f"IFCREPRESENTATIONMAP(#6,#{last + 1})",
            f"IFCMAPPEDITEM(#{last + 2},#8)",
        ]
    return with_shape(*statements, kind="MappedRepresentation")


def gbxml(inner):
    return f'<gbXML xmlns="http://www.gbxml.org/schema" lengthUnit="Meters"><Campus id="c"/>{inner}</gbXML>'


class CappedCase(unittest.TestCase):
    megabytes = 200
    seconds = 5

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, *pieces):
        """A piece is text, or text and how many MiB of it."""
        with (self.folder / name).open("w") as file:
            for piece in pieces:
                text, times = (piece, 1) if isinstance(piece, str) else (piece[0] * (MIB // len(piece[0])), piece[1])
                file.writelines([text] * times)
        return self.folder / name

    def sparse(self, name, size, start=""):
        os.truncate(self.write(name, start), size)
        return self.folder / name

    def zipped(self, name, members):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED, compresslevel=4) as archive:
            for member, content in members.items():
                archive.writestr(member, content)
        return self.folder / name

    def caps(self, megabytes=None, seconds=None):
        seconds = seconds or self.seconds
        return caps(CPU=20 * seconds) if SANITIZED else caps(CPU=seconds, DATA=(megabytes or self.megabytes) * MIB)

    def run_capped(self, *words, status=0, megabytes=None, seconds=None, **options):
        done = bimq(*words, "--threads", 2, preexec_fn=self.caps(megabytes, seconds), **options)
        self.assertEqual(done.returncode, status, done.stderr[:1000] + done.stdout[:1000])
        return done

    def refused(self, phrase, *words, status=2, **options):
        done = self.run_capped(*words, status=status, **options)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"\Abimq: .{1,400}\n\Z")
        self.assertIn(phrase, done.stderr)

    def unsupported(self, phrase, text, **options):
        said = self.run_capped("query", "measure", self.write("shape.ifc", text), **options).stdout
        self.assertIn("unsupported", said)
        self.assertIn(phrase, said)
