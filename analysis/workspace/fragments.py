"""A patch for a line that holds a secret. It is stored as a fragment beside that, and edited as the whole line."""

from msgspec.structs import replace

from store.records.patch import Patch
from store.text.redact import MASK, secret_spans
from store.text.redact.values import Span, with_masks

_MOST_ANCHOR_LINES = 20  # on each side


def narrowed(patch: Patch, text: str) -> Patch:
    """The same change to `text`, with no secret in the patch. Where that cannot be, it stays, and is refused."""
    position = text.find(patch.old_text)
    place = (position, position + len(patch.old_text))
    secrets = secret_spans(text)
    if not patch.old_text or position < 0 or not _touches(place, secrets):
        return patch
    head, tail = _shared_ends(patch.old_text, patch.new_text)
    start, end = place[0] + head, place[1] - tail
    words = patch.new_text[head : len(patch.new_text) - tail]
    if _touches((start, end), secrets):
        return patch
    if start == end == len(text) - 1 and words.startswith("\n"):
        return replace(patch, old_text="", new_text=f"{words[1:]}\n")
    # The anchor reaches from secret to secret, at first only within the changed lines.
    earliest = max((secret_end for _, secret_end in secrets if secret_end <= start), default=0)
    latest = min((secret_start for secret_start, _ in secrets if secret_start >= end), default=len(text))
    first, last = _whole_lines(text, start, end)
    for _ in range(_MOST_ANCHOR_LINES):
        before, after = text[max(first, earliest) : start], text[end : min(last, latest)]
        old = before + text[start:end] + after
        if any(map(str.isalnum, old)) and text.count(old) == 1:
            return replace(patch, old_text=old, new_text=before + words + after)
        first, last = _whole_lines(text, max(first - 1, 0), min(last + 1, len(text)))
    return patch


def shown_wording(patch: Patch, text: str) -> str:
    """The words that the owner edits: the changed lines whole, as the card's diff shows them."""
    wording, secrets = _wording_with_secrets(patch, text)
    return with_masks(wording, secrets)


def reworded(patch: Patch, text: str, wording: str) -> Patch:
    """The patch with `wording` in place of its `shown_wording`. Each mask that is left in it keeps its secret."""
    proposed, secrets = _wording_with_secrets(patch, text)
    between_masks = wording.split(MASK)
    if len(between_masks) == len(secrets) + 1:
        wording = between_masks[0]
        for (start, end), following in zip(secrets, between_masks[1:], strict=True):
            wording += proposed[start:end] + following
    return narrowed(_widened(patch, text).reworded(wording), text)


def _widened(patch: Patch, text: str) -> Patch:
    """The same change, as a patch of whole lines."""
    position = text.find(patch.old_text)
    if not patch.old_text or position < 0:
        return patch
    end = position + len(patch.old_text)
    first, last = _whole_lines(text, position, end)
    before, after = text[first:position], text[end:last]
    if patch.old_text.endswith("\n") and patch.new_text[-1:] in ("", "\n"):
        after = ""
    return replace(patch, old_text=before + patch.old_text + after, new_text=before + patch.new_text + after)


def _wording_with_secrets(patch: Patch, text: str) -> tuple[str, list[Span]]:
    """The changed lines as they will stand in the file, and the places of the secrets in them."""
    whole = _widened(patch, text)
    if not whole.old_text or whole.old_text not in text:
        return whole.wording, []
    start = text.find(whole.old_text) + whole.new_text.find(whole.wording)
    secrets = []
    for secret_start, secret_end in secret_spans(text.replace(whole.old_text, whole.new_text, 1)):
        if start <= secret_start < start + len(whole.wording):
            secrets.append((secret_start - start, secret_end - start))
    return whole.wording, secrets


def _touches(place: Span, secrets: list[Span]) -> bool:
    return any(start < place[1] and place[0] < end for start, end in secrets)


def _whole_lines(text: str, start: int, end: int) -> Span:
    """The span widened to the ends of its lines."""
    line_end = text.find("\n", end)
    return text.rfind("\n", 0, start) + 1, line_end if line_end >= 0 else len(text)


def _shared_ends(old: str, new: str) -> tuple[int, int]:
    """How many characters both begin with, and how many of the rest both end with."""
    if new.endswith(f"\n{old}"):  # lines are put above, which may begin as the old one does
        return 0, len(old)
    head = _shared_start(old, new)
    return head, _shared_start(old[head:][::-1], new[head:][::-1])


def _shared_start(one: str, other: str) -> int:
    length = 0
    while length < min(len(one), len(other)) and one[length] == other[length]:
        length += 1
    return length
