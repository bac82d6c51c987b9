"""Words for the owner, kept as a catalogue key and its values until a language is known."""

from msgspec import Struct

from store.text.redact import redact


class Phrase(Struct, frozen=True):
    key: str
    values: dict[str, str | int] = {}


def phrase(key: str, /, **values: str | int) -> Phrase:
    """A phrase that can be stored, although a value such as a file's name may hold a secret."""
    return Phrase(key, {name: redact(value) if isinstance(value, str) else value for name, value in values.items()})
