"""The working form of a path: where the file really is."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.evidence.meant_path import is_other_copy, paths_for
from analysis.find.sighting import Occurrence, Sighting, sessions_of
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.lookups import Sought, lookup_in
from analysis.propose.remedies.working_form.form import Form, reached, recurs, rescues
from analysis.propose.remedies.working_form.meaning import words_in
from analysis.propose.remedies.working_form.writing import CREDENTIALS
from store.records.detection import Mistake, Trigger
from store.records.event import Role


def forms(sighting: Sighting, history: History) -> Iterator[Form]:
    if sighting.mistake is Mistake.GUESSED_FILES:
        yield from _file_of_the_job(sighting, history)
        return
    found = rescues(sighting, lambda occurrence, later: _paths_reached(sighting, occurrence, later))
    for group in found:
        path = group[0].found
        trigger = Trigger(path, path=path)
        # Of several files with one name, none is the one.
        rivals = [other for other in found if posixpath.basename(other[0].found) == posixpath.basename(path)]
        is_the_one = len(rivals) == 1 or reached(group) > 2 * sum(
            reached(other) for other in rivals if other is not group
        )
        is_enough = sighting.mistake is not Mistake.MISSING_PATH or (reached(group) > 1 and sighting.sessions > 2)
        may_be_a_key = bool(words_in(posixpath.basename(path)) & CREDENTIALS)  # and perhaps somebody else's
        if is_the_one and is_enough and not may_be_a_key and recurs(history.matching(trigger).successes):
            is_folder = sighting.mistake is Mistake.MISSING_PATH and "." not in posixpath.basename(
                path + sighting.subject.rpartition("/")[2]
            )
            yield Form(f"{path}/" if is_folder else path, reached(group), trigger)


def _paths_reached(sighting: Sighting, occurrence: Occurrence, later: Attempt) -> list[str]:
    attempt = occurrence.attempt
    assert attempt is not None
    if later not in attempt.later or not later.worked:
        return []
    if (lookup := lookup_in(attempt)) and lookup.sought is Sought.FILE and attempt.worked:
        used = later.paths_used if later.call.role is not Role.SEARCH else ()
        return [path for path in used if posixpath.basename(path) == lookup.name and path != lookup.name]
    if attempt.complaint is None or attempt.complaint.word != occurrence.word:
        return []
    missing = occurrence.path
    if sighting.mistake is not Mistake.MISSING_PATH or "." in posixpath.basename(sighting.subject):
        return paths_for(occurrence, later)
    tail = missing.removeprefix(sighting.subject)  # a folder, so its counterpart is wanted
    if tail:
        found = paths_for(occurrence, later) or _only_namesake(occurrence, later, missing)
        return [path.removesuffix(tail) for path in found if path.endswith(tail)]
    return paths_for(occurrence, later) or _listed_instead(occurrence, later, missing)


def _only_namesake(occurrence: Occurrence, later: Attempt, missing: str) -> list[str]:
    """The file that the later call reads, if a search in between found no other with the missing one's name."""
    assert occurrence.attempt is not None
    name, rest = posixpath.basename(missing), occurrence.attempt.rest
    read = [path for path in later.paths_used if posixpath.basename(path) == name and not is_other_copy(missing, path)]
    if later.changes_things or len(read) != 1:
        return []
    for search in rest[: rest.index(later)]:
        if lookup_in(search) == (Sought.FILE, name) and search.call.text.count(name) == 1:
            return read
    return []


def _listed_instead(occurrence: Occurrence, later: Attempt, missing: str) -> list[str]:
    """The folder beside the missing one, into which the agent looked next."""
    if occurrence.command is None or not all(
        command.only_reads or command.program == "find" for command in later.commands
    ):
        return []
    beside = []
    for path in later.paths_used if later.commands else ():
        is_beside = posixpath.dirname(path) == posixpath.dirname(missing) and "." not in posixpath.basename(path)
        if is_beside and path != missing and not is_other_copy(missing, path):
            beside.append(path)
    return beside if len(beside) == 1 else []


def _file_of_the_job(sighting: Sighting, history: History) -> Iterator[Form]:
    """The one file that the job's runs do read and write, and whose name its guesses come closest to."""
    job = sighting.occurrences[0].event.job
    guesses = Counter(word for attempt in sighting.attempts for word in _words(attempt.call.target))
    uses: dict[str, list[Attempt]] = {}
    for attempt in history.attempts:
        if attempt.call.job == job and attempt.worked and attempt.call.role in (Role.READ, Role.EDIT):
            uses.setdefault(attempt.path(attempt.call.target), []).append(attempt)
    kept = [path for path, own in uses.items() if recurs(own) and any(use.changes_things for use in own)]
    likeness = {path: sum(guesses[word] for word in _words(path)) for path in kept if paths.is_inside(path)}
    best = max(likeness, key=likeness.__getitem__, default="")
    if best and 2 * likeness[best] >= len(sighting.occurrences):
        yield Form(best, sessions_of(uses[best]), Trigger(best, path=best))


def _words(path: str) -> set[str]:
    return set(re.findall(r"[a-z]{3,}", posixpath.splitext(posixpath.basename(path))[0].lower()))
