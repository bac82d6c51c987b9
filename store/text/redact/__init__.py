"""Removes secrets from text before it is stored, sent or logged.

A secret is known by its shape (`shapes`), by the name beside it (`names`), by its place in a program's command line
(`programs`, `listed`), by its column (`tables`), by the sentence around it (`handed`, `prose`, `codes`), by being typed
(`typed`), by a check digit (`cards`), or by looking random (`look`). One pass finds every hint, a word such as "ghp_",
"token" or "mysql", and only there is a pattern tried. Each pattern looks a bounded way or is not tried again inside its
match, so the time is linear. A secret that was found is then masked wherever the text repeats it (`known`).

`answers` and `topics` need to know who wrote a text and what came before it. `store.records.masking` applies them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from ahocorasick_rs import BytesAhoCorasick, Implementation

from store.text.clean import fingerprint, visible
from store.text.redact import cards, codes, handed, listed, look, names, programs, prose, shapes, tables, typed
from store.text.redact.known import KnownSecrets, is_distinct
from store.text.redact.values import MASK, Guess, Span, with_masks

__all__ = [
    "MASK",
    "mask_far_from_sign",
    "protect",
    "recognise_in_files",
    "redact",
    "redact_and_shorten",
    "redact_name",
    "redact_path",
    "redacted_lines",
    "secret_spans",
    "secrets_of",
]

_SHORTEST_OWN_SECRET = 8  # local servers take placeholders such as "ollama" or "none" for a key
_ROUNDS = 6  # real text needs two: one that masks, and one that finds nothing more
_LONGEST_MARGIN = 2048  # of what is read beyond a cut, to see a secret that the cut would halve
_NAME_MARGIN = 80  # a value's name may be on the line before it
_HALF_WORD = re.compile(r"\S{0,256}")
_PART_OF_WORD = re.compile(r"""[^\s"'`=,;:/\\()]{0,64}""")
_own_secrets: set[str] = set()
_known_in: Callable[[str], set[str]] | None = None

# Given a text and the place of a hint in it, where the secret is, if there is one.
Finder = Callable[[str, int], Span | None]


def _find_in_listed_command(text: str, position: int) -> Span | None:
    """The first secret that the list would show if it were a command line."""
    line, places = listed.as_command_line(text, position)
    if line.count(" ") < 2 or '"' in line:  # a list within a list has hints of its own
        return None
    for start, end in _secrets_in(line):
        if MASK not in line[start:end]:
            return places[start], places[end - 1] + 1
    return None


def _finders_by_hint() -> dict[str, list[Finder]]:
    finders: dict[str, list[Finder]] = defaultdict(list)
    for rule in (*shapes.RULES, *programs.RULES, *handed.RULES, *typed.RULES):
        for hint in rule.hints:
            finders[hint].append(rule.find)
    for hint in names.HINTS:
        finders[hint].append(names.find)
    for hint in prose.HINTS:
        finders[hint].append(prose.find_near)
    for hint in codes.HINTS:
        finders[hint].append(codes.find)
    for hint in listed.hints_for(programs.NAMES):
        finders[hint].append(_find_in_listed_command)
    finders["insert into "].append(tables.find_inserted)
    return finders


_HINTS, _FINDERS = zip(*_finders_by_hint().items(), strict=True)
_TABLE_HINTS = {_HINTS.index(hint) for hint in tables.HINTS}
_SEARCH = BytesAhoCorasick([hint.encode("ascii", "replace") for hint in _HINTS], implementation=Implementation.DFA)


def protect(secret: str) -> None:
    """Also redact this exact text from now on: reflect's own token and key."""
    if len(secret) >= _SHORTEST_OWN_SECRET and secret not in MASK:
        _own_secrets.add(secret)
        _redact_short.cache_clear()
        redacted_lines.cache_clear()


def recognise_in_files(known_in: Callable[[str], set[str]] | None) -> None:
    """From now on, also mask in a file the secrets that `known_in` finds there: those that logs have given away."""
    global _known_in
    _known_in = known_in
    redacted_lines.cache_clear()


def redact(text: str, found: set[str] | None = None) -> str:
    """`text` with a mask in place of each secret, which is added to `found`. Redacting again changes nothing more."""
    redacted, secrets = _redact_short(text) if len(text) < 256 else _redact(text)
    if secrets and found is not None:
        found |= secrets
    return redacted


@lru_cache(maxsize=32)
def redacted_lines(text: str) -> tuple[str, ...]:
    """Each line of `text.split("\\n")`, redacted as a part of the whole.

    Whatever shows some lines of a file takes them from here. Alone, a table's row does not say that it holds a secret.
    """
    redacted, _ = _redact(text, keep_lines=True)
    if _known_in and (known := _known_in(redacted)):
        redacted = KnownSecrets(known).mask(redacted)
    return tuple(redacted.split("\n"))


def secret_spans(text: str) -> list[Span]:
    """Where in `text` the masks of `redacted_lines` stand, in order."""
    spans = []
    offset = 0
    for line, redacted in zip(text.split("\n"), redacted_lines(text), strict=True):
        if line != redacted:
            spans += [(offset + start, offset + end) for start, end in _masked_in(line, redacted)]
        offset += len(line) + 1
    return spans


