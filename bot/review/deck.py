"""The cards of one owner's review: which is up, which comes next, and the tally. It survives a restart."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import StrEnum

from msgspec import Struct, field

from analysis.drafting.draft import draft
from analysis.instructions import Instructions
from analysis.model.opinion import wants_opinion
from bot.app import App
from bot.card import Block, Card, note, paragraph
from bot.review import editing
from bot.review.finding_card import finding_card
from store import runs
from store.case import Case, load_case, open_cases
from store.destination import Approval
from store.phrase import Problem
from store.status import Status

_RESUME_SECONDS = 12 * 3600  # tomorrow's review starts at 1, skipped findings included
_DOUBLE_TAP_SECONDS = 30


class Question(StrEnum):
    WORDING = "wording"
    WISH = "wish"
    REASON = "reason"


class Shown(Struct):
    """The card under review."""

    token: str
    finding: str
    seal: str  # of the diff on it
    blocks: list[Block]
    at: float = field(default_factory=time.time)  # of the card, or of the question about it
    question: Question | None = None
    destination: str = ""  # the seal of what it says of the repository

    @property
    def approval(self) -> Approval:
        return Approval(self.token, self.seal, self.destination)


class _Review(Struct):
    handled: dict[str, str] = {}  # what was done about each finding
    postponed: list[str] = []  # while the model redrafts them
    shown: Shown | None = None
    decided: str | None = None  # the token of the card before
    active_at: float = field(default_factory=time.time)


class Deck:
    def __init__(self, app: App, owner: str) -> None:
        self._app = app
        self._key = f"review of {owner}"
        self._review = _Review()
        self._cards: list[Card] = []
        self.is_stored = True  # the last step's state reached the database

    @property
    def shown(self) -> Shown | None:
        return self._review.shown

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[None]:
        self.is_stored = False
        self._review = await self._app.db.recall(self._key, _Review) or _Review()
        try:
            yield
        finally:
            self._review.active_at = time.time()
            await self._app.db.remember(self._key, self._review)
            self.is_stored = True

    def show(self, card: Card) -> None:
        if card not in self._cards:  # one cause may fail several steps
            self._cards.append(card)

    def take_cards(self) -> list[Card]:
        """What there is to show. A card that could not be stored is left out, since its buttons would be dead."""
        cards, self._cards = self._cards, []
        return [card for card in cards if self.is_stored or not card.token]

    def was_just_decided(self, token: str) -> bool:
        """Tells a double tap, which needs no answer, from an old button."""
        is_recent = time.time() - self._review.active_at < _DOUBLE_TAP_SECONDS
        return token == self._review.decided and is_recent

    async def resume(self) -> None:
        await self._app.recover()  # or a change that was left half done would pass for the owner's text
        if time.time() - self._review.active_at > _RESUME_SECONDS:
            self._retire()
            self._review = _Review()
        await self.deal(first=self.shown.finding if self.shown else "")

    async def refresh(self, finding_id: str) -> None:
        if self.shown and self.shown.finding == finding_id:
            await self.deal(first=finding_id)

    async def decided(self, decision: str, *replies: Card) -> None:
        assert self.shown is not None
        finding_id = self.shown.finding
        self._review.handled[finding_id], self._review.decided = decision, self.shown.token
        self._retire(self._app.say(f"decided-{decision}"))
        self._cards += replies
        # Where another file holds the same wrong line, its correction comes next.
        case = await load_case(self._app.db, finding_id) if decision == "applied" else None
        await self.deal(first=finding_id if case and case.standing.unfinished else "")

    async def deal(self, first: str = "") -> None:
        """Put up the next card, or end the review. A broken workspace does not hold up the others."""
        self._retire()
        self._review.handled.pop(first, None)
        waiting = [case for case in await self._open() if case.id not in self._review.handled]
        waiting.sort(key=lambda case: (case.id != first, case.id in self._review.postponed))
        place = f"{len(self._review.handled) + 1}/{len(self._review.handled) + len(waiting)}"
        broken: set[str] = set()
        while waiting:
            case = waiting.pop(0)
            try:
                if await self._put_up(case, place, may_wait=bool(waiting)):
                    return
                waiting += [case] if case.id in {other.id for other in await self._open()} else []
            except Problem as problem:
                self.show(note(f"⚠️ {self._app.say.phrase(problem.phrase)}"))
                broken.add(case.finding.workspace)
                waiting = [other for other in waiting if other.finding.workspace not in broken]
        if self._review.handled or broken:
            await self.finish()
        else:
            self.show(note(self._app.say("review-empty" if await runs.last(self._app.db) else "status-never")))

    async def finish(self) -> None:
        self._retire()
        tally = Counter(self._review.handled.values())
        self._review = _Review(decided=self._review.decided)
        done = {decision: tally[decision] for decision in ("applied", "skipped", "rejected")}
        self.show(note(self._app.say("review-tally", **done, left=len(await self._open()))))

    async def _put_up(self, listed: Case, place: str, *, may_wait: bool) -> bool:
        """The patch is checked against the file once more, and drafted anew if it no longer fits."""
        app = self._app
        instructions = await asyncio.to_thread(Instructions, app.workspace_of(listed))
        case = await draft(app.db, await load_case(app.db, listed.id) or listed, instructions)
        if case.status is not Status.OPEN:  # the last file to correct was corrected by hand
            return False
        if not case.patch and app.config.model and wants_opinion(case) and case.id not in self._review.postponed:
            self._review.postponed.append(case.id)
            app.in_background(f"redraft {case.id}", editing.redraft(app, case))
            if may_wait:
                return False
        card, approval = await finding_card(app, case, instructions, place, secrets.token_hex(5))
        self._review.shown = Shown(card.token, case.id, approval.diff, card.blocks, destination=approval.destination)
        self.show(card)
        return True

    def _retire(self, decision: str = "") -> None:
        """The card that is up loses its buttons, and shows the decision."""
        if shown := self.shown:
            self._review.shown = None
            self.show(
                Card(
                    paragraph(" · ".join(filter(None, [decision, shown.blocks[0].text]))),
                    settles=shown.token,
                    decision=decision,
                )
            )

    async def _open(self) -> list[Case]:
        return self._app.configured(await open_cases(self._app.db))
