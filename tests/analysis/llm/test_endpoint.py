import asyncio
import json
import socket
import time
from contextlib import aclosing
from email.utils import formatdate
from itertools import chain, cycle

import pytest

from analysis.llm.endpoint import client as client_module
from analysis.llm.endpoint.client import ATTEMPTS, EndpointClient
from analysis.llm.endpoint.stream import Stream
from analysis.llm.errors import ContextOverflow, CutOff, ModelError, Unavailable
from store import limits
from tests.support.model import DONE, KEEP_ALIVE, Events, Failure, ModelServer, Reply, delta, usage

STOP = delta("stop")
HALF = delta(content='{"fi')


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(client_module, "BACKOFF_SECONDS", 0)
    with ModelServer("fine") as server:
        yield server


def say(text="Judge this."):
    return [{"role": "user", "content": text}]


def prose(characters):
    return say(("some words " * characters)[:characters])


async def ask(server, messages=None, **settings):
    async with aclosing(EndpointClient(server.settings(**settings))) as client:
        return await client.complete(messages or say(), max_tokens=100)


async def failure_of(server, messages=None, **settings):
    with pytest.raises(ModelError) as caught:
        await ask(server, messages, **settings)
    return caught.value


def cases(table):
    return [pytest.param(*row, id=name) for name, row in table.items()]


async def test_the_request_is_portable_and_offers_no_tools(server):
    await ask(server, say("half \ud83d"), api_key=" key\n", base_url=server.url + "/")
    [request] = server.requests
    assert request.headers["Authorization"] == "Bearer key"
    assert request.body.keys() == {"model", "messages", "stream", "stream_options", "max_tokens"}


@pytest.mark.parametrize("temperature", [0.3, 0])
async def test_the_configured_temperature_is_sent(server, temperature):
    await ask(server, temperature=temperature)
    assert server.requests[0].body["temperature"] == temperature


WHOLE = {"choices": [{"message": {"content": "ab"}, "finish_reason": "stop"}]}
ODD_BUT_WHOLE = {
    "empty deltas": (Events([delta(), delta(content=None), delta(content="ab"), STOP, usage(1, 1)]), "ab"),
    "reasoning": (Events([delta(reasoning="x", content=""), delta("stop", content="ab"), DONE]), "ab"),
    "think tags": (Reply("<think>x</think>ab"), "<think>x</think>ab"),
    "line separators": (Reply("a\u2028b\x85c"), "a\u2028b\x85c"),
    "split letter": (
        Events([b'data:{"choices":[{"delta":{"content":"\xc5', b'\xbe"}}]}\r\n\r\n', STOP]),
        "ž",
    ),
    "split pair": (
        Events([*(f"data: {json.dumps(delta(content=c))}\n".encode() for c in "\ud83d\ude00\ud83d"), STOP]),
        "😀\ufffd",
    ),
    "wrong types": (Events([{"choices": [3], "usage": "x"}, delta("stop", content="ab")]), "ab"),
    "dropped after the end": (Events([delta("stop", content="ab")], drop=True), "ab"),
    "open after DONE": (Events([delta("stop", content="ab"), DONE, 600]), "ab"),
    "not streamed": (Failure(200, json.dumps(WHOLE, indent=1).encode()), "ab"),
}


@pytest.mark.parametrize(("reply", "text"), cases(ODD_BUT_WHOLE))
async def test_an_odd_but_whole_reply_is_read(server, reply, text):
    server.queue(reply)
    assert await ask(server) == text


TRANSIENT = {
    "Ollama loses the error": (Events([HALF, delta(content="")]), "model-stream-broken"),
    "DONE with no finish": (Events([HALF, DONE]), "model-stream-broken"),
    "connection lost": (Events([HALF], drop=True), "model-stream-broken"),
    "garbled event": (Events([HALF, b'data: {"cho\n\n', STOP]), "model-stream-broken"),
    "OpenRouter": (Events([HALF, delta("error") | {"error": {"code": 502}}]), "model-server-error"),
    "vLLM": (Events([HALF, {"error": {"message": "engine died", "code": 500}}, DONE]), "model-server-error"),
    "OpenAI": (Events([HALF, {"error": {"type": "server_error", "code": None}}]), "model-server-error"),
    "error after stop": (Events([HALF, STOP, {"error": "late"}, DONE]), "model-server-error"),
    "a proxy's page": (Failure(502, b"<h1>Bad Gateway</h1>"), "model-server-error"),
    "408": (Failure(408), "model-server-error"),
    "402 for now": (Failure(402, headers={"Retry-After": "0"}), "model-rate-limited"),
    "529": (Failure(529), "model-server-error"),
    "429": (Failure(429, headers={"Retry-After": "soon"}), "model-rate-limited"),
}


