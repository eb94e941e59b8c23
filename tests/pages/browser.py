"""Drives headless Chromium through the DevTools protocol, over a pair of pipes."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)
PATIENCE_SECONDS = 120


class Browser:
    """One tab. Since the last `open`, `requests` has each address asked for, and `problems` each error or dialog."""

    def __init__(self) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            raise RuntimeError("this needs chromium on PATH, or its path in CHROMIUM")
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        words = [program, *FLAGS.split(), f"--user-data-dir={self._profile.name}"]
        if os.geteuid() == 0:
            words.append("--no-sandbox")  # It does not start as root otherwise.
        # Chromium reads descriptor 3 and writes 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._commands, self._replies = self._process.stdin, self._process.stdout
        self._unread = b""
        self._sent = 0
        self._loaded = False
        self._session: dict[str, str] = {}
        self.requests: list[str] = []
        self.problems: list[str] = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self._commands.close()  # At which it quits.
        self._process.wait(PATIENCE_SECONDS)
        self._replies.close()
        self._profile.cleanup()

    def open(self, page: Path, width: int = 1280) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900, deviceScaleFactor=1, mobile=False)
        self.requests, self.problems, self._loaded = [], [], False
        self.call("Page.navigate", url=page.resolve().as_uri())
        while not self._loaded:
            self._receive()

    def evaluate(self, expression: str) -> object:
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['result']}")
        return reply["result"].get("value")

    def texts(self, selector: str) -> object:
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(one => one.textContent)")

    def click(self, selector: str) -> None:
        self._act(selector, "one.click()")

    def fill(self, selector: str, value: str) -> None:
        """Types into a field, or chooses from a menu."""
        self._act(
            selector, f"one.value = {json.dumps(value)}; one.dispatchEvent(new Event('input', {{bubbles: true}}))"
        )

    def screenshot(self, picture: Path) -> None:
        clip = {**self.call("Page.getLayoutMetrics")["cssContentSize"], "scale": 1}
        reply = self.call("Page.captureScreenshot", captureBeyondViewport=True, clip=clip)
        picture.write_bytes(base64.b64decode(reply["data"]))

    def call(self, method: str, **parameters: object) -> dict[str, Any]:
        number = self._send(method, parameters)
        while (message := self._receive()).get("id") != number:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return dict(message["result"])

    def _act(self, selector: str, statements: str) -> None:
        """Waits for the events that the action queues."""
        settled = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
        self.evaluate(f"{{ const one = document.querySelector({json.dumps(selector)}); {statements}; {settled} }}")

    def _send(self, method: str, parameters: dict[str, object]) -> int:
        self._sent += 1
        message = {"id": self._sent, "method": method, "params": parameters, **self._session}
        self._commands.write(json.dumps(message).encode() + b"\0")
        self._commands.flush()
        return self._sent

    def _receive(self) -> dict[str, Any]:
        while b"\0" not in self._unread:
            ready = select.select([self._replies], [], [], PATIENCE_SECONDS)[0]
            if not (more := ready and os.read(self._replies.fileno(), 1 << 20)):
                raise RuntimeError("Chromium has ended, or does not answer")
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        match message.get("method"):
            case "Page.loadEventFired":
                self._loaded = True
            case "Network.requestWillBeSent":
                self.requests.append(message["params"]["request"]["url"])
            case "Log.entryAdded" | "Runtime.exceptionThrown":
                self.problems.append(text.decode())
            case "Page.javascriptDialogOpening":
                self.problems.append(text.decode())
                self._send("Page.handleJavaScriptDialog", {"accept": False})
        return message
