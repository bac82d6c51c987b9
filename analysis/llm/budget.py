"""The time and the tokens that a run may spend on the model."""

import time

from analysis.llm.asking import tokens_in
from analysis.llm.client import Completion, Messages, Model


class Spent(Exception):
    """The request was not sent, since the time is up or its tokens might pass the limit."""


class Budget:
    """A model that sends a request only if its prompt and its longest reply both fit into what is left."""

    def __init__(self, model: Model, deadline: float, tokens: float) -> None:
        self.settings = model.settings
        self.tokens_used = model.tokens_used
        self.deadline = deadline  # by `time.monotonic`
        self.tokens = tokens
        self._model = model
        self._in_flight = 0

    async def complete(self, messages: Messages, *, max_tokens: int, temperature: float | None = None) -> Completion:
        most = tokens_in(messages) + max_tokens
        if time.monotonic() >= self.deadline or self._model.tokens_used + self._in_flight + most > self.tokens:
            raise Spent
        self._in_flight += most
        try:
            return await self._model.complete(messages, max_tokens=max_tokens, temperature=temperature)
        finally:
            self._in_flight -= most
            self.tokens_used = self._model.tokens_used