@pytest.mark.parametrize(("reply", "key"), cases(TRANSIENT))
async def test_a_transient_failure_is_retried_a_few_times(server, reply, key):
    server.queue(*[reply] * (ATTEMPTS + 1))
    async with aclosing(EndpointClient(server.settings())) as client:
        with pytest.raises(Unavailable, match=key):
            await client.complete(say(), max_tokens=100)
        assert len(server.requests) == ATTEMPTS
        assert await client.complete(say(), max_tokens=100) == "fine"


def gemini(status, message):
    return Failure(status, json.dumps([{"error": {"code": status, "message": message}}], indent=2).encode())


LM_STUDIO_OVERFLOW = "Trying to keep the first 9000 tokens when context the overflows."
OVERFLOW = (ContextOverflow, "model-overflow")
LLAMA_OVERFLOW = {"code": 400, "type": "exceed_context_size_error", "message": "try increasing it"}
FINAL = {
    "401": (Failure(401), Unavailable, "model-unauthorized"),
    "402": (Failure(402, "requires more credits, or fewer max_tokens"), Unavailable, "model-billing"),
    "402 in the stream": (Events([{"error": {"code": 402}}]), Unavailable, "model-billing"),
    "quota": (Failure(429, {"code": "insufficient_quota"}), Unavailable, "model-billing"),
    "usage limit": (Failure(429, b'{"error": "weekly usage limit"}'), Unavailable, "model-usage-limit"),
    "a long wait": (Failure(429, headers={"Retry-After": "86400"}), Unavailable, "model-rate-limited"),
    "no such model": (Failure(404, "model 'x' not found"), Unavailable, "model-not-found"),
    "400": (Failure(400, '"x" does not support thinking'), Unavailable, "model-request-rejected"),
    "redirect": (Failure(307, headers={"Location": "/elsewhere"}), Unavailable, "model-redirected"),
    "a web page": (Failure(200, b"<html>Sign in</html>"), Unavailable, "model-not-chat"),
    "llama.cpp": (Failure(400, LLAMA_OVERFLOW), *OVERFLOW),
    "llama.cpp in the stream": (Events([{"error": LLAMA_OVERFLOW}]), *OVERFLOW),
    "llama.cpp error line": (Events([f"error: {json.dumps(LLAMA_OVERFLOW)}\n\n".encode()]), *OVERFLOW),
    "vLLM": (Failure(400, "'max_tokens' is too large. This model's maximum context length is 8"), *OVERFLOW),
    "OpenAI": (Failure(400, {"code": "context_length_exceeded"}), *OVERFLOW),
    "OpenRouter": (Failure(400, {"metadata": {"error_type": "context_length_exceeded"}}), *OVERFLOW),
    "Ollama": (Failure(400, "the prompt is longer than the context length currently available"), *OVERFLOW),
    "Ollama's own API": (
        Failure(400, b'{"error": "the input length exceeds the context length"}'),
        *OVERFLOW,
    ),
    "Anthropic": (Failure(400, "prompt is too long: 9 tokens > 8 maximum"), *OVERFLOW),
    "LM Studio": (Failure(400, LM_STUDIO_OVERFLOW), *OVERFLOW),
    "LM Studio in the stream": (Events([{"error": {"message": LM_STUDIO_OVERFLOW}}]), *OVERFLOW),
    "LM Studio's tokens to keep": (Failure(400, "tokens to keep is greater than the context length"), *OVERFLOW),
    "LM Studio says nothing": (Reply(""), ContextOverflow, "model-no-reply"),
    "llama.cpp's full cache": (Failure(500, "Context size has been exceeded."), *OVERFLOW),
    "tokens per minute": (Failure(429, "Request too large for m on tokens per min (TPM): Limit 30000"), *OVERFLOW),
    "Gemini": (gemini(400, "The input token count (9) exceeds the maximum number of tokens allowed (8)."), *OVERFLOW),
    "Gemini's bad key": (gemini(400, "API key not valid."), Unavailable, "model-unauthorized"),
    "vLLM's cap": (
        Failure(400, {"param": "max_tokens", "message": "max_tokens=8192 cannot be greater than max_model_len=4096"}),
        *(Unavailable, "model-context-smaller"),
    ),
    "a guardrail": (Failure(403, "Request blocked: prompt injection patterns detected"), CutOff, "model-filtered"),
    "403": (Failure(403), Unavailable, "model-forbidden"),
    "413": (Failure(413, b"<h1>Request Entity Too Large</h1>"), *OVERFLOW),
    "length": (Reply('{"findings": []}', finish_reason="length"), CutOff, "model-cut-off"),
    "all spent on thinking": (Reply("", "hmm", "length"), CutOff, "model-cut-off"),
    "refusal": (Events([delta(refusal="I cannot"), STOP]), CutOff, "model-refused"),
    "filter": (Reply("", finish_reason="content_filter"), CutOff, "model-refused"),
    "moderation": (Failure(403, "Your input was flagged"), CutOff, "model-filtered"),
    "endless thought": (Events(cycle([delta(reasoning="x" * limits.MIB)])), CutOff, "model-reply-too-large"),
    "endless line": (Events(cycle([b"x" * limits.MIB])), CutOff, "model-reply-too-large"),
}


