"""Keeping a secret that stands in a file out of the commits that reflect makes of it."""

from store.files.patching import Document
from store.text.redact import MASK, redacted_lines, secret_spans


def has_new_secret(data: bytes | None, committed: bytes | None) -> bool:
    """Whether `data` holds a secret that the committed version does not."""
    return bool(_secrets_in(data) - _secrets_in(committed) - {MASK})


def _secrets_in(data: bytes | None) -> set[str]:
    text = Document.of(data).text
    return {text[start:end] for start, end in secret_spans(text)}


def masked(data: bytes | None) -> bytes | None:
    """The content with a mask in place of each secret, in its own encoding and with its own line ends."""
    if data is None:
        return None
    document = Document.of(data)
    return document.encode("\n".join(redacted_lines(document.text)))
