"""How things stand: the status that the owner asks for, and the weekly summary."""

import time
from collections import Counter

from bot.app import nightly
from bot.app.application import App
from bot.app.report import severe_watched, summary
from bot.cards.card import Act, Action, Button, Card, button
from bot.words import describe, outcomes
from bot.words.blocks import Block, heading, paragraph
from bot.words.outcomes import Fate, fate_of
from store.records.case import Case
from store.records.entry import Verb
from store.records.status import Status
from store.seconds import WEEK
from store.sqlite import blindness, runs
from store.sqlite.cases import all_cases, live_cases
from store.sqlite.outbox import Trouble

_NAMED = 5
_TROUBLES = 5
_ON, _OFF = "on", "off"


async def status_card(app: App) -> Card:
    say, config, run = app.say, app.config, await runs.last(app.db)
    cases, blind = app.configured(await all_cases(app.db)), await _blind_spots(app)
    blocks = [heading(say("status-title")), *_warnings(app, blind), *_results(app, cases), *severe_watched(app, cases)]
    held = [case for case in cases if case.standing.held and case.status is Status.WATCH]
    blocks += _outcomes(app, _unproven_fixes(cases) + held)
    counts = Counter(case.status for case in cases if not case.standing.is_paused)
    paused = sum(case.standing.is_paused for case in cases)
    blocks += paragraph(say("status-findings", paused=paused, **{status.value: counts[status] for status in Status}))
    blocks += paragraph(
        say("status-last", when=say.when(run.finished)) if run else say("status-never"),
        say("status-next", when=say.when(nightly.next_night(time.time(), config.nightly_at, config.zone))),
    )
    if run:
        blocks += paragraph(*summary(run, say), "" if config.model else say("status-no-model"))
        said = {trouble.cause for trouble, _ in blind}
        troubles = [trouble for trouble in run.troubles if trouble.cause not in said]
        blocks += paragraph(*(f"⚠️ {say.trouble(trouble)}" for trouble in troubles[:_TROUBLES]))
    return Card(blocks, await _buttons(app, cases))


async def summary_card(app: App) -> Card:
    """What was fixed, and what each fix has done since."""
    say, cases = app.say, app.configured(await live_cases(app.db))
    fixes = [case.standing.fix for case in _fixed(cases)]
    fixed_at = [fix.at for fix in fixes if fix and fix.verb is not Verb.PAUSED]
    new = sum(at > time.time() - WEEK for at in fixed_at)
    blocks = [heading(say("summary-title")), *_warnings(app, await _blind_spots(app))]
    blocks += paragraph(say("summary-fixed", new=new, total=len(fixed_at)))
    blocks += _results(app, cases) + _outcomes(app, _unproven_fixes(cases))
    if waiting := sum(case.waits for case in cases):
        blocks += paragraph(say("push-waiting", count=waiting))
    return Card(blocks, await _buttons(app, cases))


async def switch_summary(app: App, choice: str) -> Card:
    """Switch the weekly summary on or off, as a button says, and answer with the way back."""
    await nightly.switch_summary(app, on=choice == _ON)
    answer = app.say("summary-is-on" if choice == _ON else "summary-is-off")
    return Card(paragraph(answer), await _summary_switch(app))


async def _blind_spots(app: App) -> list[tuple[Trouble, float]]:
    """Why reflect cannot see each workspace that it cannot, and since when."""
    blind, spots = await blindness.by_workspace(app.db), []
    for workspace in app.workspaces:
        if found := blind.get(workspace.name):
            spots.append((Trouble(found.cause, workspace.name), found.since))
    return spots


def _warnings(app: App, blind: list[tuple[Trouble, float]]) -> list[Block]:
    say, blocks = app.say, []
    for trouble, since in blind:
        meaning = say("blind-since", day=say.day(since)) if since else say("blind-always")
        blocks += paragraph(f"⚠️ {say.trouble(trouble)}", meaning)
    return blocks


def _results(app: App, cases: list[Case]) -> list[Block]:
    """The fixes that have worked, with the calls that they saved, and what has closed by itself this week."""
    worked = [case for case in _fixed(cases) if fate_of(case) is Fate.FIXED]
    saved = sum(case.finding.measure.calls_saved for case in worked if case.finding.measure)
    blocks = paragraph(app.say("status-worked", count=len(worked), calls=saved) if worked else "")
    for group in (worked, [case for case in cases if _has_just_closed(case)]):
        more = app.say("and-more", count=len(group) - _NAMED) if len(group) > _NAMED else ""
        blocks += paragraph(*(outcomes.line(case, app.titled(case), app.say) for case in group[:_NAMED]), more)
    return blocks


def _has_just_closed(case: Case) -> bool:
    week_ago = time.time() - WEEK
    is_recent = any(entry.verb is Verb.CLOSED and entry.at > week_ago for entry in case.journal)
    return is_recent and case.status is Status.WATCH


def _unproven_fixes(cases: list[Case]) -> list[Case]:
    return [case for case in _fixed(cases) if fate_of(case) is not Fate.FIXED]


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


async def _buttons(app: App, cases: list[Case]) -> list[list[Button]]:
    acts = [Act.REVIEW, Act.LIST] if any(case.waits for case in cases) else [Act.LIST]
    return [[button(app.say, act) for act in acts], *await _summary_switch(app)]


async def _summary_switch(app: App) -> list[list[Button]]:
    """The row with the weekly summary's switch. There is none where the configuration sets its time."""
    if app.config.summary_at:
        return []
    if await nightly.summary_time(app):
        return [[Button(app.say("button-summary-off"), Action(Act.SUMMARY, value=_OFF))]]
    return [[button(app.say, Act.SUMMARY, value=_ON)]]
