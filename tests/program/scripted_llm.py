"""An LLM service on loopback that replies from a script, and rejects what the real service would."""

import json
import os
import secrets
import sys
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from scripted_completions import Completions, Ollama
from scripted_format import RejectionError, Request, Turn
from scripted_messages import Messages
from scripted_responses import Responses

FORMATS = {"anthropic": Messages, "openai": Responses, "compatible": Completions, "ollama": Ollama}


class Calls:
    """Each call is (tool, arguments). Arguments given as a str are sent as they are."""

    def __init__(self, *calls, text=""):
        self.calls, self.text = calls, text


@dataclass
class Fail:
    status: int
    headers: dict = field(default_factory=dict)
    message: str = ""


@dataclass
class Raw:
    """Any body at all: a str as it is, anything else as JSON."""

    body: object
    status: int = 200


@dataclass
class Slow:
    seconds: float
    step: object


@dataclass
class CutShort:
    step: object


class Cut:
    pass


class Overflow:
    """Ollama gives no error: it replies to what is left of the conversation."""


class Declined:
    pass


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    context = None  # What Ollama says of its context after an Overflow step on this connection.

    def log_message(self, *_):
        pass

    def send(self, status, body, headers=None, cut=False):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        fields = {"Content-Type": "application/json", "Content-Length": len(data), **(headers or {})}
        head = f"HTTP/1.1 {status} Scripted\r\n" + "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        self.wfile.write(f"{head}\r\n".encode() + (data[: len(data) // 2] if cut else data))
        self.close_connection = cut

    def do_GET(self):
        llm = self.server.llm
        if llm.provider == "ollama" and llm.tells_context and urlsplit(self.path).path == "/api/ps":
            loaded = [("other:latest", 64), ("scripted:latest", self.context or llm.context)]
            self.send(200, {"models": [{"name": name, "model": name, "context_length": n} for name, n in loaded]})
        else:
            self.send(404, "404 page not found")

    def do_POST(self):
        llm = self.server.llm
        raw = self.rfile.read(int(self.headers["Content-Length"])).decode()
        request = Request(raw, self.headers, self.path, self.client_address)
        self.context = None
        try:
            llm.format.read(request)
            self.play(llm.take_step(request), request)
        except RejectionError as rejection:
            llm.rejected.append(rejection.reason)
            self.send(rejection.status, llm.format.error(rejection.status, rejection.reason))

    def play(self, step, request, end="complete"):
        llm = self.server.llm
        match step:
            case str():
                self.send(200, llm.format.reply(request, Turn(step, (), end)))
            case Calls():
                self.send(200, llm.format.reply(request, Turn(step.text, step.calls, end)))
            case CutShort():
                self.play(step.step, request, "cut")
            case Declined():
                self.play("", request, "declined")
            case Slow():
                llm.closing.wait(step.seconds)
                self.play(step.step, request, end)
            case Fail():
                self.send(step.status, llm.format.error(step.status, step.message or "scripted failure"), step.headers)
            case Raw():
                self.send(step.status, step.body)
            case Cut():
                self.send(200, llm.format.reply(request, Turn("lost")), cut=True)
            case Overflow() if llm.provider == "ollama":
                self.context = len(request.raw) // 8
                self.send(200, llm.format.reply(request, Turn("What was the question?"), self.context))
            case Overflow():
                self.send(400, llm.format.overflow())
            case _:
                self.play(step(request), request, end)


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # A client may give up.
            self.llm.rejected.append(f"the script raised {sys.exception()!r}")
            super().handle_error(request, client_address)


class ScriptedLlm:
    """`context` is Ollama's, in tokens; without `tells_context` it has no /api/ps."""

    def __init__(self, provider, script, context=1_000_000, tells_context=True):
        self.provider, self.context, self.tells_context = provider, context, tells_context
        self.key = "sk-" + secrets.token_hex(16)
        self.format = FORMATS[provider](self.key, context)
        self.script = script if callable(script) else list(script)
        self.requests, self.rejected = [], []
        self.lock, self.closing = threading.Lock(), threading.Event()

        self.server = Server(("127.0.0.1", 0), Handler)
        self.server.llm = self
        self.url = f"http://127.0.0.1:{self.server.server_port}{self.format.base}"
        self.options = ["--llm", f"{provider}:scripted", "--base-url", self.url]
        ours = ("ANTHROPIC_", "OPENAI_", "OLLAMA_", "BIMQ_LLM", "BIMQ_API_KEY", "BIMQ_BASE_URL")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(ours) and not k.lower().endswith("_proxy")}
        if self.format.key_variable:
            self.env[self.format.key_variable] = self.key

    def take_step(self, request):
        with self.lock:
            self.requests.append(request)
            if callable(self.script):
                return self.script
            if not self.script:
                raise RejectionError("the script has no more steps")
            return self.script.pop(0)

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()
