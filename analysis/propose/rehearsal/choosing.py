"""Rehearses a finding's patch and its rivals, and offers the one that does best."""

from msgspec.structs import replace

from analysis.propose.rehearsal.candidates import is_firmer, rivals
from analysis.propose.rehearsal.trial import Trial
from store.records.case import Case
from store.records.rehearsal import Rehearsal
from store.sqlite import rehearsals
from store.sqlite.database import Database


async def choose(db: Database, case: Case, trial: Trial) -> Case | None:
    """Rehearse the patches and offer the best. Returns the case, or None if the owner has acted on it meanwhile.

    Each result is kept as it comes, so a deadline loses only the one under way.
    """
    first = case.patch
    assert first is not None
    best = await trial.rehearse(first)
    latest = await rehearsals.keep(db, case, first, best)
    if not await trial.is_reproduced():
        return latest
    for rival in rivals(case, trial.stage):
        if latest is None or (best and not best.with_patch):  # the owner has acted, or no mistake is left
            break
        is_next_step = is_firmer(rival, first)
        if is_next_step and best is None:  # the mistake was not seen to survive
            continue
        result = await trial.rehearse(rival)
        if result and _does_better(result, best):
            best = replace(result, escalated=is_next_step)
            latest = await rehearsals.keep(db, latest, rival, best)
    return latest


def _does_better(result: Rehearsal, best: Rehearsal | None) -> bool:
    """Whether the result helps, and beats the best so far. A tie goes to the patch that came first."""
    return result.helps and (best is None or result.fixes > best.fixes)
