"""Many calls at once on models that are being replaced and dropped. `make tsan` runs this under ThreadSanitizer."""

import json
import random
import shlex
import shutil
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from running import FIXTURES, OFFICE, bimq
from serving import META, call, connect, exchange, http_server, modern_headers, send


def many_walls(count):
    """Enough for each step of reading and answering to be shared between threads."""
    lines = ["ISO-10303-21;HEADER;FILE_SCHEMA(('IFC4'));ENDSEC;DATA;"]
    for at in range(1, 4 * count, 4):
        lines += [
            f"#{at}=IFCWALL('{at:022}',$,'Wall {at}',$,$,$,$,$,$);",
            f"#{at + 1}=IFCPROPERTYSINGLEVALUE('FireRating',$,IFCLABEL('EI{at % 7}'),$);{' ' * 2000}",
            f"#{at + 2}=IFCPROPERTYSET('{at + 2:022}',$,'Pset_WallCommon',$,(#{at + 1}));",
            f"#{at + 3}=IFCRELDEFINESBYPROPERTIES('{at + 3:022}',$,$,$,(#{at}),#{at + 2});",
        ]
    return "\n".join([*lines, "ENDSEC;END-ISO-10303-21;"])


class Concurrency(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shutil.copy(OFFICE, cls.folder)
        (cls.folder / "walls.ifc").write_text(many_walls(3000))
        cls.calls = [("property_values", {"model": "walls.ifc", "property": "FireRating"})]
        cls.calls.append(("elements_by_property", {"model": "walls.ifc", "property": "FireRating", "limit": 3}))
        for row in json.loads(bimq("queries", "--json").stdout)["rows"]:
            settings = dict(word.split("=", 1) for word in shlex.split(row["example"])[4:])
            cls.calls.append((row["name"], {"model": "office.ifc", **settings}))
        messages = [call(tool, at, **arguments) for at, (tool, arguments) in enumerate(cls.calls)]
        cls.expected = {reply["id"]: reply["result"]["content"] for reply in exchange([], *messages, cwd=cls.folder)}

    def test_stdio_answers_all_but_the_cancelled(self):
        messages, cancelled = [], range(0, 120, 7)
        for number in range(120):
            tool, arguments = self.calls[number % len(self.calls)]
            messages.append(call(tool, number, {"progressToken": number}, **arguments))
            if number in cancelled:
                messages.append(
                    {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": number}}
                )
        replies = [one for one in exchange(["--threads", 4], *messages, cwd=self.folder) if "id" in one]
        self.assertGreaterEqual({reply["id"] for reply in replies}, set(range(120)) - set(cancelled))
        for reply in replies:
            self.assertEqual(reply["result"]["content"], self.expected[reply["id"] % len(self.calls)])

    def test_scripts_keep_their_globals_in_order_over_stdio_only(self):
        counting = [call("run", at, session=f"s{at % 2}", code="n = (n or 0) + 1 return {{n = n}}") for at in range(80)]
        for reply in exchange([OFFICE], *counting):
            self.assertEqual(reply["result"]["structuredContent"]["rows"], [{"n": reply["id"] // 2 + 1}])
        with http_server(OFFICE) as port, closing(connect(port)) as connection:
            send(connection, counting[0])
            self.assertTrue(json.load(connection.getresponse())["result"]["isError"])

    def test_http_under_a_budget_that_holds_one_model(self):
        def client(seed):
            dice = random.Random(seed)
            with closing(connect(port)) as connection:
                for _ in range(25):
                    at = dice.randrange(len(self.calls))
                    message = call(self.calls[at][0], 1, META, **self.calls[at][1])
                    send(connection, message, modern_headers(message))
                    if dice.random() < 0.1:
                        connection.close()
                    else:
                        self.assertEqual(json.load(connection.getresponse())["result"]["content"], self.expected[at])

        words = ("--memory", 1, "--threads", 4, "--audit-log", self.folder / "audit")
        with http_server(*words, cwd=self.folder) as port, ThreadPoolExecutor(12) as pool:
            list(pool.map(client, range(12)))
        for line in (self.folder / "audit").read_text().splitlines():
            self.assertIn("digest", json.loads(line))

    def test_a_model_that_is_being_rewritten_never_gives_a_mixed_answer(self):
        model = self.folder / "changing.ifc"
        versions = [(FIXTURES / name).read_bytes() for name in ("office.ifc", "legacy-imperial.ifc")]
        digests = set()
        for version in versions:
            model.write_bytes(version)
            digests.add(
                json.loads(bimq("query", "property_values", model, "property=IsExternal", "--json").stdout)["digest"]
            )

        def client(seed):
            with closing(connect(port)) as connection:
                for turn in range(40):
                    if seed == 0:
                        model.write_bytes(versions[turn % 2])
                    send(connection, call("property_values", property="IsExternal"))
                    result = json.load(connection.getresponse())["result"]
                    if seed == 0 or "isError" not in result:  # Others may meet half a file.
                        self.assertIn(result["structuredContent"]["digest"], digests)

        with http_server(model) as port, ThreadPoolExecutor(6) as pool:
            list(pool.map(client, range(6)))