@pytest.mark.parametrize(("reply", "kind", "key"), cases(FINAL))
async def test_a_final_failure_is_named_and_not_retried(server, reply, kind, key):
    server.queue(reply)
    error = await failure_of(server)
    assert (type(error), error.phrase.key, len(server.requests)) == (kind, key, 1)


@pytest.mark.parametrize(
    ("header", "value", "seconds"),
    [
        ("Retry-After", lambda: "70", 70),
        ("retry-after-ms", lambda: "70000", 70),
        ("Retry-After", lambda: formatdate(time.time() + 600, usegmt=True), pytest.approx(600, abs=30)),
    ],
)
async def test_retry_after_is_honoured(server, monkeypatch, header, value, seconds):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda pause: pauses.append(pause) or sleep(0))
    server.queue(Failure(503, headers={header: value()}))
    assert await ask(server) == "fine"
    assert max(pauses) == seconds


async def test_an_error_in_a_list_is_quoted_by_its_message(server):
    server.queue(gemini(400, "Unknown name."))
    assert (await failure_of(server)).phrase.values["detail"] == "Unknown name."


async def test_a_refused_parameter_is_dropped_for_good(server):
    server.queue(
        Failure(400, {"param": "max_tokens", "message": "Use 'max_completion_tokens' instead."}),
        Failure(400, "`temperature` is deprecated for this model."),
        Failure(422, b'{"detail": [{"loc": ["body", "stream_options"], "msg": "Extra inputs"}]}'),
    )
    async with aclosing(EndpointClient(server.settings(temperature=0.3))) as client:
        for _ in range(2):
            await client.complete(say(), max_tokens=100)
    assert len(server.requests) == 5
    assert server.requests[-1].body.keys() == {"model", "messages", "stream", "max_completion_tokens"}


async def test_a_parameter_is_negotiated_only_once(server):
    server.answer = Failure(400, "max_tokens is wrong")
    assert (await failure_of(server)).phrase.key == "model-request-rejected"
    assert len(server.requests) == 2


async def test_thinking_for_longer_than_the_idle_time_is_not_a_hang(server):
    thoughts = [delta(reasoning="x"), delta(reasoning_content="x"), delta(reasoning_details=[{"data": "x"}])]
    server.queue(*(Events([HALF, *[thought, 0.05] * 26, STOP]) for thought in thoughts))
    async with aclosing(EndpointClient(server.settings(idle_seconds=1))) as client:
        completions = await asyncio.gather(*(client.complete(say(), max_tokens=100) for _ in thoughts))
    assert completions == ['{"fi'] * 3


def pings():
    return cycle([KEEP_ALIVE, delta(content=""), 0.02])


STALLS = {
    "no headers": (Reply("late", delay=600), "first_token_seconds", "model-timeout-first-token", 0, 0),
    "only keep-alives": (Events(pings()), "first_token_seconds", "model-timeout-first-token", 0, 0),
    "keep-alives after a start": (
        Events(chain([delta(reasoning="hmm", content="ab")], pings())),
        *("idle_seconds", "model-timeout-idle", 3, 2),
    ),
}


