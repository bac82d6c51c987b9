"""The one door to a model. Every request is held to a time and a number of tokens, and loses its personal details."""

import time
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from analysis.llm.client import Messages, Model
from analysis.llm.privacy import Placeholders
from analysis.llm.settings import ModelSettings
from store.text.problem import Problem

CHARACTERS_PER_TOKEN = 1.2  # what Czech logs measure; English needs about a third of the tokens


class Spent(Problem):
    """The request was not sent, since the time is up or its tokens might pass the limit."""

    def __init__(self) -> None:
        super().__init__("model-spent")


class Budget:
    """A model that sends a request only if its prompt and its longest reply both fit into what is left."""

    def __init__(self, model: Model, deadline: float, tokens: float) -> None:
        self.settings = model.settings
        self.deadline = deadline  # by `time.monotonic`
        self.tokens = tokens
        self._model = model
        self._in_flight = 0

    @property
    def tokens_used(self) -> int:
        return self._model.tokens_used

    @property
    def cost(self) -> float | None:
        """In US dollars, or None where the provider states none."""
        return self._model.cost

    async def complete(self, messages: Messages, *, max_tokens: int, as_json: bool = False) -> str:
        most = tokens_in(messages) + max_tokens
        if time.monotonic() >= self.deadline or self.tokens_used + self._in_flight + most > self.tokens:
            raise Spent
        placeholders = Placeholders()
        hidden = [{**message, "content": placeholders.hide(message["content"])} for message in messages]
        self._in_flight += most
        try:
            reply = await self._model.complete(hidden, max_tokens=max_tokens, as_json=as_json)
        finally:
            self._in_flight -= most
        return placeholders.restore(reply)


@asynccontextmanager
async def open_model(settings: ModelSettings, deadline: float, tokens: float) -> AsyncIterator[Budget]:
    """Give the model that the settings call for. Nothing is reached before its first `complete`."""
    # Loaded here because httpx is slow to load, and most commands never ask a model.
    from analysis.llm.claude_code.client import ClaudeCodeClient
    from analysis.llm.endpoint.client import EndpointClient

    client = ClaudeCodeClient(settings) if settings.program else EndpointClient(settings)
    async with aclosing(client):
        yield Budget(client, deadline, tokens)


def tokens_in(messages: Messages) -> int:
    return round(sum(len(message["content"]) for message in messages) / CHARACTERS_PER_TOKEN)
