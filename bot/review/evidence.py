"""A closer look at a finding: its occurrences with the events around them, and its trend."""

import asyncio

from analysis.model.digest import describe as describe_event
from analysis.outcomes.exposure import weekly
from bot import describe
from bot.app import App
from bot.card import Attachment, Block, Card, Style, heading, note, paragraph
from bot.catalogue import code
from store import events, sessions
from store.case import Case
from store.event import Event, Kind
from store.journal import FIXES
from store.sessions import NEIGHBOURS
from store.text import clip, one_line

_EXAMPLES = 4
_LINE_LENGTH = 170


async def evidence_card(app: App, case: Case) -> Card:
    examples = case.examples(min(case.sessions, _EXAMPLES))
    blocks = [heading(app.say("evidence-title", shown=len(examples), total=len(case.occurrences)))]
    for occurrence in examples:
        around = await events.around(app.db, occurrence.event, NEIGHBOURS)
        lines = [f"{'▸' if event.id == occurrence.event else ' '} {_line(app, event)}" for event in around]
        blocks += paragraph(f"{app.say.when(occurrence.at)} · {code(one_line(occurrence.session_name, 50))}")
        blocks.append(Block(Style.VERBATIM, "\n".join(lines) or occurrence.quote))
    return Card(blocks)


async def trend_card(app: App, case: Case) -> Card:
    weeks = weekly(case, await sessions.counted(app.db, case.finding.workspace), app.config.zone)
    if not weeks:
        return note(app.say("counts-none"))
    title = describe.title(case, app.say)
    fixes = [entry.at for entry in case.journal if entry.verb in FIXES]

    def draw() -> bytes:
        from bot.chart import draw_trend  # matplotlib is slow to load, too

        return draw_trend(title, weeks, fixes, app.say)

    picture = Attachment(f"{case.id}-trend.png", await asyncio.to_thread(draw))
    return Card(paragraph(title, describe.outcome(case, app.say)), attachment=picture)


def _line(app: App, event: Event) -> str:
    if event.kind is Kind.CALL:
        return clip(describe_event(event), _LINE_LENGTH)
    return one_line(f"{app.say('evidence-speaker', kind=event.kind.value)} {event.text}", _LINE_LENGTH)
