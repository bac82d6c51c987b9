"""What the commands do, and the buttons that need no card under review. A handler gets the action."""

import time
from collections.abc import Awaitable, Callable

from bot.app import decisions, notes
from bot.cards import history, listing, pushes, status
from bot.cards.card import Act, Action, Button, Card, note
from bot.cards.evidence import trend_card
from bot.cards.jobs import jobs_page
from bot.cards.receipts import closing_receipt, receipt_of
from bot.review import on_card
from bot.review.turn import Turn
from bot.words.blocks import paragraph
from store.records.entry import Verb
from store.text.problem import Problem

Handler = Callable[[Turn, Action], Awaitable[None]]

PAGED = {Act.LIST: listing.list_card, Act.JOBS: jobs_page, Act.HISTORY: history.history_card}


async def _review(turn: Turn, _: Action) -> None:
    await turn.deck.resume()


async def _open(turn: Turn, action: Action) -> None:
    case = await turn.app.case(action.value)
    if case.standing.undecided:
        await turn.deck.resume(case.id)
    else:
        turn.deck.show(await listing.record_card(turn.app, case))


async def _page(turn: Turn, action: Action) -> None:
    turn.deck.show(await PAGED[action.act](turn.app, action.value))


async def _status(turn: Turn, _: Action) -> None:
    turn.deck.show(await status.status_card(turn.app))


async def _switch_summary(turn: Turn, action: Action) -> None:
    turn.deck.show(await status.switch_summary(turn.app, action.value))


async def _chart(turn: Turn, action: Action) -> None:
    turn.deck.show(await trend_card(turn.app, await turn.app.case(action.value)))


async def _revert(turn: Turn, action: Action) -> None:
    if action.value:
        entry = await decisions.revert(turn.app, action.value, turn.chat)
        turn.deck.show(await receipt_of(turn.app, entry))
    else:
        turn.deck.show(await history.revertible_card(turn.app))


async def _reject_reverted(turn: Turn, action: Action) -> None:
    entry = await decisions.reject_reverted(turn.app, await turn.app.case(action.value))
    turn.deck.show(closing_receipt(turn.app, entry))


async def _undo(turn: Turn, action: Action) -> None:
    finding_id = await decisions.take_back(turn.app, action.value)
    turn.deck.show(note(turn.app.say("rejection-undone")))
    await _open(turn, Action(Act.OPEN, value=finding_id))


async def _teach(turn: Turn, action: Action) -> None:
    """Open a watched finding, so that it can take a rule."""
    case = await turn.app.case(action.value)
    await decisions.record(turn.app, case, Verb.OPENED)
    await turn.deck.resume(case.id)


async def _restore(turn: Turn, action: Action) -> None:
    case = await turn.app.case(action.token)
    if not case.standing.awaits_restoring:
        raise Problem("card-outdated")
    try:
        entry, patch_file = await decisions.apply(turn.app, case, pushes.approval_on(action), turn.chat)
        turn.deck.show(await receipt_of(turn.app, entry, patch_file))
    except Problem as problem:
        turn.deck.tell(problem)
    if (await turn.app.case(case.id)).standing.awaits_restoring:
        await turn.deck.resume(case.id)


async def _abandon(turn: Turn, action: Action) -> None:
    case = await turn.app.case(action.token)
    await decisions.record(turn.app, case, Verb.LEFT_OUT)
    turn.deck.show(note(f"{turn.app.say('decided-left-out')} · {turn.app.titled(case)}"))


async def take_note(turn: Turn, action: Action) -> None:
    """Open a finding from the owner's note. Ask first for its text or its workspace, if that is missing."""
    app, deck = turn.app, turn.deck
    text, workspaces = action.value.strip(), app.workspaces
    if action.token:
        text, deck.review.note = deck.review.note, ""
        workspaces = [workspace for workspace in workspaces if workspace.key == action.token]
        if not (text and workspaces):
            raise Problem("card-outdated")
    if not text:
        deck.review.asked_for_note_at = time.time()
        deck.show(note(app.say("ask-note")))
    elif len(workspaces) > 1:
        deck.review.note = notes.checked(text)
        rows = [[Button(workspace.name, Action(Act.NOTE, workspace.key))] for workspace in workspaces]
        deck.show(Card(paragraph(app.say("ask-workspace")), rows))
    else:
        case = await notes.report(app, workspaces[0], text)
        await deck.resume(case.id)
        if app.config.model:
            on_card.pass_to_model(turn, await turn.app.case(case.id), notes.WISH + text)


HANDLERS: dict[Act, Handler] = {
    Act.REVIEW: _review,
    Act.OPEN: _open,
    **dict.fromkeys(PAGED, _page),
    Act.STATUS: _status,
    Act.SUMMARY: _switch_summary,
    Act.CHART: _chart,
    Act.REVERT: _revert,
    Act.REJECT_TOO: _reject_reverted,
    Act.UNDO: _undo,
    Act.TEACH: _teach,
    Act.RESTORE: _restore,
    Act.ABANDON: _abandon,
    Act.NOTE: take_note,
}
