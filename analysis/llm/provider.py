"""What a provider's error means. Each words it differently, and some send it after HTTP 200."""

import json
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from analysis.llm.errors import ContextOverflow, CutOff, ModelError, Unavailable
from analysis.logs.agents.values import object_at
from store.text.clean import one_line, visible
from store.text.redact import MASK, redact

_OVERFLOW = re.compile(
    r"context_length_exceeded|exceed_context_size|maximum context length|prompt is too long"
    r"|(?:exceeds?|longer than) the (?:available |maximum )?(?:context|model length)"
    r"|tokens when context (?:the )?overflows|greater than the context length"  # LM Studio
    r"|context size has been exceeded"  # llama.cpp, when its shared cache is full
    r"|request too large"  # OpenAI's 429 for a prompt above the tokens per minute, which no wait mends
    r"|input token count.{0,20} exceeds the maximum"  # Gemini
)
_NO_ROOM_FOR_THE_REPLY = "cannot be greater than max_model_len"  # vLLM; a shorter prompt would not help
_BILLING = re.compile(r"insufficient_quota|billing_error|credit balance|spend limit")
_FILTERED = re.compile(r"content_filter|content_policy|requires moderation|was flagged|guardrail|request blocked:")
_BAD_KEY = re.compile(r"api key not valid|invalid api key")  # Gemini says so with a 400
_NUMBER = re.compile(r"[0-9]{1,9}(?:\.[0-9]+)?")
_HTML_TAG = re.compile(r"<[^<>]*>")

_RATE_LIMITED = Unavailable, "model-rate-limited"
_SERVER_ERROR = Unavailable, "model-server-error"
_REJECTED = Unavailable, "model-request-rejected"


class ProviderError(Exception):
    """A provider's error in its raw words. It never leaves the client: `explain` makes the error that does."""

    def __init__(self, status: int, error: object, retry_after: float | None = None) -> None:
        super().__init__(status)
        fields = error if isinstance(error, dict) else {"message": error}
        metadata = object_at(fields, "metadata")
        self.status = status
        self.retry_after = retry_after
        self.message = " ".join(str(part) for part in (fields.get("message"), metadata.get("raw")) if part)
        self._parameter = fields.get("param")
        labels = (fields.get("code"), fields.get("type"), metadata.get("error_type"))
        self._clues = f"{labels} {self.message}".lower()

    @classmethod
    def from_response(cls, status: int, headers: Mapping[str, str], body: bytes) -> "ProviderError":
        fields = json_object(body)
        if fields is None:
            error: object = _HTML_TAG.sub(" ", body.decode(errors="replace"))
        else:
            error = fields.get("error") or fields.get("detail") or fields
        return cls(status, headers.get("location") or error, _retry_after(headers))

    @classmethod
    def from_event(cls, error: object) -> "ProviderError":
        code = object_at(error).get("code")
        return cls(code if isinstance(code, int) and 400 <= code < 600 else 500, error)

    @property
    def is_transient(self) -> bool:
        return self._diagnosis() in (_RATE_LIMITED, _SERVER_ERROR)

    @property
    def is_bad_request(self) -> bool:
        """Whether the request was rejected for its form."""
        return self.status in (400, 422) and self._diagnosis() == _REJECTED

    def mentions(self, word: str) -> bool:
        return word in self._clues

    def refuses(self, parameter: str) -> bool:
        """Whether the request was rejected because of this parameter."""
        if not self.is_bad_request:
            return False
        return self._parameter == parameter if self._parameter else parameter in self._clues

    def explain(self, api_key: str = "") -> ModelError:
        kind, key = self._diagnosis()
        return kind(key, status=self.status, detail=quotable(self.message, api_key) or f"HTTP {self.status}")

    def _diagnosis(self) -> tuple[type[ModelError], str]:
        status, clues = self.status, self._clues
        if status == 402 and self.retry_after is not None:  # OpenRouter holds credit for the requests under way
            return _RATE_LIMITED
        if status == 402 or _BILLING.search(clues):
            return Unavailable, "model-billing"
        if "usage limit" in clues:
            return Unavailable, "model-usage-limit"
        if _NO_ROOM_FOR_THE_REPLY in clues:
            return Unavailable, "model-context-smaller"
        if status == 413 or _OVERFLOW.search(clues):
            return ContextOverflow, "model-overflow"
        if _FILTERED.search(clues):
            return CutOff, "model-filtered"
        if status == 401 or _BAD_KEY.search(clues):
            return Unavailable, "model-unauthorized"
        if status == 403:
            return Unavailable, "model-forbidden"
        if status == 404:
            return Unavailable, "model-not-found"
        if status == 429:
            return _RATE_LIMITED
        if status in (408, 409) or status >= 500:
            return _SERVER_ERROR
        if 300 <= status < 400:
            return Unavailable, "model-redirected"
        return _REJECTED


def quotable(text: str, *api_keys: str) -> str:
    """A provider's words, fit to show and to log. Some providers repeat the key that they refuse."""
    text = visible(text)
    for api_key in filter(None, api_keys):
        # A placeholder such as "x" must not be masked inside every word.
        pattern = re.escape(api_key) if len(api_key) >= 8 else rf"(?<!\w){re.escape(api_key)}(?!\w)"
        text = re.sub(pattern, MASK, text)
    return one_line(redact(text))


def json_object(data: bytes) -> dict[str, Any] | None:
    # Not orjson: it refuses half a surrogate pair, and a pair can be split between two events.
    try:
        value = json.loads(data.decode(errors="replace"), strict=False)
    except (ValueError, RecursionError):
        return None
    if isinstance(value, list) and len(value) == 1:  # Gemini wraps an error in a list
        value = value[0]
    return value if isinstance(value, dict) else None


def count_of(value: object) -> int:
    """A number that a provider reported, or 0 where it is absent or absurd."""
    return value if isinstance(value, int) and 0 < value < 2**31 else 0


def _retry_after(headers: Mapping[str, str]) -> float | None:
    milliseconds, value = headers.get("retry-after-ms", ""), headers.get("retry-after", "")
    if _NUMBER.fullmatch(milliseconds):
        return float(milliseconds) / 1000
    if _NUMBER.fullmatch(value):
        return float(value)
    try:
        date = parsedate_tz(value)
        return max(mktime_tz(date) - time.time(), 0) if date else None
    except (ValueError, OverflowError):
        return None
