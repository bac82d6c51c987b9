"""One owner's review: takes a tap or a typed reply, and hands it to what it is meant for."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncGenerator, Awaitable, Callable

from bot.app import asking
from bot.app.application import App
from bot.cards import receipts
from bot.cards.card import Act, Action, Card, button, note
from bot.review import any_time, on_card
from bot.review.deck import Deck
from bot.review.state import Question
from bot.review.turn import Turn
from bot.review.typed import typed_decision, typed_request
from bot.words.blocks import paragraph
from store.records.patch import Patch
from store.text.problem import Problem

logger = logging.getLogger(__name__)

Cards = AsyncGenerator[Card]

TYPING_SECONDS = 15 * 60  # after that, an "ok" may well be meant for something else
_ANSWERS = {Question.WORDING: Act.EDIT, Question.REASON: Act.REJECT, Question.FILE: Act.MOVE}
_COMMITS = {Act.APPLY: "applied", Act.PAUSE: "paused"}  # each with its word in the tally
_COMMAND = re.compile(r"/\w+")


class Conversation:
    """One owner's side of the review. Each method yields the cards to show; a failure is a card too."""

    def __init__(self, app: App, owner: str, chat: int | None = None) -> None:
        """With a `chat`, the answer to a commit waits in the outbox until that chat has it."""
        self._app = app
        self._chat = chat
        self._deck = Deck(app, owner)
        self._lock = asyncio.Lock()
        self._in_rehearsal: set[Patch | None] = set()  # so that a double tap pays once

    @property
    def is_stuck(self) -> bool:
        """The last step could not be stored, so no further one can follow from it."""
        return not self._deck.is_stored

    def tap(self, action: Action) -> Cards:
        return self._run_step(lambda turn: _tap(turn, action))

    def typed(self, text: str, answering: str) -> Cards:
        """Take a typed reply. `answering` is the token, if any, on the bot's latest message when it was sent."""
        return self._run_step(lambda turn: _typed(turn, text, answering))

    def worded(self, text: str) -> Cards:
        """Take text that can only be a patch's new wording: a file, or what an editor saved."""
        return self._run_step(lambda turn: _worded(turn, text))

    async def _run_step(self, step: Callable[[Turn], Awaitable[None]]) -> Cards:
        """Run one step at a time, so a double tap acts once. Cards come out only after their state is stored."""
        turn = Turn(self._app, self._deck, self._chat)
        async with self._lock:
            try:
                async with self._deck.in_use():
                    await step(turn)
            except Problem as problem:
                self._deck.tell(problem)
            except Exception as error:  # what was done before it must still be shown
                logger.exception("Unexpected failure in the review")
                self._deck.tell(Problem("unexpected", cause=repr(error)))
            for card in self._deck.take_cards():
                yield card
        if turn.wish:
            async for card in self._wait_for_model(turn.wish[0].id, asking.take_wish(self._app, *turn.wish)):
                yield card
        if (case := turn.to_rehearse) and case.patch not in self._in_rehearsal:
            self._in_rehearsal.add(case.patch)
            try:
                async for card in self._wait_for_model(case.id, asking.rehearse_edit(self._app, case)):
                    yield card
            finally:
                self._in_rehearsal.remove(case.patch)

    async def _wait_for_model(self, finding_id: str, work: Awaitable[None]) -> Cards:
        """Await the work, then refresh the card. It may take minutes, so no lock is held meanwhile."""
        try:
            await work
        except Problem as problem:
            yield note(self._app.say.phrase(problem.phrase))
        async for card in self._run_step(lambda later: _refresh(later, finding_id)):
            yield card


async def _tap(turn: Turn, action: Action) -> None:
    app, deck = turn.app, turn.deck
    deck.review.asked_for_note_at = 0.0
    is_current = deck.shown is not None and action.token == deck.shown.token
    if action.act in any_time.HANDLERS:
        await any_time.HANDLERS[action.act](turn, action)
    elif action.act in _COMMITS and (receipt := await receipts.repeated(app, action.token, turn.chat)):
        if is_current:  # a kill came before the review had moved on
            await deck.decided(_COMMITS[action.act], receipt)
        else:
            deck.show(receipt)
    elif is_current:
        await on_card.decide(turn, action.act, action.value)
    elif not deck.was_just_decided(action.token):
        deck.show(Card(paragraph(app.say("card-outdated")), [[button(app.say, Act.REVIEW)]]))


async def _typed(turn: Turn, text: str, answering: str) -> None:
    review, decision = turn.deck.review, typed_decision(text)
    awaits_note = time.time() - review.asked_for_note_at < TYPING_SECONDS
    review.asked_for_note_at = 0.0
    if awaits_note and not _COMMAND.fullmatch(text):
        await any_time.take_note(turn, Action(Act.NOTE, value=text))
    elif not (review.shown and review.shown.question) and (request := typed_request(text)):
        await _tap(turn, request)
    elif review.shown:
        await _typed_at_card(turn, text, answering)
    elif decision and decision[0] is Act.APPLY:  # an "ok" to a push asks for the review
        await turn.deck.resume()
    else:
        turn.deck.show(note(turn.app.say("help")))


async def _typed_at_card(turn: Turn, text: str, answering: str) -> None:
    shown, deck, decision = turn.shown, turn.deck, typed_decision(text)
    if decision and decision[1] and shown.question and decision[0] is not _ANSWERS.get(shown.question):
        decision = None  # a wording may well begin with "Reject:"
    is_fresh = answering == shown.token and time.time() - shown.at < TYPING_SECONDS
    if decision:
        act, rest = decision
        needs_card_in_sight = act in _COMMITS or (shown.question and not rest and act is not Act.STOP)
        if is_fresh and not (shown.is_covered and needs_card_in_sight):
            await on_card.decide(turn, act, rest)
        else:
            deck.show(note(turn.app.say("typed-too-late")))
            await deck.advance(shown.finding)
    elif _COMMAND.fullmatch(text):  # such as /cancel
        await deck.advance(shown.finding)
    else:
        await _answer(turn, text, is_fresh=is_fresh)


async def _answer(turn: Turn, text: str, *, is_fresh: bool) -> None:
    """Take free text, which means something only after a question."""
    shown, say = turn.shown, turn.app.say
    if shown.question is Question.WORDING:
        await _worded(turn, text)
    elif shown.question is Question.WISH:
        shown.question = None
        on_card.pass_to_model(turn, await turn.case(), text)
    elif shown.question and is_fresh:
        await on_card.decide(turn, _ANSWERS[shown.question], text)
    elif is_fresh:
        turn.deck.show(Card(paragraph(say("typed-unknown")), aside=True))
    else:
        turn.deck.show(Card(paragraph(say("typed-unknown")), [[button(say, Act.REVIEW)]]))


async def _worded(turn: Turn, text: str) -> None:
    """Take a new wording. A refused one leaves the question open, so that the owner can send another."""
    if turn.deck.shown is None or turn.shown.question is not Question.WORDING:
        raise Problem("edit-unasked")
    await on_card.reword(turn, await turn.case(), text)


async def _refresh(turn: Turn, finding_id: str) -> None:
    if turn.deck.shown and turn.shown.finding == finding_id:
        await turn.deck.refresh()
