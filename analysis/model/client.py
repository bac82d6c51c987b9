"""What the rest of reflect knows of a model, and the one way to get one."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Protocol

from msgspec import Struct

from analysis.model.settings import ModelSettings

Messages = Sequence[Mapping[str, str]]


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
    from analysis.model.endpoint.client import EndpointClient  # httpx is slow to load, and a dry run needs none

    async with EndpointClient(settings) as client:
        yield client
