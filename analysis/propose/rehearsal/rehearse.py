"""Rehearses a finding's patches, and keeps the counts by which `choose` then picks."""

from collections.abc import Sequence

from msgspec.structs import replace

from analysis.llm.budget import Spent, open_model
from analysis.llm.client import with_cost
from analysis.llm.errors import ModelError
from analysis.llm.settings import RehearsalSettings
from analysis.logs.workspace import Workspace
from analysis.propose.rehearsal.due import Due, due_in, is_next_step
from analysis.propose.rehearsal.trial import Trial
from store.sqlite import findings
from store.sqlite.database import Database
from store.sqlite.outbox import Trouble
from store.sqlite.runs import Run


async def rehearse_open(
    db: Database, settings: RehearsalSettings, workspaces: Sequence[Workspace], run: Run, deadline: float
) -> None:
    """Rehearse the open findings with the time and tokens that the run has left. `deadline` is by `time.monotonic`."""
    async with open_model(settings.model, deadline, settings.model.nightly_tokens - run.tokens) as model:
        try:
            for workspace in workspaces:
                async for due in due_in(db, workspace, settings):
                    await rehearse(db, due, Trial(model, due.stage, settings.tries))
        except Spent:
            pass  # the rest waits for the next run
        except ModelError as error:
            is_told = any(trouble.what == error.phrase for trouble in run.troubles)
            if not is_told:
                run.troubles.append(Trouble(error.phrase, fails_run=False))
        finally:
            run.tokens += model.tokens_used
            run.cost = with_cost(run.cost, model.cost)


async def rehearse(db: Database, due: Due, trial: Trial) -> None:
    """Each result is kept as it comes, so a deadline loses only the one under way."""
    best = await trial.rehearse(due.patch)
    results = [best] if best else []
    await findings.update(db, due.case.id, rehearsals=tuple(results))
    for rival in due.rivals if await trial.is_reproduced() else ():
        if best and not best.with_patch:  # no mistake is left
            break
        escalated = is_next_step(rival, due.patch)
        if escalated and best is None:  # the mistake was not seen to survive
            continue
        result = await trial.rehearse(rival)
        if result and result.beats(best):
            best = replace(result, escalated=escalated)
            results.append(best)
            await findings.update(db, due.case.id, rehearsals=tuple(results))
    await due.mark_done(db)
