"""The findings as a list of buttons, and the card of one that needs no decision."""

from collections import Counter

from bot.app import decisions
from bot.app.application import App
from bot.cards.card import Act, Action, Button, Card, button, note
from bot.cards.paging import Page
from bot.words import describe
from bot.words.blocks import heading, lines, paragraph
from bot.words.catalogue import code
from store.records.case import Case
from store.records.detection import Support
from store.records.entry import Verb
from store.records.status import Status
from store.sqlite import sessions
from store.sqlite.cases import all_cases
from store.text.clean import one_line

_A_PAGE = 8
_LABEL_LENGTH = 44


async def list_card(app: App, choice: str) -> Card:
    """Show one page of the findings. `choice` is `status.workspace.page`, and any part may be empty."""
    say = app.say
    asked, place, page_number = [*choice.split("."), "", ""][:3]
    cases = app.configured(await all_cases(app.db))
    if not cases:
        return note(say("findings-watched", count=0))
    names = [workspace.name for workspace in app.workspaces if place in ("", workspace.key)]
    here = [case for case in cases if case.finding.workspace in names]
    counts = Counter(_listed_status(case) for case in here)
    present = [each for each in Status if counts[each]] or [Status.OPEN]
    status = Status(asked) if asked in tuple(Status) else present[0]
    chosen = [case for case in here if _listed_status(case) is status]
    page = Page.of(page_number, len(chosen), _A_PAGE)
    labels = {each: say(f"list-{each}", count=counts[each]) for each in Status}
    if any(case.standing.is_paused for case in here):
        labels[Status.APPLIED] = say("list-applied-or-paused", count=counts[Status.APPLIED])
    blocks, rows = [heading(" · ".join([labels[status], *map(one_line, names if place else [])]))], []
    for number, case in enumerate(page.cut(chosen), page.number * _A_PAGE + 1):
        blocks += paragraph(f"{number}. {sign(case)}{app.titled(case)} · {code(case.id)}", remark(app, case))
        label = one_line(f"{number}. {describe.title(case, say)}", _LABEL_LENGTH)
        rows.append([Button(label, Action(Act.OPEN, value=case.id))])
    rows.append(page.buttons(say, Action(Act.LIST, value=f"{status}.{place}.")))
    others = [other for other in Status if counts[other] and other is not status]
    rows.append([Button(labels[s], Action(Act.LIST, value=f"{s}.{place}")) for s in others])
    rows += _workspace_buttons(app, status, place)
    return Card(blocks, rows)


async def record_card(app: App, case: Case) -> Card:
    say, standing = app.say, case.standing
    total = await sessions.count(app.db, case.finding.workspace)
    blocks = [heading(app.titled(case))]
    blocks += lines(f"{code(case.id)} · {describe.status(case, say)}", describe.counts(case, total, say))
    blocks += paragraph(describe.diagnosis(case, say), describe.cause(case, say), describe.claim(case, say))
    blocks += paragraph(remark(app, case))
    buttons = []
    if standing.rejection:
        buttons.append(button(say, Act.UNDO, value=decisions.key_of(standing.rejection)))
    elif standing.fix and standing.fix.verb is Verb.HANDLED:
        buttons.append(button(say, Act.UNDO, value=decisions.key_of(standing.fix)))
    elif standing.fix and not standing.overwritten:
        buttons.append(button(say, Act.REVERT, value=standing.fix.sha[:12]))
    elif case.status is Status.WATCH and case.finding.detection.support is not Support.OVER:
        buttons.append(button(say, Act.TEACH, value=case.id))
    if case.occurrences:
        buttons.append(Button(say("button-trend"), Action(Act.CHART, value=case.id)))
    return Card(blocks, [buttons])


def listed(app: App, case: Case) -> str:
    """Return the finding's line in a list of news."""
    return (sign(case) or "• ") + app.titled(case)


def sign(case: Case) -> str:
    """Marks a mistake that is back, or a fix that is gone."""
    return "🔁 " if case.standing.regression or case.standing.awaits_restoring else ""


def remark(app: App, case: Case) -> str:
    """The one thing to know about it beside its status."""
    say, standing = app.say, case.standing
    if standing.rejection:
        return say("history-rejected", reason=standing.rejection.note)
    if standing.undecided and not case.waits:
        return say("list-hidden", day=say.day(standing.hidden_until))
    return describe.outcome(case, say) or describe.why_watched(case, say)


def _listed_status(case: Case) -> Status:
    """Return the status to list it under. An overwritten fix is listed with what else needs a decision."""
    return Status.OPEN if case.standing.awaits_restoring else case.status


def _workspace_buttons(app: App, status: Status, place: str) -> list[list[Button]]:
    if len(app.workspaces) == 1:
        return []
    labels = {"": app.say("list-everywhere")} | {w.key: one_line(w.name, 20) for w in app.workspaces}
    buttons = [
        Button(label, Action(Act.LIST, value=f"{status}.{key}")) for key, label in labels.items() if key != place
    ]
    return [buttons[start : start + 3] for start in range(0, len(buttons), 3)]
