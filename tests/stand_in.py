"""A scripted model server that speaks OpenAI's, Claude's and Gemini's wire formats.

    with StandIn(lambda asked: {"tool": "wait"}) as model:
        run("simulate", *model.options)

A script answers with a dict (a tool call if one was offered, else JSON), a string, `Cut`,
`Broken`, `Fail` or `SILENCE`. The server refuses what each provider's documents say it refuses.
"""

import json
import re
import sys
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from everwhile.models.tokens import estimate_tokens

SILENCE = object()  # no answer, until the server stops


@dataclass
class Cut:
    """An answer that ran out of tokens."""

    text: str


@dataclass
class Broken:
    """A stream that ends after this text, with no last event."""

    text: str


@dataclass
class Fail:
    status: int
    message: str = "It went wrong."
    headers: dict = field(default_factory=dict)


@dataclass
class Asked:
    provider: str
    path: str
    headers: dict
    body: dict
    system: str
    messages: list  # of (role, text)
    tool: str | None
    schema: dict | None
    max_tokens: int
    streamed: bool

    @property
    def text(self):
        return "\n".join([self.system, *(text for _, text in self.messages)])

    @property
    def last(self):
        return self.messages[-1][1]


def in_turn(*answers):
    """A script that gives these answers in order, and then the last again."""
    left = list(answers)
    return lambda asked: left.pop(0) if len(left) > 1 else left[0]


class StandIn:
    def __init__(self, script, *, cached_tokens=0, context=4096, reports_usage=True):
        self.script = script
        self.cached_tokens, self.context, self.reports_usage = cached_tokens, context, reports_usage
        self.asked = []
        self.stopping = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = self.url_for("compatible")
        self.options = ["--model", "compatible:stand-in", "--model-url", self.url]

    def url_for(self, provider):
        site = f"http://127.0.0.1:{self._server.server_port}/{provider}"
        return site if provider in ("claude", "gemini") else f"{site}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()


def _text(content):
    return content if isinstance(content, str) else "".join(it["text"] for it in content or [])


def _pieces(text):
    return re.findall(r"(?s).{1,5}", text)


class _OpenAI:
    @staticmethod
    def read(path, body):
        said = [(it["role"], _text(it["content"])) for it in body["messages"]]
        function = body.get("tools", [{}])[0].get("function", {})
        grammar = body.get("response_format", {}).get("json_schema", {})
        return (
            "\n".join(text for role, text in said if role in ("system", "developer")),
            [it for it in said if it[0] in ("user", "assistant")],
            function.get("name"),
            function.get("parameters") or grammar.get("schema"),
            body.get("max_completion_tokens") or body["max_tokens"],
            body.get("stream", False),
        )

    @staticmethod
    def error(fail):
        return {"error": {"message": fail.message, "type": "error", "code": None}}

    @staticmethod
    def whole(text, call, cut, usage):
        message = {"role": "assistant", "content": text}
        if call:
            function = {"name": call[0], "arguments": json.dumps(call[1])}
            calls = [{"id": "1", "type": "function", "function": function}]
            message.update(content=None, tool_calls=calls)
        finish = "length" if cut else "tool_calls" if call else "stop"
        reply = _OpenAI._reply("chat.completion", message=message, finish_reason=finish)
        return {**reply, **_OpenAI._usage(usage)}

    @staticmethod
    def stream(text, cut, usage):
        kind, finish = "chat.completion.chunk", "length" if cut else "stop"
        body = [_OpenAI._reply(kind, delta={"content": it}) for it in _pieces(text)]
        last = {**_OpenAI._reply(kind, delta={}, finish_reason=finish), **_OpenAI._usage(usage)}
        return body, [last, "[DONE]"]

    @staticmethod
    def _reply(kind, **choice):
        about = {"id": "1", "object": kind, "created": 1, "model": "a/b", "provider": "a"}
        return {**about, "choices": [{"index": 0, "finish_reason": None, **choice}]}

    @staticmethod
    def _usage(usage):
        read, cached, written = usage
        counts = {"prompt_tokens": read, "completion_tokens": written}
        details = {"prompt_tokens_details": {"cached_tokens": cached}}
        return {"usage": {**counts, **details, "total_tokens": read + written}} if read else {}


class _Claude:
    @staticmethod
    def read(path, body):
        tool = body.get("tools", [{}])[0]
        return (
            _text(body.get("system")),
            [(it["role"], _text(it["content"])) for it in body["messages"]],
            tool.get("name"),
            tool.get("input_schema"),
            body["max_tokens"],
            body.get("stream", False),
        )

    @staticmethod
    def error(fail):
        return {"type": "error", "error": {"type": "error", "message": fail.message}}

    @staticmethod
    def whole(text, call, cut, usage):
        read, cached, written = usage
        block = {"type": "text", "text": text}
        if call:
            block = {"type": "tool_use", "id": "1", "name": call[0], "input": call[1]}
        counts = {"input_tokens": read - cached, "cache_read_input_tokens": cached}
        return {
            "id": "1",
            "type": "message",
            "role": "assistant",
            "model": "claude",
            "content": [block],
            "stop_reason": "max_tokens" if cut else "tool_use" if call else "end_turn",
            "usage": {**counts, "output_tokens": written},
        }

    @staticmethod
    def stream(text, cut, usage):
        whole = _Claude.whole("", None, cut, usage)
        deltas = [{"type": "text_delta", "text": it} for it in _pieces(text)]
        stop = {"stop_reason": whole["stop_reason"]}
        return [
            {"type": "message_start", "message": {**whole, "content": [], "stop_reason": None}},
            {"type": "content_block_start", "index": 0, "content_block": whole["content"][0]},
            *({"type": "content_block_delta", "index": 0, "delta": it} for it in deltas),
        ], [
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": stop, "usage": whole["usage"]},
            {"type": "message_stop"},
        ]


