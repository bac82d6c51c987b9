"""The values that a parameter takes, as its error lists them.

Which of them suits a task is the agent's to decide, so the form names them all, and not the one that it tried next.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import as_json
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.working_form import meaning
from analysis.propose.remedies.working_form.form import Form, reached, recurs, rescues
from analysis.propose.remedies.working_form.usage import Usage, is_set_up, usages_in

# The list runs to the end of its sentence, or to where the error names what it was given.
_LIST = re.compile(
    r"(?i)(?:choose from|one of|expected|should be|(?:valid|allowed|possible|supported) \w+(?: are)?)[:\s\[(]+"
    r"(.{1,200}?)(?=,? \(?(?:but|got|received|not)\b|[\])]|\.?$|\. )",
    re.MULTILINE,
)
_SEPARATOR = re.compile(r",? (?:or|and) |[,|]")
_PLAIN_VALUE = re.compile(r"[A-Za-z][\w.-]{0,24}")
_MOST_CHOICES = 8


def forms(sighting: Sighting, _: History) -> Iterator[Form]:
    for group in rescues(sighting, _chosen):
        if recurs(rescue.later for rescue in group):
            yield Form(group[0].found, reached(group))


def _chosen(occurrence: Occurrence, later: Attempt) -> Iterator[str]:
    """The form, if the later call is the failed one with a listed value in place of the rejected one."""
    choices = _listed_in(occurrence.event.text)
    if not choices or occurrence.attempt is None or not later.worked or not meaning.is_harmless(*choices):
        return
    for failed in usages_in(occurrence.attempt):
        for usage in usages_in(later):
            key = _swapped_part(failed, usage, choices)
            if key and usage.command:
                yield f"{' '.join(usage.name)} {key} {'|'.join(choices)}"
            elif key:
                yield f"{usage.name[0]}({key}: {' | '.join(map(as_json, choices))})"


@lru_cache(maxsize=1)  # it is asked about one error for each of the calls after it
def _listed_in(error: str) -> list[str]:
    """The values that the error lists. None unless all are plain words, since half a list would be untrue."""
    for listed in _LIST.findall(error):
        choices = [item.strip(" \"'`") for item in _SEPARATOR.split(listed)]
        if 1 < len(choices) <= _MOST_CHOICES and all(map(_PLAIN_VALUE.fullmatch, choices)):
            return choices
    return []


def _swapped_part(failed: Usage, later: Usage, choices: list[str]) -> str:
    if failed.name != later.name:
        return ""
    for key, value in failed.parts.items():
        is_named = not is_set_up(key) and not key.startswith("#")
        if is_named and value not in choices and later.parts.get(key) in choices:
            return key
    return ""
