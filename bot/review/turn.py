"""What a handler of a tap or a typed reply works with."""

from dataclasses import dataclass

from bot.app.application import App
from bot.review.deck import Deck
from bot.review.state import Shown
from store.records.case import Case
from store.sqlite.cases import load_case
from store.text.problem import Problem


@dataclass
class Turn:
    app: App
    deck: Deck
    chat: int | None  # where the answer to a commit must arrive
    wish: tuple[Case, str] | None = None  # for the model, which is asked once the turn is over
    to_rehearse: Case | None = None  # likewise

    @property
    def shown(self) -> Shown:
        assert self.deck.shown is not None
        return self.deck.shown

    async def case(self) -> Case:
        """Load the case of the card that is up. Raise a Problem if somebody else has decided it."""
        case = await load_case(self.app.db, self.shown.finding)
        if case is None or not case.standing.undecided:
            raise Problem("finding-not-open")
        return case
