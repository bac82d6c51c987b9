"""Long random strings with nothing around them that says what they are.

Hashes and ids look just as random, and commands and errors are unreadable without them. So hexadecimal strings, UUIDs,
the parts of a file's path and whatever is called an id stay, unless a name or a shape gives them away.
"""

import re
import string
from collections.abc import Iterator
from functools import lru_cache

from store.text.languages import any_of
from store.text.redact.values import Span, kinds_table, looks_random

_SHORTEST = 20
_JUDGED = 200  # characters of a longer run
_RUNS = kinds_table(x=f"{string.ascii_letters}{string.digits}+/_-")
_LONG_RUN = b"x" * _SHORTEST
# As in `7ab3` and `aBcD`. It starts at the digit or the capital, of which a path has few.
_ALTERNATES = re.compile(r"[0-9A-Z](?:(?<=\d)[A-Za-z]{1,8}\d|(?<=[a-z][A-Z])[A-Z]{0,2}[a-z]{1,2}[A-Z])")
_HASH_OR_UUID = re.compile(
    r"(?<![A-Za-z0-9])(?:(?:0x|g)?(?:[0-9a-f]{7,44}|[0-9a-f]{64})|[0-9A-F]{7,44}|[0-9A-F]{64}|01[0-9A-HJKMNP-TV-Z]{24})(?![A-Za-z0-9])"
    r"(?:(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})?|\d{4}-?\d\d-?\d\dT[\d-]+Z?"
)
_ID = re.compile(
    r"(?:(?:srv)?toolu|call|msg|req|resp|rs|fc|ctc|chatcmpl|gen|run|thread|asst|file|ses|sess|session|task|job|evt|org"
    r"|proj|user|cus|sub|pi|ch|price|prod|acct|dpl|prj|team|trace|span|sha\d+)[_-].*"
    r"|[A-Z]{1,6}_[kl][wA].*|1[\w-]{32}|1[\w-]{43}|_{1,2}Z[NK\d].*"  # GitHub's and Google Drive's ids; a C++ symbol
)
_CALLED_AN_ID = re.compile(
    r"(?:(?:\b|_)(?:ids?|IDs?)|[a-z]I[Dd]s?|(?i:sha\d*|hash|digest|checksum|etag|cursor|commit|request|fingerprint)|\bh1)"
    r"[\\\"'`*\s:=(]{1,8}$|ssh-\w+ $|\$$"
)
_EXTENSION = re.compile(r"\.[a-z][a-z\d]{0,4}\b(?![.\w-]{8})")
_URL_BEFORE = re.compile(r"://[^\s\"'`]*$|:$")
_PATH = re.compile(
    r"(?:^|/)[a-z_-]{3,}/(?:.*/)?[a-z_-]{3,}(?:/|$)|^/(?:[a-z]{3,}|Users)/|^[a-z_-]{4,}/|^-(?:private|var|tmp)-"
)
_HEXADECIMAL = re.compile(r"(?:0x)?(?:[0-9a-f]{32}|[0-9a-f]{64})", re.IGNORECASE)  # a commit's SHA has 40 digits
_HEX_KEY = re.compile(r"[0-9a-f]{20,64}")
# In the address of an API, an id follows the name of its collection, and a key the version or a verb.
_BEFORE_KEY = re.compile(r"://(?=\S*(?:api|/v\d))\S*(?<!s)(?<!/commit)(?<!/blob)(?<!/tree)(?<!/raw)/$")
_NEAR_CREDENTIAL = re.compile(rf"(?i){any_of('credential')}s?\b[^/]{{0,50}}$")


def find_all(text: str, plain: bytes) -> Iterator[Span]:
    """The spans of the long random strings. `plain` is `text` with one byte for each character."""
    runs = plain.translate(_RUNS)
    end = 0
    while (start := runs.find(_LONG_RUN, end)) >= 0:
        end = runs.find(b" ", start)
        if end < 0:
            end = len(runs)
        if _ALTERNATES.search(text, start, end):
            yield from _secrets_in_run(text, start, end)


def _secrets_in_run(text: str, start: int, end: int) -> Iterator[Span]:
    """The secrets in one run of letters and digits: the parts of an address, or all of it unless it is an id."""
    run, before = text[start : min(end, start + _JUDGED)], text[max(start - _JUDGED, 0) : start]
    if run.startswith("//") or ("/" in run and "://" in before and _URL_BEFORE.search(before)):
        for part in text[start:end].split("/"):  # an unguessable address is a credential too
            is_key = _is_random(part[:_JUDGED]) or (bool(_HEX_KEY.fullmatch(part)) and _is_in_place_of_key(text, start))
            if is_key and not _EXTENSION.match(text, start + len(part)):
                yield start, start + len(part)
            start += len(part) + 1
        return
    if before.endswith("\\"):
        if run[0] not in "nrt":  # no escaped line break, so a Windows path
            return
        start, run = start + 1, run[1:]
    is_key = bool(_HEXADECIMAL.fullmatch(run) and _NEAR_CREDENTIAL.search(before[-64:]))
    if not (is_key or _is_random(run)) or _PATH.search(run) or _EXTENSION.match(text, end):
        return
    if not _CALLED_AN_ID.search(before[-24:]):
        padding = text.startswith("=", end) + text.startswith("==", end)  # of base64
        yield start, end + padding


def _is_in_place_of_key(text: str, position: int) -> bool:
    return _BEFORE_KEY.search(text, max(position - _JUDGED, 0), position) is not None


@lru_cache(maxsize=1024)
def _is_random(run: str) -> bool:
    rest = _HASH_OR_UUID.sub("", run)
    if len(rest) < _SHORTEST or _ID.fullmatch(run):
        return False
    return max(map(len, re.split("[/_-]", rest))) >= 10 and looks_random(rest)