class _Gemini:
    @staticmethod
    def read(path, body):
        function = body.get("tools", [{}])[0].get("functionDeclarations", [{}])[0]
        settings, roles = body["generationConfig"], {"user": "user", "model": "assistant"}
        return (
            _text(body.get("systemInstruction", {}).get("parts")),
            [(roles[it["role"]], _text(it["parts"])) for it in body["contents"]],
            function.get("name"),
            function.get("parameters_json_schema") or settings.get("responseJsonSchema"),
            settings["maxOutputTokens"],
            ":stream" in path,
        )

    @staticmethod
    def error(fail):
        return {"error": {"code": fail.status, "message": fail.message, "status": "FAILED"}}

    @staticmethod
    def whole(text, call, cut, usage):
        part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": text}
        names = ("promptTokenCount", "cachedContentTokenCount", "candidatesTokenCount")
        reply = _Gemini._reply(part, finishReason="MAX_TOKENS" if cut else "STOP")
        return {**reply, "usageMetadata": dict(zip(names, usage, strict=True))}

    @staticmethod
    def stream(text, cut, usage):
        body = [_Gemini._reply({"text": it}) for it in _pieces(text)]
        return body, [_Gemini.whole("", None, cut, usage)]

    @staticmethod
    def _reply(part, **more):
        candidate = {"content": {"role": "model", "parts": [part]}, **more}
        return {"candidates": [candidate], "modelVersion": "gemini", "responseId": "1"}


def refusal(asked):
    body, schema = asked.body, json.dumps(asked.schema)
    forced = body.get("tool_choice", "auto") not in ("auto", {"type": "auto"})
    kind = body.get("response_format", {}).get("type")
    thinks = body.get("thinking") != {"type": "disabled"}
    match asked.provider:
        case "openai" if asked.schema and asked.schema.get("type") != "object":
            return "The schema must be of type object."
        case "openai" | "deepseek" if kind == "json_object" and "json" not in asked.text.lower():
            return "The prompt must contain the word json."
        case "deepseek" if kind == "json_schema":
            return "This response_format type is unavailable now."
        case "deepseek" if forced and thinks:
            return "Thinking mode does not support this tool_choice."
        case "claude" if forced and "unforced" in body["model"]:
            return "tool_choice forces tool use, which this model does not support."
        case "gemini" if '"const"' in schema or '"oneOf"' in schema:
            return "Unknown name in the schema."
        case "lmstudio" if not isinstance(body.get("tool_choice", ""), str):
            return "Invalid tool_choice type: 'object'."
        case "openrouter" if not body.get("provider", {}).get("require_parameters"):
            return "This would be routed to a provider that ignores parameters."
    return None


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, address):
        if not isinstance(sys.exception(), ConnectionError):  # a client may leave at any time
            super().handle_error(request, address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        loaded = {"name": "stand-in:latest", "context_length": self.server.stand_in.context}
        ollama = self.path.endswith("/api/ps")
        self._send(200, {"models": [loaded]} if ollama else {"data": [{"id": "stand-in"}]})

    def do_POST(self):
        stand_in, provider = self.server.stand_in, self.path.split("/")[1]
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.endswith("/api/generate"):
            return self._send(200, {"done": True})
        wire = {"claude": _Claude, "gemini": _Gemini}.get(provider, _OpenAI)
        headers = {name.lower(): value for name, value in self.headers.items()}
        asked = Asked(provider, self.path, headers, body, *wire.read(self.path, body))
        stand_in.asked.append(asked)
        answer = Fail(400, why) if (why := refusal(asked)) else stand_in.script(asked)
        if answer is SILENCE:
            self.close_connection = True
            return stand_in.stopping.wait()
        if isinstance(answer, Fail):
            return self._send(answer.status, wire.error(answer), answer.headers)
        return self._answer(wire, asked, answer)

    def _answer(self, wire, asked, answer):
        stand_in, call, cut = self.server.stand_in, None, isinstance(answer, Cut)
        if isinstance(answer, dict):
            text = json.dumps(answer, ensure_ascii=False)
            call = asked.tool and (asked.tool, answer)
        else:
            text = getattr(answer, "text", answer)
        usage = (estimate_tokens(asked.text), stand_in.cached_tokens, estimate_tokens(text))
        usage = usage if stand_in.reports_usage else (0, 0, 0)
        if not asked.streamed:
            return self._send(200, wire.whole(text, call, cut, usage))
        events, ending = wire.stream(text, cut, usage)
        lines = "".join(map(_event, events if isinstance(answer, Broken) else events + ending))
        return self._send(200, lines, {"Content-Type": "text/event-stream"})

    def _send(self, status, content, headers=None):
        data = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": len(data)}
        for name, value in {**usual, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)


def _event(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    return (f"event: {event['type']}\n" if "type" in event else "") + _event(json.dumps(event))
