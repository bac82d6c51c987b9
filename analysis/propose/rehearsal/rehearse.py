"""Where rehearsals start: in a run for every open finding, and on the owner's tap for one."""

from collections.abc import Sequence

from analysis.llm.budget import Budget, Spent
from analysis.llm.client import open_model
from analysis.llm.errors import ModelError
from analysis.llm.settings import RehearsalSettings
from analysis.logs.workspace import Workspace
from analysis.propose.rehearsal.choosing import choose
from analysis.propose.rehearsal.due import conditions, due_in
from analysis.propose.rehearsal.stage import Stage
from analysis.propose.rehearsal.trial import Trial
from store.records.case import Case
from store.sqlite import rehearsals
from store.sqlite.database import Database
from store.sqlite.outbox import Trouble
from store.sqlite.runs import Run


async def rehearse_open(
    db: Database, settings: RehearsalSettings, workspaces: Sequence[Workspace], run: Run, deadline: float
) -> None:
    """Rehearse the open findings with the time and tokens that the run has left. `deadline` is by `time.monotonic`."""
    async with open_model(settings.model) as model:
        budget = Budget(model, deadline, settings.model.nightly_tokens - run.tokens)
        try:
            for workspace in workspaces:
                async for case, stage in due_in(db, workspace, settings):
                    if latest := await choose(db, case, Trial(budget, stage, settings.tries)):
                        await rehearsals.mark_done(db, latest, conditions(latest, stage.instructions, settings))
        except Spent:
            pass  # the rest waits for the next run
        except ModelError as error:
            is_told = any(trouble.what == error.phrase for trouble in run.troubles)
            if not is_told:
                run.troubles.append(Trouble(error.phrase, fails_run=False))
        finally:
            run.tokens += model.tokens_used


async def rehearse_patch(
    db: Database, case: Case, stage: Stage, settings: RehearsalSettings, deadline: float
) -> Case | None:
    """Rehearse the patch on offer and no other. Returns the case, or None if the owner has acted on it meanwhile."""
    assert case.patch is not None
    async with open_model(settings.model) as model:
        trial = Trial(Budget(model, deadline, settings.model.nightly_tokens), stage, settings.tries)
        latest = await rehearsals.keep(db, case, case.patch, await trial.rehearse(case.patch))
    if latest:
        await rehearsals.mark_done(db, latest, conditions(latest, stage.instructions, settings))
    return latest
