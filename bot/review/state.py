"""What is remembered of one owner's review between two taps."""

import time
from enum import StrEnum

from msgspec import Struct, field

from store.files.destination import Approval


class Question(StrEnum):
    """What stands in the card's place."""

    WORDING = "wording"
    WISH = "wish"
    FILE = "file"
    REASON = "reason"


class Shown(Struct):
    """The card under review."""

    token: str
    finding: str
    diff_hash: str = field(name="seal")  # stored under that name
    destination: str = ""  # the hash of where its commit would go
    title: str = ""
    place: str = ""  # its number, such as 1/3
    at: float = field(default_factory=time.time)  # of the card, or of the question about it
    question: Question | None = None
    is_covered: bool = False  # by a question or the evidence, so the diff is out of sight

    @property
    def approval(self) -> Approval:
        return Approval(self.token, self.diff_hash, self.destination)


class Review(Struct):
    handled: dict[str, str] = {}  # what was done about each finding
    postponed: list[str] = []  # while the model redrafts them
    shown: Shown | None = None
    decided: str | None = None  # the token of the card before
    advanced_at: float = field(default=0.0, name="dealt_at")  # stored under that name
    asked_for_note_at: float = 0.0
    note: str = ""  # until the owner has said which workspace it is about
