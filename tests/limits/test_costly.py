"""The rows of docs/limits.md that take gigabytes or seconds to reach, each under caps. They need 5 GB of disk."""

import json
import math
import random
import socket
import subprocess
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZipFile

from capped import ENDLESS, GIB, HEAD, KIB, MIB, TAIL, WALL, CappedCase, caps, gbxml, mapped_boxes, repeated, with_shape
from cobie_books import depot, workbook
from ids_rules import attribute, document, entity, like, model, specification
from running import BIMQ, OFFICE, bimq
from serving import call, connect, request, send
from speckle_server import SpeckleServer


class Costly(CappedCase):
    megabytes = 1000
    seconds = 30


class Files(Costly):
    def test_lines(self):
        self.refused(
            "4,294,967,295", "describe", self.write("a.ifc", HEAD, ("\n" * (MIB - 8) + "#1=A();\n", 4097), TAIL)
        )

    def test_a_statement(self):
        self.refused(
            f"{2 * GIB} bytes", "describe", self.write("a.ifc", HEAD, "#1=IFCWALL('", ("a", 2049), "');", TAIL)
        )

    def test_a_list_of_100_million(self):
        start = "#1=IFCRELCONTAINEDINSPATIALSTRUCTURE('a',$,$,$,("
        self.refused("50000000 items", "describe", self.write("a.ifc", HEAD, start, ("1,", 200), "1),$);", TAIL))

    def test_unpacked_size_at_a_fair_ratio(self):
        path = self.folder / "a.ifczip"
        with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("padding", random.Random(1).randbytes(45 * MIB))
            archive.writestr("a.ifc", HEAD)
            archive.getinfo("a.ifc").file_size = 8 * GIB + 1
        self.refused(f"limit of {8 * GIB}", "describe", path)

    def test_the_text_of_a_sheet(self):
        sheets = depot()
        sheets["Space"] += [[f"s{number}", "n/a", "Ground", "a" * 200 * KIB] for number in range(400)]
        workbook.write_workbook(self.folder / "a.xlsx", sheets, packed=True)
        self.refused("past the limit", "describe", self.folder / "a.xlsx")

    def test_an_xml_tag(self):
        self.refused(f"{16 * MIB} bytes", "describe", self.write("a.gbxml", gbxml(f"<a b='{'c' * 40 * MIB}'/>")))

    def test_json_records(self):
        for name, start in [
            ("a.ifcjson", '{"type":"ifcJSON","data":[{"type":"IfcWall","name":"'),
            ("a.speckle", '[{"id":"a","speckle_type":"Base","name":"'),
        ]:
            with self.subTest(name):
                path = self.write(name, start, ("a", 257), '"}]' + "}" * start.startswith("{"))
                self.refused(f"{256 * MIB} bytes", "describe", path)


class Shapes(Costly):
    megabytes = 4000

    def test_mapped_items(self):
        self.unsupported("than the limit", mapped_boxes(12, 10))

    def test_points(self):
        points = f"IFCCARTESIANPOINTLIST3D(({repeated('(0,0,0),(1,0,0),(0,1,0)', 5_333_334)}))"
        triangles = ",".join(f"({at},{at + 1},{at + 2})" for at in range(1, 16_000_001, 3))
        faces = f"IFCTRIANGULATEDFACESET(#8,$,$,({triangles}),$)"
        self.unsupported("more points than the limit", with_shape(points, faces))

    def test_triangles(self):
        faces = f"IFCTRIANGULATEDFACESET(#8,$,$,({repeated('(1,2,3)', 43_000_000)}),$)"
        self.unsupported("than the limit", with_shape("IFCCARTESIANPOINTLIST3D(((0,0,0),(1,0,0),(0,1,0)))", faces))

    def test_a_face_like_a_comb(self):
        teeth = "".join(
            f"({20_000 + at},{at}),({20_000 + at},{at + 0.5}),(0,{at + 0.5}),(0,{at + 1})," for at in range(10_000)
        )
        text = with_shape(
            f"IFCCARTESIANPOINTLIST2D(((-1,0),{teeth}(-1,10000),(-1,0)))",
            "IFCINDEXEDPOLYCURVE(#8,$,$)",
            "IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#9)",
            "IFCEXTRUDEDAREASOLID(#10,#6,#7,2.)",
            "IFCBLOCK(#6,1.,1.,1.)",
            "IFCBOOLEANRESULT(.DIFFERENCE.,#11,#12)",
        )
        self.unsupported("a face is more intricate than the limit", text)

    def test_a_cut(self):
        def prism(first, turn):
            angles = (turn + 2 * math.pi * (at % 40_000) / 40_000 for at in range(40_001))
            points = ",".join(f"({500 * math.cos(angle) + turn:f},{500 * math.sin(angle):f})" for angle in angles)
            return [
                f"IFCCARTESIANPOINTLIST2D(({points}))",
                f"IFCINDEXEDPOLYCURVE(#{first},$,$)",
                f"IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#{first + 1})",
                f"IFCEXTRUDEDAREASOLID(#{first + 2},#6,#7,1.)",
            ]

        self.unsupported(
            "more intricate than the limit",
            with_shape(*prism(8, 0), *prism(12, 1), "IFCBOOLEANRESULT(.DIFFERENCE.,#11,#15)"),
        )


