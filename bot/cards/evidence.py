"""A closer look at a finding: why it happens, its occurrences with the events around them, and its trend."""

import asyncio
import re

from analysis.find.judge.lines import describe as describe_event
from analysis.logs.agents.agent import Loaded
from analysis.outcomes.exposure import weekly
from analysis.workspace.instructions import Instructions
from bot.app.application import App
from bot.cards.card import Act, Action, Attachment, Card, button, note
from bot.cards.chart import draw_trend
from bot.cards.paging import Page
from bot.words import describe
from bot.words.blocks import Block, Style, heading, paragraph
from bot.words.catalogue import code
from store.records.case import Case
from store.records.entry import FIXES, Verb
from store.records.event import Event, Kind
from store.records.finding import StoredOccurrence
from store.records.job import job_id_of, thread_of_job
from store.sqlite import events, sessions
from store.text.clean import clip, one_line

_EXAMPLES_A_PAGE = 2
_LINE_LENGTH = 140
_UUID = re.compile(r"([0-9a-f]{4})[0-9a-f]{4}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_DOUBLED_ERROR = re.compile(r"(?i)\b(error: )(?:error: )+")


async def evidence_card(app: App, case: Case, token: str, page_number: str) -> Card:
    """Show a page of occurrences, those that read the same only once. The first page also explains."""
    say, alike = app.say, _alike(case)
    page = Page.of(page_number, len(alike), _EXAMPLES_A_PAGE)
    blocks = [heading(app.titled(case))]
    if page.number == 0:
        blocks += await _details(app, case)
    if alike:
        blocks += paragraph(say("evidence-title", page=page.number + 1, pages=page.count, total=len(case.occurrences)))
    for group in page.cut(alike):
        blocks += await _example(app, case, group)
    next_buttons = [button(say, act, token) for act in (Act.BACK, Act.TREND, Act.LATER)]
    return Card(blocks, [page.buttons(say, Action(Act.EVIDENCE, token)), next_buttons], token=token)


async def trend_card(app: App, case: Case) -> Card:
    weeks = weekly(case, await sessions.counted(app.db, case.finding.workspace), app.config.zone)
    if not weeks:
        return note(app.say("counts-none"))
    title = describe.title(case, app.say)
    fixes = [entry.at for entry in case.journal if entry.verb in (*FIXES, Verb.HANDLED)]
    overwrites = [entry.at for entry in case.journal if entry.verb is Verb.OVERWRITTEN]
    png = await asyncio.to_thread(draw_trend, title, weeks, fixes, overwrites, app.say)
    picture = Attachment(f"{case.id}-trend.png", png)
    return Card(paragraph(title, describe.outcome(case, app.say)), attachment=picture)


async def _details(app: App, case: Case) -> list[Block]:
    say, cause = app.say, case.finding.cause
    total = await sessions.count(app.db, case.finding.workspace)
    blocks = paragraph(
        f"{code(case.id)} · {describe.counts(case, total, say)}", describe.cost(case, say), describe.claim(case, say)
    )
    blocks += paragraph(describe.diagnosis(case, say), describe.onset(case, say), describe.cause(case, say))
    if cause and not cause.job:  # a prompt's sentence has just been quoted
        blocks.append(Block(Style.VERBATIM, cause.text))
    if case.patch:
        blocks += paragraph(describe.odds_explained(case, case.patch, say), await _growth(app, case))
    return blocks


async def _growth(app: App, case: Case) -> str:
    assert case.patch is not None
    if job_id_of(case.patch.file):  # a prompt is loaded only in its job's runs
        return ""
    instructions = await asyncio.to_thread(Instructions, app.workspace_of(case))
    growth = instructions.check(case.patch).growth
    if not growth or instructions.sources[case.patch.file].instruction.loaded is not Loaded.ALWAYS:
        return ""
    return app.say("card-grows" if growth > 0 else "card-shrinks", size=abs(growth))


def _alike(case: Case) -> list[list[StoredOccurrence]]:
    """The occurrences by their quote, newest first."""
    groups: dict[str, list[StoredOccurrence]] = {}
    for occurrence in reversed(case.occurrences):
        groups.setdefault(occurrence.quote, []).append(occurrence)
    return list(groups.values())


async def _example(app: App, case: Case, group: list[StoredOccurrence]) -> list[Block]:
    newest = group[0]
    around = await events.around(app.db, newest.event, sessions.NEIGHBOURS)
    shown = [f"{'▸' if event.id == newest.event else ' '} {_line(app, event)}" for event in around]
    job_names = {thread_of_job(job.id): job.name for job in case.finding.detection.jobs}
    session = job_names.get(newest.session_name) or _UUID.sub(r"\1…", newest.session_name)
    facts = [app.say.when(newest.at), code(one_line(session, 40))]
    if len(group) > 1:
        facts.append(app.say("evidence-alike", count=len(group) - 1))
    return [*paragraph(" · ".join(facts)), Block(Style.VERBATIM, "\n".join(shown) or newest.quote)]


def _line(app: App, event: Event) -> str:
    if event.kind is Kind.CALL:
        return clip(_DOUBLED_ERROR.sub(r"\1", describe_event(event)), _LINE_LENGTH)
    return one_line(f"{app.say('evidence-speaker', kind=event.kind.value)} {event.text}", _LINE_LENGTH)
