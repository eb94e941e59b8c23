import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from running import BIMQ, FIXTURES, OFFICE, bimq
from serving import DOOR, META, MODERN, call, exchange, request, result_of

PING = request("ping", "last")


class Protocol(unittest.TestCase):
    def test_a_legacy_revision_is_echoed_and_any_other_gets_the_newest(self):
        legacy = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]
        replies = exchange([OFFICE], *(request("initialize", protocolVersion=one) for one in [*legacy, MODERN, "1"]))
        self.assertEqual([reply["result"]["protocolVersion"] for reply in replies], legacy + legacy[-1:] * 2)

    def test_the_modern_revision_needs_no_handshake(self):
        self.assertIn(MODERN, result_of([OFFICE], request("server/discover", _meta=META))["supportedVersions"])
        cited = result_of([OFFICE], call("cite", meta=META, id=DOOR))
        self.assertEqual(cited["resultType"], "complete")
        self.assertIn(cited["structuredContent"]["digest"], cited["content"][0]["text"])

    def test_each_bad_message_gets_its_error_and_the_server_goes_on(self):
        future = META | {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}
        for message, code in [
            ("{", -32700),
            ("[" * 100_000, -32700),
            (" " * 5_000_000 + "{}", -32600),
            ("[]", -32600),
            ([PING] * 101, -32600),
            ("7", -32600),
            ({"id": 1, "method": "ping"}, -32600),
            (request("ping", None), -32600),
            (request("ping", 1.5), -32600),
            (request("ping") | {"params": []}, -32602),
            (request("resources/list"), -32601),
            (request("ping", _meta=META), -32601),
            (request("server/discover"), -32602),
            (request("tools/list", _meta=future), -32022),
            (request("tools/call"), -32602),
            (call("site"), -32602),
            (request("tools/call", name="bim_model_summary", arguments=[]), -32602),
            (request("tools/call", name="bim_model_summary", arguments="{}", _meta=META), -32602),
        ]:
            with self.subTest(str(message)[:60]):
                replies = exchange([OFFICE], message, PING)
                self.assertCountEqual([reply.get("error", {}).get("code") for reply in replies], [code, None])
                self.assertNotIn(None, [reply.get("id", "left out") for reply in replies])

    def test_notifications_and_responses_get_no_reply(self):
        silent = [{"jsonrpc": "2.0", "method": "anything"}, {"jsonrpc": "2.0", "id": 1, "result": {}}, " \r"]
        self.assertEqual(len(exchange([OFFICE], *silent, silent[:1], PING)), 1)

    def test_only_one_revision_has_batches(self):
        batch = [call("cite", 1, id=DOOR), {"jsonrpc": "2.0", "method": "x"}, request("ping", 2), 3]
        replies = exchange([OFFICE], request("initialize", protocolVersion="2025-03-26"), batch)[1]
        self.assertCountEqual([reply.get("id") for reply in replies], [1, 2, None])
        refused = exchange([OFFICE], request("initialize", protocolVersion="2025-06-18"), batch)[1]
        self.assertEqual(refused["error"]["code"], -32600)

    def test_a_bad_argument_says_how_to_mend_it(self):
        result = result_of([OFFICE], call("elements_by_type", tpye="IfcDoor"))
        self.assertTrue(result["isError"])
        self.assertIn("Did you mean: type", result["content"][0]["text"])

    def test_a_reader_that_leaves_ends_the_server(self):
        with subprocess.Popen([BIMQ, "serve", OFFICE], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            server.stdout.close()
            server.stdin.write(json.dumps(PING).encode() + b"\n")
            server.stdin.flush()
            self.assertEqual(server.wait(60), 0)


class Files(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.model = Path(shutil.copy(OFFICE, self.folder))
        self.log = self.folder / "audit.jsonl"
        self.policy = self.folder / "policy.toml"
        self.policy.write_text('name = "p"\n[allow_sources]\nroots = ["."]\n[allow_queries]\nqueries = []\n')

    def test_calls_name_their_model(self):
        (self.folder / "broken.ifc").write_text("ISO-10303-21;")
        messages = [call("models", 0), call("cite", 1, id=DOOR)]
        for name in ["broken.ifc", OFFICE, "office.ifc"]:
            messages.append(call("cite", len(messages), id=DOOR, model=name))
        results = {reply["id"]: reply["result"] for reply in exchange([], *messages, cwd=self.folder)}
        self.assertEqual(
            [row["model"] for row in results[0]["structuredContent"]["rows"]], ["broken.ifc", "office.ifc"]
        )
        self.assertIn("model is required", results[1]["content"][0]["text"])
        self.assertTrue(results[2]["isError"])
        self.assertEqual(results[3]["structuredContent"]["rule"], "allow_sources")
        self.assertEqual(results[4]["structuredContent"]["total"], 1)

    def test_a_refusal_is_a_successful_result(self):
        result = result_of([self.model, "-p", self.policy], call("spatial_tree", wrong=1))
        self.assertNotIn("isError", result)
        self.assertEqual(result["structuredContent"]["rule"], "allow_queries")
        self.assertIn("policy_denied", result["content"][0]["text"])

    def test_every_command_keeps_to_the_roots(self):
        for words in [("cite", OFFICE, DOOR), ("bench", OFFICE), ("serve", OFFICE)]:
            done = bimq(*words, "-p", self.policy, input="")
            self.assertEqual((done.returncode, done.stdout), (3, ""))
            self.assertIn("allow_sources", done.stderr)
        self.assertNotIn(
            "statements", json.loads(bimq("bench", self.model, "-p", self.policy, "--json").stdout)["rows"][0]
        )

    def test_a_server_will_not_start_on_a_mistake(self):
        self.assertEqual(bimq("serve", cwd="/", input="").returncode, 2)
        self.assertEqual(bimq("serve", FIXTURES / "absent.ifc", input="").returncode, 2)

    def test_the_audit_log_has_a_line_for_each_call(self):
        self.log.write_text('{"time":"torn')
        words = [self.model, "-p", self.policy, "--audit-log", self.log]
        cited = result_of(words, call("cite", id=DOOR))["structuredContent"]
        exchange(words, call("spatial_tree"), call("nothing"), PING)
        entries = {entry["tool"]: entry for entry in map(json.loads, self.log.read_text().splitlines()[1:])}
        self.assertCountEqual(entries, ["bim_cite", "bim_spatial_tree", "bim_nothing"])
        expected = {"model": "office.ifc", "arguments": {"id": DOOR}, "policy": "p", "digest": cited["digest"]}
        self.assertEqual(entries["bim_cite"] | expected, entries["bim_cite"])
        self.assertEqual(entries["bim_spatial_tree"]["refusal"]["rule"], "allow_queries")

    def test_the_audit_log_is_never_another_file(self):
        self.log.hardlink_to(self.model)
        before = self.policy.read_bytes()
        for log in [self.model, self.log, self.policy, self.folder / "new.ifc", "/dev/stdout"]:
            self.assertEqual(bimq("serve", "-p", self.policy, "--audit-log", log, input="").returncode, 2, log)
        self.assertEqual((self.model.read_bytes(), self.policy.read_bytes()), (Path(OFFICE).read_bytes(), before))

    def test_a_call_that_cannot_be_logged_is_not_answered(self):
        result = result_of([OFFICE, "--audit-log", "/dev/full"], call("cite", id=DOOR))
        self.assertTrue(result["isError"])
        self.assertNotIn("IFCDOOR", json.dumps(result))
