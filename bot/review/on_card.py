"""What each button on the card under review does. A handler gets the button's value, or the text typed with it."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from bot.app import decisions, editing
from bot.cards import job_parts, questions
from bot.cards.card import Act, Card, key_of, note
from bot.cards.evidence import evidence_card, trend_card
from bot.cards.handover import handover
from bot.cards.receipts import closing_receipt, receipt_of
from bot.review.state import Question
from bot.review.turn import Turn
from bot.review.typed import file_asked_for
from bot.words.blocks import Block, Style, paragraph
from store.apply.recording import Unrecorded
from store.records.case import Case
from store.records.entry import Verb
from store.text.problem import Problem

Handler = Callable[[Turn, Case, str], Awaitable[None]]


async def decide(turn: Turn, act: Act, value: str) -> None:
    if act is Act.STOP:
        await turn.deck.finish()
        return
    finding_id = turn.shown.finding
    try:
        await HANDLERS.get(act, _back)(turn, await turn.case(), value)
    except Problem as problem:  # whatever stood in the way, the card as it is now tells the rest
        turn.deck.tell(problem)
        await turn.deck.advance(finding_id)


async def reword(turn: Turn, case: Case, wording: str) -> None:
    """Give the patch new words. If they only name a file, as in "put it in AGENTS.md", move it there."""
    files = editing.rule_files(turn.app, case)
    if case.patch and (file := file_asked_for(wording, files)):
        await editing.move(turn.app, case, file)
    else:
        await editing.take_wording(turn.app, case, wording)
    await turn.deck.refresh()


async def _apply(turn: Turn, case: Case, _: str) -> None:
    if not turn.shown.diff_hash:
        raise Problem("nothing-to-apply")
    try:
        entry, patch_file = await decisions.apply(turn.app, case, turn.shown.approval, turn.chat)
    except Unrecorded as problem:
        turn.deck.tell(problem)
        await turn.deck.decided("applied")
    else:
        await turn.deck.decided("applied", await receipt_of(turn.app, entry, patch_file))


async def _pause(turn: Turn, case: Case, named: str) -> None:
    """Pause a job. `named` is its key on a button or its name as typed, and may be left out where there is only one."""
    jobs = job_parts.pausable(case, editing.instructions_for(turn.app, case))
    meant = [job for job in jobs if named.strip() in ("", job.name, key_of(job.id))]
    if len(meant) != 1:
        raise Problem("pause-which")
    try:
        entry = await decisions.pause(turn.app, case, meant[0].id, turn.shown.token, turn.chat)
    except Unrecorded as problem:
        turn.deck.tell(problem)
        await turn.deck.decided("paused")
    else:
        await turn.deck.decided("paused", await receipt_of(turn.app, entry))


async def _handover(turn: Turn, case: Case, _: str) -> None:
    """Show the request in a message of its own, since it is too long for a copy button."""
    request = await handover(turn.app, case, editing.instructions_for(turn.app, case))
    if request is None:
        raise Problem("card-outdated")
    turn.deck.show(Card([*paragraph(turn.app.say("handover-intro")), Block(Style.VERBATIM, request)], aside=True))


async def _record(verb: Verb, decision: str, turn: Turn, case: Case, _: str) -> None:
    await decisions.record(turn.app, case, verb)
    await turn.deck.decided(decision)


async def _handled(turn: Turn, case: Case, _: str) -> None:
    entry = await decisions.record(turn.app, case, Verb.HANDLED)
    await turn.deck.decided("handled", closing_receipt(turn.app, entry))


async def _reject(turn: Turn, case: Case, reason: str) -> None:
    if reason in questions.REASONS:
        reason = turn.app.say(f"reason-{reason}")
    if reason.strip():
        entry = await decisions.record(turn.app, case, Verb.REJECTED, reason)
        await turn.deck.decided("rejected", closing_receipt(turn.app, entry))
    else:
        _show_instead(turn, questions.why_reject(turn.app, case, turn.shown.token), Question.REASON)


async def _edit(turn: Turn, case: Case, wording: str) -> None:
    if wording:
        await reword(turn, case, wording)
    else:
        _show_instead(turn, questions.which_wording(turn.app, case, turn.shown.token), Question.WORDING)


async def _adopt(turn: Turn, case: Case, _: str) -> None:
    await editing.adopt(turn.app, case)
    await turn.deck.refresh()


async def _describe(turn: Turn, case: Case, _: str) -> None:
    if not turn.app.config.model:
        raise Problem("card-outdated")
    _show_instead(turn, questions.which_change(turn.app, case, turn.shown.token), Question.WISH)


async def _list_files(turn: Turn, case: Case, page: str) -> None:
    _show_instead(turn, questions.which_file(turn.app, case, turn.shown.token, page), Question.FILE)


async def _move(turn: Turn, case: Case, named: str) -> None:
    """Move the patch to another file. `named` is the file's name as typed, or its key on a button."""
    if not named:
        await _list_files(turn, case, "")
        return
    files = [file for file in editing.rule_files(turn.app, case) if named.strip() in (file, key_of(file))]
    if not files:
        raise Problem("patch-target-forbidden", file=named)
    await editing.move(turn.app, case, files[0])
    await turn.deck.refresh()


async def _discard(turn: Turn, case: Case, _: str) -> None:
    await editing.discard(turn.app, case)
    await turn.deck.refresh()


async def _evidence(turn: Turn, case: Case, page: str) -> None:
    _show_instead(turn, await evidence_card(turn.app, case, turn.shown.token, page))


async def _trend(turn: Turn, case: Case, _: str) -> None:
    turn.deck.show(await trend_card(turn.app, case))


async def _twin(same: bool, turn: Turn, case: Case, _: str) -> None:
    await decisions.settle_twin(turn.app, case, same=same)
    await turn.deck.advance(case.id)


async def _back(turn: Turn, _case: Case, _: str) -> None:
    await turn.deck.refresh()


def pass_to_model(turn: Turn, case: Case, wish: str) -> None:
    turn.wish = case, wish
    turn.deck.show(note(turn.app.say("wish-working")))


async def _rehearse(turn: Turn, case: Case, _: str) -> None:
    turn.to_rehearse = case
    turn.deck.show(Card(paragraph(turn.app.say("rehearsal-working")), aside=True))


def _show_instead(turn: Turn, view: Card, question: Question | None = None) -> None:
    """Show a question or the evidence in the card's place."""
    shown = turn.shown
    shown.question, shown.is_covered, shown.at = question, True, time.time()
    turn.deck.show(replace(view, replaces=shown.token))


HANDLERS: dict[Act, Handler] = {
    Act.APPLY: _apply,
    Act.SKIP: partial(_record, Verb.SKIPPED, "skipped"),
    Act.LATER: partial(_record, Verb.POSTPONED, "postponed"),
    Act.GOOD_ENOUGH: partial(_record, Verb.GOOD_ENOUGH, "kept"),
    Act.LEAVE_OUT: partial(_record, Verb.LEFT_OUT, "left-out"),
    Act.HANDLED: _handled,
    Act.PAUSE: _pause,
    Act.HANDOVER: _handover,
    Act.REJECT: _reject,
    Act.ADOPT: _adopt,
    Act.EDIT: _edit,
    Act.DESCRIBE: _describe,
    Act.FILES: _list_files,
    Act.MOVE: _move,
    Act.DISCARD: _discard,
    Act.REHEARSE: _rehearse,
    Act.EVIDENCE: _evidence,
    Act.TREND: _trend,
    Act.SAME: partial(_twin, True),
    Act.DIFFERENT: partial(_twin, False),
}
