"""How `bimq ask` talks to each kind of LLM service, over real HTTP."""

import base64
import json
import socket
import unittest
from email.utils import formatdate

from running import OFFICE, bimq
from scripted_llm import FORMATS, Calls, Cut, CutShort, Fail, Overflow, Raw, ScriptedLlm, Slow

DOORS = ("elements_by_type", {"type": "IfcDoor"})
ANSWER = "The doors are listed."
AT_ONCE = {"Retry-After": "0"}
SYSTEM_ERROR = 5


def ask(llm, *options, url=None, env=None):
    target = ["--llm", f"{llm.provider}:scripted", "--base-url", url or llm.url]
    return bimq("ask", OFFICE, "Which doors are there?", *target, "--json", *options, env=llm.env | (env or {}))


class WireCase(unittest.TestCase):
    def play(self, provider, script, *options, status=0, **server):
        """Asks, and checks that the whole script was played and nothing rejected."""
        with ScriptedLlm(provider, script, **server) as llm:
            done = ask(llm, *options)
        self.assertEqual((llm.rejected, done.returncode), ([], status), f"{provider}: {done.stderr}")
        self.assertEqual(len(llm.requests), len(script), provider)
        if status == 0:
            self.assertEqual(json.loads(done.stdout)["answer"], ANSWER)
        return llm.requests, done


class Formats(WireCase):
    def test_reasoning_goes_back_and_one_connection_serves(self):
        for provider in FORMATS:
            requests, done = self.play(provider, [Calls(DOORS, DOORS, text="Looking."), Calls(DOORS), ANSWER])
            self.assertEqual((requests[-1].turn, len(requests[-1].results)), (2, 3))
            self.assertEqual(requests[-1].raw.count("gA_" if provider == "openai" else "Let me \\"), 2)
            self.assertEqual(len({request.client for request in requests}), 1)
            self.assertIn(f"{sum(len(request.raw) // 4 for request in requests)} tokens in", done.stderr)

    def test_cache_marks_are_on_the_system_prompt_and_the_last_two_user_turns(self):
        requests, _ = self.play("anthropic", [Calls(DOORS), Calls(DOORS, DOORS), ANSWER])
        body = requests[-1].body
        self.assertIn("cache_control", body["system"][-1])
        marks = [["cache_control" in block for block in turn["content"]] for turn in body["messages"][::2]]
        self.assertNotIn(True, marks[0])
        self.assertEqual(marks[1:], [[True], [False, True]])

    def test_each_request_starts_as_the_one_before(self):
        for provider in FORMATS:
            requests, _ = self.play(provider, [Calls(DOORS), Calls(DOORS), ANSWER])
            texts = [request.raw.replace(',"cache_control":{"type":"ephemeral"}', "") for request in requests]
            self.assertTrue(texts[1].startswith(texts[0][:-2]) and texts[2].startswith(texts[1][:-2]), provider)

    def test_effort_and_the_output_limit_are_in_each_services_words(self):
        for provider, expected in {
            "anthropic": {"max_tokens": 99, "output_config": {"effort": "low"}, "thinking": {"type": "adaptive"}},
            "openai": {"max_output_tokens": 99, "reasoning": {"effort": "low"}, "store": False},
            "compatible": {"max_tokens": 99, "reasoning_effort": "low"},
            "ollama": {"max_tokens": 99, "reasoning_effort": "low"},
        }.items():
            requests, _ = self.play(provider, [ANSWER], "--effort", "low", "--max-output-tokens", "99")
            self.assertEqual({name: requests[0].body[name] for name in expected}, expected)

    def test_bad_calls_get_errors_and_the_history_stays_acceptable(self):
        for provider in FORMATS:
            malformed = Calls(("elements_by_type", '{"type": "Ifc'), ("no such.tool", {}), DOORS)
            requests, _ = self.play(provider, [malformed, CutShort(Calls(DOORS)), ANSWER])
            unparsed, _, good, cut = (result.text for result in requests[-1].results)
            self.assertIn("not a valid JSON object", unparsed)
            self.assertIn("IfcDoor", good)
            self.assertIn("cut short", cut)

    def test_a_conversation_goes_on_after_an_empty_reply(self):
        for provider in FORMATS:
            for empty in ("", CutShort("")):
                self.play(provider, [Calls(DOORS), empty, ANSWER])

    def test_the_markup_of_a_call_is_not_a_forced_answer(self):
        for provider in FORMATS:
            for markup in ('Let me see.\n<tool_call>\n{"name": "sql"}\n</tool_call>', "[TOOL_CALLS]sql{}"):
                requests, _ = self.play(provider, [Calls(DOORS), markup, ANSWER], "--max-steps", "1")
                self.assertEqual([request.may_call for request in requests], [True, False, False])

    def test_calls_with_the_same_id_or_none_each_get_a_result(self):
        function = {"name": DOORS[0], "arguments": json.dumps(DOORS[1])}
        for provider, id_field, call in (
            ("anthropic", "id", {"type": "tool_use", "name": DOORS[0], "input": DOORS[1]}),
            ("openai", "call_id", {"type": "function_call", **function}),
            ("compatible", "id", {"function": function}),
        ):
            calls = [call, call | {id_field: ""}, call | {id_field: "same"}, call | {id_field: "same"}]
            reply = Raw({"content": calls, "output": calls, "choices": [{"message": {"tool_calls": calls}}]})
            requests, _ = self.play(provider, [reply, reply, ANSWER])
            self.assertEqual(len(requests[-1].results), 8)


