"""MCP clients that do as little as they can, since they share the cores with the server that they measure."""

import json
import os
import socket
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from measure import BenchmarkError


def tool_call(primitive: str, arguments: Mapping[str, str]) -> bytes:
    params = {"name": f"bim_{primitive}", "arguments": arguments}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode()


class Client(Protocol):
    def ask(self, message: bytes) -> bytes: ...


class StdioClient:
    def __init__(self, server: subprocess.Popen[bytes]) -> None:
        assert server.stdin and server.stdout
        self.requests, self.replies = server.stdin, server.stdout

    def ask(self, message: bytes) -> bytes:
        self.requests.write(message + b"\n")
        self.requests.flush()
        return self.replies.readline()


class HttpClient:
    HEAD = b"POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=120)
        self.replies = self.socket.makefile("rb")

    def ask(self, message: bytes) -> bytes:
        self.socket.sendall(self.HEAD % len(message) + message)
        length = 0
        while (line := self.replies.readline()).strip():
            if line.startswith(b"Content-Length:"):
                length = int(line.partition(b":")[2])
        return self.replies.read(length)

    def close(self) -> None:
        self.replies.close()
        self.socket.close()


@contextmanager
def serving(bimq: Path, *words: str) -> Iterator[subprocess.Popen[bytes]]:
    environment = {key: value for key, value in os.environ.items() if key != "BIMQ_TOKEN"}
    pipe = subprocess.PIPE
    with subprocess.Popen([bimq, "serve", *words], stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as server:
        try:
            yield server
        finally:
            server.terminate()


def port_of(server: subprocess.Popen[bytes]) -> int:
    assert server.stderr
    said = server.stderr.readline().decode()
    if "listening" not in said:
        raise BenchmarkError(f"the server did not start: {said}")
    return int(said.rpartition(":")[2].partition("/")[0])
