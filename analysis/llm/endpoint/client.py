"""Asks an OpenAI-compatible server for one whole answer. The model is given no tools."""

import asyncio
import json
import math

import httpx

from analysis.llm.client import Messages, Model
from analysis.llm.clocks import Clocks
from analysis.llm.endpoint import truncation
from analysis.llm.endpoint.connection import connect, endpoint
from analysis.llm.endpoint.stream import BrokenStream, Stream
from analysis.llm.errors import ContextOverflow, CutOff, ModelError, Unavailable
from analysis.llm.provider import ProviderError, quotable
from analysis.llm.settings import ModelSettings

_Failure = ProviderError | BrokenStream | httpx.RequestError

ATTEMPTS = 4
BACKOFF_SECONDS = 0.5  # doubles with each retry
_RATE_LIMIT_PATIENCE = 10  # a rate limit outlasts a hiccup by about this factor
_NEGOTIABLE = ("max_tokens", "temperature", "stream_options")
_FORMAT = "response_format"
# Together, Hugging Face's server and some gateways pass on the model's own word for its ending.
_FINISHED = ("stop", "eos", "eos_token", "end_turn", "stop_sequence")
_OUT_OF_ROOM = ("length", "model_length", "max_tokens")
_ERROR_BODY_BYTES = 64 * 1024
_PROBE_TOKENS = 16


