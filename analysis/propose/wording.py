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
from store.text.redact import MASK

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


def as_gate(rule: str, detection: Detection, language: str) -> str:
    """The rule with a STOP before it."""
    book = _books()[language]
    when = book["when"].get(detection.mistake, book["when"]["other"])
    return str(book["gate"]).format(rule=rule, when=when)


def as_relayed(rule: str, language: str) -> str:
    """The rule as something to pass on to a subagent."""
    return str(_books()[language]["relay"]).format(rule=rule)


def said_pattern(detection: Detection) -> re.Pattern[str] | None:
    """Finds, in a line in lower case and in any language, an instruction that gives this finding's rule already."""
    if detection.mistake is Mistake.KNOWN:
        known = diagnostics().get(detection.kind)
        patterns = [known.said] if known else []
    else:
        patterns = [book["said"].get(detection.mistake, "") for book in _books().values()]
    return re.compile("|".join(filter(None, patterns))) if any(patterns) else None


def _wordings(detection: Detection, kind: str, language: str) -> list[str]:
    """The wordings that may state the rule, best first, with their blanks unfilled."""
    if detection.mistake is not Mistake.KNOWN:
        return list(_books()[language].get(kind, {}).get(detection.mistake, ()))
    if (known := diagnostics().get(detection.kind)) is None:  # stored by a version that knew it
        return []
    signs = {sign.name: sign for sign in known.signs}
    seen = [signs[name].rule.get(language, "") for name in detection.diagnostics[1:] if name in signs]
    return [" ".join(filter(None, [known.rule[language], *seen]))]


@cache
def _books() -> dict[str, dict[str, Any]]:
    """The rule books in `rules/`, by language."""
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in _FOLDER.glob("*.toml")}
