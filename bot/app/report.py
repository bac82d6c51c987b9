"""Each run's report in `results/`, and the lines that sum a run up."""

import re
from collections import Counter
from datetime import datetime
from pathlib import Path

from babel.numbers import format_currency

from analysis.logs.workspace import Workspace
from analysis.workspace.instructions import Instructions
from bot.app.application import App
from bot.words import describe
from bot.words.blocks import Block, Style, heading, paragraph
from bot.words.catalogue import CODE, Catalogue, code
from store.files.folder import write_private
from store.records.case import Case
from store.records.finding import MODEL, Severity
from store.records.status import Status
from store.sqlite import sessions
from store.sqlite.cases import all_cases, load_case
from store.sqlite.database import Database
from store.sqlite.runs import Run
from store.text.clean import decode, visible
from store.text.problem import Problem

_EXAMPLES = 5
_CENT = 0.01
_MARKDOWN_SIGN = re.compile(r"[\\`*_<>\[\]|#&]")


def summary(run: Run, say: Catalogue) -> list[str]:
    """What was read, skipped and left."""
    lines = [say("run-window", day=say.day(run.window_start)) if run.window_start else say("run-window-all")]
    for coverage in run.coverage:
        name, logs = coverage.workspace, coverage.logs
        lines.append(
            say("run-read", workspace=name, logs=logs.files, sessions=coverage.sessions, calls=coverage.tool_calls)
        )
        if not logs.files:
            lines.append(say("run-no-logs", workspace=name))
        if logs.skipped or logs.undated:
            lines.append(say("run-skipped", workspace=name, skipped=logs.skipped, undated=logs.undated))
        if coverage.judged_batches or coverage.waiting_batches:
            judged, waiting, dropped = coverage.judged_batches, coverage.waiting_sessions, coverage.dropped_citations
            lines.append(say("run-judged", workspace=name, batches=judged, waiting=waiting, dropped=dropped))
    if run.closed:
        lines.append(say("run-closed", count=len(run.closed)))
    if run.tokens:
        lines.append(f"{say('run-tokens', tokens=run.tokens)} {_cost(run, say)}".strip())
    return lines


def _cost(run: Run, say: Catalogue) -> str:
    if run.cost is None:
        return ""
    if 0 < run.cost < _CENT:
        return say("run-cost-under", amount=format_currency(_CENT, "USD", locale=say.language))
    return say("run-cost", amount=format_currency(run.cost, "USD", locale=say.language))


def conclusion(run: Run, say: Catalogue) -> str:
    return say("run-failed" if run.failed else "run-done", opened=len(run.opened))


def severe_watched(app: App, cases: list[Case]) -> list[Block]:
    """What the model has seen too seldom to open, and thinks severe. It sends no push, so it is shown first."""
    watched = [case for case in cases if case.status is Status.WATCH and not (case.standing.held or case.stale)]
    severe = [case for case in watched if case.finding.source == MODEL and case.severity is Severity.HIGH]
    if not severe:
        return []
    return paragraph(
        app.say("status-grave"), *(f"❗ {app.titled(case)} · {code(case.id)}" for case in severe[:_EXAMPLES])
    )


async def write_report(app: App, run: Run) -> Path:
    """Write the run's report into that day's file, above the earlier ones, and return its path."""
    say = app.say
    started = datetime.fromtimestamp(run.started, app.config.zone)
    blocks = severe_watched(app, app.configured(await all_cases(app.db, since=run.window_start)))
    blocks += paragraph(*summary(run, say)) + paragraph(*map(say.trouble, run.troubles))
    for workspace in app.workspaces:
        # Of single sightings only those in the window, or a year's worth would bury the rest.
        cases = await all_cases(app.db, workspace.name, since=run.window_start)
        total = await sessions.count(app.db, workspace.name)
        watched = [case for case in cases if case.status is Status.WATCH]
        has_offer = any(case.patch and case.status is Status.OPEN for case in cases)
        instructions = _instructions_of(workspace) if has_offer else None
        for case in cases:
            if case.status is not Status.WATCH:
                blocks += _finding(case, total, _diff(case, instructions), say)
        if watched:
            blocks += [heading(say("report-watched", workspace=workspace.name))]
            blocks += paragraph(
                *(f"{describe.title(c, say)} · {_rate(c, total, say)} {describe.why_watched(c, say)}" for c in watched)
            )
    blocks += await _remarks(app.db, run, say)
    path = app.config.folder.results / f"{started:%Y-%m-%d}_reflect.md"
    earlier = f"\n---\n\n{decode(path.read_bytes())}" if path.exists() else ""
    write_private(
        path, f"# {say('report-title', day=say.day(run.started), time=f'{started:%H:%M}')}\n{markdown(blocks)}{earlier}"
    )
    return path


