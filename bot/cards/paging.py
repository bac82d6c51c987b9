"""One page of a long list, and the buttons that turn it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

from msgspec.structs import replace

from bot.cards.card import Action, Button
from bot.words.catalogue import Catalogue

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page:
    number: int  # from 0
    count: int
    size: int

    @classmethod
    def of(cls, asked: str | None, items: int, size: int) -> "Page":
        """The page that a button asked for, or the last one if the list has shrunk since. None asks for all."""
        if asked is None:
            return cls(0, 1, items)
        count = max(ceil(items / size), 1)
        return cls(min(int(asked) if asked.isdecimal() else 0, count - 1), count, size)

    def cut(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.number * self.size : (self.number + 1) * self.size]

    def buttons(self, say: Catalogue, action: Action) -> list[Button]:
        """Make the Previous and Next buttons. Each has `action`, with a page's number added to its value."""
        turns = {self.number - 1: say("button-previous"), self.number + 1: say("button-next")}
        return [
            Button(label, replace(action, value=f"{action.value}{number}"))
            for number, label in turns.items()
            if 0 <= number < self.count
        ]
