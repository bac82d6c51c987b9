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

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._deadline = _now() + settings.overall_seconds

    def has_time_for(self, seconds: float) -> bool:
        return _now() + seconds < self._deadline

    def timer(self) -> asyncio.Timeout:
        """Start to wait for an attempt's first token."""
        return asyncio.timeout_at(self._after(self._settings.first_token_seconds))

    def await_first_token(self, timer: asyncio.Timeout) -> None:
        """Start that wait over."""
        self._reschedule(timer, self._settings.first_token_seconds)

    def await_next_token(self, timer: asyncio.Timeout) -> None:
        self._reschedule(timer, self._settings.idle_seconds)

    def explain(self, timer: asyncio.Timeout, progress: Progress) -> Unavailable:
        """Say which clock ran out, and how far the reply had got."""
        if timer.when() == self._deadline:
            key, seconds = "model-timeout-overall", self._settings.overall_seconds
        elif progress.deltas:
            key, seconds = "model-timeout-idle", self._settings.idle_seconds
        else:
            key, seconds = "model-timeout-first-token", self._settings.first_token_seconds
        return Unavailable(key, seconds=math.ceil(seconds), **progress.sizes)

    def _reschedule(self, timer: asyncio.Timeout, seconds: float) -> None:
        if not timer.expired():
            timer.reschedule(self._after(seconds))

    def _after(self, seconds: float) -> float:
        return min(_now() + seconds, self._deadline)


def _now() -> float:
    return asyncio.get_running_loop().time()
