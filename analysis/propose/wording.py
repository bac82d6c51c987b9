"""Words a rule from a finding's remedy, in the language of the file that it goes into.

Only a remedy's own fields fill the blanks. The only output that can enter a rule is what `stated_rule` quotes.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from analysis.find.diagnostics import diagnostics
from analysis.propose.remedies import retry, stated_rule
from store.records.detection import OWN_WORDS, Detection, Mistake, Remedy
from store.text import prose
from store.text.redact import MASK

_FOLDER = Path(__file__).with_name("rules")
_BLANK = re.compile(r"\{(old|new|scope|subject)\}")
# A few words of a command, a path or a parameter with its value. Anything longer is not a name.
_FORM = re.compile(r"[^`\n]{1,240}")
_NAME = re.compile(r"""[\w~./@+*:="()…<>$-]{1,120}(?: [\w~./@+*:="()…-]{1,60}){0,4}""")


def word_rule(detection: Detection, language: str) -> str | None:
    """The rule, or None where there is no remedy, or its values are not plain names."""
    remedy = detection.remedy
    if remedy is None:
        return None
    if remedy.kind == OWN_WORDS:
        return str(_books()[language][OWN_WORDS]).format(words=remedy.new)
    if remedy.kind == stated_rule.NAME:
        wording = "ban" if prose.has("ban", remedy.new) else "demand"
        return str(_books()[language][remedy.kind][wording]).format(scope=remedy.scope, words=remedy.new)
    if detection.mistake is Mistake.MISSING_PATH and remedy.old.isalnum():  # a folder of that name may lie deeper
        remedy = replace(remedy, old=f"./{remedy.old}")
    if remedy.forms:
        return _with_forms(detection, remedy, language)
    values = {"old": [remedy.old], "new": remedy.new.split(", "), "scope": [remedy.scope], "subject": [remedy.scope]}
    values = {name: names for name, names in values.items() if any(names)}
    if not all(_NAME.fullmatch(name) and MASK not in name for names in values.values() for name in names):
        return None
    for wording in _wordings(detection, remedy.kind, language):
        if values.keys() >= set(_BLANK.findall(wording)):
            return _BLANK.sub(lambda blank: "`, `".join(values[blank[1]]), wording)
    return None


def _with_forms(detection: Detection, remedy: Remedy, language: str) -> str | None:
    """A fact: what fails, in few words, and then the forms that work."""
    if not all(_FORM.fullmatch(form) and MASK not in form for form in remedy.forms):
        return None
    book = _books()[language][remedy.kind]
    if remedy.kind == retry.NAME:
        if _FORM.fullmatch(remedy.old):
            return str(book["contrast"]).format(old=remedy.old, new=remedy.new)
        return str(book["part"]).format(scope=remedy.scope, new=remedy.new) if _NAME.fullmatch(remedy.scope) else None
    name: str = detection.mistake
    if detection.mistake is Mistake.REPEATED_LOOKUP:
        name = f"lookup-{detection.detail}"
    wording = book.get(name, book["other"])
    if not all(_NAME.fullmatch(getattr(remedy, blank)) for blank in _BLANK.findall(wording)):
        wording = book["bare"]
    return str(wording).format(
        old=remedy.old, scope=remedy.scope, forms=", ".join(f"`{form}`" for form in remedy.forms)
    )


def with_new_forms(line: str, detection: Detection, language: str) -> str | None:
    """The line with this finding's forms added, if it is an earlier list of forms for the same thing and lacks some."""
    rule, remedy = word_rule(detection, language) if "`" in line else None, detection.remedy
    if rule is None or remedy is None or not remedy.forms:
        return None
    lead = rule.partition(f"`{remedy.forms[0]}`")[0]
    if "`" not in lead and detection.mistake is not Mistake.GUESSED_COLUMNS:
        return None
    listed = re.search(rf"{re.escape(lead)}((?:`[^`]+`(?:, )?)+)", line)
    new = [f"`{form}`" for form in remedy.forms if f"`{form}`" not in line]
    return ", ".join([line[: listed.end()], *new]) + line[listed.end() :] if listed and new else None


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
