"""What a review asks of a model: a changed patch, a missing one, or a rehearsal."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from analysis.llm.budget import Budget, Spent, open_model
from analysis.llm.settings import ModelSettings
from analysis.propose.model.patcher import Patcher
from analysis.propose.offer import offer_edit
from analysis.propose.rehearsal.due import Due, due_for
from analysis.propose.rehearsal.rehearse import rehearse
from analysis.propose.rehearsal.trial import Trial
from analysis.workspace.instructions import Instructions
from bot.app.application import App
from bot.app.editing import instructions_for
from bot.words.describe import voice_of
from store.records.case import Case
from store.sqlite import runs
from store.text.problem import Problem

_SPENT = "tokens spent in reviews"


async def take_wish(app: App, case: Case, wish: str) -> None:
    async with _patcher(app, case) as patcher:
        await offer_edit(app.db, case, await patcher.revise(case, wish), patcher.instructions)


async def redraft(app: App, case: Case) -> None:
    async with _patcher(app, case) as patcher:
        with suppress(Spent):  # nobody asked for it, and the next analysis will
            await patcher.consult(case.id)


async def rehearse_edit(app: App, case: Case) -> None:
    """Store the counts for the card to show, or raise a Problem that says why there are none."""
    settings = app.config.rehearsal_on_tap
    due = await due_on_tap(app, case, Instructions(app.workspace_of(case)))
    if settings is None or due is None:
        raise Problem("rehearsal-not-due")
    try:
        async with _model_for_review(app, settings.model) as model:
            await rehearse(app.db, due, Trial(model, due.stage, settings.tries))
    except Spent:
        raise Problem("rehearsal-unfinished") from None
    now = await app.case(case.id)
    if now.patch != case.patch:
        raise Problem("rehearsal-overtaken")
    if not now.finding.rehearsals:
        raise Problem("rehearsal-shows-nothing", model=settings.model.label)


async def due_on_tap(app: App, case: Case, instructions: Instructions) -> Due | None:
    settings = app.config.rehearsal_on_tap
    if settings is None or case.patch is None:
        return None
    return await due_for(app.db, case, instructions, settings)


@asynccontextmanager
async def _patcher(app: App, case: Case) -> AsyncIterator[Patcher]:
    assert app.config.model is not None
    async with _model_for_review(app, app.config.model) as model:
        yield Patcher(app.db, model, instructions_for(app, case), voice_of(app.say))


@asynccontextmanager
async def _model_for_review(app: App, settings: ModelSettings) -> AsyncIterator[Budget]:
    """The model, held to what is left. Between two analyses, all reviews together may spend `nightly_tokens`."""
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
