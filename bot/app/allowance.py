"""The model for what a review asks. Between two analyses, all reviews together may spend `nightly_tokens`."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from analysis.llm.budget import Budget, open_model
from analysis.llm.settings import ModelSettings
from bot.app.application import App
from store.sqlite import runs

_SPENT = "tokens spent in reviews"


@asynccontextmanager
async def model_for_review(app: App, settings: ModelSettings) -> AsyncIterator[Budget]:
    last = await runs.last(app.db)
    since = last.started if last else 0.0
    deadline = time.monotonic() + app.config.analysis.deadline_minutes * 60
    async with open_model(settings, deadline, settings.nightly_tokens - await _spent(app, since)) as model:
        try:
            yield model
        finally:
            async with app.db.transaction():
                await app.db.remember(_SPENT, (since, await _spent(app, since) + model.tokens_used))


async def _spent(app: App, since: float) -> int:
    counted_since, tokens = await app.db.recall(_SPENT, tuple[float, int]) or (since, 0)
    return tokens if counted_since == since else 0
