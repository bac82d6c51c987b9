"""What a client of a model must do. The rest of reflect reaches one only through `budget.open_model`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.llm.clocks import Progress
from analysis.llm.settings import ModelSettings

Messages = Sequence[Mapping[str, str]]

_ESTIMATED_CHARACTERS_PER_TOKEN = 2  # between Czech logs and English
_ABSURD_COST = 10_000


@dataclass
class Usage:
    """What a provider has reported of one attempt."""

    accepted: bool = False  # the model has begun, so the prompt may be billed
    prompt_tokens: int = 0  # both are 0 until they are reported
    completion_tokens: int = 0
    cost: object = None  # as it was stated


class Model(ABC):
    """Answers text with text. It has no tools, and calls may run concurrently."""

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        self.tokens_used = 0  # over all calls, failed ones included
        self.cost: float | None = None  # of those calls in US dollars, as far as the provider has stated it

    @abstractmethod
    async def complete(self, messages: Messages, *, max_tokens: int, as_json: bool = False) -> str:
        """Get one whole answer, or raise a `ModelError`. No seed is sent, so asking again draws a new sample.

        With `as_json`, a server that can is made to answer with one JSON object. Not all can, so the prompt must
        ask for it too, and the answer must be checked.
        """

    def _count(self, messages: Messages, progress: Progress, usage: Usage) -> None:
        """Add what a provider reported for one attempt, and estimate any count of tokens that it did not."""
        self.cost = with_cost(self.cost, usage.cost)
        if usage.accepted or usage.prompt_tokens:
            sent = sum(len(message["content"]) for message in messages)
            self.tokens_used += usage.prompt_tokens or _estimate(sent)
            self.tokens_used += usage.completion_tokens or _estimate(progress.answer + progress.reasoning)


def with_cost(total: float | None, stated: object) -> float | None:
    """The total with a cost that a provider has stated. One that is absent or absurd adds nothing."""
    if isinstance(stated, bool) or not isinstance(stated, int | float) or not 0 <= stated < _ABSURD_COST:
        return total
    return (total or 0.0) + stated


def _estimate(characters: int) -> int:
    return math.ceil(characters / _ESTIMATED_CHARACTERS_PER_TOKEN)
