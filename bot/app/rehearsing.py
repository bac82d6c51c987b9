"""Rehearsing a card's patch, on the owner's tap."""

from analysis.llm.budget import Spent
from analysis.propose.rehearsal.due import Due, due_for
from analysis.propose.rehearsal.rehearse import rehearse
from analysis.propose.rehearsal.trial import Trial
from analysis.workspace.instructions import Instructions
from bot.app.allowance import model_for_review
from bot.app.application import App
from store.records.case import Case
from store.text.problem import Problem


async def rehearse_edit(app: App, case: Case) -> None:
    """Store the counts for the card to show, or raise a Problem that says why there are none."""
    settings = app.config.rehearsal_on_tap
    due = await due_on_tap(app, case, Instructions(app.workspace_of(case)))
    if settings is None or due is None:
        raise Problem("rehearsal-not-due")
    try:
        async with model_for_review(app, settings.model) as model:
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
