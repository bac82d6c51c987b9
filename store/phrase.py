"""Words for the owner, kept as a catalogue key and its values until a language is known."""

from msgspec import Struct


class Phrase(Struct, frozen=True):
    key: str
    values: dict[str, str | int] = {}


def phrase(key: str, /, **values: str | int) -> Phrase:
    return Phrase(key, values)


class Problem(Exception):
    """A failure that the owner is told about, as opposed to a bug."""

    def __init__(self, key: str, /, **values: str | int) -> None:
        super().__init__(key, values)
        self.phrase = Phrase(key, values)
