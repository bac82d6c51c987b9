"""What a client of a model must do. The rest of reflect reaches one only through `budget.open_model`."""

import math
from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from analysis.llm.clocks import Progress
from analysis.llm.settings import ModelSettings

Messages = Sequence[Mapping[str, str]]

_ESTIMATED_CHARACTERS_PER_TOKEN = 2  # between Czech logs and English


class Completion(Struct, frozen=True):
    text: str


class Model(Protocol):
    """Answers text with text. It has no tools, and calls may run concurrently."""

    settings: ModelSettings
    tokens_used: int  # over all calls, failed ones included

    async def complete(self, messages: Messages, *, max_tokens: int, temperature: float | None = None) -> Completion:
        """Get one whole answer, or raise a `ModelError`.

        With no `temperature` the configured one is used, or else the server's own. No seed is sent, so
        asking again draws a new sample.
        """


def tokens_spent(messages: Messages, progress: Progress, prompt_tokens: int, completion_tokens: int) -> int:
    """Add up the counts that a provider reported for one attempt, and estimate any that it did not."""
    sent = sum(len(message["content"]) for message in messages)
    written = progress.answer + progress.reasoning
    return (prompt_tokens or _estimate(sent)) + (completion_tokens or _estimate(written))


def _estimate(characters: int) -> int:
    return math.ceil(characters / _ESTIMATED_CHARACTERS_PER_TOKEN)
