"""A working form, and the calls in which the agent reached one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

from analysis.find.sighting import Occurrence, Sighting, sessions_of
from analysis.logs.calls.attempt import Attempt
from store.records.detection import Trigger
from store.records.policy import SESSIONS_TO_OPEN

Found = TypeVar("Found")


class Form(NamedTuple):
    text: str
    reached: int  # the sessions in which the agent came to it after the mistake
    trigger: Trigger | None = None  # the calls that use it


class Rescue(NamedTuple, Generic[Found]):
    """What a call after an occurrence did right."""

    occurrence: Occurrence
    later: Attempt
    found: Found


def rescues(
    sighting: Sighting,
    find: Callable[[Occurrence, Attempt], Iterable[Found]],
    key: Callable[[Found], Hashable] = lambda found: found,
) -> list[list[Rescue[Found]]]:
    """For each occurrence, what `find` sees in the first later call in which it sees anything, grouped by `key`."""
    groups = defaultdict(list)
    for occurrence in sighting.occurrences:
        for later in occurrence.attempt.rest if occurrence.attempt else ():
            seen = list(find(occurrence, later)) if later.ran else []
            for found in seen:
                groups[key(found)].append(Rescue(occurrence, later, found))
            if seen:
                break
    return list(groups.values())


def reached(group: Iterable[Rescue[Found]]) -> int:
    return sessions_of(rescue.occurrence for rescue in group)


def recurs(attempts: Iterable[Attempt]) -> bool:
    """Whether these calls span enough sessions to show a form."""
    return sessions_of(attempts) >= SESSIONS_TO_OPEN
