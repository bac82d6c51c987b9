"""The model's part of a run: judge, match, then diagnose and patch, within the time and the tokens."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil

from analysis.instructions import Instructions
from analysis.model.batches import Batch, plan
from analysis.model.client import Model, open_model
from analysis.model.errors import Unavailable
from analysis.model.judge import Judging
from analysis.model.match import match_new_patterns
from analysis.model.opinion import wants_opinion
from analysis.model.patcher import Patcher
from analysis.options import DAY, Options
from analysis.workspace import Workspace
from store import events
from store.case import live_cases
from store.database import Database
from store.outbox import Trouble
from store.phrase import Problem, phrase
from store.runs import Run

_JUDGING_SHARE = 0.8  # of the time and the tokens; the rest is kept for the patches
_FIRST_RUN_FACTOR = 6  # it has three weeks to read, so twenty minutes become two hours
_WARNING_DAYS = 2


async def consult_model(
    db: Database, options: Options, workspaces: Sequence[Workspace], run: Run, on_progress: Callable[[int, int], None]
) -> None:
    assert options.model is not None
    is_first = options.first_run_is_longer and not await events.any_judged(db)
    seconds = options.deadline_minutes * 60 * (_FIRST_RUN_FACTOR if is_first else 1)
    deadline = time.monotonic() + seconds
    context = options.model.context_tokens
    batches = [batch for workspace in workspaces for batch in await plan(db, workspace, run.window_start, context)]
    async with open_model(options.model) as client:
        judging = Judging(db, client, options.language, {c.workspace: c for c in run.coverage}, on_progress)
        reserve = seconds * (1 - _JUDGING_SHARE)
        left = await judging.judge(batches, deadline - reserve, options.model.nightly_tokens * _JUDGING_SHARE)
        run.troubles += judging.troubles + _backlog(left, run, explained=bool(judging.troubles))
        try:
            for workspace in workspaces if not judging.is_down else ():
                deadline = max(deadline, time.monotonic() + reserve / len(workspaces))
                await _finish(db, client, workspace, options.language, run, deadline)
        except Unavailable as problem:
            run.troubles.append(Trouble(problem.phrase))
        run.tokens = client.tokens_used


async def _finish(db: Database, client: Model, workspace: Workspace, language: str, run: Run, deadline: float) -> None:
    def may_ask() -> bool:
        return time.monotonic() < deadline and client.tokens_used < client.settings.nightly_tokens

    if may_ask():
        with _noting_failure(run, workspace):
            await match_new_patterns(db, client, workspace)
    for case in await live_cases(db, workspace.name):
        if wants_opinion(case) and may_ask():
            with _noting_failure(run, workspace):
                await Patcher(db, client, Instructions(workspace), language).consult(case.id)


@contextmanager
def _noting_failure(run: Run, workspace: Workspace) -> Iterator[None]:
    """A bad answer costs one question. Only a model that is down ends the night."""
    try:
        yield
    except Unavailable:
        raise
    except Problem as problem:
        run.troubles.append(Trouble(problem.phrase, workspace.name))


def _backlog(left: list[Batch], run: Run, *, explained: bool) -> list[Trouble]:
    for coverage in run.coverage:
        own = [batch for batch in left if batch.workspace.name == coverage.workspace]
        coverage.waiting_batches = len(own)
        coverage.waiting_sessions = len({piece.session.id for batch in own for piece in batch.pieces})
    troubles = []
    if left and not explained:
        nights = ceil(len(left) / max(sum(coverage.judged_batches for coverage in run.coverage), 1))
        troubles.append(
            Trouble(phrase("backlog", sessions=sum(c.waiting_sessions for c in run.coverage), nights=nights))
        )
    edge = run.window_start + _WARNING_DAYS * DAY
    if leaving := {piece.session.id for batch in left for piece in batch.pieces if piece.session.ended < edge}:
        troubles.append(Trouble(phrase("backlog-leaving", sessions=len(leaving))))
    return troubles