def _masked_in(line: str, redacted: str) -> Iterator[Span]:
    """What lies between the parts of a line that redaction left."""
    first, *middle, last = redacted.split(MASK)
    start = len(first)
    for part in middle:
        end = line.index(part, start)
        yield start, end
        start = end + len(part)
    yield start, len(line) - len(last)


def secrets_of(text: str) -> list[str]:
    """The parts of `text` that one pass of redaction would mask."""
    return [text[start:end] for start, end in _secrets_in(text)]


def redact_name(name: str, mask: Callable[[str], str] = redact) -> str:
    """Like `redact`, but two names that differ only in what is masked stay different."""
    masked = mask(name)
    return name if masked == name else f"{masked} #{fingerprint(name)[:6]}"


@cache  # the bot asks about every log each minute
def redact_path(path: str) -> str:
    """The path with each of its names redacted. Different paths stay different, and a file stays under its folder."""
    names = []
    for name in path.split("/"):
        masked = redact(name)
        names.append(name if masked == name else f"{masked} #{fingerprint(name)}")
    return "/".join(names)


def redact_and_shorten(text: str, head: int, tail: int, found: set[str] | None = None) -> str:
    """The start and the end of `text`. The cut comes after redaction, so it never halves a secret."""
    if "\x00" in text:  # UTF-16, read as bytes
        text = text.replace("\x00", "")
    if len(text) > head + tail:
        text = _without_middle(mask_far_from_sign(text, found), head, tail)
    text = redact(visible(text), found)  # a colour code or an invisible sign would hide a secret's shape
    if len(text) <= head + tail:
        return text
    # Nor does it halve a word, which another message may show to be a secret.
    backwards = text[: head + 1][::-1]
    head_end = min(head, head + 1 - _length_of_word(backwards))
    tail_start = len(text) - tail
    tail_start += max(_length_of_word(text[tail_start - 1 :]) - 1, 0)
    return f"{text[:head_end]}\n…\n{text[tail_start:]}"


def mask_far_from_sign(text: str, found: set[str] | None = None) -> str:
    """Mask only the secrets that a line far above them gives away: a key's lines, and a table's cells."""
    if "PRIVATE KEY" in text:
        text = shapes.PRIVATE_KEY.sub(MASK, text)
    cells = list(tables.find_all(text, tables.hints_in(text)))
    if found is not None:
        found.update(text[start:end] for start, end in cells)
    return with_masks(text, cells)


def _length_of_word(text: str) -> int:
    """The length of the word with which `text` starts, or 0 for one too long to be a password."""
    word = _PART_OF_WORD.match(text)
    return word.end() if word and word.end() < 64 else 0


def _without_middle(text: str, head: int, tail: int) -> str:
    """Drop what need not be read: all but the ends, and the rest of the lines that they cut."""
    head_end = text.find("\n", head, head + _LONGEST_MARGIN)
    if head_end < 0:
        head_end = _end_of_word(text, head + _LONGEST_MARGIN)
    needed_from = max(len(text) - tail - _NAME_MARGIN, 0)
    earliest = max(needed_from - _LONGEST_MARGIN, 0)
    tail_start = text.rfind("\n", earliest, needed_from)
    if tail_start < 0 and earliest:
        tail_start = _end_of_word(text, earliest)
    if head_end >= tail_start:
        return text
    return f"{text[:head_end]}\n…{text[tail_start:]}"


def _end_of_word(text: str, position: int) -> int:
    rest = _HALF_WORD.match(text, position)
    return rest.end() if rest else position


def _redact(text: str, *, keep_lines: bool = False) -> tuple[str, frozenset[str]]:
    """Mask secrets until no more are found, and return them too. A text that keeps yielding more is masked whole."""
    secrets: set[str] = set()
    # A mask brings the words around it closer together, which can make another secret recognisable.
    for _ in range(_ROUNDS):
        for secret in _own_secrets:
            text = text.replace(secret, MASK)
        spans = list(_secrets_in(text))
        if not spans or (masked := with_masks(text, sorted(spans), keep_lines=keep_lines)) == text:
            return text, frozenset(secrets)
        found = {text[span[0] : span[1]] for span in spans if not isinstance(span, Guess)}
        secrets |= found
        text = KnownSecrets(filter(is_distinct, found)).mask(masked) if found else masked
    return with_masks(text, [(0, len(text))], keep_lines=keep_lines), frozenset(secrets)


# Half of what agents write are the same few paths and commands.
_redact_short = lru_cache(maxsize=4096)(_redact)


def _secrets_in(text: str) -> Iterator[Span]:
    """The span of each secret. They are in no order, and may overlap."""
    plain = text.encode("ascii", "replace")  # one byte for each character, so that positions agree
    start = end = 0
    headings = []
    for hint, position, _ in _SEARCH.find_matches_as_indexes(plain.lower(), overlapping=True):
        if hint in _TABLE_HINTS:
            headings.append(position)
        for find in _FINDERS[hint]:
            if not start <= position < end and (span := find(text, position)):
                start, end = span
                yield span
    if not text.isascii():
        yield from names.find_in_other_scripts(text)
    if headings:
        yield from tables.find_all(text, headings)
    for start, end in (*look.find_all(text, plain), *prose.find_all(text, plain)):
        yield Guess(start, end)
    yield from cards.find_all(text, plain)
