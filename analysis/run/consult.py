"""The model's part of a run: judge, match, then diagnose and patch, within the time and the tokens."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil

from analysis.find.judge.batches import Batch
from analysis.find.judge.judge import Judging
from analysis.find.judge.match import Matcher
from analysis.find.judge.opinion import wants_opinion
from analysis.llm.budget import Budget, Spent, open_model
from analysis.llm.errors import Unavailable
from analysis.logs.workspace import Workspace
from analysis.propose.model.patcher import Patcher
from analysis.propose.proposals import as_drafted
from analysis.run.forecast import Forecast
from analysis.run.options import Options, seconds_allowed
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.patch import Patch
from store.seconds import DAY
from store.sqlite.cases import live_cases
from store.sqlite.database import Database
from store.sqlite.outbox import Trouble
from store.sqlite.runs import Remark, Run
from store.text.phrase import phrase
from store.text.problem import Problem

_JUDGING_SHARE = 0.8  # of the time and the tokens; the rest is kept for the patches
_WARNING_DAYS = 2


async def consult_model(
    db: Database, options: Options, workspaces: Sequence[Workspace], run: Run, on_progress: Callable[[int, int], None]
) -> None:
    """Have the model judge the new sessions, and then diagnose and patch the findings. Failures go into `run`."""
    assert options.model is not None
    seconds = await seconds_allowed(db, options)
    deadline, reserve = time.monotonic() + seconds, seconds * (1 - _JUDGING_SHARE)
    forecast = Forecast()
    for workspace in workspaces:
        await forecast.add(db, workspace, options, run.window_start)
    tokens = min(options.model.nightly_tokens, forecast.most_tokens(options.context_tokens))
    for_judging = min(tokens, options.model.nightly_tokens * _JUDGING_SHARE)
    async with open_model(options.model, deadline - reserve, for_judging) as budget:
        judging = Judging(db, budget, options.voice, run, on_progress)
        try:
            left = await judging.judge(forecast.batches)
            run.troubles += judging.troubles + _backlog(left, run, explained=bool(judging.troubles))
            if judging.is_down:
                return
            budget.deadline, budget.tokens = deadline, tokens
            for workspace in workspaces:
                budget.deadline = max(budget.deadline, time.monotonic() + reserve / len(workspaces))
                await _draft(db, budget, workspace, options, run)
        except Unavailable as problem:
            run.troubles.append(Trouble(problem.phrase))
        finally:
            run.tokens, run.cost = budget.tokens_used, budget.cost


async def _draft(db: Database, budget: Budget, workspace: Workspace, options: Options, run: Run) -> None:
    """Merge duplicates, ask about each finding, and merge the cards whose fixes overlap.

    A second pass takes the findings that the first one split off.
    """
    instructions = Instructions(workspace)
    patcher = Patcher(db, budget, instructions, options.voice, run.remarks)

    def draft_of(case: Case) -> Patch | None:
        return as_drafted(case, instructions.for_finding(case.finding.detection)).patch

    matcher = Matcher(db, budget, workspace, options.voice, run.remarks, draft_of)
    slots, asked = asyncio.Semaphore(budget.settings.concurrency), set()

    async def consult(finding_id: str) -> None:
        async with slots:
            with _noting_failure(run, workspace):
                await patcher.consult(finding_id)

    can_match = True
    for _ in range(2):
        if can_match:
            can_match = False  # and so it stays if the matching fails
            with _noting_failure(run, workspace):
                await matcher.match_new_patterns()
                can_match = True
        due = [case.id for case in await live_cases(db, workspace.name) if wants_opinion(case) and case.id not in asked]
        asked.update(due)
        tasks = [asyncio.create_task(consult(finding_id)) for finding_id in due]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
    if can_match:
        with _noting_failure(run, workspace):
            await matcher.match_finished_cards(asked)


@contextmanager
def _noting_failure(run: Run, workspace: Workspace) -> Iterator[None]:
    """Note a failed question in the run, and go on. Only a model that is down ends the night."""
    try:
        yield
    except Spent:
        run.remarks.append(Remark(workspace.name, phrase("remark-spent")))
    except Unavailable:
        raise
    except Problem as problem:
        run.troubles.append(Trouble(problem.phrase, workspace.name))


def _backlog(left: list[Batch], run: Run, *, explained: bool) -> list[Trouble]:
    """Note in the coverage what is left unjudged, and return what the owner should be told of it."""
    for coverage in run.coverage:
        own = [batch for batch in left if batch.workspace.name == coverage.workspace]
        coverage.waiting_batches = len(own)
        coverage.waiting_sessions = len({session.id for batch in own for session in batch.sessions})
    troubles = []
    if left and not explained:
        nights = ceil(len(left) / max(sum(coverage.judged_batches for coverage in run.coverage), 1))
        waiting = sum(coverage.waiting_sessions for coverage in run.coverage)
        troubles.append(Trouble(phrase("backlog", sessions=waiting, nights=nights)))
    edge = run.window_start + _WARNING_DAYS * DAY
    if leaving := {session.id for batch in left for session in batch.sessions if session.ended < edge}:
        troubles.append(Trouble(phrase("backlog-leaving", sessions=len(leaving))))
    return troubles
