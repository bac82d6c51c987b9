"""Assembles one reply from the bytes of a chat-completions stream."""

from typing import Any

from analysis.llm.client import Usage
from analysis.llm.clocks import Progress
from analysis.llm.errors import reply_too_large
from analysis.llm.provider import ProviderError, count_of, json_object
from analysis.logs.agents.values import object_at, objects_in
from store import limits
from store.text.clean import without_lone_surrogates

_SSE_FIELDS_IGNORED = (b":", b"event:", b"id:", b"retry:")


class BrokenStream(Exception):
    """The reply stopped, or was garbled, with no word on why."""


class Stream:
    def __init__(self) -> None:
        self.finish_reason = ""
        self.refusal = ""
        self.progress = Progress()
        self.usage = Usage()
        self.has_events = False
        self.done = False
        self.stray = bytearray()  # whatever was not server-sent events
        self._answer: list[str] = []
        self._bytes = 0
        self._partial_line = bytearray()

    @property
    def text(self) -> str:
        return without_lone_surrogates("".join(self._answer))

    def feed(self, data: bytes) -> None:
        # Lines end at "\n" only: JSON may hold U+2028 and U+0085 unescaped.
        *ends, rest = data.split(b"\n")
        for end in ends:
            line, self._partial_line = bytes(self._partial_line) + end, bytearray()
            self._line(line.strip())
        self._partial_line += rest
        if self._bytes + len(self._partial_line) + len(self.stray) > limits.MODEL_REPLY_BYTES:
            raise reply_too_large()

    def end(self) -> None:
        self.feed(b"\n")
        # A gateway may ignore `stream` and send the whole reply, or an error, as one object.
        whole = None if self.has_events else json_object(bytes(self.stray))
        if whole and whole.keys() & {"choices", "error"}:
            self._event(whole)

    def _line(self, line: bytes) -> None:
        if self.done or not line or line.startswith(_SSE_FIELDS_IGNORED):
            return
        field, _, value = line.partition(b":")
        value = value.strip()
        if field == b"error":  # older llama.cpp
            error = json_object(value) or {"message": value.decode(errors="replace")}
            raise ProviderError.from_event(error.get("error", error))
        if field != b"data":
            self.stray += line + b"\n"
        elif value == b"[DONE]":
            self.done = True
        elif value:
            event = json_object(value)
            if event is None:  # skipping it would leave a hole in the answer
                raise BrokenStream
            self._event(event)

    def _event(self, event: dict[str, Any]) -> None:
        self.has_events = True
        usage, stated, choices = self.usage, object_at(event, "usage"), event.get("choices")
        usage.prompt_tokens = count_of(stated.get("prompt_tokens")) or usage.prompt_tokens
        usage.completion_tokens = count_of(stated.get("completion_tokens")) or usage.completion_tokens
        usage.cost = stated.get("cost", usage.cost)  # OpenRouter has it
        choice = object_at(choices[0]) if isinstance(choices, list) and choices else {}
        error = event.get("error") or choice.get("error")
        if error or choice.get("finish_reason") == "error":
            raise ProviderError.from_event(error)
        self._delta(object_at(choice.get("delta") or choice.get("message")))
        self.finish_reason = self.finish_reason or _text(choice.get("finish_reason"))

    def _delta(self, delta: dict[str, Any]) -> None:
        answer = _words(delta.get("content"))
        refusal = _text(delta.get("refusal"))
        reasoning = _reasoning(delta)
        if not (answer or refusal or reasoning or delta.get("reasoning_details")):
            return
        self.progress.add(answer=answer, reasoning=reasoning)
        self._answer.append(answer)
        self.refusal += refusal
        self._bytes += len((answer + refusal + reasoning).encode(errors="replace"))


def _reasoning(delta: dict[str, Any]) -> str:
    """A delta's reasoning. Servers that fill more than one of its fields put the same thought in each."""
    parts = objects_in(delta.get("reasoning_details"))
    return (
        _text(delta.get("reasoning"))
        or _text(delta.get("reasoning_content"))
        or "".join(_text(part.get("text") or part.get("summary")) for part in parts)
        or "".join(_words(part.get("thinking")) for part in objects_in(delta.get("content")))
    )


def _words(content: object) -> str:
    """A text, or the text in a list of parts, as Mistral sends it."""
    return _text(content) or "".join(_text(part.get("text")) for part in objects_in(content))


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""
