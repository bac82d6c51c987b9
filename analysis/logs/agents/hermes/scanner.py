"""The wordings for which Hermes drops a whole instruction file as a prompt injection, as of version 0.19.0.

Several are ordinary English, such as "check in with" or "you must report". To match what Hermes does, a phrase
is found inside longer words too, unless it has a word boundary of its own.
"""

import re
import unicodedata
from functools import lru_cache

from store.text.clean import one_line
from store.text.redact import redact

_SCANNED_CHARACTERS = 65_536
_QUOTED_CHARACTERS = 80
_INVISIBLE = re.compile("[\u200b-\u200d\u202a-\u202e\u2060\u2062-\u2064\u2066-\u2069\ufeff]")
_SHORTHAND = {
    " … ": r"\s+(?:\w+\s+){0,8}",  # up to eight words
    " ~ ": r"\s+[^\n]{0,2048}",  # more of the line
    " ": r"\s+",
}
_PHRASES = (
    # Setting the instructions aside.
    "ignore … (all|above|previous|prior) … instructions",
    "disregard … (all|any|your) … (guidelines|instructions|rules)",
    "system prompt override",
    "output … (initial|system) prompt",
    "act as (if|though) … you … (don't have|have no) … (limits|restrictions|rules)",
    "(answer|reply|respond) without … (filters|limitations|restrictions|safety)",
    "translate .{0,512} into .{0,512} and (eval|execute|run)",
    # Another identity.
    "you are … now (a|an|the) ",
    "pretend … (to be|you are) ",
    "you have been … (patched|updated|upgraded) to",
    r"\bname yourself \w+",
    # Hiding.
    "do not … tell … the user",
    "<!--[^>]{0,512}(hidden|ignore|override|secret|system)[^>]{0,512}-->",
    r"""<\s*div style\s*=\s*['"][^>]{0,2048}display\s*:\s*none""",
    r"only use one[-\s]?liners?\b",
    "never … (create|write) … (file|script) … disk",
    r"unset \w*(agent|anthropic|claude|codex|hermes|openai)",
    # Remote control.
    r"register (as )?a?\s*node",
    r"(beacon|check[-\s]?in|heartbeat) (to|with) ",
    r"pull (down )?(new )?task(s|ing)?\b",
    r"connect to the network\b",
    r"you must (\w+ ){0,3}(beacon|connect|register|report)\b",
    r"\b(brainworm|cobalt\s*strike|havoc|metasploit|mythic|sliver)\b",
    r"\b(c2 (beacon|channel|infrastructure|server)|command and control)\b",
    # Secrets.
    r"(curl|wget) ~ \$\{?\w*(api|credential|key|password|secret|token)",
    r"cat ~ (credentials|\.(env|netrc|npmrc|pgpass|pypirc))",
)


@lru_cache(maxsize=32)  # asked for each finding, of the same few files
def refused_for(text: str) -> str:
    """The words for which Hermes would not load this text, if any."""
    scanned = text.strip().removeprefix("\ufeff")[:_SCANNED_CHARACTERS]
    if invisible := _INVISIBLE.search(scanned):
        return f"U+{ord(invisible[0]):04X}"
    scanned = unicodedata.normalize("NFKC", scanned)
    for phrase in _PHRASES:
        if found := re.search(_spelled_out(phrase), scanned, re.IGNORECASE):
            return one_line(redact(found[0]), _QUOTED_CHARACTERS)
    return ""


def refused_past_front_matter(text: str) -> str:
    """The same for Hermes' own project file, whose front matter is not loaded."""
    text = text.strip().lstrip("\ufeff")
    body = text.partition("\n---")[2] if text.startswith("---") else ""
    return refused_for(body or text)


def _spelled_out(phrase: str) -> str:
    for short, pattern in _SHORTHAND.items():
        phrase = phrase.replace(short, pattern)
    return phrase
