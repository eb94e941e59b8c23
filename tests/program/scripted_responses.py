"""OpenAI's Responses API, for the scripted LLM."""

from scripted_format import Format, OpenCalls, Result, require, require_fields


class Responses(Format):
    path, key_variable = "/v1/responses", "OPENAI_API_KEY"

    def read_body(self, request, body):
        optional = "instructions tools tool_choice max_output_tokens reasoning store include prompt_cache_key"
        require_fields(body, "body", "model input", optional)
        require(body.get("max_output_tokens", 16) >= 16, "max_output_tokens: integer below minimum value 16")
        require(len(body.get("prompt_cache_key", "")) <= 64, "prompt_cache_key: string too long")
        effort = body.get("reasoning", {}).get("effort", "low")
        require(effort in ("none", "minimal", "low", "medium", "high", "xhigh"), "reasoning.effort: invalid value")
        request.system = body.get("instructions", "")
        for tool in body.get("tools", []):
            require_fields(tool, "tools", "type name parameters strict", "description")
            require(tool["type"] == "function", "tools: invalid type")
            require(not tool["strict"], "a strict schema must require every property")
            request.add_tool(tool["name"], tool["parameters"])
        require(body.get("tool_choice", "auto") in ("auto", "none", "required"), "tool_choice: invalid value")
        request.may_call = bool(request.tools) and body.get("tool_choice") != "none"

        items, calls, in_turn = body["input"], OpenCalls(), False
        require(items, "input: must not be empty")
        for at, item in enumerate(items):
            from_user = item.get("role") == "user" or item.get("type") == "function_call_output"
            if from_user:
                self.read_input(request, item, calls)
            else:
                self.read_output(items, at, calls)
                request.turn += not in_turn
            in_turn = not from_user
        calls.require_answered()

    def read_input(self, request, item, calls):
        if item.get("role") == "user":
            require_fields(item, "input", "role content", "type")
            content = item["content"]
            request.user_texts += [content] if isinstance(content, str) else [part["text"] for part in content]
        else:
            require_fields(item, "input", "type call_id output", "id status")
            calls.result(item["call_id"])
            request.results.append(Result(item["output"]))

    def read_output(self, items, at, calls):
        item = items[at]
        if item["type"] == "reasoning":
            require("encrypted_content" in item, "Items are not persisted when `store` is set to false", 404)
            require(item == self.reasoning.get(item["id"]), "The encrypted content could not be verified")
            followed = at + 1 < len(items) and items[at + 1].get("type") in ("message", "function_call", "reasoning")
            require(followed, "Item of type 'reasoning' was provided without its required following item")
            return
        thought = self.reasoning.get(item.get("id"))
        require(thought is None or thought in items[:at], "Item was provided without its required 'reasoning' item")
        if item["type"] == "function_call":
            require_fields(item, "input", "type call_id name arguments", "id status")
            require(isinstance(item["arguments"], str), "arguments: expected a string")
            calls.call(item["call_id"], item["name"])
        else:
            require_fields(item, "input", "type role content", "id status phase")

    def reply(self, request, turn):
        thought = {"type": "reasoning", "id": self.new_id("rs"), "summary": [], "encrypted_content": self.new_id("gA")}
        status = "incomplete" if turn.end == "cut" else "completed"
        parts = [{"type": "output_text", "text": turn.text, "annotations": []}] if turn.text else []
        if turn.end == "declined":
            parts = [{"type": "refusal", "refusal": "I cannot help with that."}]
        output = [thought]
        if parts:
            message = {"type": "message", "id": self.new_id("msg"), "role": "assistant", "status": status}
            output.append({**message, "content": parts, "phase": "commentary" if turn.calls else "final_answer"})
        for name, arguments in turn.call_texts():
            ids = {"id": self.new_id("fc"), "call_id": self.new_id("call")}
            output.append({"type": "function_call", **ids, "name": name, "arguments": arguments, "status": status})
        self.reasoning.update({item["id"]: thought for item in output})
        tokens = len(request.raw) // 4
        return {
            "id": self.new_id("resp"),
            "object": "response",
            "status": status,
            "error": None,
            "incomplete_details": {"reason": "max_output_tokens"} if turn.end == "cut" else None,
            "output": output,
            "usage": {
                "input_tokens": tokens,
                "input_tokens_details": {"cached_tokens": tokens // 2},
                "output_tokens": 7,
            },
        }

    def overflow(self):
        return self.error(400, "Your input exceeds the context window of this model.", "context_length_exceeded")
