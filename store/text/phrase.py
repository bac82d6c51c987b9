"""Words for the owner, kept as a catalogue key and its values until a language is known."""

from msgspec import Struct


class Phrase(Struct, frozen=True):
    key: str
    values: dict[str, str | int] = {}


def phrase(key: str, /, **values: str | int) -> Phrase:
    return Phrase(key, values)