class Failures(WireCase):
    def test_transient_failures_are_retried_with_the_same_request(self):
        past = {"Retry-After": formatdate(0, usegmt=True)}
        script = [Fail(429, AT_ONCE), Fail(529, {"retry-after-ms": "100"}), Fail(500, past), ANSWER]
        for provider in FORMATS:
            requests, done = self.play(provider, script)
            self.assertEqual(len({request.raw for request in requests}), 1)
            self.assertIn("answered 529; retry 2 of 6 in 0.1 s", done.stderr)

    def test_a_cut_connection_and_an_error_inside_200_are_retried(self):
        self.assertIn("was cut", self.play("anthropic", [Cut(), ANSWER])[1].stderr)
        self.play("compatible", [Raw({"error": {"code": 502, "message": "upstream"}}), ANSWER])

    def test_a_slow_reply_times_out(self):
        _, done = self.play("openai", [Slow(60, ANSWER)], "--timeout", "1", "--retries", "0", status=SYSTEM_ERROR)
        self.assertIn("timed out after 1 s", done.stderr)

    def test_retries_end(self):
        _, done = self.play("openai", [Fail(503, AT_ONCE, "busy")] * 3, "--retries", "2", status=SYSTEM_ERROR)
        self.assertIn("openai:scripted answered 503: busy", done.stderr)

    def test_lasting_failures_are_not_retried(self):
        for step, words in (
            (Fail(401), "check the key"),
            (Fail(500, {"x-should-retry": "false"}), "answered 500"),
            (Fail(429, {"Retry-After": "3600"}), "try again in 3600 s"),
            (Raw({"error": {"code": "insufficient_quota", "message": "no credit"}}, 429), "no credit"),
            (Raw({"status": "failed", "error": {"code": "invalid_prompt", "message": "bad prompt"}}), "bad prompt"),
            (Raw("<html>Sign in</html>"), "not a JSON object"),
            (Raw({"choices": []}), 'has no "output"'),
        ):
            self.assertIn(words, self.play("openai", [step], status=SYSTEM_ERROR)[1].stderr)

    def test_a_refused_connection_is_not_retried(self):
        with socket.socket() as unheard, ScriptedLlm("ollama", []) as llm:
            unheard.bind(("127.0.0.1", 0))
            done = ask(llm, url=f"http://127.0.0.1:{unheard.getsockname()[1]}")
        self.assertEqual(done.returncode, SYSTEM_ERROR)
        self.assertIn("Connection refused; is the LLM's server running?", done.stderr)
        self.assertNotIn("retry", done.stderr)

    def test_each_services_overflow_is_known(self):
        for provider in FORMATS:
            with ScriptedLlm(provider, lambda _: Overflow()) as llm:
                done = ask(llm)
            self.assertEqual(done.returncode, SYSTEM_ERROR)
            self.assertRegex(done.stderr, "does not fit the context|outgrows Ollama's context")


