"""The scheduled jobs: each with its schedule, its last runs as a row of marks, and its week."""

import re

from babel.numbers import format_compact_decimal

from analysis.logs.calls.output import message_in
from bot.app.application import App
from bot.app.jobs import ListedJob, listed_jobs
from bot.cards.card import Act, Action, Button, Card, note
from bot.cards.paging import Page
from bot.words import describe
from bot.words.blocks import Block, heading, lines, paragraph
from bot.words.catalogue import Catalogue, code
from store.records.case import Case
from store.records.event import Ending
from store.records.job import Schedule
from store.seconds import DAY, HOUR
from store.text.clean import one_line
from store.text.redact import redact

_A_PAGE = 8
_MARKED_RUNS = 10  # fit one line of a phone
_ERROR_LENGTH = 100
_FINDINGS_A_JOB = 2
_TITLE_LENGTH = 70
_LABEL_LENGTH = 44
_MARKS = {Ending.OK: "✅", Ending.FAILED: "❌", Ending.UNDELIVERED: "📭", Ending.SKIPPED: "➖", Ending.MISSED: "⌛"}
_DAILY = re.compile(r"(\d\d?) (\d\d?(?:,\d\d?)*) \* \* (\*|1-5)")


async def jobs_page(app: App, page_number: str) -> Card:
    jobs, problems = await listed_jobs(app)
    warnings = paragraph(*(f"⚠️ {app.say.phrase(problem.phrase)}" for problem in problems))
    if problems and not jobs:
        return Card(warnings)
    card = jobs_card(app, jobs, page_number)
    return Card(warnings + card.blocks, card.buttons)


def jobs_card(app: App, jobs: list[ListedJob], page_number: str | None) -> Card:
    """Show one page of the jobs, or with no page's number all of them."""
    say = app.say
    if not jobs:
        return note(say("jobs-none"))
    page = Page.of(page_number, len(jobs), _A_PAGE)
    blocks = [heading(say("jobs-title", count=len(jobs)))]
    marked: set[Ending] = set()
    findings: dict[str, Case] = {}
    for listed in page.cut(jobs):
        blocks += _job(app, listed)
        findings |= {case.id: case for case in listed.findings[:_FINDINGS_A_JOB]}
        marked |= {run.ending for run in listed.job.runs[-_MARKED_RUNS:]}
    legend = [f"{mark} {say(f'jobs-mark-{ending}')}" for ending, mark in _MARKS.items() if ending in marked]
    rows = [[_open_button(case, say)] for case in findings.values()]
    rows.append(page.buttons(say, Action(Act.JOBS)))
    return Card(blocks + paragraph(" · ".join(legend)), rows)


def schedule_in_words(schedule: Schedule, say: Catalogue) -> str:
    """Word the usual schedules. Any other cron expression is shown as it is."""
    if schedule.once_at:
        return say("schedule-once", when=say.when(schedule.once_at))
    for unit, seconds in (("days", DAY), ("hours", HOUR), ("minutes", 60), ("seconds", 1)):
        if schedule.every and schedule.every % seconds == 0:
            return say(f"schedule-{unit}", count=int(schedule.every // seconds))
    words = schedule.cron and code(schedule.cron)
    if daily := _DAILY.fullmatch(schedule.cron):
        times = ", ".join(f"{int(hour):02}:{int(daily[1]):02}" for hour in daily[2].split(","))
        words = say("schedule-daily" if daily[3] == "*" else "schedule-weekdays", times=times)
    return f"{words} ({one_line(schedule.zone, 40)})" if schedule.zone not in ("", str(say.zone)) else words


def _job(app: App, listed: ListedJob) -> list[Block]:
    say, job = app.say, listed.job
    where = f"{one_line(listed.workspace.name)}: " if len(app.config.workspaces) > 1 else ""
    marks = "".join(_MARKS[run.ending] for run in job.runs[-_MARKED_RUNS:])
    last = say("jobs-last", when=say.when(job.last_run)) if job.last_run else say("jobs-never")
    blocks = [heading(where + job.name), *lines(" · ".join(filter(None, [schedule_in_words(job.schedule, say), last])))]
    return blocks + lines(marks, _week(listed, say), _state(listed, say), _error(listed), *_findings(listed, say))


def _findings(listed: ListedJob, say: Catalogue) -> list[str]:
    said = []
    for case in listed.findings[:_FINDINGS_A_JOB]:
        said.append(say("jobs-finding", id=case.id, title=one_line(describe.title(case, say), _TITLE_LENGTH)))
    if len(listed.findings) > _FINDINGS_A_JOB:
        said.append(say("and-more", count=len(listed.findings) - _FINDINGS_A_JOB))
    return said


def _open_button(case: Case, say: Catalogue) -> Button:
    return Button(one_line(f"⚠️ {describe.title(case, say)}", _LABEL_LENGTH), Action(Act.OPEN, value=case.id))


def _week(listed: ListedJob, say: Catalogue) -> str:
    if not listed.week:
        return ""
    parts = [say("jobs-week", runs=len(listed.week))]
    for ending in (Ending.FAILED, Ending.UNDELIVERED):
        if count := listed.count(ending):
            parts.append(say(f"jobs-week-{ending}", count=count))
    if listed.tokens:
        amount = format_compact_decimal(listed.tokens, locale=say.language, fraction_digits=1)
        parts.append(say("jobs-week-tokens", tokens=amount))
    return ", ".join(parts)


def _state(listed: ListedJob, say: Catalogue) -> str:
    job = listed.job
    if listed.is_overdue and job.next_run:
        return say("jobs-overdue", when=say.when(job.next_run))
    if job.given_up:
        return say("jobs-given-up")
    is_done = job.schedule.once_at and job.last_run
    return "" if job.enabled or is_done else say("jobs-paused")


def _error(listed: ListedJob) -> str:
    run = listed.trouble
    if run is None or run.ending is Ending.MISSED or not run.error:
        return ""
    return f"▸ {code(one_line(message_in(redact(run.error)), _ERROR_LENGTH))}"
