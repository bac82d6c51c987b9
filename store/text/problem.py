"""The exception for all that the owner is told about."""

from store.text.phrase import phrase


class Problem(Exception):
    """A failure that the owner is told about, as opposed to a bug."""

    def __init__(self, key: str, /, **values: str | int) -> None:
        super().__init__(key, values)
        self.phrase = phrase(key, **values)