class Secrets(WireCase):
    def test_a_redirect_is_not_followed(self):
        for provider in FORMATS:
            with ScriptedLlm(provider, [ANSWER]) as other:
                moved = Fail(307, {"Location": f"http://127.0.0.1:{other.server.server_port}{other.format.path}"})
                _, done = self.play(provider, [moved], status=SYSTEM_ERROR)
            self.assertEqual((other.requests, other.rejected), ([], []))
            self.assertIn("redirect", done.stderr)

    def test_a_service_that_echoes_secrets_does_not_get_them_shown(self):
        def echo(request):
            return f"{request.path} {request.headers} p@ssword"

        basic = base64.b64encode(b"someone:p@ssword").decode()
        for provider in FORMATS:
            for step in (lambda r: Fail(403, message=echo(r)), lambda r: Raw(echo(r)), lambda r: Raw([echo(r)], 400)):
                with ScriptedLlm(provider, [step]) as llm:
                    done = ask(llm, url=llm.url.replace("//", "//someone:p%40ssword@") + "?token=in-the-query")
                self.assertIn("[hidden]", done.stderr)
                for secret in (llm.key, "ssword", "in-the-query", basic):
                    self.assertNotIn(secret, done.stdout + done.stderr)

    def test_a_service_gets_no_other_providers_key(self):
        for provider, own in FORMATS.items():
            others = {f.key_variable: "not-yours" for f in FORMATS.values() if f.key_variable and f is not own}
            with ScriptedLlm(provider, [ANSWER]) as llm:
                ask(llm, env=others)
            self.assertNotIn("not-yours", str(llm.requests[0].headers))


class Proxies(WireCase):
    def test_a_proxy_is_used_except_for_loopback(self):
        for variable in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            with ScriptedLlm("anthropic", [ANSWER]) as proxy, ScriptedLlm("anthropic", [ANSWER]) as local:
                self.assertEqual(ask(local, env={variable: proxy.url}).returncode, 0)
                self.assertEqual(ask(proxy, url="http://llm.invalid", env={variable: proxy.url}).returncode, 0)
            self.assertEqual([request.path for request in proxy.requests], ["http://llm.invalid/v1/messages"])


class OllamaContext(WireCase):
    def test_no_reply_to_a_truncated_conversation_is_the_answer(self):
        requests, _ = self.play("ollama", [Calls(DOORS), ANSWER])
        first, second = (len(request.raw) // 4 for request in requests)

        def script(request):
            if len(request.raw) // 4 > context:
                return "What was the question?"
            return ANSWER if request.turn or len(llm.requests) > 1 else Calls(DOORS)

        for context, tells in ((first // 3, False), (first - 1, True), (first + 50, True), (second - 1, True)):
            with ScriptedLlm("ollama", script, context, tells) as llm:
                done = ask(llm)
            self.assertNotIn("What was", done.stdout)
            self.assertTrue(ANSWER in done.stdout or "OLLAMA_CONTEXT_LENGTH=" in done.stderr, done.stderr)

    def test_ollama_is_watched_as_a_compatible_service_too(self):
        with ScriptedLlm("ollama", lambda _: ANSWER, context=512) as llm:
            done = bimq("ask", OFFICE, "Doors?", "--llm", "compatible:scripted", "--base-url", llm.url, env=llm.env)
        self.assertIn("context of 512 tokens", done.stderr)

    def test_a_server_that_does_not_tell_its_context_still_works(self):
        self.play("ollama", [Calls(DOORS), Calls(DOORS), ANSWER], tells_context=False)
