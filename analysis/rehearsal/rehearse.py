"""Where rehearsals start: a run's for every open finding, one on the owner's tap, and a dry run's."""

from collections.abc import AsyncIterator, Sequence

from analysis.instructions import Instructions
from analysis.model.client import open_model
from analysis.model.errors import ModelError
from analysis.model.settings import RehearsalSettings
from analysis.rehearsal import keeping
from analysis.rehearsal.candidates import can_be_shown
from analysis.rehearsal.choosing import choose
from analysis.rehearsal.stage import Messages, Stage, set_stage
from analysis.rehearsal.trial import Exhausted, Trial, prompts
from analysis.workspace import Workspace
from store.case import Case, open_cases
from store.database import Database
from store.outbox import Trouble
from store.runs import Run


async def rehearse_open(
    db: Database, settings: RehearsalSettings, workspaces: Sequence[Workspace], run: Run, deadline: float
) -> None:
    """Use the time and the tokens that the run has left. What does not fit waits for the next run."""
    tokens = settings.model.nightly_tokens - run.tokens
    async with open_model(settings.model) as model:
        try:
            for workspace in workspaces:
                async for case, stage in _due(db, workspace, settings):
                    trial = Trial(model, stage, settings.tries, deadline, tokens)
                    if standing := await choose(db, case, trial):
                        await keeping.mark_done(db, standing, stage.instructions, settings)
        except Exhausted:
            pass
        except ModelError as error:
            run.troubles.append(Trouble(error.phrase, fails_run=False))
        finally:
            run.tokens += model.tokens_used


async def rehearse_patch(
    db: Database, case: Case, stage: Stage, settings: RehearsalSettings, deadline: float
) -> Case | None:
    """Rehearse the patch on offer and no other. Returns the case, or None if the owner has acted on it meanwhile."""
    assert case.patch is not None
    async with open_model(settings.model) as model:
        trial = Trial(model, stage, settings.tries, deadline, settings.model.nightly_tokens)
        standing = await keeping.keep(db, case, case.patch, await trial.rehearse(case.patch))
    if standing:
        await keeping.mark_done(db, standing, stage.instructions, settings)
    return standing


async def planned_prompts(db: Database, workspace: Workspace, settings: RehearsalSettings) -> list[Messages]:
    """What a run would ask for the patches on offer. A mistake that is not reproduced takes less, and rivals more."""
    planned = []
    async for case, stage in _due(db, workspace, settings):
        assert case.patch is not None
        without = prompts(stage, settings.tries, None)
        patched = prompts(stage, settings.tries, stage.instructions.check(case.patch))
        planned += [*without.values(), *(patched[number] for number in patched if patched[number] != without[number])]
    return planned


async def stage_if_due(
    db: Database, case: Case, instructions: Instructions, settings: RehearsalSettings
) -> Stage | None:
    """The stage, if the patch on offer can be rehearsed and has not been."""
    if case.patch is None or await keeping.is_done(db, case, instructions, settings):
        return None
    stage = await set_stage(db, case, instructions, settings)
    return stage if stage and can_be_shown(case.patch, stage) else None


async def _due(db: Database, workspace: Workspace, settings: RehearsalSettings) -> AsyncIterator[tuple[Case, Stage]]:
    """In the order of the review. The files are read anew for each, since the owner may be applying patches."""
    for case in await open_cases(db, workspace.name):
        if case.patch and (stage := await stage_if_due(db, case, Instructions(workspace), settings)):
            yield case, stage
