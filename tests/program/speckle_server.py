"""A Speckle server on loopback: GraphQL for versions, and objects as gzipped lines."""

import gzip
import json
import re
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]
PAGE = 2


def as_lines(objects: list[Json]) -> bytes:
    return "".join(f"{one['id']}\t{json.dumps(one)}\n" for one in objects).encode()


class SpeckleServer(ThreadingHTTPServer):
    """Has the project p1. `mishaps` answer the next requests for objects, one each, in place of the server."""

    def __init__(self, objects: list[Json]) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.objects = {one["id"]: one for one in objects}
        # By id: the name, and the versions from the newest to the oldest.
        self.models: dict[str, tuple[str, dict[str, str | None]]] = {"m1": ("main", {"v1": objects[0]["id"]})}
        self.token: str | None = None
        self.mishaps: list[Callable[[Handler, list[Json]], None]] = []
        self.requests: list[tuple[str, str | None, Any]] = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def project(self, query: str, variables: Json) -> Json:
        """Raises LookupError for what it does not have."""
        if variables["projectId"] != "p1" or set(re.findall(r"\$(\w+):", query)) != set(variables):
            raise LookupError
        if "models(" in query:
            start = int(variables["cursor"] or 0)
            items = [{"id": key, "name": name} for key, (name, _) in self.models.items()][start : start + PAGE]
            return {"models": {"items": items, "cursor": str(start + PAGE) if items else None}}
        field, versions = "", {key: root for _, own in self.models.values() for key, root in own.items()}
        if "modelByName(" in query:
            field, versions = "modelByName", dict(self.models.values())[variables["name"]]
        elif "model(" in query:
            field, versions = "model", self.models[variables["modelId"]][1]
        listed = {key: {"id": key, "referencedObject": root} for key, root in versions.items()}
        found: Json = {"versions": {"items": list(listed.values())[:1]}}
        if "version(" in query:
            found = {"version": listed[variables["versionId"]]}
        return {field: found} if field else found


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SpeckleServer

    def log_message(self, *_: object) -> None:
        pass

    def reply(self, status: int, body: bytes = b"", headers: dict[str, str] | None = None) -> None:
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def send_objects(self, objects: list[Json]) -> None:
        body = as_lines(objects) if self.headers["Accept"] == "text/plain" else json.dumps(objects).encode()
        self.reply(200, gzip.compress(body), {"Content-Encoding": "gzip"})

    def graphql(self, body: Json, *, allowed: bool) -> Json:
        if not allowed:
            said = f"No access with {self.headers['Authorization']}"
            return {"errors": [{"message": said, "extensions": {"code": "FORBIDDEN"}}]}
        try:
            return {"data": {"project": self.server.project(body["query"], body["variables"])}}
        except LookupError:
            return {"errors": [{"message": "Not found", "extensions": {"code": "BRANCH_NOT_FOUND"}}], "data": None}

    def answer(self, body: Json) -> None:
        server = self.server
        server.requests.append((self.path, self.headers["Authorization"], body))
        allowed = server.token is None or self.headers["Authorization"] == f"Bearer {server.token}"
        root = server.objects.get(self.path.removeprefix("/objects/p1/"))
        if self.path == "/graphql":
            self.reply(200, json.dumps(self.graphql(body, allowed=allowed)).encode())
        elif not allowed:
            self.reply(401)
        elif root or self.path == "/api/getobjects/p1":
            ids = [root["id"], *sorted(root.get("__closure", {}))] if root else json.loads(body["objects"])
            objects = [server.objects[key] for key in ids if key in server.objects]
            (server.mishaps.pop(0) if server.mishaps else Handler.send_objects)(self, objects)
        else:
            self.reply(404)

    def do_GET(self) -> None:
        self.answer({})

    def do_POST(self) -> None:
        self.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
