"""What a client of a model must do. The rest of reflect reaches one only through `budget.open_model`."""

import math
from collections.abc import Mapping, Sequence
from typing import Protocol

from analysis.llm.clocks import Progress
from analysis.llm.settings import ModelSettings

Messages = Sequence[Mapping[str, str]]

_ESTIMATED_CHARACTERS_PER_TOKEN = 2  # between Czech logs and English
_ABSURD_COST = 10_000


class Model(Protocol):
    """Answers text with text. It has no tools, and calls may run concurrently."""

    settings: ModelSettings
    tokens_used: int  # over all calls, failed ones included
    cost: float | None  # of those calls in US dollars, as far as the provider has stated it

    async def complete(self, messages: Messages, *, max_tokens: int, as_json: bool = False) -> str:
        """Get one whole answer, or raise a `ModelError`. No seed is sent, so asking again draws a new sample.

        With `as_json`, a server that can is made to answer with one JSON object. Not all can, so the prompt must
        ask for it too, and the answer must be checked.
        """


def tokens_spent(messages: Messages, progress: Progress, prompt_tokens: int, completion_tokens: int) -> int:
    """Add up the counts that a provider reported for one attempt, and estimate any that it did not."""
    sent = sum(len(message["content"]) for message in messages)
    written = progress.answer + progress.reasoning
    return (prompt_tokens or _estimate(sent)) + (completion_tokens or _estimate(written))


def with_cost(total: float | None, stated: object) -> float | None:
    """The total with a cost that a provider has stated. One that is absent or absurd adds nothing."""
    if isinstance(stated, bool) or not isinstance(stated, int | float) or not 0 <= stated < _ABSURD_COST:
        return total
    return (total or 0.0) + stated


def _estimate(characters: int) -> int:
    return math.ceil(characters / _ESTIMATED_CHARACTERS_PER_TOKEN)
