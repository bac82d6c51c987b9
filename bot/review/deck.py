"""The cards of one owner's review: which is up, which comes next, and the tally. It survives a restart."""

import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from analysis.find.judge.opinion import wants_opinion
from analysis.workspace.instructions import Instructions
from bot.app import asking
from bot.app.application import App
from bot.app.refresh import refresh_patch
from bot.cards.card import Card, note
from bot.cards.finding_card import finding_card
from bot.review.state import Review, Shown
from bot.words.blocks import paragraph
from store.records.case import Case
from store.seconds import HOUR
from store.sqlite import runs
from store.sqlite.cases import load_case
from store.text.problem import Problem

_RESUME_SECONDS = 12 * HOUR  # tomorrow's review starts at 1, skipped findings included
_DOUBLE_TAP_SECONDS = 30


class Deck:
    def __init__(self, app: App, owner: str) -> None:
        self._app = app
        self._key = f"review of {owner}"
        self._cards: list[Card] = []
        self.review = Review()
        self.is_stored = True  # the last step's state reached the database

    @property
    def shown(self) -> Shown | None:
        return self.review.shown

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[None]:
        self.is_stored = False
        self.review = await self._app.db.recall(self._key, Review) or Review()
        try:
            yield
        finally:
            await self._app.db.remember(self._key, self.review)
            self.is_stored = True

    def show(self, card: Card) -> None:
        if card not in self._cards:  # one cause may fail several steps
            self._cards.append(card)

    def tell(self, problem: Problem) -> None:
        self.show(note(f"⚠️ {self._app.say.phrase(problem.phrase)}"))

    def take_cards(self) -> list[Card]:
        """What there is to show. A card that could not be stored is left out, since its buttons would be dead."""
        cards, self._cards = self._cards, []
        return [card for card in cards if self.is_stored or not card.token]

    def was_just_decided(self, token: str) -> bool:
        """Tells a double tap, which needs no answer, from an old button."""
        return token == self.review.decided and time.time() - self.review.advanced_at < _DOUBLE_TAP_SECONDS

    async def resume(self, first: str = "") -> None:
        """Go on where the review stopped, unless that was long ago or there has been news since."""
        await self._app.recover()  # or a change that was left half done would pass for the owner's text
        since = self.review.advanced_at
        has_news = any(case.standing.announced_at > since for case in await self._app.waiting())
        if has_news or time.time() - since > _RESUME_SECONDS:
            self._collapse_shown()
            self.review = Review()
        await self.advance(first or (self.shown.finding if self.shown else ""))

    async def decided(self, decision: str, *replies: Card) -> None:
        assert self.shown is not None
        finding_id = self.shown.finding
        self.review.handled[finding_id], self.review.decided = decision, self.shown.token
        self._collapse_shown(self._app.say(f"decided-{decision}"))
        self._cards += replies
        # Where another file holds the same wrong line, or has lost its fix too, that comes next.
        case = await load_case(self._app.db, finding_id) if decision == "applied" else None
        goes_on = case is not None and (case.standing.unfinished or case.standing.awaits_restoring)
        await self.advance(finding_id if goes_on else "")

    async def advance(self, first: str = "") -> None:
        """Put up the next card, or end the review. A broken workspace does not hold up the others."""
        self._collapse_shown()
        self.review.handled.pop(first, None)
        self.review.advanced_at = time.time()
        waiting = await self._queue(first)
        place = f"{len(self.review.handled) + 1}/{len(self.review.handled) + len(waiting)}"
        broken: set[str] = set()
        while waiting:
            case = waiting.pop(0)
            try:
                case, instructions = await refresh_patch(self._app, case.id)
                if not case.standing.undecided:
                    continue
                is_being_redrafted = self._ask_model_for_patch(case)
                if is_being_redrafted and waiting and case.id != first:
                    waiting.append(case)  # the others come first, which gives the model time
                    continue
                self.show(await self._render(case, instructions, place, _new_token()))
                return
            except Problem as problem:
                self.tell(problem)
                broken.add(case.finding.workspace)
                waiting = [other for other in waiting if other.finding.workspace not in broken]
        if self.review.handled or broken:
            await self.finish()
        else:
            self.show(note(self._app.say("review-empty" if await runs.last(self._app.db) else "status-never")))

    async def refresh(self) -> None:
        """Refresh the shown card's patch, and show the card again in its own message.

        It gets a new token if Apply would now do anything else, so that the old button cannot approve that.
        """
        assert self.shown is not None
        before = self.shown
        case, instructions = await refresh_patch(self._app, before.finding)
        if not case.standing.undecided:
            await self.advance()
            return
        card = await self._render(case, instructions, before.place, before.token)
        if (self.shown.diff_hash, self.shown.destination) != (before.diff_hash, before.destination):
            card = await self._render(case, instructions, before.place, _new_token())
        self.show(replace(card, replaces=before.token))

    async def finish(self) -> None:
        self._collapse_shown()
        tally = Counter(self.review.handled.values())
        self.review = Review(decided=self.review.decided)
        done = {decision: tally[decision] for decision in ("applied", "paused", "rejected")}
        skipped, left = tally["skipped"] + tally["postponed"], len(await self._app.waiting())
        self.show(note(self._app.say("review-tally", **done, skipped=skipped, left=left)))

    async def _queue(self, first: str) -> list[Case]:
        """List the findings still to show. `first` leads, even if it was put off."""
        waiting = [
            case for case in await self._app.waiting() if case.id != first and case.id not in self.review.handled
        ]
        waiting.sort(key=lambda case: case.id in self.review.postponed)
        asked = await load_case(self._app.db, first)
        if asked and asked.standing.undecided:
            return self._app.configured([asked]) + waiting
        return waiting

    def _ask_model_for_patch(self, case: Case) -> bool:
        """Have the model draft a missing patch in the background, once per review. Return whether it was asked."""
        if case.patch or not self._app.config.model or not wants_opinion(case) or case.id in self.review.postponed:
            return False
        self.review.postponed.append(case.id)
        self._app.in_background(f"redraft {case.id}", asking.redraft(self._app, case))
        return True

    async def _render(self, case: Case, instructions: Instructions, place: str, token: str) -> Card:
        """Build the case's card, and remember what its Apply approves. The finding is only read."""
        card, approval = await finding_card(self._app, case, instructions, place, token)
        title = self._app.titled(case)
        self.review.shown = Shown(token, case.id, approval.diff, approval.destination, title, place)
        return card

    def _collapse_shown(self, decision: str = "") -> None:
        """Shrink the card that is up to one line, with the decision if there was one."""
        if shown := self.shown:
            self.review.shown = None
            line = " · ".join(filter(None, [decision, shown.title]))
            self.show(Card(paragraph(line), settles=shown.token, decision=decision))


def _new_token() -> str:
    return secrets.token_hex(5)
