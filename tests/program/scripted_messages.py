"""Anthropic's Messages API, for the scripted LLM."""

import hashlib
import json
import re

from scripted_format import Format, OpenCalls, Result, require, require_fields

ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    529: "overloaded_error",
}


def blocks_of(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def text_of(block):
    require_fields(block, "text", "type text", "cache_control citations")
    require(block["text"].strip(), "text content blocks must contain non-whitespace text")
    return block["text"]


def signature(request, thinking):
    """It holds only with the same system prompt and tools."""
    return hashlib.sha256(json.dumps([request.system, request.tools, thinking]).encode()).hexdigest()


class Messages(Format):
    base, path, key_variable = "", "/v1/messages", "ANTHROPIC_API_KEY"

    def authenticate(self, headers):
        require(headers["x-api-key"] == self.key, "invalid x-api-key", 401)
        require(headers["anthropic-version"] == "2023-06-01", "anthropic-version: header is required")

    def read_body(self, request, body):
        optional = "system tools tool_choice thinking output_config cache_control metadata"
        require_fields(body, "body", "model max_tokens messages", optional)
        require(body["max_tokens"] >= 1, "max_tokens: must be at least 1")
        require(body.get("thinking", {"type": "adaptive"}) == {"type": "adaptive"}, "thinking: must be adaptive")
        effort = body.get("output_config", {}).get("effort", "high")
        require(effort in ("low", "medium", "high", "xhigh", "max"), "output_config.effort: invalid value")
        system, tools, messages = blocks_of(body.get("system", [])), body.get("tools", []), body["messages"]
        request.system = "\n".join(map(text_of, system))
        for tool in tools:
            require_fields(tool, "tools", "name input_schema", "description cache_control")
            request.add_tool(tool["name"], tool["input_schema"])
        require(tools or "tool_choice" not in body, "tool_choice may only be specified while providing tools")
        choice = body.get("tool_choice", {"type": "auto"})["type"]
        require(choice in ("auto", "none"), "tool_choice: this model takes auto or none")
        request.may_call = bool(tools) and choice == "auto"

        require(messages and messages[-1]["role"] == "user", "the conversation must end with a user message")
        calls, markable = OpenCalls(), [body, *system, *tools]
        for message in messages:
            require_fields(message, "messages", "role content")
            blocks = blocks_of(message["content"])
            require(blocks, "all messages must have non-empty content")
            markable += blocks
            {"user": self.read_user, "assistant": self.read_assistant}[message["role"]](request, blocks, calls)
        marks = [holder["cache_control"]["type"] for holder in markable if "cache_control" in holder]
        require(len(marks) <= 4, "A maximum of 4 blocks with cache_control may be provided")
        require(set(marks) <= {"ephemeral"}, "cache_control.type: must be ephemeral")

    def read_user(self, request, blocks, calls):
        for block in blocks:
            if block["type"] == "tool_result":
                require_fields(block, "tool_result", "type tool_use_id", "content is_error cache_control")
                calls.result(block["tool_use_id"])
                text = "".join(part["text"] for part in blocks_of(block.get("content", "")))
                require(text or not block.get("is_error"), "content cannot be empty if is_error is true")
                request.results.append(Result(text, block.get("is_error", False)))
            else:
                calls.require_answered()
                request.user_texts.append(text_of(block))
        calls.require_answered()

    def read_assistant(self, request, blocks, calls):
        calls.require_answered()
        request.turn += 1
        require("thinking" not in blocks[-1]["type"], "The final block in an assistant message cannot be `thinking`")
        thoughts = [block for block in blocks if "thinking" in block["type"]]
        for block in blocks:
            if block["type"] == "thinking":
                require_fields(block, "thinking", "type thinking signature")
                require(block["signature"] == signature(request, block["thinking"]), "Invalid `signature` in block")
            elif block["type"] == "tool_use":
                require_fields(block, "tool_use", "type id name input", "cache_control caller")
                require(isinstance(block["input"], dict), "tool_use.input: Input should be a valid dictionary")
                require(re.fullmatch(r"[a-zA-Z0-9_-]+", block["id"]), "tool_use.id: does not match the pattern")
                require(self.reasoning.get(block["id"], thoughts) == thoughts, "`thinking` blocks cannot be modified")
                calls.call(block["id"], block["name"])
            elif block["type"] != "redacted_thinking":
                text_of(block)

    def reply(self, request, turn):
        thought = self.new_id('Let me "think"\n\u2026')
        thoughts = [
            {"type": "thinking", "thinking": thought, "signature": signature(request, thought)},
            {"type": "redacted_thinking", "data": self.new_id("opaque")},
        ]
        content = [{"type": "text", "text": turn.text, "citations": None}] if turn.text else []
        for name, arguments in turn.calls:
            call_id = self.new_id("toolu")
            self.reasoning[call_id] = thoughts
            content.append({"type": "tool_use", "id": call_id, "name": name, "input": arguments})
        stop = {"cut": "max_tokens", "declined": "refusal"}.get(turn.end, "tool_use" if turn.calls else "end_turn")
        tokens = len(request.raw) // 4
        cached = tokens // 4 if '"cache_control"' in request.raw else 0
        return {
            "id": self.new_id("msg"),
            "type": "message",
            "role": "assistant",
            "model": request.model,
            "content": thoughts + content if content or turn.end == "cut" else [],
            "stop_reason": stop,
            "usage": {
                "input_tokens": tokens - 3 * cached,
                "cache_read_input_tokens": 2 * cached,
                "cache_creation_input_tokens": cached,
                "output_tokens": 7,
            },
        }

    def error(self, status, message):
        error = {"type": ERROR_TYPES.get(status, "api_error"), "message": message}
        return {"type": "error", "error": error, "request_id": self.new_id("req")}

    def overflow(self):
        return self.error(400, "prompt is too long: 214315 tokens > 200000 maximum")
