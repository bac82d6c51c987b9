"""The same failure, returning in other sessions. Failures are grouped by their cause."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from analysis.signals import paths, shell
from analysis.signals.detector import Detector, Group, Sighting, Survey, by_pattern, group_of
from analysis.signals.errors import Fault, http_status
from analysis.signals.faults import fault_of
from analysis.signals.missing_paths import join_missing_paths, pattern_of_path
from analysis.signals.rescues import find_rescue
from analysis.signals.transcript import Transcript
from store.event import Event, Kind, Outcome, Role
from store.finding import Mistake, Severity
from store.status import SESSIONS_TO_OPEN

_URL_QUERY = re.compile(r"\?\w+=[^\s'\"]{20,}")
_RECOVERY_REACH = 8  # calls; after that the agent has moved on, and a success says nothing of the failure
_MEMORY = 200  # calls that are searched for an earlier `cd` or edit
_BROKEN_SHARE = 0.75  # a tool that fails this often, whatever it is asked, is not being misused
# One habit, however many files it touches.
_HABITS = (
    Mistake.STALE_EDIT,
    Mistake.UNREAD_EDIT,
    Mistake.AMBIGUOUS_EDIT,
    Mistake.UNMATCHED_GLOB,
    Mistake.WRONG_FOLDER,
)
_PLAIN_FROM_ONE_RESCUE = (Mistake.MISSING_PATH, Mistake.MISSING_COMMAND, Mistake.UNKNOWN_TOOL, Mistake.BAD_ARGUMENTS)


def scan(transcript: Transcript) -> Iterator[Sighting]:
    for thread in transcript.threads:
        calls = [event for event in thread if event.kind is Kind.CALL]
        for index, call in enumerate(calls):
            if call.outcome not in (Outcome.OK, Outcome.FAILED) or (fault := fault_of(call)) is None:
                continue
            earlier, later = calls[max(index - _MEMORY, 0) : index], calls[index + 1 : index + 1 + _RECOVERY_REACH]
            if not _is_ordinary(call, fault, earlier, later, transcript):
                yield _sighting(call, fault, earlier, later, transcript)


def group(sightings: list[Sighting], survey: Survey) -> Iterator[Group]:
    missing = [sighting for sighting in sightings if sighting.mistake is Mistake.MISSING_PATH]
    others = by_pattern(sighting for sighting in sightings if sighting.mistake is not Mistake.MISSING_PATH)
    for pattern, alike in (others | join_missing_paths(missing, survey)).items():
        found = group_of(pattern, alike)
        is_rescued = found.clues.rescued_sessions >= SESSIONS_TO_OPEN
        is_certain = not all(sighting.doubtful for sighting in alike)
        if is_certain or pattern in survey.known_patterns or (is_rescued and any(s.event.failed for s in alike)):
            yield _judged(found, is_rescued, survey)


def _judged(found: Group, is_rescued: bool, survey: Survey) -> Group:
    clues = found.clues
    if not is_rescued and clues.mistake not in _PLAIN_FROM_ONE_RESCUE:  # once may be chance
        clues = replace(clues, rescue=None, rescued_sessions=0)
    if is_rescued and clues.mistake is Mistake.OUTAGE:  # it was the address that was wrong
        clues = replace(clues, mistake=Mistake.FAILING_CALL)
    elif not is_rescued and _is_broken_tool(found, survey):
        clues = replace(clues, mistake=Mistake.BROKEN_TOOL)
    found.clues = clues
    if clues.mistake is Mistake.OUTAGE:
        found.severity = Severity.LOW
    if clues.mistake is Mistake.UNKNOWN_TOOL:
        found.exposure = ()  # once it is fixed, no session uses that tool
    return found


def _is_ordinary(
    call: Event, fault: Fault, earlier: Sequence[Event], later: Sequence[Event], transcript: Transcript
) -> bool:
    if fault.mistake is Mistake.MISSING_PATH:  # looking for a file before creating it is a probe
        missing = transcript.path(fault.subject, call)
        created = (other for other in later if other.role is Role.EDIT)
        return call.role is not Role.EDIT and any(missing in transcript.paths_found_by(other) for other in created)
    again = next((i for i, other in enumerate(later) if other.call_print == call.call_print and not other.failed), None)
    if fault.mistake is Mistake.OUTAGE:  # a hiccup
        return again is not None or any(
            not other.failed and other.target.endswith(call.target) for other in later if call.target
        )
    if fault.mistake is Mistake.FAILING_CALL and call.role is Role.SHELL:
        was_mended = again is not None and any(other.role is Role.EDIT for other in later[:again])
        return was_mended or any(
            other.role is Role.EDIT and other.target.endswith(f"/{fault.subject}") for other in earlier
        )
    return False


def _sighting(
    call: Event, fault: Fault, earlier: Sequence[Event], later: Sequence[Event], transcript: Transcript
) -> Sighting:
    rescue, recovery = find_rescue(call, fault, later, transcript)
    detour = []
    for other in later if recovery else ():
        if other is recovery or other.failed:  # a later failure carries its own cost
            break
        detour.append(other)
    mistake, subject = fault.mistake, fault.subject
    if mistake is Mistake.MISSING_PATH:
        subject = transcript.path(subject, call)
        if _lost_its_way(call, subject, earlier, transcript):
            mistake, rescue = Mistake.WRONG_FOLDER, None
    pattern = _pattern(mistake, subject, fault, call)
    error = paths.shorten(_URL_QUERY.sub("?…", fault.line), call.root)
    is_retry, is_doubtful = call.id in transcript.repeats, fault.doubtful or not call.failed
    return Sighting(call, pattern, mistake, subject, error, detour, rescue, is_retry, is_doubtful)


def _pattern(mistake: Mistake, subject: str, fault: Fault, call: Event) -> str:
    if mistake in _HABITS:
        return mistake.value
    if mistake is Mistake.MISSING_PATH:
        return pattern_of_path(subject)
    # A guard, or a tool that could not start the command, is the same whichever program was asked for.
    by_tool = mistake is Mistake.BLOCKED or (mistake is Mistake.FAILING_CALL and call.failed and call.exit_code is None)
    return ":".join(filter(None, (mistake.value, call.tool if by_tool else subject.partition(" ")[0], fault.detail)))


def _lost_its_way(call: Event, path: str, earlier: Sequence[Event], transcript: Transcript) -> bool:
    """The path is there, but an earlier `cd` has left the shell somewhere else."""
    if call.role is not Role.SHELL or not paths.is_inside(path):
        return False
    moves = (c for other in earlier if other.role is Role.SHELL for c in shell.parse(other.target) if c.program == "cd")
    return (path in transcript.folders or path in transcript.found) and any(moves)


def _is_broken_tool(found: Group, survey: Survey) -> bool:
    calls, clues = [sighting.event for sighting in found.sightings], found.clues
    if clues.mistake not in (Mistake.FAILING_CALL, Mistake.OUTAGE) or calls[0].role is not Role.OTHER:
        return False
    if clues.subject != clues.tool or http_status(clues.error) == "404":
        return False
    whatever_it_is_asked = len({call.call_print for call in calls}) > 1 or not calls[0].arguments
    return whatever_it_is_asked and len(calls) >= _BROKEN_SHARE * (len(calls) + survey.successes[clues.tool])


DETECTOR = Detector("failures", scan, group)
