"""Keeping a secret that stands in a file out of the commits that reflect makes of it."""

from store.files.patching import Document
from store.text.redact import MASK, redacted_lines, secrets_of


def has_new_secret(data: bytes | None, committed: bytes | None) -> bool:
    """Whether `data` holds a secret that the committed version does not."""
    known = {MASK, *secrets_of(Document.of(committed).text)}
    return not known.issuperset(secrets_of(Document.of(data).text))


def masked(data: bytes | None) -> bytes | None:
    """The content with a mask in place of each secret, in its own encoding and with its own line ends."""
    if data is None:
        return None
    document = Document.of(data)
    return document.encode("\n".join(redacted_lines(document.text)))
