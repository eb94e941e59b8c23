"""What the scripted LLM's wire formats share."""

import itertools
import json
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit


class RejectionError(Exception):
    def __init__(self, reason, status=400):
        self.reason, self.status = reason, status


def require(condition, reason, status=400):
    if not condition:
        raise RejectionError(reason, status)


def require_fields(value, place, needed, optional=""):
    for name in needed.split():
        require(name in value, f"{place}: missing required parameter '{name}'")
    for name in value:
        require(name in f"{needed} {optional}".split(), f"{place}: unknown parameter '{name}'")


def require_name(name):
    require(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name), f"the tool name {name!r} does not match the pattern")


def require_schema(schema, place):
    kinds = schema.get("type", [])
    kinds = [kinds] if isinstance(kinds, str) else kinds
    known = {"object", "array", "string", "number", "integer", "boolean", "null"}
    require(known.issuperset(kinds), f"{place}: invalid type {kinds}")
    require("array" not in kinds or "items" in schema, f"{place}: array schema missing items")
    require(isinstance(schema.get("required", []), list), f"{place}: required must be an array")
    for name, inner in schema.get("properties", {}).items():
        require(re.fullmatch(r"[a-zA-Z0-9_.-]{1,64}", name), f"{place}: invalid property key {name!r}")
        require_schema(inner, f"{place}.{name}")
    for inner in [*schema.get("anyOf", []), *schema.get("oneOf", []), *filter(None, [schema.get("items")])]:
        require_schema(inner, place)


@dataclass
class Result:
    text: str
    is_error: bool | None = None


@dataclass
class Request:
    raw: str
    headers: object
    path: str
    client: tuple  # The same for requests on one connection.
    body: dict = field(default_factory=dict)
    model: str = ""
    system: str = ""
    tools: list = field(default_factory=list)
    may_call: bool = False
    user_texts: list = field(default_factory=list)
    results: list = field(default_factory=list)
    turn: int = 0

    def add_tool(self, name, schema):
        require_name(name)
        require(name not in self.tools, "tool names must be unique")
        require(schema.get("type") == "object", f"{name}: the schema must have type 'object'")
        require(not {"oneOf", "anyOf", "allOf"} & set(schema), f"{name}: no oneOf, anyOf or allOf at the top level")
        require_schema(schema, name)
        self.tools.append(name)


@dataclass
class Turn:
    text: str
    calls: tuple = ()
    end: str = "complete"  # Or "cut" or "declined".

    def call_texts(self):
        """Each call's name and its arguments as text. A reply that is cut short loses the end of the last."""
        texts = [(name, given if isinstance(given, str) else json.dumps(given)) for name, given in self.calls]
        if texts and self.end == "cut":
            texts[-1] = (texts[-1][0], texts[-1][1][:-1])
        return texts


class OpenCalls:
    """Follows a conversation, in which each call has an id of its own and gets one result."""

    def __init__(self):
        self.seen, self.open = set(), set()

    def call(self, call_id, name):
        require(call_id and call_id not in self.seen, f"call ids must be unique and not empty: {call_id!r}")
        require_name(name)
        self.seen.add(call_id)
        self.open.add(call_id)

    def result(self, call_id):
        require(call_id in self.open, f"no call found for the result with id {call_id!r}")
        self.open.remove(call_id)

    def require_answered(self):
        require(not self.open, f"no result found for the calls {sorted(self.open)}")


class Format:
    """Authentication and errors are OpenAI's, unless a format has its own."""

    base = "/v1"

    def __init__(self, key, context):
        self.key, self.context = key, context
        self.numbers = itertools.count(1)
        self.reasoning = {}  # By the id of a call or item: what has to come back with it.

    def new_id(self, prefix):
        return f"{prefix}_{next(self.numbers):06}"

    def read(self, request):
        """Fills in the request, or raises RejectionError."""
        require(urlsplit(request.path).path == self.path, f"no such path: {request.path}", 404)
        self.authenticate(request.headers)
        require(request.headers["Content-Type"] == "application/json", "the content type must be application/json")
        try:
            request.body = json.loads(request.raw)
            request.model = request.body["model"]
            self.read_body(request, request.body)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise RejectionError(f"malformed request: {error!r}") from error

    def authenticate(self, headers):
        require(headers["Authorization"] == f"Bearer {self.key}", "Incorrect API key provided", 401)

    def error(self, status, message, code=None):
        kind = "server_error" if status >= 500 else "requests" if status == 429 else "invalid_request_error"
        code = code or {401: "invalid_api_key", 429: "rate_limit_exceeded"}.get(status)
        return {"error": {"message": message, "type": kind, "param": None, "code": code}}