async def _remarks(db: Database, run: Run, say: Catalogue) -> list[Block]:
    """The report's section on what was dropped or overruled, or nothing."""
    lines: Counter[str] = Counter()
    for remark in run.remarks:
        case = await load_case(db, remark.finding) if remark.finding else None
        subject = f"{remark.workspace} · {describe.title(case, say)}" if case else remark.workspace
        lines[f"{subject}: {say.phrase(remark.what)}"] += 1
    if not lines:
        return []
    counted = (f"{line} (×{times})" if times > 1 else line for line, times in lines.items())
    return [heading(say("report-remarks")), *paragraph(*counted)]


def markdown(blocks: list[Block]) -> str:
    lines = []
    for block in blocks:
        if block.style is Style.HEADING:
            lines.append(f"\n## {_inline(block.text)}")
        elif block.style is Style.TEXT:
            lines.append(("\n" if block.spaced else "") + f"{_inline(block.text).strip()}  ")
        else:
            fence = _fence(block.text, 3)
            lines.append(f"\n{fence}{'diff' if block.style is Style.DIFF else 'text'}\n{visible(block.text)}\n{fence}")
    return "\n".join(lines) + "\n"


def _finding(case: Case, total: int, diff: str, say: Catalogue) -> list[Block]:
    finding = case.finding
    status = say("report-status", id=case.id, workspace=finding.workspace, status=describe.status(case, say))
    blocks = [
        heading(describe.title(case, say)),
        *paragraph(status, describe.counts(case, total, say), _rate(case, total, say), describe.cost(case, say)),
        *paragraph(describe.outcome(case, say), describe.claim(case, say)),
        *paragraph(describe.diagnosis(case, say), describe.cause(case, say), describe.onset(case, say)),
    ]
    if examples := [f"{say.when(o.at)}  {o.session_name}  {o.quote}" for o in case.examples(_EXAMPLES)]:
        blocks.append(Block(Style.VERBATIM, "\n".join(examples)))
    if case.patch and diff:
        blocks.append(Block(Style.DIFF, diff.rstrip("\n")))
        blocks += paragraph(describe.odds_explained(case, case.patch, say), describe.rehearsal(case, say))
    return blocks + paragraph(say.phrase(finding.advice) if finding.advice and case.status is Status.OPEN else "")


def _instructions_of(workspace: Workspace) -> Instructions | None:
    try:
        return Instructions(workspace)
    except Problem:  # which is among the run's troubles
        return None


def _diff(case: Case, instructions: Instructions | None) -> str:
    if case.patch is None or case.status is not Status.OPEN or instructions is None:
        return ""
    try:
        return instructions.for_finding(case.finding.detection).check(case.patch).unified
    except Problem:
        return ""


def _rate(case: Case, total: int, say: Catalogue) -> str:
    return say("report-rate", rate=round(100 * len(case.occurrences) / max(total, case.sessions, 1), 1))


def _inline(text: str) -> str:
    """Escape text for Markdown. Only the catalogue's own code marks become markup."""
    parts = text.split(CODE)
    return "".join(
        _code_span(part) if index % 2 else _MARKDOWN_SIGN.sub(r"\\\g<0>", part) for index, part in enumerate(parts)
    )


def _code_span(text: str) -> str:
    fence, padding = _fence(text, 1), " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}" if text else ""


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
