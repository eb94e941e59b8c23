"""Small MCP clients for the built program."""

import http.client
import json
import os
import subprocess
from contextlib import contextmanager

from running import BIMQ, bimq

MODERN = "2026-07-28"
META = {"io.modelcontextprotocol/protocolVersion": MODERN, "io.modelcontextprotocol/clientCapabilities": {}}
DOOR = "0XBbD$nZDLuRru91_CQ_xe"


def request(method, number=1, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def call(tool, number=1, meta=None, **arguments):
    return request("tools/call", number, name=f"bim_{tool}", arguments=arguments, _meta=meta or {})


def exchange(words, *messages, **options):
    """All that a stdio server says to these messages, in its order."""
    lines = "".join((one if isinstance(one, str) else json.dumps(one)) + "\n" for one in messages)
    done = bimq("serve", *words, input=lines, **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def result_of(words, message, **options):
    return exchange(words, message, **options)[0]["result"]


@contextmanager
def http_server(*words, token=None, cwd=None):
    """Gives the port of a server on loopback, and checks that it ends cleanly."""
    environment = {key: value for key, value in os.environ.items() if key != "BIMQ_TOKEN"}
    if token:
        environment["BIMQ_TOKEN"] = token
    command = [BIMQ, "serve", "--http", "0", *map(str, words)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment, cwd=cwd) as server:
        try:
            yield int(server.stderr.readline().removeprefix("bimq: listening on http://127.0.0.1:").split("/")[0])
        finally:
            server.terminate()
            try:
                said = server.communicate(timeout=60)[1]
            finally:
                server.kill()
            assert server.returncode == 0, said


def connect(port):
    return http.client.HTTPConnection("127.0.0.1", port, timeout=60)


def send(connection, message, headers=None, method="POST", path="/mcp"):
    body = json.dumps(message) if isinstance(message, dict | list) else message
    usual = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    connection.request(method, path, body, usual | (headers or {}))


def modern_headers(message):
    named = {"Mcp-Name": message["params"]["name"]} if "name" in message["params"] else {}
    return {"MCP-Protocol-Version": MODERN, "Mcp-Method": message["method"], **named}
