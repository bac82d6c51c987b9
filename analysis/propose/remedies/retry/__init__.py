"""The same call, slightly changed, has mended the failure in several sessions: `sh digest.sh` → `bash digest.sh`.

It needs to know nothing of the program, so it covers what no other remedy does. But a call that works may do another
job, as `cost` does for `price`. Only a change that cannot is a remedy; `change.py` says which. Any other harmless one
is a suggestion, which becomes a patch only if the owner asks for that.
"""

import re
from collections import defaultdict

from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import nearly_always_fails
from analysis.find.sighting import Sighting, most_usual, sessions_of
from analysis.propose.remedies.remedy import RemedyType
from analysis.propose.remedies.retry.change import Change, change_after
from analysis.propose.remedies.retry.spelling import (
    abridged,
    has_form,
    in_common,
    spelled,
    tokens_in,
    with_words_of,
)
from analysis.propose.remedies.working_form.meaning import SENTENCE
from store.records.detection import GAP, Mistake, Remedy, Tally
from store.records.policy import SESSIONS_TO_OPEN

NAME = "retry"
_MENDS = (
    *(Mistake.MISSING_PROGRAM, Mistake.MISSING_MODULE, Mistake.MISSING_PATH, Mistake.NO_PROJECT, Mistake.DEAD_ADDRESS),
    *(Mistake.REJECTED_WORD, Mistake.REJECTED_VALUE, Mistake.GUESSED_USAGE, Mistake.GUESSED_COLUMNS),
    *(Mistake.GUESSED_CODE, Mistake.BAD_ARGUMENTS, Mistake.UNEXPLAINED),
)
_OF_THE_SESSIONS = 1 / 3  # the answer to one slip of many is not the fix
_LONGEST_FORM = 200
_PLACEHOLDER = r"(<[^<>]+>|\{\w+\}|\$?[A-Z_]{2,}|\.\.\.)"  # as an instruction writes one


def prove(sighting: Sighting, history: History) -> Remedy | None:
    changes = _alike([change for failure in sighting.occurrences if (change := change_after(failure))])
    needed = max(SESSIONS_TO_OPEN, _OF_THE_SESSIONS * sighting.sessions)
    if _sessions(changes) < needed:
        return None
    on_one_line = [change for change in changes if not change.is_script]
    if _sessions(on_one_line) >= needed:  # they show the whole form
        changes = on_one_line
    old, new = _forms(changes)
    if not new or not _always_fails(old, changes, history):
        return None
    is_sure = all(change.keeps_the_job and change.gained == changes[0].gained for change in changes)
    is_sure &= not SENTENCE.search(new)  # the agent may have copied it from anywhere, and it would become an order
    wrong, right = _changed_part(old, new)
    return Remedy(NAME, wrong, right, sighting.subject, _sessions(changes), forms=(new,), is_doubtful=not is_sure)


def correct(text: str, remedy: Remedy) -> str:
    """Put the form that works in place of the one that fails, with the instruction's own placeholders."""

    def with_placeholders(found: re.Match[str]) -> str:
        right = remedy.new
        for placeholder in found.groups():
            right = right.replace(GAP, placeholder, 1)
        return right

    return re.sub(spelling_of(remedy), with_placeholders, text) if remedy.old else text


def spelling_of(remedy: Remedy) -> str:
    """A regular expression for the failing form in an instruction."""
    form = _PLACEHOLDER.join(map(re.escape, remedy.old.split(GAP)))
    return rf"(?<![\w./-]){form}(?![\w/-]|\.\w)"


def _alike(changes: list[Change]) -> list[Change]:
    """Those that bring in the most usual new word, whatever else differs with the task."""
    by_word = defaultdict(list)
    for change in changes:
        for word in sorted(change.gained) or [""]:
            by_word[word].append(change)
    return max(by_word.values(), key=_sessions, default=[])


def _forms(changes: list[Change]) -> tuple[str, str]:
    """What the failing calls and the working ones have in common. Neither, if the change itself differs each time.

    Of a script or a very long call there is no failing form, and the working one is only the part that is new.
    """
    if not any(change.is_script for change in changes):
        old, new = in_common([change.old for change in changes]), in_common([change.new for change in changes])
        is_telling = old != new and new.count(GAP) <= old.count(GAP)
        if len(new) <= _LONGEST_FORM:
            return (old, new) if is_telling else ("", "")
    names = {word for word in set.intersection(*(change.gained for change in changes)) if len(word) > 3}
    new = in_common([abridged(change.new, names) for change in changes])
    return "", new if names & tokens_in(new) and len(new) <= _LONGEST_FORM else ""


def _sessions(changes: list[Change]) -> int:
    return sessions_of(change.failed for change in changes)


def _always_fails(form: str, changes: list[Change], history: History) -> bool:
    """Whether the change was needed. If the failing form also works, the error had another cause."""
    if not form:  # no two scripts are alike enough to tell
        return True
    calls = history.by_tool[most_usual(change.failed.call.tool for change in changes)]
    alike = [line for call in with_words_of(form, calls) if call.worked and has_form(line := spelled(call), form)]
    worked = sum(not changes[0].gained & tokens_in(line) for line in alike)
    return nearly_always_fails(Tally(len(changes), worked))


def _changed_part(old: str, new: str) -> tuple[str, str]:
    """The two forms, or just the path or address in which they differ, since an instruction may give only that."""
    before, after = old.split(" "), new.split(" ")
    differing = [pair for pair in zip(before, after, strict=False) if pair[0] != pair[1]]
    if len(before) == len(after) and len(differing) == 1 and "/" in differing[0][0]:
        wrong, right = (word.strip("\"'") for word in differing[0])
        if not re.search("[\"'()]", wrong + right):
            return wrong, right
    return old, new


REMEDY = RemedyType(NAME, _MENDS, prove, correct)
