"""Guesses names in the code that it writes on the spot: a table's columns, or what a module offers.

Not flagged: the same errors from a project's tests or scripts, which are bugs under work.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, grouped, successes_of
from analysis.logs.calls import sql
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import lines_in
from store.records.detection import Mistake
from store.text.redact.values import Hints

_NO_SUCH_COLUMN = re.compile(
    r"(?i)no such (?:column|table)|unknown column|has no column named"
    r"|(?:column|relation) \S+ (?:of relation \S+ )?does not exist"
    r"|table \S+ doesn't exist"
)
_COLUMN_HINTS = Hints("column|table|relation ")
_NO_SUCH_NAME = re.compile(
    r"cannot import name '\w+' from '(\w+)|module '(\w+)[\w.]*' has no attribute|No module named '(\w+)\."
)
_NO_SUCH_MODULE = re.compile(r"No module named '?(\w+)")


def module_in(error: str) -> str:
    """The module that an error says is missing, or lacks a name."""
    found = _NO_SUCH_NAME.search(error) or _NO_SUCH_MODULE.search(error)
    return next(name for name in found.groups() if name) if found else ""


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    queries, imports = [], []
    for attempt in attempts:
        if not attempt.code:
            continue
        text = attempt.call.text
        if _COLUMN_HINTS.are_in(text) and _NO_SUCH_COLUMN.search(text) and sql.tables_in(attempt.code):
            queries.append(_occurrence(attempt, _NO_SUCH_COLUMN))
        elif not attempt.worked and _NO_SUCH_NAME.search(text) and _imports_it(attempt):
            imports.append(_occurrence(attempt, _NO_SUCH_NAME))
    if queries:
        uses = [attempt for attempt in history.attempts if attempt.worked and sql.tables_in(attempt.code)]
        yield _guessing(Mistake.GUESSED_COLUMNS, "", queries, uses)
    for module, alike in grouped(imports, lambda occurrence: module_in(occurrence.line)).items():
        yield _guessing(Mistake.GUESSED_CODE, module, alike, [])


def _imports_it(attempt: Attempt) -> bool:
    return re.search(rf"\b(?:import|from) .*\b{module_in(attempt.call.text)}\b", attempt.code) is not None


def _occurrence(attempt: Attempt, error: re.Pattern[str]) -> Occurrence:
    return Occurrence.of(attempt, next((line for line in lines_in(attempt.call.text) if error.search(line)), ""))


def _guessing(mistake: Mistake, subject: str, occurrences: list[Occurrence], uses: list[Attempt]) -> Sighting:
    """It opens only with the real names. "Look it up first" is what the agent does anyway."""
    pattern = f"{mistake}:{subject}" if subject else mistake
    sighting = Sighting(mistake, pattern, occurrences, is_proven=False, subject=subject, successes=successes_of(uses))
    sighting.proven_by_remedy = len(occurrences) > 2
    return sighting
