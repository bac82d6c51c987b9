"""Which findings are still to be rehearsed."""

from collections.abc import AsyncIterator

from analysis.llm.settings import RehearsalSettings
from analysis.logs.workspace import Workspace
from analysis.propose.rehearsal.candidates import can_be_shown
from analysis.propose.rehearsal.stage import Stage, set_stage
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.rehearsal import subject_of
from store.records.status import Status
from store.sqlite import rehearsals
from store.sqlite.cases import load_case, open_cases
from store.sqlite.database import Database


async def due_in(db: Database, workspace: Workspace, settings: RehearsalSettings) -> AsyncIterator[tuple[Case, Stage]]:
    """Each case that is due with its stage, in review order. Each is read anew, since the owner may be reviewing."""
    for listed in await open_cases(db, workspace.name):
        case = await load_case(db, listed.id)
        if case is None or case.patch is None or case.status is not Status.OPEN:
            continue
        if stage := await stage_if_due(db, case, Instructions(workspace), settings):
            yield case, stage


async def stage_if_due(
    db: Database, case: Case, instructions: Instructions, settings: RehearsalSettings
) -> Stage | None:
    """The stage, if the patch on offer can be rehearsed and has not been."""
    if case.patch is None or case.patch.file not in instructions.sources:
        return None
    if await rehearsals.is_done(db, case, conditions(case, instructions, settings)):
        return None
    stage = await set_stage(db, case, instructions, settings)
    return stage if stage and can_be_shown(case.patch, stage) else None


def conditions(case: Case, instructions: Instructions, settings: RehearsalSettings) -> str:
    """All that makes a rehearsal due again if it changes."""
    assert case.patch is not None
    subject = subject_of(case.patch, instructions.sources[case.patch.file].text)
    return f"{subject} {settings.tries} {settings.model.label}"
