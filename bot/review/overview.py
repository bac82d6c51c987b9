"""What the owner can ask at any time: the history, the status, and which commits can be reverted."""

import time
from collections import Counter
from collections.abc import Sequence

from bot import describe
from bot.app import App
from bot.card import Act, Action, Block, Button, Card, heading, note, paragraph
from bot.catalogue import Catalogue
from bot.nightly import next_night
from bot.report import summary
from bot.review import commits, decisions, receipts
from bot.review.evidence import trend_card
from store import runs
from store.case import Case, all_cases, live_cases, load_case, open_cases
from store.journal import COMMITS, DECISIONS, Entry, Verb
from store.outbox import Push
from store.phrase import Problem
from store.status import Status
from store.text import one_line

ACTS = (Act.HISTORY, Act.REVERT, Act.CHART)
PAGE = 8
_NAMED_IN_PUSH = 3


async def answer(app: App, action: Action, chat: int | None) -> Card:
    if action.act is Act.HISTORY:
        return await history_card(app, int(action.value) if action.value.isdecimal() else 0)
    if action.act is Act.REVERT:
        return await decisions.revert(app, action.value, chat) if action.value else await revertible_card(app)
    if (case := await load_case(app.db, action.value)) is None:
        raise Problem("card-outdated")
    return await trend_card(app, case)


async def history_card(app: App, page: int | None) -> Card:
    """Newest first. With no page, all of it."""
    say, decided = app.say, await _decisions(app)
    if not decided:
        return note(say("history-empty"))
    start, end = (0, len(decided)) if page is None else (page * PAGE, (page + 1) * PAGE)
    blocks = [heading(say("history-title"))]
    trends = []
    for case, entry in decided[start:end]:
        sha = await commits.current_sha(app, case, entry)
        blocks += _history_lines(app, case, entry, sha)
        if entry == case.standing.fix:
            trends.append([Button(f"{say('button-trend')} {sha[:7]}", Action(Act.CHART, value=case.id))])
    turns = [("button-newer", start > 0, -1), ("button-older", end < len(decided), 1)]
    paging = [
        Button(say(key), Action(Act.HISTORY, value=str((page or 0) + step))) for key, shown, step in turns if shown
    ]
    return Card(blocks, [*trends, paging] if paging else trends)


async def revertible_card(app: App) -> Card:
    standing = [(c, e) for c, e in await _decisions(app) if e.verb in COMMITS and not c.is_undone(e)][: PAGE * 2]
    buttons = []
    for case, entry in standing:
        sha, title = await commits.current_sha(app, case, entry), one_line(describe.title(case, app.say), 40)
        buttons.append([Button(f"{sha[:7]} · {title}", Action(Act.REVERT, value=entry.sha[:12]))])
    return Card(paragraph(app.say("revert-which" if buttons else "revert-none")), buttons)


async def status_card(app: App) -> Card:
    say, config, run = app.say, app.config, await runs.last(app.db)
    cases = app.configured(await all_cases(app.db))
    counts = Counter(case.status for case in cases)
    blocks = [heading(say("status-title"))]
    blocks += paragraph(
        say("status-last", when=say.when(run.finished)) if run else say("status-never"),
        say("status-next", when=say.when(next_night(time.time(), config.nightly_at, config.zone))),
    )
    if run:
        blocks += paragraph(*summary(run, say), "" if config.model else say("status-no-model"))
        blocks += paragraph(*(f"⚠️ {say.trouble(trouble)}" for trouble in run.troubles[:5]))
    blocks += paragraph(say("status-findings", **{status.value: counts[status] for status in Status}))
    for case in [case for case in cases if case.standing.fix or case.standing.held][:PAGE]:
        blocks += paragraph(app.titled(case), describe.outcome(case, say) or describe.held(case, say))
    return Card(blocks, [[review_button(say)]] if counts[Status.OPEN] else [])


async def push_card(app: App, pushes: Sequence[Push]) -> Card | None:
    """Worded when it is sent, so it says nothing of what the owner has settled meanwhile."""
    say = app.say
    announced = {finding_id for push in pushes for finding_id in push.findings}
    waiting = app.configured(await open_cases(app.db)) if announced else []
    news = [case for case in waiting if case.id in announced]
    blocks = []
    if news:
        returned = sum(case.standing.regression for case in news)
        key = "push-new" if not returned else "push-back" if returned == len(news) else "push-both"
        blocks = [heading(say(key, new=len(news) - returned, back=returned))]
        lines = [listed(app, case) for case in news[:_NAMED_IN_PUSH]]
        blocks += paragraph(*lines) + paragraph(say("push-waiting", count=len(waiting)))
    troubles = {trouble.cause: trouble for push in pushes for trouble in push.troubles}
    blocks += paragraph(*(f"⚠️ {say.trouble(trouble)}" for trouble in troubles.values()))
    return Card(blocks, [[review_button(say)]] if news else []) if blocks else None


def review_button(say: Catalogue) -> Button:
    return Button(say("button-review"), Action(Act.REVIEW))


def listed(app: App, case: Case) -> str:
    return f"{'🔁' if case.standing.regression else '•'} {app.titled(case)}"


async def _decisions(app: App) -> list[tuple[Case, Entry]]:
    decided = [(case, entry) for case in await live_cases(app.db) for entry in case.journal if entry.verb in DECISIONS]
    return sorted(decided, key=lambda pair: (pair[1].at, pair[1].id), reverse=True)


def _history_lines(app: App, case: Case, entry: Entry, sha: str) -> list[Block]:
    """`sha` is the commit as it is now."""
    say = app.say
    skips = case.skips_until(entry) if entry.verb is Verb.SKIPPED else 0
    what = say(f"history-{entry.verb.lower()}", sha=sha[:7], file=entry.file, reason=entry.note, count=skips)
    return paragraph(
        f"{say.when(entry.at)} · {app.titled(case)}",
        what,
        describe.outcome(case, say) if entry == case.standing.fix else "",
        receipts.how_to_undo(app, entry, sha) if entry.verb in COMMITS and not case.is_undone(entry) else "",
    )
