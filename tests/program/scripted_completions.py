"""Chat Completions, for the scripted LLM: as strict as the strictest server that has it, and as Ollama has it."""

import json

from scripted_format import Format, OpenCalls, Result, require, require_fields


class Completions(Format):
    path, key_variable = "/v1/chat/completions", "BIMQ_API_KEY"
    parameters = "tools tool_choice max_tokens max_completion_tokens reasoning_effort stream"
    reasoning_field, fingerprint = "reasoning_content", None

    def read_body(self, request, body):
        require_fields(body, "body", "model messages", self.parameters)
        require(body.get("tools") != [], "tools: empty array")
        for tool in body.get("tools", []):
            require_fields(tool, "tools", "type function")
            require_fields(tool["function"], "tools.function", "name parameters", "description strict")
            request.add_tool(tool["function"]["name"], tool["function"]["parameters"])
        require(request.tools or "tool_choice" not in body, "'tool_choice' is only allowed when 'tools' are specified")
        require(body.get("tool_choice", "auto") in ("auto", "none", "required"), "tool_choice: invalid value")
        request.may_call = bool(request.tools) and body.get("tool_choice") != "none"

        calls, last_role = OpenCalls(), None
        for message in body["messages"]:
            role = message["role"]
            if role == "tool":
                require_fields(message, "messages", "role tool_call_id content")
                calls.result(message["tool_call_id"])
                request.results.append(Result(message["content"]))
            else:
                calls.require_answered()
                require(role != last_role, "Conversation roles must alternate")
                require(role != "system" or last_role is None, "System message must be at the beginning")
                self.read_message(request, message, calls)
            last_role = role
        calls.require_answered()
        require(last_role in ("user", "tool"), "the last message must be from the user or a tool")

    def read_message(self, request, message, calls):
        if message["role"] == "assistant":
            request.turn += 1
            require(message.get("tool_calls") != [], "tool_calls: empty array")
            require(message.get("content") or message.get("tool_calls"), "an assistant needs content or tool_calls")
            for call in message.get("tool_calls") or []:
                require(call["type"] == "function", "tool_calls: invalid type")
                calls.call(call["id"], call["function"]["name"])
                require(isinstance(json.loads(call["function"]["arguments"]), dict), "invalid tool call arguments")
                echoed = (message.get(self.reasoning_field), call.get("extra_content"))
                require(self.reasoning.get(call["id"], echoed) == echoed, "a call lacks its reasoning or signature")
            return
        require_fields(message, "messages", "role content")
        require(message["role"] in ("system", "user") and message["content"], "invalid role, or empty content")
        if message["role"] == "system":
            request.system = message["content"]
        else:
            request.user_texts.append(message["content"])

    def prompt_tokens(self, request, _context):
        return len(request.raw) // 4

    def reply(self, request, turn, context=None):
        thought = self.new_id('Let me "think"\n\u2026')
        message = {"role": "assistant", "content": turn.text or None, self.reasoning_field: thought, "tool_calls": []}
        for name, arguments in turn.call_texts():
            call_id, extra = self.new_id("call"), {"google": {"thought_signature": self.new_id("sig")}}
            self.reasoning[call_id] = (thought, extra)
            function = {"name": name, "arguments": arguments}
            message["tool_calls"].append(
                {"id": call_id, "type": "function", "function": function, "extra_content": extra}
            )
        finish = {"cut": "length", "declined": "content_filter"}.get(turn.end, "tool_calls" if turn.calls else "stop")
        tokens = self.prompt_tokens(request, context or self.context)
        return {
            "id": self.new_id("chatcmpl"),
            "object": "chat.completion",
            "system_fingerprint": self.fingerprint,
            "choices": [{"index": 0, "message": message, "finish_reason": finish}],
            "usage": {
                "prompt_tokens": tokens,
                "prompt_tokens_details": {"cached_tokens": tokens // 2},
                "completion_tokens": 7,
            },
        }

    def overflow(self):
        return self.error(400, "This model's maximum context length is 8192 tokens.", "context_length_exceeded")


class Ollama(Completions):
    """The real one ignores other parameters, so a client that relies on them is wrong."""

    key_variable = None
    parameters = "tools max_tokens reasoning_effort stream"
    reasoning_field, fingerprint = "reasoning", "fp_ollama"

    def authenticate(self, headers):
        require("x-api-key" not in headers and "Bearer" not in headers.get("Authorization", ""), "sent another's key")

    def prompt_tokens(self, request, context):
        """Drops the oldest messages, but for the system's and the last, until the rest fit."""
        tokens = len(request.raw) // 4
        for message in request.body["messages"][:-1]:
            if tokens > context and message["role"] != "system":
                tokens -= len(json.dumps(message, separators=(",", ":"))) // 4
        return min(tokens, context)
