"""bimq pull, against a server on loopback."""

import json
import os
import pty
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

from running import BIMQ, bimq
from speckle_server import SpeckleServer, as_lines

SECRET = "0123456789abcdef0123456789abcdef0123456789"


def graph(first, count):
    walls = [
        {"id": f"{first + n:032x}", "speckle_type": "Objects.BuiltElements.Wall", "applicationId": f"w{n}"}
        for n in range(1, count + 1)
    ]
    root = {
        "id": f"{first:032x}",
        "speckle_type": "Speckle.Core.Models.Collection",
        "elements": [{"speckle_type": "reference", "referencedId": wall["id"]} for wall in walls],
        "__closure": {wall["id"]: 1 for wall in walls},
    }
    return [root, *walls]


NEW, OLD = graph(100, 9), graph(200, 2)


def cut_after(count):
    def mishap(handler, objects):
        handler.reply(200, as_lines(objects[: count + 1])[:-20], {"Content-Length": "99999999"})
        handler.close_connection = True

    return mishap


class Pull(unittest.TestCase):
    def setUp(self):
        self.server = SpeckleServer(json.loads(json.dumps(NEW + OLD)))
        self.addCleanup(self.server.close)
        self.server.models = {
            "m1": ("main", {"v2": NEW[0]["id"], "v1": OLD[0]["id"]}),
            "m2": ("site/east wing", {"v3": OLD[0]["id"]}),
            "m3": ("sites", {}),
        }
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "model.json"

    def pull(self, path="/projects/p1/models/m1", *words, token=""):
        return bimq("pull", self.server.url + path, "-o", self.file, *words, env={**os.environ, "SPECKLE_TOKEN": token})

    def start(self, **options):
        words = [BIMQ, "pull", self.server.url + "/projects/p1/models/m1", "-o", self.file]
        return subprocess.Popen(words, env={**os.environ, "SPECKLE_TOKEN": ""}, stdout=subprocess.DEVNULL, **options)

    def assert_saved(self, done, objects):
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(json.loads(self.file.read_text()), objects)
        self.assertEqual(list(self.folder.iterdir()), [self.file])
        self.file.unlink()

    def assert_failed(self, done, status, *words):
        self.assertEqual(done.returncode, status, done.stderr)
        for word in words:
            self.assertIn(word, done.stderr)
        self.assertNotIn(SECRET[:12], done.stdout + done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_each_pasted_address_gives_its_version(self):
        for path, objects in {
            "/projects/p1/models/m1": NEW,
            "/projects/p1/models/m1/versions/": NEW,
            "/projects/p1/models/m1@v1#threadId=4": OLD,
            "/projects/p1/models/m1%40v1?a=b": OLD,
            f"/projects/p1/models/{OLD[0]['id']}": OLD,
            "/projects/p1/models/%24site": OLD,
            "/streams/p1": NEW,
            "/streams/p1/commits/v1": OLD,
            "/streams/p1/branches/site/east%20wing": OLD,
            "/streams/p1/branches/site%2Feast%20wing": OLD,
            f"/streams/p1/objects/{NEW[0]['id']}": NEW,
        }.items():
            with self.subTest(path):
                self.assert_saved(self.pull(path), objects)

    def test_says_what_it_saved_and_that_can_be_queried(self):
        saved = json.loads(self.pull("/projects/p1/models/m1", "--json").stdout)
        self.assertEqual((saved["version"], saved["objects"], saved["bytes"]), ("v2", 10, self.file.stat().st_size))
        rows = json.loads(bimq("query", "elements_by_type", self.file, "type=IfcWall", "--json").stdout)["rows"]
        self.assertEqual([(row["id"], row["line"]) for row in rows], [(f"w{n}", n + 2) for n in range(1, 10)])

    def test_several_models_are_listed(self):
        for path in ("/projects/p1", "/projects/p1/models/all", "/projects/p1/models/m1,m2@v3%2Cm3"):
            self.assert_failed(self.pull(path), 2, "3 models", f"{self.server.url}/projects/p1/models/m3")

    def test_versions_that_cannot_be_had(self):
        self.server.models["m4"] = ("new", {"v5": "bundle.v5", "v4": None})
        for model, words in {
            "m4": ("Parquet", "export IFC"),
            "m4@v4": ("withholds",),
            "m3": ("no version",),
            "m9": ("Not found",),
            "$none": ("no model",),
        }.items():
            self.assert_failed(self.pull(f"/projects/p1/models/{model}"), 2, *words)
        self.assert_failed(self.pull(f"/projects/p1/models/{'f' * 32}"), 5, "404")

    def test_bad_usage_asks_the_server_nothing(self):
        self.assert_failed(self.pull(f"/workspaces/w?embedToken={SECRET}"), 2, "not the address")
        self.assert_failed(self.pull(token=f"Bearer {SECRET}"), 2, "SPECKLE_TOKEN")
        self.assert_failed(bimq("pull", self.server.url + "/streams/p1"), 2, "-o")
        self.file = self.folder / "absent/model.json"
        self.assert_failed(self.pull(), 5, "cannot write")
        self.assertEqual(self.server.requests, [])

    def test_token_is_sent_and_never_shown(self):
        self.server.token = SECRET
        self.assert_saved(self.pull(token=SECRET + "\n"), NEW)
        self.assert_saved(self.pull(f"/projects/p1/models/m1?embedToken={SECRET}"), NEW)
        self.assert_failed(self.pull(), 5, "set SPECKLE_TOKEN")
        self.server.token = "another"
        self.assert_failed(self.pull(token=SECRET), 5, "Bearer [hidden]", "streams:read")
        self.assert_failed(self.pull(f"/streams/p1/objects/{NEW[0]['id']}", token=SECRET), 5, "401", "streams:read")

    def test_a_redirect_is_not_followed(self):
        other = SpeckleServer(NEW)
        self.addCleanup(other.close)
        self.server.mishaps = [lambda handler, _: handler.reply(307, headers={"Location": f"{other.url}/?{SECRET}"})]
        self.assert_failed(self.pull(token=SECRET), 5, "redirect", other.url)
        self.assertEqual(other.requests, [])

    def test_busy_server_is_asked_again(self):
        def busy(status):
            return lambda handler, _: handler.reply(status, headers={"Retry-After": "0.01"})

        self.server.mishaps = [busy(429), busy(503)]
        self.assert_saved(self.pull(), NEW)
        self.server.mishaps = [busy(503)] * 5
        self.assert_failed(self.pull(), 5, "503")

    def test_after_a_cut_only_the_rest_is_asked_for(self):
        self.server.mishaps = [cut_after(0), cut_after(3), *[cut_after(1)] * 6]
        self.assert_saved(self.pull(), NEW)
        self.assertEqual(json.loads(self.server.requests[-1][2]["objects"]), [NEW[-1]["id"]])

    def test_reply_that_ends_early_or_repeats_is_made_whole(self):
        for mishap in (
            lambda handler, objects: handler.send_objects(objects[:4]),
            lambda handler, objects: handler.send_objects(objects + objects + OLD),
            lambda handler, objects: handler.reply(200, as_lines(objects)[:-9]),
            lambda handler, objects: handler.reply(200, as_lines(objects)[:-1]),
        ):
            self.server.mishaps = [mishap]
            self.assert_saved(self.pull(), NEW)

    def test_reference_outside_the_closure_is_fetched_and_a_blob_is_not(self):
        root = self.server.objects[NEW[0]["id"]]
        root["__closure"] = {"blob:abc": 1}
        self.assert_saved(self.pull(), [root, *NEW[1:]])

    def test_incomplete_version_leaves_the_old_file(self):
        del self.server.objects[NEW[5]["id"]]
        self.file.write_text("as it was")
        done = self.pull()
        self.assertEqual(self.file.read_text(), "as it was")
        self.file.unlink()
        self.assert_failed(done, 5, "incomplete", "1 of 10", NEW[5]["id"])

    def test_what_is_not_objects_is_refused(self):
        for body in ("<html>\n<p>Sign in", f"{NEW[0]['id']}\t{{oops\n", f"{NEW[0]['id']}\t{json.dumps(OLD[0])}\n"):
            self.server.mishaps = [lambda handler, _, body=body: handler.reply(200, body.encode())]
            self.assert_failed(self.pull(), 5, "nothing was saved")

    def test_interruption_leaves_nothing(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            began, ended = threading.Event(), threading.Event()

            def hang(handler, objects, began=began, ended=ended):
                cut_after(3)(handler, objects)
                began.set()
                ended.wait(30)

            self.server.mishaps = [hang]
            with self.start(preexec_fn=lambda number=number: signal.signal(number, signal.SIG_DFL)) as process:
                self.assertTrue(began.wait(30))
                self.assertEqual(len(list(self.folder.iterdir())), 1)
                process.send_signal(number)
            ended.set()
            self.assertEqual((process.returncode, list(self.folder.iterdir())), (-number, []))

    def test_terminal_shows_progress(self):
        self.server.mishaps = [lambda handler, objects: (time.sleep(0.5), handler.send_objects(objects))]
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.assertEqual(self.start(stderr=theirs).wait(30), 0)
        os.write(theirs, b"end")
        self.assertIn(b"downloading 10%", os.read(ours, 4096))