class Questions(Costly):
    def test_time(self):
        self.refused("time limit of 10 s", "sql", OFFICE, ENDLESS + "SELECT count(*) FROM n", seconds=11)
        self.refused("time limit of 10 s", "run", OFFICE, "-", input="while true do end", seconds=11)

    def test_rows_in_a_page(self):
        words = ["sql", OFFICE, ENDLESS + "SELECT i FROM n LIMIT 1000001"]
        self.refused("only 1000000", *words, "-o", self.folder / "a.csv")

    def test_rows_in_a_sheet(self):
        code = "local t, row = {}, {a = 1} for i = 1, 1048576 do t[i] = row end return {{list = t}}"
        self.refused("1048576 rows", "run", OFFICE, "-", "-o", self.folder / "a.xlsx", input=code)

    def test_elements_that_related_reaches(self):
        members = ",".join(f"#{number}" for number in range(1, 1101))
        text = model(*[WALL] * 1100, "IFCGROUP(@,'g',$,$)", f"IFCRELASSIGNSTOGROUP(@,$,$,({members}),$,#1101)")
        self.refused("more than 1000000", "query", "related", self.write("a.ifc", text), "type=IfcWall", "depth=2")

    def test_ids(self):
        named = attribute("Name")
        patterns = [attribute("Name", like(f"\\w{{100}}{number}")) for number in range(500)]
        points = ["IFCCARTESIANPOINT((0.,0.))"] * 1_000_001
        for phrase, statements, rule in [
            ("together too large", [WALL], specification(entity("IFCWALL"), *patterns)),
            ("limit of 100000000", [WALL] * 10_001, specification(entity("IFCWALL"), *[named] * 10_000)),
            ("limit of 1000000", points, specification(entity("IFCCARTESIANPOINT"), attribute("Coordinates"))),
        ]:
            with self.subTest(phrase):
                self.refused(
                    phrase, "check", self.write("a.ifc", model(*statements)), self.write("a.ids", document(rule))
                )

    def test_overrides_below_the_limit_are_not_quadratic(self):
        count = 400_000
        text = model(
            WALL,
            "IFCRELOVERRIDESPROPERTIES(@,$,$,(#1),#3,(#4))",
            f"IFCPROPERTYSET(@,'P',$,({','.join(f'#{at + 4}' for at in range(count))}))",
            *(f"IFCPROPERTYSINGLEVALUE('p{at}',$,IFCLABEL('a'),$)" for at in range(count)),
            schema="IFC2X3",
        )
        done = self.run_capped(
            "sql",
            self.write("a.ifc", text),
            "SELECT count(*) AS n FROM properties WHERE pset = 'P'",
            "--json",
            seconds=5,
        )
        self.assertEqual(json.loads(done.stdout)["rows"], [{"n": count}])


class Servers(Costly):
    @contextmanager
    def serving(self):
        command = [BIMQ, "serve", OFFICE, "--http", "0", "--threads", "2"]
        options = {"stderr": subprocess.PIPE, "text": True, "preexec_fn": self.caps(200)}
        with subprocess.Popen(command, **options) as server:
            try:
                yield int(server.stderr.readline().split(":")[-1].split("/")[0])
            finally:
                server.terminate()
        self.assertEqual(server.returncode, 0)

    def test_http(self):
        with self.serving() as port:
            for status, headers in [(431, {"X": "a" * 16 * KIB}), (413, {"Content-Length": str(100 * GIB)}), (200, {})]:
                connection = connect(port)
                send(connection, request("ping"), headers)
                self.assertEqual(connection.getresponse().status, status)
                connection.close()
            silent = [self.enterContext(socket.create_connection(("127.0.0.1", port), 10)) for _ in range(513)]
            self.assertEqual(silent[0].recv(1), b"")
            silent[-1].settimeout(90)
            self.assertEqual(silent[-1].recv(1), b"")

    def test_entries_that_models_looks_at(self):
        for number in range(200_001):
            (self.folder / str(number)).touch()
        self.assertIn(
            "too large to search", self.run_capped("serve", input=json.dumps(call("models")), cwd=self.folder).stdout
        )

    def test_models_kept_loaded(self):
        calls = [
            call("model_summary", number, model=self.write(f"{number}.ifc", model(WALL)).name) for number in range(300)
        ]
        done = bimq(
            "serve",
            input="\n".join(map(json.dumps, calls)),
            cwd=self.folder,
            preexec_fn=caps(NOFILE=100, DATA=GIB, CPU=30),
        )
        self.assertEqual(
            [json.loads(line)["result"].get("isError", False) for line in done.stdout.splitlines()], [False] * 300
        )

    def test_a_silent_server(self):
        server = SpeckleServer([{"id": "a" * 32, "speckle_type": "Base"}])
        self.addCleanup(server.close)
        server.mishaps = [lambda handler, _: handler.rfile.read(1)]  # Until bimq hangs up, to ask again.
        command = [BIMQ, "pull", server.url + "/projects/p1/models/m1", "-o", self.folder / "a.json"]
        done = subprocess.run(command, capture_output=True, timeout=150, check=False, preexec_fn=self.caps())
        self.assertEqual((done.returncode, server.mishaps), (0, []), done.stderr)

    def test_pull(self):
        server = SpeckleServer([{"id": "a" * 32, "speckle_type": "Base"}])
        self.addCleanup(server.close)
        words = ["pull", server.url + "/projects/p1/models/m1", "-o", self.folder / "a.json"]
        server.mishaps = [lambda handler, objects: handler.send_objects([objects[0] | {"a": "a" * 257 * MIB}])]
        self.refused(f"{256 * MIB} bytes", *words, status=5)
        server.models = {f"m{number}": (f"n{number}", {}) for number in range(300)}
        self.refused("too many models", "pull", server.url + "/projects/p1/models/$n", *words[2:])