@pytest.mark.parametrize(("reply", "clock", "key", "reasoning", "answer"), cases(STALLS))
async def test_a_timeout_says_which_clock_fired_and_how_far_it_got(server, reply, clock, key, reasoning, answer):
    server.queue(reply)
    error = await failure_of(server, **{clock: 0.15})
    assert (type(error), error.phrase.key) == (Unavailable, key)
    assert error.phrase.values == {"seconds": 1, "reasoning": reasoning, "answer": answer}


async def test_thinking_for_ever_meets_the_overall_clock(server):
    server.queue(Events(cycle([delta(reasoning="x"), 0.02])))
    assert (await failure_of(server, overall_seconds=0.3)).phrase.key == "model-timeout-overall"


@pytest.mark.parametrize(
    ("characters", "characters_per_token", "context", "overflow"),
    [
        (39_000, 4, 4096, "truncate"),
        (17_000, 4, 4096, "truncate"),
        (6_000, 1.2, 4096, "truncate"),
        (6_000, 1.2, 4096, "halve"),
        (39_000, 1.1, 32_768, "halve"),
        (30_000, 4, 5000, "truncate"),
    ],
)
async def test_silent_truncation_is_noticed(server, characters, characters_per_token, context, overflow):
    server.context_tokens, server.overflow = context, overflow
    server.characters_per_token = characters_per_token
    error = await failure_of(server, prose(characters))
    assert (type(error), error.phrase.key) == (ContextOverflow, "model-truncated")


@pytest.mark.parametrize(
    ("characters", "characters_per_token", "requests"),
    [(39_000, 1.2, 1), (39_000, 5, 1), (39_000, 1000, 1), (39_000, 6, 2), (4096 * 4, 4, 2)],
)
async def test_an_honest_count_is_accepted(server, characters, characters_per_token, requests):
    server.characters_per_token = characters_per_token
    assert await ask(server, prose(characters)) == "fine"
    assert len(server.requests) == requests


async def test_tokens_are_counted_over_all_attempts(server):
    server.queue(Failure(500), Events([delta(content="x" * 10)]), Events([STOP, usage(700, 30)]))
    async with aclosing(EndpointClient(server.settings())) as client:
        await client.complete(say("y" * 100), max_tokens=100)
    assert client.tokens_used == 55 + 730


@pytest.mark.parametrize("api_key", ["hunter2", "an-unusual-key-shape"])
async def test_a_providers_words_are_cleaned(server, api_key):
    server.queue(Failure(401, f"Wrong key\n\x1b[1m{api_key}, or ghp_{'a' * 30} " + "and so on " * 99))
    detail = (await failure_of(server, api_key=api_key)).phrase.values["detail"]
    assert detail.startswith("Wrong key [redacted], or [redacted] and")
    assert len(detail) <= 300


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"api_key": "two\nlines"}, "model-bad-key"),
        ({"base_url": "127.0.0.1/v1"}, "model-bad-url"),
        ({"base_url": "http://127.0.0.1:99999/v1"}, "model-bad-url"),
    ],
)
async def test_unusable_settings_are_named(server, settings, key):
    assert (await failure_of(server, **settings)).phrase.key == key


async def test_a_refused_connection(server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{deaf.getsockname()[1]}"
        error = await failure_of(server, base_url=f"http://me:secret@{host}/v1")
    assert (error.phrase.key, error.phrase.values["host"]) == ("model-unreachable", host)


async def test_loopback_is_never_proxied(server, monkeypatch):
    with ModelServer() as proxy:
        monkeypatch.setenv("http_proxy", proxy.origin)
        monkeypatch.setenv("no_proxy", "")
        assert await ask(server) == "fine"
    assert not proxy.requests


@pytest.mark.parametrize("reason", ["eos", "end_turn", "STOP"])
async def test_other_words_for_a_finished_answer(server, reason):
    server.queue(Reply("whole", finish_reason=reason))
    assert await ask(server) == "whole"


async def test_mistrals_word_for_a_full_context(server):
    server.queue(Reply("half", finish_reason="model_length"))
    assert (await failure_of(server)).phrase.key == "model-cut-off"


def test_content_may_be_a_list_of_parts():
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hmm"}]}
    stream = Stream()
    for content in ([thought], [thought, {"type": "text", "text": '{"a"'}], ": 1}"):
        stream.feed(f"data: {json.dumps(delta(content=content))}\n\n".encode())
    assert (stream.text, stream.progress.reasoning, stream.progress.deltas) == ('{"a": 1}', 6, 3)
