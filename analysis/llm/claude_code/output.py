"""Follows what one run of Claude Code prints, one JSON object a line, to its answer or its failure."""

import os

from analysis.llm.client import Usage
from analysis.llm.clocks import Progress
from analysis.llm.errors import ContextOverflow, CutOff, ModelError, Unavailable, reply_too_large
from analysis.llm.provider import ProviderError, count_of, json_object, quotable
from analysis.logs.agents.files import Record
from analysis.logs.agents.values import object_at, objects_in, text_of
from store import limits
from store.text.clean import without_lone_surrogates

_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_SECRET_VARIABLES = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")


class Output:
    """What one run has printed so far. `read` raises a `ModelError` as soon as the run is known to be of no use."""

    def __init__(self, max_tokens: int) -> None:
        self.result: Record | None = None  # the last record of a run
        self.progress = Progress()  # of the latest attempt: the program retries by itself
        self.usage = Usage()
        self._max_tokens = max_tokens
        self._has_no_tools = False
        self._error = ""

    def read(self, line: bytes) -> None:
        record = json_object(line) or {}
        match record.get("type"), record.get("subtype"):
            case "system", "init":
                self._check_tools(record)
            case "system", "api_retry":
                self.progress = Progress()
            case "stream_event", _:
                self._event(object_at(record, "event"))
            case "assistant", _:
                self._message(record)
            case "result", _:
                self.result, self.usage.cost = record, record.get("total_cost_usd")
                self._count(object_at(record, "usage"))

    def answer(self) -> str:
        """Get the text of a run that has ended, or raise its failure."""
        result = self.result or {}
        self._check_stop(text_of(result.get("stop_reason")))
        if result.get("is_error"):  # its `subtype` says "success" even then
            raise self._failure(result)
        if not self._has_no_tools:
            raise Unavailable("claude-tools-unknown")
        if count_of(result.get("num_turns")) > 1:
            raise self._cut_off()
        return without_lone_surrogates(text_of(result.get("result")))

    def _check_tools(self, record: Record) -> None:
        tools, servers = record.get("tools"), record.get("mcp_servers")
        if tools or servers:
            raise Unavailable("claude-has-tools", tools=quote(_names(tools or servers)))
        self._has_no_tools = tools == []

    def _check_block(self, block: Record) -> None:
        if text_of(block.get("type")).endswith("tool_use"):
            raise Unavailable("claude-has-tools", tools=quote(text_of(block.get("name"))))

    def _event(self, event: Record) -> None:
        if not self._has_no_tools:
            raise Unavailable("claude-tools-unknown")
        self.usage.accepted = True
        self._check_block(object_at(event, "content_block"))
        self._count(object_at(event, "message", "usage") or object_at(event, "usage"))
        delta = object_at(event, "delta")
        answer, reasoning = text_of(delta.get("text")), text_of(delta.get("thinking"))
        if answer or reasoning:
            self.progress.add(answer=answer, reasoning=reasoning)
        if self.progress.answer + self.progress.reasoning > limits.MODEL_REPLY_BYTES:
            raise reply_too_large()
        # Left to itself, the program would ask again, and give only the last piece as its result.
        self._check_stop(text_of(delta.get("stop_reason")))

    def _message(self, record: Record) -> None:
        self._error = text_of(record.get("error"))
        for block in objects_in(object_at(record, "message").get("content")):
            self._check_block(block)

    def _count(self, stated: Record) -> None:
        usage = self.usage
        usage.prompt_tokens = sum(count_of(stated.get(name)) for name in _INPUT_COUNTS) or usage.prompt_tokens
        usage.completion_tokens = count_of(stated.get("output_tokens")) or usage.completion_tokens

    def _check_stop(self, reason: str) -> None:
        if reason in ("max_tokens", "model_context_window_exceeded"):
            raise self._cut_off()
        if reason == "refusal":
            raise CutOff("model-refused", detail=reason)

    def _cut_off(self) -> CutOff:
        return CutOff("model-cut-off", tokens=self._max_tokens, **self.progress.sizes)

    def _failure(self, result: Record) -> ModelError:
        detail = quote(text_of(result.get("result")) or _names(result.get("errors") or result.get("subtype")))
        status = count_of(result.get("api_error_status"))
        if result.get("terminal_reason") == "prompt_too_long":
            return ContextOverflow("model-overflow", detail=detail)
        if self._error == "max_output_tokens":
            return self._cut_off()
        if self._error == "authentication_failed" or status == 401:
            return Unavailable("claude-logged-out", detail=detail)
        if self._error == "rate_limit" or status == 429:
            return Unavailable("model-usage-limit", detail=detail)
        if status == 404:
            return Unavailable("claude-no-such-model", detail=detail)
        if status and status != 403:
            return ProviderError(status, detail).explain()
        return Unavailable("claude-failed", detail=detail)


def quote(text: str) -> str:
    """Make the program's words fit to show, without any key that it inherited."""
    return quotable(text, *(os.environ.get(name, "") for name in _SECRET_VARIABLES))


def _names(value: object) -> str:
    entries = value if isinstance(value, list) else [value]
    return ", ".join(str(object_at(entry).get("name", entry)) for entry in entries)
