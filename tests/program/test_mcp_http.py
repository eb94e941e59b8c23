import json
import os
import select
import socket
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

from running import OFFICE, bimq
from serving import DOOR, META, call, connect, http_server, modern_headers, request, send

PING = request("ping")


class Http(unittest.TestCase):
    def start(self, *words, **options):
        self.port = self.enterContext(http_server(OFFICE, *words, **options))
        self.connection = self.enterContext(closing(connect(self.port)))

    def post(self, *arguments, **options):
        send(self.connection, *arguments, **options)
        response = self.connection.getresponse()
        response.body = response.read()
        return response

    def raw(self, data):
        with socket.create_connection(("127.0.0.1", self.port), timeout=60) as client:
            client.sendall(data)
            return b"".join(iter(lambda: client.recv(65536), b""))

    def new_session(self):
        begun = self.post(request("initialize", protocolVersion="2025-03-26"))
        return {"Mcp-Session-Id": begun.getheader("Mcp-Session-Id")}

    def test_it_needs_no_session(self):
        self.start()
        self.assertNotEqual(self.new_session(), self.new_session())
        discover = request("server/discover", _meta=META)
        self.assertIsNone(self.post(discover, modern_headers(discover)).getheader("Mcp-Session-Id"))
        self.assertEqual(self.post(PING, {"Mcp-Session-Id": "from-another-server"}).status, 200)
        self.assertEqual(len(json.loads(self.post([PING, call("cite", 2, id=DOOR)]).body)), 2)
        accepted = self.post({"jsonrpc": "2.0", "method": "notifications/initialized"})
        self.assertEqual((accepted.status, accepted.body), (202, b""))

    def test_each_mistake_gets_its_status_and_the_server_goes_on(self):
        self.start()
        cite, ping = call("cite", meta=META, id=DOOR), request("ping", _meta=META)
        for status, message, headers, options in [
            (405, None, {}, {"method": "GET"}),
            (405, None, {}, {"method": "HEAD"}),
            (404, PING, {}, {"path": "/"}),
            (403, PING, {"Origin": "https://other.example"}, {}),
            (403, PING, {"Host": "other.example"}, {}),
            (415, PING, {"Content-Type": "text/plain"}, {}),
            (406, PING, {"Accept": "text/html"}, {}),
            (431, PING, {"Padding": "x" * 100_000}, {}),
            (413, " " * 5_000_000, {}, {}),
            (413, iter([b" " * 50_000] * 100), {}, {}),
            (200, iter([b" " * 50_000] * 10 + [json.dumps(PING).encode()]), {}, {}),
            (400, "[" * 100_000, {}, {}),
            (400, "", {}, {}),
            (400, PING, {"MCP-Protocol-Version": "1999-01-01"}, {}),
            (400, {"jsonrpc": "2.0", "method": "any"}, {"MCP-Protocol-Version": "1999-01-01"}, {}),
            (400, [PING], {"MCP-Protocol-Version": "2025-06-18"}, {}),
            (400, cite, {}, {}),
            (400, cite, modern_headers(cite) | {"Mcp-Name": "bim_models"}, {}),
            (404, ping, modern_headers(ping), {}),
            (200, cite, modern_headers(cite), {}),
        ]:
            with self.subTest(message=str(message)[:60], headers=str(headers)[:60]):
                self.assertEqual(self.post(message, headers, **options).status, status)
        self.assertIn(b"400 Bad Request", self.raw(b"\x16\x03\x01 hello\r\n\r\n"))

    def test_requests_may_be_pipelined_or_expect_to_continue(self):
        self.start()
        body = json.dumps(call("cite", id=DOOR))
        head = f"POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        said = self.raw(
            f"{head}\r\nExpect: 100-continue\r\n\r\n{body}{head}\r\nConnection: close\r\n\r\n{body}".encode()
        )
        self.assertEqual((said.count(b"100 Continue"), said.count(b"200 OK")), (1, 2))
        said = self.raw(f"{head.replace('HTTP/1.1', 'HTTP/1.0')}\r\nExpect: 100-continue\r\n\r\n{body}".encode())
        self.assertTrue(said.startswith(b"HTTP/1.1 200 OK"))

    def test_a_token_is_needed_but_not_for_a_preflight(self):
        self.start("--allow-origin", "https://app.example", token="secret")
        self.assertIn("Bearer", self.post(PING).getheader("WWW-Authenticate"))
        origin = {"Origin": "https://app.example"}
        preflight = self.post(None, origin, method="OPTIONS")
        self.assertEqual(preflight.status, 204)
        self.assertIn("Mcp-Session-Id", preflight.getheader("Access-Control-Allow-Headers"))
        allowed = self.post(PING, origin | {"Authorization": "Bearer secret"})
        self.assertEqual((allowed.status, allowed.getheader("Access-Control-Allow-Origin")), (200, origin["Origin"]))
        self.assertEqual(allowed.getheader("Access-Control-Expose-Headers"), "Mcp-Session-Id")

    def test_a_port_in_use_is_a_system_error(self):
        self.start()
        self.assertEqual(bimq("serve", OFFICE, "--http", self.port).returncode, 5)

    def test_progress_makes_the_response_a_stream(self):
        self.start()
        response = self.post(call("model_summary", meta={"progressToken": 9}))
        self.assertEqual(response.getheader("Content-Type"), "text/event-stream")
        events = [json.loads(line[5:]) for line in response.body.splitlines() if line.startswith(b"data:")]
        self.assertEqual(events[0]["params"]["progressToken"], 9)
        self.assertIn("structuredContent", events[-1]["result"])
        self.assertEqual(self.post(PING).status, 200)

    def test_silent_connections_keep_nobody_out(self):
        self.start()
        for _ in range(600):
            self.enterContext(socket.create_connection(("127.0.0.1", self.port)))
        self.assertEqual(self.post(PING).status, 200)

    def test_a_moved_audit_log_is_begun_anew(self):
        log = Path(self.enterContext(tempfile.TemporaryDirectory()), "audit")
        self.start("--audit-log", log)
        log.rename(log.with_suffix(".1"))
        self.post(call("cite", id=DOOR))
        self.assertEqual(json.loads(log.read_text())["tool"], "bim_cite")

    def begin(self, message, headers=None, leave=False):
        """Sends on a connection of its own, and returns once the server has read it."""
        client = self.enterContext(closing(connect(self.port)))
        send(client, message, headers)
        if leave:
            client.sock.shutdown(socket.SHUT_WR)
        for _ in range(50):  # Each is a turn of the server's loop, in which it also reads from `client`.
            self.post(PING)
        return client

    def start_held_up(self):
        """An audit log that nobody reads yet holds up all 16 workers, so the next calls are sure to be waiting."""
        log = Path(self.enterContext(tempfile.TemporaryDirectory()), "audit")
        os.mkfifo(log)
        self.log = os.fdopen(os.open(log, os.O_RDWR), "rb")
        self.start("--audit-log", log, "--threads", 1)
        self.enterContext(self.log)  # To be closed first.
        self.begin(call("nothing", padding="x" * 1_100_000))
        # Once it has begun to write, that call holds the log: its line is more than a pipe takes.
        self.assertTrue(select.select([self.log], [], [], 60)[0])
        for _ in range(15):
            self.begin(call("nothing"))

    def let_go(self, calls):
        return [json.loads(self.log.readline()) for _ in range(16 + calls)]

    def test_leaving_cancels_a_modern_call_but_not_a_legacy_one(self):
        self.start_held_up()
        modern = call("cite", meta=META, id=DOOR)
        self.begin(modern, modern_headers(modern), leave=True)
        self.begin(call("spatial_tree"), leave=True)
        errors = {entry["tool"]: entry["error"] for entry in self.let_go(2)}
        self.assertEqual((errors["bim_cite"], errors["bim_spatial_tree"]), ("cancelled", None))

    def test_a_notification_cancels_only_within_its_session(self):
        self.start_held_up()
        mine, theirs = self.new_session(), self.new_session()
        cite, modern = call("cite", 7, id=DOOR), call("cite", 7, META, id=DOOR)
        cancelled = [self.begin(cite, mine), self.begin([call("cite", 8, id=DOOR)], mine)]
        spared = [self.begin(cite, theirs), self.begin(cite), self.begin(call("cite", "7", id=DOOR), mine)]
        spared.append(self.begin(modern, modern_headers(modern) | mine))
        notice = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 7}}
        for message, session in [(notice, {}), (notice, mine), ([notice | {"params": {"requestId": 8}}], mine)]:
            self.assertEqual(self.post(message, session).status, 202)
        self.assertEqual([entry["error"] for entry in self.let_go(6)].count("cancelled"), 2)
        for response in [client.getresponse() for client in cancelled]:
            self.assertEqual((response.getheader("Content-Type"), response.read()), ("text/event-stream", b""))
        for client in spared:
            self.assertIn(b"IFCDOOR", client.getresponse().read())
