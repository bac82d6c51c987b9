"""How things stand: the status that the owner asks for, and the weekly summary."""

import time
from collections import Counter

from bot.app.application import App
from bot.app.nightly import next_night
from bot.app.report import severe_watched, summary
from bot.cards.card import Act, Button, Card, button
from bot.words import describe
from bot.words.blocks import Block, heading, paragraph
from store.records.case import Case
from store.records.status import Status
from store.seconds import WEEK
from store.sqlite import blindness, runs
from store.sqlite.cases import all_cases, live_cases
from store.sqlite.outbox import Trouble

_NAMED = 8
_TROUBLES = 5


async def status_card(app: App) -> Card:
    say, config, run = app.say, app.config, await runs.last(app.db)
    cases = app.configured(await all_cases(app.db))
    counts = Counter(case.status for case in cases)
    blind = await _blind_spots(app)
    blocks = [heading(say("status-title"))]
    for trouble, since in blind:
        meaning = say("blind-since", day=say.day(since)) if since else say("blind-always")
        blocks += paragraph(f"⚠️ {say.trouble(trouble)}", meaning)
    blocks += severe_watched(app, cases)
    blocks += paragraph(
        say("status-last", when=say.when(run.finished)) if run else say("status-never"),
        say("status-next", when=say.when(next_night(time.time(), config.nightly_at, config.zone))),
    )
    if run:
        blocks += paragraph(*summary(run, say), "" if config.model else say("status-no-model"))
        said = {trouble.cause for trouble, _ in blind}
        troubles = [trouble for trouble in run.troubles if trouble.cause not in said]
        blocks += paragraph(*(f"⚠️ {say.trouble(trouble)}" for trouble in troubles[:_TROUBLES]))
    blocks += paragraph(say("status-findings", **{status.value: counts[status] for status in Status}))
    fixed = _fixed(cases)
    blocks += _outcomes(app, fixed + [case for case in cases if case.standing.held and case.status is Status.WATCH])
    if fixed and not config.summary_at:
        blocks += paragraph(say("status-summary-off"))
    return Card(blocks, [_next_buttons(app, cases)])


async def summary_card(app: App) -> Card:
    """What was fixed, and what each fix has done since."""
    say, cases = app.say, app.configured(await live_cases(app.db))
    fixed, week_ago = _fixed(cases), time.time() - WEEK
    new = sum(case.standing.fix is not None and case.standing.fix.at > week_ago for case in fixed)
    blocks = [heading(say("summary-title")), *paragraph(say("summary-fixed", new=new, total=len(fixed)))]
    blocks += _outcomes(app, fixed)
    if waiting := sum(case.waits for case in cases):
        blocks += paragraph(say("push-waiting", count=waiting))
    return Card(blocks, [_next_buttons(app, cases)])


async def _blind_spots(app: App) -> list[tuple[Trouble, float]]:
    """Why reflect cannot see each workspace that it cannot, and since when."""
    blind, spots = await blindness.by_workspace(app.db), []
    for workspace in app.workspaces:
        if found := blind.get(workspace.name):
            spots.append((Trouble(found.cause, workspace.name), found.since))
    return spots


def _fixed(cases: list[Case]) -> list[Case]:
    """Return the cases that have a fix, the latest fix first."""
    dated = [(case.standing.fix.at, case) for case in cases if case.standing.fix and not case.standing.rejection]
    return [case for _, case in sorted(dated, key=lambda pair: pair[0], reverse=True)]


def _outcomes(app: App, cases: list[Case]) -> list[Block]:
    blocks = []
    for case in cases[:_NAMED]:
        blocks += paragraph(app.titled(case), describe.outcome(case, app.say) or describe.why_watched(case, app.say))
    if len(cases) > _NAMED:
        blocks += paragraph(app.say("and-more", count=len(cases) - _NAMED))
    return blocks


def _next_buttons(app: App, cases: list[Case]) -> list[Button]:
    acts = [Act.REVIEW, Act.LIST] if any(case.waits for case in cases) else [Act.LIST]
    return [button(app.say, act) for act in acts]
