"""Words a rule from a finding's remedy, in the language of the file that it goes into.

Only a remedy's own fields fill the blanks. No sentence of a tool's output can enter a rule.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from analysis.find.diagnostics import diagnostics
from store.records.detection import Detection, Mistake
from store.records.patch import PatchKind
from store.text.redact import MASK

# A file may be in a language that has no rule book, and its bans must not be taken for orders.
_FOREIGN_NEGATION = re.compile(
    r"(?i)\b(?:nicht|niemals|nie|keine?n?|jamais|nunca|não|non|nigdy|niet|nooit|не|никогда)\s|不要|不得|禁止|切勿|别用|不能"
)
_FOLDER = Path(__file__).with_name("rules")
_BLANK = re.compile(r"\{(old|new|scope|subject)\}")
# A few words of a command, a path or a parameter with its value. Anything longer is not a name.
_NAME = re.compile(r"""[\w~./@+*:="()…-]{1,120}(?: [\w~./@+*:="()…-]{1,60}){0,4}""")


def word_rule(detection: Detection, language: str) -> str | None:
    """The rule, or None where there is no remedy, or its values are not plain names."""
    remedy = detection.remedy
    if remedy is None:
        return None
    values = {"old": [remedy.old], "new": remedy.new.split(", "), "scope": [remedy.scope], "subject": [remedy.scope]}
    values = {name: names for name, names in values.items() if any(names)}
    if not all(_NAME.fullmatch(name) and MASK not in name for names in values.values() for name in names):
        return None
    for wording in _wordings(detection, remedy.kind, language):
        if values.keys() >= set(_BLANK.findall(wording)):
            return _BLANK.sub(lambda blank: "`, `".join(values[blank[1]]), wording)
    return None


def escalated(rule: str, kind: PatchKind, detection: Detection, language: str) -> str:
    """The rule in the words of a step of the escalation."""
    book = _books()[language]
    when = book["when"].get(detection.mistake, book["when"]["other"])
    return str(book["steps"][kind]).format(rule=rule, when=when)


def said_pattern(detection: Detection) -> re.Pattern[str] | None:
    """Finds, in a line in lower case and in any language, an instruction that gives this finding's rule already."""
    if detection.mistake is Mistake.KNOWN:
        known = diagnostics().get(detection.kind)
        patterns = [known.said] if known else []
    else:
        patterns = [book["said"].get(detection.mistake, "") for book in _books().values()]
    return re.compile("|".join(filter(None, patterns))) if any(patterns) else None


def is_negated(line: str) -> bool:
    return _finds("negation", line) or _FOREIGN_NEGATION.search(line) is not None


def is_hedged(line: str) -> bool:
    return _finds("hedge", line)


def is_conditional(line: str) -> bool:
    return _finds("condition", line)


def _wordings(detection: Detection, kind: str, language: str) -> list[str]:
    """The wordings that may state the rule, best first, with their blanks unfilled."""
    if detection.mistake is not Mistake.KNOWN:
        return list(_books()[language].get(kind, {}).get(detection.mistake, ()))
    if (known := diagnostics().get(detection.kind)) is None:  # stored by a version that knew it
        return []
    signs = {sign.name: sign for sign in known.signs}
    seen = [signs[name].rule.get(language, "") for name in detection.diagnostics[1:] if name in signs]
    return [" ".join(filter(None, [known.rule[language], *seen]))]


def _finds(name: str, line: str) -> bool:
    """Whether the line matches the pattern of this name in any language's rule book."""
    return any(re.search(book[name], line[:1000], re.IGNORECASE) for book in _books().values())


@cache
def _books() -> dict[str, dict[str, Any]]:
    """The rule books in `rules/`, by language."""
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in _FOLDER.glob("*.toml")}
