"""One analysis: collect, detect, follow up on fixes, draft, consult the model, rehearse, and queue the push."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from analysis.find.legacy.matching import match_imported
from analysis.logs.collect import collect
from analysis.logs.workspace import Workspace
from analysis.outcomes.follow_up import follow_up
from analysis.outcomes.onset import find_onset
from analysis.propose.offer import offer
from analysis.run.blindness import look
from analysis.run.detect import detect
from analysis.run.missed import note_missed_runs
from analysis.run.news import queue_news
from analysis.run.options import Options, Progress, seconds_allowed
from analysis.run.upgrade import keep_advice_open
from analysis.workspace.instructions import Instructions
from store.seconds import DAY
from store.sqlite import blindness, events, findings, outbox, redating, runs, sessions
from store.sqlite.cases import WINDOW_START, fixed_cases, live_cases, open_cases
from store.sqlite.database import Database
from store.sqlite.outbox import Trouble
from store.sqlite.runs import Run
from store.text.clean import one_line
from store.text.phrase import phrase
from store.text.problem import Problem
from store.text.redact import redact

logger = logging.getLogger(__name__)


async def analyse(
    db: Database, options: Options, on_progress: Progress = lambda *_: None, *, is_partial: bool = False
) -> Run:
    """Run one analysis. A partial one is of some of the workspaces, and says nothing about the others' troubles."""
    run = Run(time.time(), options.window_start)
    await keep_advice_open(db)
    await db.remember(WINDOW_START, run.window_start)
    sound = []
    for index, workspace in enumerate(options.workspaces):
        on_progress(phrase("progress-reading", workspace=workspace.name), index, len(options.workspaces))
        with guarded(run.troubles, workspace.name):
            await read(db, workspace, run)
            await _check_sight(db, workspace, run)
            await redating.bring_back_entries(db)
            await _follow_fixes(db, workspace)
            sound.append(workspace)
    deadline = time.monotonic() + await seconds_allowed(db, options) if options.rehearsal else 0.0
    if options.model:
        from analysis.run.consult import consult_model  # slow to load, and most owners have no model

        with guarded(run.troubles, ""):
            await consult_model(db, options, sound, run, lambda *count: on_progress(phrase("progress-judging"), *count))
    if run.tokens:  # the model may have seen a fixed mistake again
        for workspace in sound:
            with guarded(run.troubles, workspace.name):
                await _follow_fixes(db, workspace)
    if options.rehearsal:
        from analysis.propose.rehearsal.rehearse import rehearse_open

        on_progress(phrase("progress-rehearsing"), 0, 1)
        with guarded(run.troubles, ""):
            await rehearse_open(db, options.rehearsal, sound, run, deadline)
    for workspace in sound:
        with guarded(run.troubles, workspace.name):
            await _prepare_review(db, workspace, run)
            await _prune(db, workspace, options, run)
    await _announce(db, options, run, is_partial=is_partial)
    return run


async def read(db: Database, workspace: Workspace, run: Run) -> None:
    await note_missed_runs(db, workspace)
    await collect(db, workspace)
    coverage = await detect(db, workspace, run.window_start)
    coverage.logs = await events.log_totals(db, workspace.name)
    run.coverage.append(coverage)
    # One odd log among good ones is worth a word. With no good one, the run has seen nothing.
    problems = await events.log_problems(db, workspace.name)
    run.troubles += [Trouble(problem, workspace.name, fails_run=not coverage.logs.events) for problem in problems]
    await match_imported(db, workspace)


@contextmanager
def guarded(troubles: list[Trouble], workspace: str) -> Iterator[None]:
    """Note a failure as a trouble, so that the rest of the run goes on."""
    try:
        yield
    except Problem as problem:
        troubles.append(Trouble(problem.phrase, workspace))
    except Exception as error:
        logger.exception("Unexpected failure in workspace %r", workspace)
        troubles.append(Trouble(phrase("unexpected", cause=one_line(redact(repr(error)))), workspace))


async def _check_sight(db: Database, workspace: Workspace, run: Run) -> None:
    blind = await look(db, workspace)
    if blind and not any(trouble.what == blind.cause for trouble in run.troubles):  # as an unreadable log is
        run.troubles.append(Trouble(blind.cause, workspace.name, fails_run=not blind.since))


async def _follow_fixes(db: Database, workspace: Workspace) -> None:
    workspace.require_folder()
    if fixed := await fixed_cases(db, workspace.name):
        counted, last = await sessions.counted(db, workspace.name), await runs.last(db)
        if blind := (await blindness.recall(db, workspace.name)).blindness:  # a later session may only look clean
            counted = [session for session in counted if session.started <= blind.since]
        instructions = Instructions(workspace)
        for case in fixed:
            await follow_up(db, case, instructions, counted, min(last.started, time.time()) if last else 0.0)


async def _prepare_review(db: Database, workspace: Workspace, run: Run) -> None:
    instructions, counted = Instructions(workspace), await sessions.counted(db, workspace.name)
    run.troubles += [Trouble(unread, workspace.name, fails_run=False) for unread in instructions.unread]
    for case in await open_cases(db, workspace.name):
        with guarded(run.troubles, workspace.name):  # one finding that cannot be drafted does not stop the others
            offered = await offer(db, case.id, instructions) or case
            await findings.update(db, case.id, onset=await find_onset(offered, workspace, counted))


async def _prune(db: Database, workspace: Workspace, options: Options, run: Run) -> None:
    """Drop the text of old events. Their age counts from the previous run, in case the clock has just leapt ahead."""
    last = await runs.last(db)
    cutoff = min(last.started if last else run.started, run.started) - options.keep_days * DAY
    await sessions.prune(db, workspace.name, ended_before=min(cutoff, run.window_start), collected_before=cutoff)


async def _announce(db: Database, options: Options, run: Run, *, is_partial: bool) -> None:
    """In one transaction, so that a push is neither lost nor sent for the same finding twice."""
    names = {workspace.name for workspace in options.workspaces}
    run.troubles = list({repr(trouble): trouble for trouble in run.troubles}.values())
    async with db.transaction():
        cases = [case for case in await live_cases(db) if case.finding.workspace in names]
        await queue_news(db, cases, run)
        await outbox.tell_once(db, run.troubles)
        await outbox.forget_ended(db, run.troubles, only_in=names if is_partial else None)
        run.finished = time.time()
        await runs.add(db, run)
