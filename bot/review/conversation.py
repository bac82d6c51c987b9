"""One owner's review: what each tap or typed reply does to the card that is up."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncGenerator, Awaitable, Callable

from bot.app import App
from bot.card import Act, Action, Block, Button, Card, Style, note, paragraph
from bot.review import decisions, editing, overview, receipts
from bot.review.deck import Deck, Question, Shown
from bot.review.evidence import evidence_card, trend_card
from bot.review.typed import typed_decision
from store.case import Case, load_case
from store.journal import Verb
from store.phrase import Problem
from store.status import Status

logger = logging.getLogger(__name__)

Cards = AsyncGenerator[Card]

TYPING_SECONDS = 15 * 60  # after that, an "ok" may well be meant for something else
REASONS = ("not-a-mistake", "not-worth-a-rule", "already-handled")
_ANSWERS = {Question.WORDING: Act.EDIT, Question.REASON: Act.REJECT}
_COMMAND = re.compile(r"/\w+")


class Conversation:
    """Each method yields what to show. A failure is a card too."""

    def __init__(self, app: App, owner: str, chat: int | None = None) -> None:
        """With a `chat`, the answer to a commit waits in the outbox until that chat has it."""
        self._app = app
        self._chat = chat
        self._say = app.say
        self._deck = Deck(app, owner)
        self._lock = asyncio.Lock()
        self._wish: tuple[Case, str] | None = None

    @property
    def is_stuck(self) -> bool:
        """The last step could not be stored, so no further one can follow from it."""
        return not self._deck.is_stored

    def tap(self, action: Action) -> Cards:
        return self._turn(lambda: self._tap(action))

    def typed(self, text: str, answering: str) -> Cards:
        """`answering` is the token on the bot's latest message when the text was sent, if it had one."""
        return self._turn(lambda: self._typed(text, answering))

    def worded(self, text: str) -> Cards:
        """Text that can only be a patch's new wording: a file, or what an editor saved."""
        return self._turn(lambda: self._worded(text))

    async def _turn(self, step: Callable[[], Awaitable[None]]) -> Cards:
        """One at a time, so a double tap acts once. Cards come out only after their state is stored."""
        async with self._lock:
            self._wish = None
            try:
                async with self._deck.in_use():
                    await step()
            except Problem as problem:
                self._tell(problem)
            except Exception as error:  # what was done before it must still be shown
                logger.exception("Unexpected failure in the review")
                self._tell(Problem("unexpected", cause=repr(error)))
            wish = self._wish
            for card in self._deck.take_cards():
                yield card
        if wish:  # the model may take minutes, and the review stays usable meanwhile
            try:
                await editing.take_wish(self._app, *wish)
            except Problem as problem:
                yield note(self._say.phrase(problem.phrase))
            async for card in self._turn(lambda: self._deck.refresh(wish[0].id)):
                yield card

    async def _tap(self, action: Action) -> None:
        deck = self._deck
        if action.act is Act.REVIEW:
            await deck.resume()
        elif action.act is Act.UNDO:
            finding_id = await decisions.undo_rejection(self._app, action.value)
            deck.show(note(self._say("rejection-undone")))
            await deck.deal(first=finding_id)
        elif action.act in overview.ACTS:
            deck.show(await overview.answer(self._app, action, self._chat))
        elif action.act is Act.APPLY and (receipt := await receipts.repeated(self._app, action.token, self._chat)):
            if deck.shown and action.token == deck.shown.token:  # a kill came before the review had moved on
                await deck.decided("applied", receipt)
            else:
                deck.show(receipt)
        elif deck.shown and action.token == deck.shown.token:
            is_reason = action.act is Act.REJECT and action.value in REASONS
            await self._decide(
                deck.shown,
                action.act,
                self._say(f"reason-{action.value}") if is_reason else action.value * (action.act is Act.EVIDENCE),
            )
        elif not deck.was_just_decided(action.token):
            deck.show(Card(paragraph(self._say("card-outdated")), [[overview.review_button(self._say)]]))

    async def _typed(self, text: str, answering: str) -> None:
        shown, decision = self._deck.shown, typed_decision(text)
        if shown is None:
            if decision and decision[0] is Act.APPLY:  # an "ok" to a push asks for the review
                await self._deck.resume()
            else:
                self._deck.show(note(self._say("help")))
            return
        if decision and decision[1] and shown.question and decision[0] is not _ANSWERS.get(shown.question):
            decision = None  # a wording may well begin with "Reject:"
        is_fresh = answering == shown.token and time.time() - shown.at < TYPING_SECONDS
        if decision and is_fresh and (shown.question is None or decision[1] or decision[0] is Act.STOP):
            await self._decide(shown, *decision)
        elif _COMMAND.fullmatch(text):  # such as /cancel
            await self._deck.deal(first=shown.finding)
        elif not decision and shown.question is Question.WORDING:
            await self._worded(text)
        elif not decision and shown.question is Question.WISH:
            self._wish, shown.question = (await self._open_case(shown), text), None
            self._deck.show(note(self._say("wish-working")))
        elif not decision and shown.question is Question.REASON and is_fresh:
            await self._decide(shown, Act.REJECT, text)
        else:
            self._deck.show(note(self._say("typed-too-late" if decision else "typed-unknown")))
            await self._deck.deal(first=shown.finding)

    async def _worded(self, text: str) -> None:
        """A wording that is refused leaves the question open, so that the owner can send another."""
        if (shown := self._deck.shown) is None or shown.question is not Question.WORDING:
            raise Problem("edit-unasked")
        await editing.take_wording(self._app, await self._open_case(shown), text)
        await self._deck.deal(first=shown.finding)

    async def _decide(self, shown: Shown, act: Act, text: str) -> None:
        if act is Act.STOP:
            await self._deck.finish()
            return
        try:
            await self._carry_out(shown, await self._open_case(shown), act, text)
        except Problem as problem:  # whatever stood in the way, the card as it is now tells the rest
            self._tell(problem)
            await self._deck.deal(first=shown.finding)

    async def _carry_out(self, shown: Shown, case: Case, act: Act, text: str) -> None:
        app, deck = self._app, self._deck
        match act:
            case Act.APPLY | Act.EDIT if not shown.seal:
                raise Problem("nothing-to-apply")
            case Act.APPLY:
                await deck.decided("applied", await decisions.apply(app, case, shown.approval, self._chat))
            case Act.SKIP:
                await decisions.record(app, case, Verb.SKIPPED)
                await deck.decided("skipped")
            case Act.GOOD_ENOUGH if case.standing.regression:
                await decisions.record(app, case, Verb.GOOD_ENOUGH)
                await deck.decided("kept")
            case Act.REJECT if text.strip():
                await deck.decided("rejected", await decisions.reject(app, case, text))
            case Act.REJECT:
                self._ask(
                    shown,
                    Question.REASON,
                    [Button(self._say(f"reason-{r}"), Action(act, shown.token, r)) for r in REASONS],
                )
            case Act.EDIT if text:
                await editing.take_wording(app, case, text)
                await deck.deal(first=case.id)
            case Act.EDIT if case.patch:
                describe = Button(self._say("button-describe"), Action(Act.DESCRIBE, shown.token))
                self._ask(shown, Question.WORDING, [describe] if app.config.model else [], case.patch.wording)
            case Act.DESCRIBE if app.config.model:
                self._ask(shown, Question.WISH, [])
            case Act.EVIDENCE:
                deck.show(await evidence_card(app, case, shown.token, text))
            case Act.TREND:
                deck.show(await trend_card(app, case))
            case Act.SAME | Act.DIFFERENT:
                await decisions.settle_twin(app, case, same=act is Act.SAME)
                await deck.deal(first=case.id)
            case _:
                await deck.deal(first=case.id)

    def _ask(self, shown: Shown, question: Question, choices: list[Button], wording: str | None = None) -> None:
        shown.question, shown.at = question, time.time()
        blocks = paragraph(self._say(f"ask-{question}")) + ([Block(Style.VERBATIM, wording)] if wording else [])
        buttons = [[button] for button in (*choices, Button(self._say("button-back"), Action(Act.BACK, shown.token)))]
        self._deck.show(Card(blocks, buttons, token=shown.token, wording=wording))

    async def _open_case(self, shown: Shown) -> Case:
        case = await load_case(self._app.db, shown.finding)
        if case is None or case.status is not Status.OPEN:
            raise Problem("finding-not-open")
        return case

    def _tell(self, problem: Problem) -> None:
        self._deck.show(note(f"⚠️ {self._say.phrase(problem.phrase)}"))
