"""What the rest of reflect knows of a model, and the one way to get one."""

import math
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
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


@asynccontextmanager
async def open_model(settings: ModelSettings) -> AsyncIterator[Model]:
    """Give the client that the settings call for. Nothing is reached before its first `complete`."""
    # Loaded here because they import this module, and httpx is slow to load.
    if settings.program:
        from analysis.llm.claude_code.client import ClaudeCodeClient

        async with ClaudeCodeClient(settings) as program:
            yield program
    else:
        from analysis.llm.endpoint.client import EndpointClient

        async with EndpointClient(settings) as endpoint:
            yield endpoint


def tokens_spent(messages: Messages, progress: Progress, prompt_tokens: int, completion_tokens: int) -> int:
    """Add up the counts that a provider reported for one attempt, and estimate any that it did not."""
    sent = sum(len(message["content"]) for message in messages)
    written = progress.answer + progress.reasoning
    return (prompt_tokens or _estimate(sent)) + (completion_tokens or _estimate(written))


def _estimate(characters: int) -> int:
    return math.ceil(characters / _ESTIMATED_CHARACTERS_PER_TOKEN)
