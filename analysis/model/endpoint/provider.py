"""What a provider's error means. Each words it differently, and some send it after HTTP 200."""

import json
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from analysis.model.errors import ContextOverflow, CutOff, ModelError, Unavailable
from store.redact import MASK, redact
from store.text import one_line, visible

_OVERFLOW = re.compile(
    r"context_length_exceeded|exceed_context_size|maximum context length|prompt is too long"
    r"|(?:exceeds?|longer than) the (?:available |maximum )?(?:context|model length)"
)
_BILLING = re.compile(r"insufficient_quota|billing_error|credit balance|spend limit")
_FILTERED = re.compile(r"content_filter|content_policy|requires moderation|was flagged")
_NUMBER = re.compile(r"[0-9]{1,9}(?:\.[0-9]+)?")
_HTML_TAG = re.compile(r"<[^<>]*>")


class ProviderError(Exception):
    """Holds the provider's raw words, so it never leaves the client: `explain` makes the one that does."""

    def __init__(self, status: int, error: object, retry_after: float | None = None) -> None:
        super().__init__(status)
        fields = error if isinstance(error, dict) else {"message": error}
        metadata = fields.get("metadata")
        metadata = metadata if isinstance(metadata, dict) else {}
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
        code = error.get("code") if isinstance(error, dict) else None
        return cls(code if isinstance(code, int) and 400 <= code < 600 else 500, error)

    @property
    def is_transient(self) -> bool:
        return self._diagnosis()[1] in ("model-rate-limited", "model-server-error")

    def refuses(self, parameter: str) -> bool:
        if self.status not in (400, 422) or self._diagnosis()[1] != "model-request-rejected":
            return False
        return self._parameter == parameter if self._parameter else parameter in self._clues

    def explain(self, api_key: str) -> ModelError:
        kind, key = self._diagnosis()
        return kind(key, status=self.status, detail=quotable(self.message, api_key) or f"HTTP {self.status}")

    def _diagnosis(self) -> tuple[type[ModelError], str]:
        status, detection = self.status, self._clues
        if status == 402 or _BILLING.search(detection):
            return Unavailable, "model-billing"
        if "usage limit" in detection:
            return Unavailable, "model-usage-limit"
        if status == 413 or _OVERFLOW.search(detection):
            return ContextOverflow, "model-overflow"
        if _FILTERED.search(detection):
            return CutOff, "model-filtered"
        if status in (401, 403):
            return Unavailable, "model-unauthorized"
        if status == 404:
            return Unavailable, "model-not-found"
        if status == 429:
            return Unavailable, "model-rate-limited"
        if status in (408, 409) or status >= 500:
            return Unavailable, "model-server-error"
        return Unavailable, "model-redirected" if 300 <= status < 400 else "model-request-rejected"


def quotable(text: str, api_key: str) -> str:
    """A provider's words, fit to show and to log. Some providers repeat the key that they refuse."""
    text = visible(text)
    if api_key:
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
    return value if isinstance(value, dict) else None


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
