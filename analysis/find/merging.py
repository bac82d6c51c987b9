"""One cause is one finding, although several detectors, programs or names may each have sighted a part of it."""

from collections.abc import Callable, Hashable

from analysis.find.sighting import Sighting, grouped, most_usual
from analysis.logs.calls.lookups import Sought
from analysis.logs.calls.output import masked
from store.records.detection import Mistake
from store.records.policy import SESSIONS_TO_OPEN

_GUESSES = (Mistake.REJECTED_WORD, Mistake.GUESSED_USAGE)
_FAULTS = (Mistake.DYING_JOB, Mistake.BROKEN_TOOL, Mistake.CREDENTIALS, Mistake.UNEXPLAINED)
_TELLING_ERROR = 30  # characters; "failed" and "timed out" have many causes
_SCRIPT_SESSIONS = 3


def merged(sightings: list[Sighting]) -> list[Sighting]:
    for cause in (_renamed_script, _site, _fault):
        sightings = _merged_by(cause, sightings)
    return _without_explained_lookups(_with_guessed_scripts(sightings))


def _merged_by(cause: Callable[[Sighting], Hashable], sightings: list[Sighting]) -> list[Sighting]:
    """Those with the same cause become one. A cause of None is nobody else's."""
    kept = []
    for key, alike in grouped(sightings, cause).items():
        if key is None or len(alike) == 1:
            kept += alike
            continue
        if cause is _renamed_script:
            speaker = max(alike, key=lambda sighting: sighting.occurrences[-1].event.at)
        else:
            speaker = max(alike, key=lambda sighting: (sighting.is_proven, len(sighting.occurrences)))
        for other in alike:
            if other is not speaker:
                speaker.occurrences = [*speaker.occurrences, *other.occurrences]
                speaker.is_proven |= other.is_proven
        kept.append(speaker)
    return kept


def _renamed_script(sighting: Sighting) -> Hashable:
    """Two scripts in one folder that reject the same word and accept the same instead, and are one under two names."""
    command = sighting.occurrences[0].command
    if sighting.mistake is not Mistake.REJECTED_WORD or command is None or not command.script:
        return None
    retries = [other for attempt in sighting.attempts for later in attempt.next_tries() for other in later.commands]
    accepted = [other.own_arguments[:1] for other in retries if other.tool == command.tool and not other.asks_for_help]
    folder = command.script.removeprefix("./").removesuffix(command.tool)
    return folder, sighting.detail, sighting.occurrences[0].line, most_usual(accepted or [()])


def _site(sighting: Sighting) -> Hashable:
    if sighting.mistake is not Mistake.REFUSING_SITE:
        return None
    labels = sighting.subject.split(".")
    is_under_country = len(labels[-1]) == 2 and len(labels[-2]) <= 3  # as in `co.uk`
    return sighting.detail, tuple(labels[-3:] if is_under_country else labels[-2:])


def _fault(sighting: Sighting) -> Hashable:
    """One dead service, as a tool, a script and a job each report it."""
    if sighting.mistake not in _FAULTS or sighting.is_over:
        return None
    error = most_usual(masked(occurrence.line).removeprefix("error: ") for occurrence in sighting.occurrences)
    return error[: 2 * _TELLING_ERROR] if len(error) >= _TELLING_ERROR else None


def _with_guessed_scripts(sightings: list[Sighting]) -> list[Sighting]:
    """Guesses at the scripts of its own skills are one habit, although each script alone is got wrong only once."""
    parts = [sighting for sighting in sightings if not _stands_alone(sighting) and _is_about_a_skill(sighting)]
    occurrences = [occurrence for part in parts for occurrence in part.occurrences]
    whole = Sighting(Mistake.GUESSED_SCRIPTS, Mistake.GUESSED_SCRIPTS, occurrences, is_proven=False, source="usage")
    if whole.sessions < _SCRIPT_SESSIONS:
        return sightings
    whole.proven_by_remedy = True
    return [sighting for sighting in sightings if sighting not in parts] + [whole]


def _stands_alone(sighting: Sighting) -> bool:
    return sighting.sessions >= SESSIONS_TO_OPEN and (sighting.is_proven or sighting.proven_by_remedy)


def _is_about_a_skill(sighting: Sighting) -> bool:
    is_script_path = sighting.mistake is Mistake.MISSING_PATH and sighting.subject.endswith((".py", ".sh", ".js"))
    is_guess = is_script_path or sighting.mistake in (*_GUESSES, Mistake.GUESSED_CODE, Mistake.MISSING_MODULE)
    return is_guess and all("skills/" in occurrence.event.target for occurrence in sighting.occurrences)


def _without_explained_lookups(sightings: list[Sighting]) -> list[Sighting]:
    """A lookup that follows a recurring failure is part of that finding's cost."""
    explained = set()
    for sighting in sightings:
        if sighting.sessions < SESSIONS_TO_OPEN:
            continue
        if sighting.mistake in _GUESSES:
            explained.add((Sought.HELP.value, sighting.subject.partition(" ")[0]))
        elif sighting.mistake is Mistake.GUESSED_COLUMNS:
            explained.add((Sought.SCHEMA.value, ""))
        elif sighting.mistake is Mistake.MISSING_PATH:
            explained.add((Sought.FILE.value, sighting.subject.rpartition("/")[2].lower()))
    return [
        sighting
        for sighting in sightings
        if sighting.mistake is not Mistake.REPEATED_LOOKUP
        or (sighting.detail, sighting.subject.lower()) not in explained
    ]
