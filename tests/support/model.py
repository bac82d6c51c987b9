"""A stand-in for an OpenAI-compatible model server.

with ModelServer() as server:  # point the client at server.url
    server.queue('{"findings": []}', Failure(429, "slow down"), Reply("half", finish_reason="length"))
    server.answer = lambda messages: "what to say once the queue is empty"
"""

import json
import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from analysis.llm.settings import ModelSettings
from tests.support.loopback import LoopbackService

DONE = b"data: [DONE]\n\n"
KEEP_ALIVE = b": OPENROUTER PROCESSING\n\n"
_PIECE_CHARACTERS = 40


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.messages)


@dataclass
class Reply:
    """A well-formed stream. A plain string or a dict in a script stands for one."""

    text: str
    reasoning: str = ""
    finish_reason: str = "stop"
    delay: float = 0  # before the headers


@dataclass
class Failure:
    """An error before any stream. `error` is the message or the whole error object; bytes are the body."""

    status: int
    error: str | dict | bytes = "failed"
    headers: dict = field(default_factory=dict)


@dataclass
class Events:
    """Any stream at all. A step is an event (dict), raw bytes, or a pause in seconds."""

    steps: object
    drop: bool = False  # end by losing the connection, not by closing the stream


def delta(finish_reason=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": finish_reason}]}


def usage(prompt_tokens, completion_tokens):
    return {"choices": [], "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": completion_tokens}}


class ModelServer(LoopbackService):
    """Past `context_tokens` it will "refuse" like llama.cpp, or "truncate" or "halve" like Ollama."""

    def __init__(self, answer=None, *, context_tokens=None, overflow="refuse", characters_per_token=4):
        self.answer = answer  # a reply, or a function from the request's messages to one
        self.context_tokens = context_tokens
        self.overflow = overflow
        self.characters_per_token = characters_per_token
        self.requests = []
        self.second_questions = []  # those about a patch's side effects, which all get `second_answer`
        self.second_answer = {"does_more": False}
        self._queue = deque()

    @property
    def url(self):
        return f"{self.origin}/v1"

    def settings(self, **overrides):
        return ModelSettings(**{"base_url": self.url, "name": "stand-in", **overrides})

    def queue(self, *replies):
        self._queue.extend(replies)

    def serve(self, exchange):
        request = Request(exchange.path, dict(exchange.headers), json.loads(exchange.body or "{}"))
        if "<change>" in request.prompt:
            self.second_questions.append(request)
            reply = Reply(json.dumps(self.second_answer))
        else:
            self.requests.append(request)
            reply = self._reply_to(request)
        if isinstance(reply, Failure):
            error = {"message": reply.error} if isinstance(reply.error, str) else reply.error
            exchange.respond(reply.status, error if isinstance(error, bytes) else {"error": error}, reply.headers)
        elif isinstance(reply, Events):
            self._stream(exchange, reply)
        elif not self.closing.wait(reply.delay):
            self._stream(exchange, Events(self._steps(request, reply)))

    def _reply_to(self, request):
        if request.path != "/v1/chat/completions":
            return Failure(404, b"404 page not found")
        tokens = self._tokens(request.prompt)
        if self.overflow == "refuse" and self._overflows(tokens):
            message = f"request ({tokens} tokens) exceeds the available context size ({self.context_tokens} tokens)"
            return Failure(400, {"code": 400, "type": "exceed_context_size_error", "message": message})
        try:
            reply = self._queue.popleft()
        except IndexError:
            reply = self.answer
        reply = reply(request.messages) if callable(reply) else reply
        assert reply is not None, f"No reply is scripted for: {request.prompt[-500:]}"
        if isinstance(reply, dict | list):
            reply = json.dumps(reply, ensure_ascii=False)
        return Reply(reply) if isinstance(reply, str) else reply

    def _steps(self, request, reply):
        yield delta(role="assistant", content="")
        for name, text in (("reasoning", reply.reasoning), ("content", reply.text)):
            for start in range(0, len(text), _PIECE_CHARACTERS):
                yield delta(**{name: text[start : start + _PIECE_CHARACTERS]})
        yield delta(reply.finish_reason)
        if request.body.get("stream_options", {}).get("include_usage"):
            yield usage(self._tokens_read(request), self._tokens(reply.reasoning + reply.text))
        yield DONE

    def _stream(self, exchange, events):
        exchange.begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for step in events.steps:
            if isinstance(step, dict):
                step = f"data: {json.dumps(step, ensure_ascii=False)}\n\n".encode()
            if isinstance(step, bytes):
                exchange.wfile.write(b"%x\r\n%s\r\n" % (len(step), step))
            elif self.closing.wait(step):
                return
        if not events.drop:
            exchange.wfile.write(b"0\r\n\r\n")

    def _tokens(self, text):
        return math.ceil(len(text) / self.characters_per_token)

    def _overflows(self, tokens):
        return self.context_tokens is not None and tokens > self.context_tokens

    def _tokens_read(self, request):
        tokens = self._tokens(request.prompt)
        if not self._overflows(tokens):
            return tokens
        return self.context_tokens // 2 + 2 if self.overflow == "halve" else self.context_tokens