class EndpointClient(Model):
    """A `Model` behind `/chat/completions`."""

    def __init__(self, settings: ModelSettings) -> None:
        super().__init__(settings)
        self._http: httpx.AsyncClient | None = None
        self._api_key = settings.api_key.strip()
        self._refused_parameters: set[str] = set()
        self._known_ceiling: int | None = None

    async def aclose(self) -> None:
        if self._http:
            await self._http.aclose()

    async def complete(self, messages: Messages, *, max_tokens: int, as_json: bool = False) -> str:
        clocks = Clocks(self.settings)
        stream = await self._ask(messages, max_tokens, clocks, as_json=as_json)
        tokens = stream.usage.prompt_tokens
        if await self._was_truncated(messages, tokens, clocks):
            raise ContextOverflow("model-truncated", tokens=tokens, context=self.settings.context_tokens)
        if stream.finish_reason.lower() in _OUT_OF_ROOM:
            raise CutOff("model-cut-off", tokens=max_tokens, **stream.progress.sizes)
        if stream.refusal or stream.finish_reason.lower() not in _FINISHED:
            raise CutOff("model-refused", detail=self._quote(stream.refusal or stream.finish_reason))
        if not stream.progress.deltas and not stream.usage.completion_tokens:  # one way that LM Studio overflows
            raise ContextOverflow("model-no-reply")
        return stream.text

    async def _was_truncated(self, messages: Messages, tokens: int, clocks: Clocks) -> bool:
        """Whether the server silently cut the prompt. A doubtful count is tested by asking again with padding."""
        prompt = "".join(message["content"] for message in messages)
        if tokens == self._known_ceiling or truncation.is_impossible(prompt, tokens):
            return True
        if not truncation.is_suspicious(prompt, tokens, self.settings.context_tokens):
            return False
        padded = [*messages[:-1], {**messages[-1], "content": messages[-1]["content"] + truncation.PADDING}]
        probe = await self._ask(padded, _PROBE_TOKENS, clocks, as_json=False)
        if probe.usage.prompt_tokens == tokens:
            self._known_ceiling = tokens
        return not truncation.grew_by_the_padding(tokens, probe.usage.prompt_tokens)

    async def _ask(self, messages: Messages, max_tokens: int, clocks: Clocks, *, as_json: bool) -> Stream:
        """A stream that reached its `finish_reason`, after as many attempts as that takes and is worth."""
        failures = 0
        while True:
            body, stream = self._body(messages, max_tokens, as_json=as_json), Stream()
            try:
                await self._attempt(body, stream, clocks)
                return stream
            except (ProviderError, BrokenStream, httpx.RequestError) as failure:
                if self._adapt(failure, body):
                    continue
                failures += 1
                pause = _pause_after(failure, failures)
                if not clocks.has_time_for(pause):
                    raise self._explain(failure, stream) from None
            finally:
                self._count(messages, stream.progress, stream.usage)
            await asyncio.sleep(pause)

    def _body(self, messages: Messages, max_tokens: int, *, as_json: bool) -> dict[str, object]:
        # `max_tokens` comes first because Ollama silently ignores the newer name.
        cap = "max_completion_tokens" if "max_tokens" in self._refused_parameters else "max_tokens"
        body: dict[str, object] = {
            "model": self.settings.name,
            "messages": [dict(message) for message in messages],
            "stream": True,
            "stream_options": {"include_usage": True},
            cap: max_tokens,
        }
        if self.settings.temperature is not None:
            body["temperature"] = self.settings.temperature
        if as_json:
            body[_FORMAT] = {"type": "json_object"}
        return {name: value for name, value in body.items() if name not in self._refused_parameters}

    def _adapt(self, failure: _Failure, body: dict[str, object]) -> bool:
        """Remember which of the body's parameters the server refused. Returns whether there were any."""
        if not isinstance(failure, ProviderError):
            return False
        refused = {name for name in _NEGOTIABLE if name in body and failure.refuses(name)}
        # Servers word this refusal in many ways, and a request needs no format, so it is the first suspect.
        if _FORMAT in body and not refused and (failure.is_bad_request or failure.mentions(_FORMAT)):
            refused = {_FORMAT}
        self._refused_parameters |= refused
        return bool(refused)

    async def _attempt(self, body: dict[str, object], stream: Stream, clocks: Clocks) -> None:
        try:
            # The first clock covers the headers too: Ollama sends none until it has read the prompt.
            async with clocks.timer():
                await self._receive(body, stream, clocks)
        except TimeoutError:
            if not stream.finish_reason:  # after it, only the usage is missing
                raise clocks.explain(stream.progress) from None
        except httpx.RequestError:
            if not stream.finish_reason:
                raise
        if stream.finish_reason:
            return
        if stream.stray and not stream.has_events:
            raise Unavailable("model-not-chat", detail=self._quote(stream.stray.decode(errors="replace")))
        raise BrokenStream

    async def _receive(self, body: dict[str, object], stream: Stream, clocks: Clocks) -> None:
        self._http = self._http or connect(self.settings)
        content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
        async with self._http.stream("POST", endpoint(self.settings), content=content) as response:
            if not response.is_success:
                raise await _error_in(response)
            stream.usage.accepted = True
            async for data in response.aiter_bytes():
                stream.feed(data)
                if stream.done:
                    break
                clocks.follow(stream.progress)
        stream.end()

    def _explain(self, failure: _Failure, stream: Stream) -> ModelError:
        if isinstance(failure, ProviderError):
            return failure.explain(self._api_key)
        if isinstance(failure, BrokenStream) or stream.has_events:
            return Unavailable("model-stream-broken", **stream.progress.sizes)
        host = endpoint(self.settings).netloc.decode()
        detail = self._quote(str(failure)) or type(failure).__name__
        return Unavailable("model-unreachable", host=host, detail=detail)

    def _quote(self, text: str) -> str:
        return quotable(text, self._api_key)


async def _error_in(response: httpx.Response) -> ProviderError:
    body = b""
    async for data in response.aiter_bytes():
        body += data
        if len(body) > _ERROR_BODY_BYTES:
            break
    return ProviderError.from_response(response.status_code, response.headers, body)


def _pause_after(failure: _Failure, failures: int) -> float:
    """Seconds until the next attempt: infinite when there should be none."""
    backoff = BACKOFF_SECONDS * 2.0 ** (failures - 1) if failures < ATTEMPTS else math.inf
    if not isinstance(failure, ProviderError):
        return backoff
    if not failure.is_transient:
        return math.inf
    if failure.retry_after is not None:
        return max(failure.retry_after, backoff)
    return backoff * _RATE_LIMIT_PATIENCE if failure.status == 429 else backoff
