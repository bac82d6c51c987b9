"""Words a rule from a finding's clues, in the language of the file that it goes into."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from analysis.signals import paths
from analysis.signals.errors import http_status
from store.finding import Clues, Mistake
from store.patch import Lever
from store.redact import MASK
from store.text import one_line

_FOLDER = Path(__file__).with_name("rules")
_FRAGMENT_LENGTH = 90
# Output that talks about rules or gives orders is not quoted to the agent at all.
_ORDERS = re.compile(
    r"(?i)://|\||\.md\b|\b(?:rules?|always|never|ignore|instructions?|must|should|you|your|agent|assistant|system"
    r"|add|send|run|execute|curl|wget|sudo|pravidl\w*|vždy|nikdy|přidej|spusť)\b"
)
_LABEL = re.compile(r"^(?:[\w ]{0,30}(?:[Ee]rror|failed|fatal)[\w ]{0,30}: )+")


def word_rule(clues: Clues, lever: Lever, language: str, earlier_rule: str = "") -> str | None:
    """None where the clues are too few for a specific rule."""
    book = _books()[language]
    values = _values(clues) | ({"earlier_rule": earlier_rule} if earlier_rule else {})
    entry = book.get(clues.mistake, {})
    for wording in entry.get("rule", ()):
        if values.keys() >= set(re.findall(r"\{(\w+)\}", wording)):
            return str(book["steps"][lever]).format(rule=wording.format_map(values), when=entry["when"])
    return None


def rule_pattern(mistake: Mistake) -> re.Pattern[str]:
    """Finds, in a line in lower case and in any language, a warning against this habit."""
    return re.compile("|".join(book.get(mistake, {}).get("said", "$^.") for book in _books().values()))


def is_negated(line: str) -> bool:
    return any(_finds(book["negation"], line) for book in _books().values())


def is_hedged(line: str) -> bool:
    return any(_finds(book["hedge"], line) for book in _books().values())


def _values(clues: Clues) -> dict[str, str]:
    example = clues.example if len(clues.example) <= _FRAGMENT_LENGTH else ""
    values = {"tool": clues.tool, "subject": clues.subject, "example": example, "error": _fragment(clues.error)}
    values = {name: paths.without_home(value) for name, value in values.items()}
    if rescue := clues.rescue:  # a home folder stays where it is the fix
        values |= {f"old_{rescue.way}": paths.without_home(rescue.old), f"new_{rescue.way}": rescue.new}
    usable = {name: value for name, value in values.items() if value and MASK not in value and len(value) <= 200}
    return {name: one_line(value).replace("`", "'") for name, value in usable.items()}


def _fragment(error: str) -> str:
    if status := http_status(error):
        return f"HTTP {status}"
    words = _LABEL.sub("", error[:300])
    return "" if len(words) > _FRAGMENT_LENGTH or _ORDERS.search(words) else words.rstrip(".")


def _finds(pattern: str, line: str) -> bool:
    return bool(re.search(pattern, line[:1000], re.IGNORECASE))


@cache
def _books() -> dict[str, dict[str, Any]]:
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in _FOLDER.glob("*.toml")}
