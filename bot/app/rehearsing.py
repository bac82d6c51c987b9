"""Rehearsing the owner's own wording, on their tap."""

import time

from analysis.llm.budget import Spent
from analysis.propose.rehearsal.due import stage_if_due
from analysis.propose.rehearsal.rehearse import rehearse_patch
from analysis.propose.rehearsal.stage import Stage
from analysis.workspace.instructions import Instructions
from bot.app.application import App
from store.records.case import Case
from store.records.patch import Author
from store.text.problem import Problem


async def can_rehearse(app: App, case: Case, instructions: Instructions) -> bool:
    return await _stage_for_edit(app, case, instructions) is not None


async def rehearse_edit(app: App, case: Case) -> None:
    """Store the counts for the card to show, or raise a Problem that says why there are none."""
    settings = app.config.rehearsal
    stage = await _stage_for_edit(app, case, Instructions(app.workspace_of(case)))
    if settings is None or stage is None:
        raise Problem("rehearsal-not-due")
    deadline = time.monotonic() + app.config.analysis.deadline_minutes * 60
    try:
        rehearsed = await rehearse_patch(app.db, case, stage, settings, deadline)
    except Spent:
        raise Problem("rehearsal-unfinished") from None
    if rehearsed is None:
        raise Problem("rehearsal-overtaken")
    if rehearsed.finding.rehearsal is None:
        raise Problem("rehearsal-shows-nothing", model=settings.model.label)


async def _stage_for_edit(app: App, case: Case, instructions: Instructions) -> Stage | None:
    if app.config.rehearsal is None or case.patch is None or case.patch.author is not Author.OWNER:
        return None
    return await stage_if_due(app.db, case, instructions, app.config.rehearsal)
