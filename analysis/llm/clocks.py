"""The three limits on how long one answer may take, whatever kind of model gives it."""

import asyncio
import math
from dataclasses import dataclass

from analysis.llm.errors import Unavailable
from analysis.llm.settings import ModelSettings


@dataclass
class Progress:
    """How much of a reply has arrived."""

    deltas: int = 0  # signs of life from the model; keep-alives and empty deltas are none
    reasoning: int = 0  # in characters
    answer: int = 0

    def add(self, *, reasoning: str = "", answer: str = "") -> None:
        self.deltas += 1
        self.reasoning += len(reasoning)
        self.answer += len(answer)

    @property
    def sizes(self) -> dict[str, int]:
        """The values that a message about an unfinished reply takes."""
        return {"reasoning": self.reasoning, "answer": self.answer}


class Clocks:
    """The overall clock starts at once and covers every attempt. Each attempt has a timer of its own."""

    _timer: asyncio.Timeout
    _deltas: int  # those that had arrived when the timer was last set

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._deadline = _now() + settings.overall_seconds

    def has_time_for(self, seconds: float) -> bool:
        return _now() + seconds < self._deadline

    def timer(self) -> asyncio.Timeout:
        """Start to wait for an attempt's first token."""
        self._deltas = 0
        self._timer = asyncio.timeout_at(self._after(self._settings.first_token_seconds))
        return self._timer

    def follow(self, progress: Progress) -> None:
        """Start the wait over if the reply has grown, or is empty again because a program has begun another attempt."""
        if progress.deltas != self._deltas and not self._timer.expired():
            self._deltas = progress.deltas
            seconds = self._settings.idle_seconds if progress.deltas else self._settings.first_token_seconds
            self._timer.reschedule(self._after(seconds))

    def explain(self, progress: Progress) -> Unavailable:
        """Say which clock ran out, and how far the reply had got."""
        if self._timer.when() == self._deadline:
            key, seconds = "model-timeout-overall", self._settings.overall_seconds
        elif progress.deltas:
            key, seconds = "model-timeout-idle", self._settings.idle_seconds
        else:
            key, seconds = "model-timeout-first-token", self._settings.first_token_seconds
        return Unavailable(key, seconds=math.ceil(seconds), **progress.sizes)

    def _after(self, seconds: float) -> float:
        return min(_now() + seconds, self._deadline)


def _now() -> float:
    return asyncio.get_running_loop().time()
