"""What a detector is: it sights a mistake in one session, then groups the sightings of all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from analysis.signals.transcript import Transcript
from analysis.workspace import Workspace
from store.event import Event, Outcome, Role
from store.finding import Clues, Mistake, Rescue, Severity

Item = TypeVar("Item")


@dataclass
class Sighting:
    event: Event
    pattern: str
    mistake: Mistake
    subject: str = ""
    error: str = ""
    others: Sequence[Event] = ()  # of the same incident; their calls and output were wasted too
    rescue: Rescue | None = None
    retry: bool = False  # of the call before, unchanged
    doubtful: bool = False  # no certain failure, so it only adds to one that is known or was rescued

    # Set by the scan.
    session: int = 0
    context: frozenset[str] = frozenset()


@dataclass
class Group:
    """The sightings that have one cause."""

    pattern: str
    clues: Clues
    sightings: list[Sighting]
    severity: Severity = Severity.MEDIUM
    exposure: tuple[str, ...] = ()


@dataclass
class Survey:
    """What all the scanned sessions say together."""

    workspace: Workspace
    known_patterns: frozenset[str]
    successes: Counter[str] = field(default_factory=Counter)  # by tool
    folders: set[str] = field(default_factory=set)  # in which a call found something

    def add(self, transcript: Transcript) -> None:
        self.successes.update(call.tool for call in transcript.calls if call.outcome is Outcome.OK)
        self.folders |= transcript.folders


def by_pattern(sightings: Iterable[Sighting]) -> dict[str, list[Sighting]]:
    groups = defaultdict(list)
    for sighting in sightings:
        groups[sighting.pattern].append(sighting)
    return groups


def one_group_per_pattern(sightings: list[Sighting], _: Survey) -> Iterable[Group]:
    return (group_of(pattern, alike) for pattern, alike in by_pattern(sightings).items())


@dataclass(frozen=True)
class Detector:
    name: str
    scan: Callable[[Transcript], Iterable[Sighting]]
    group: Callable[[list[Sighting], Survey], Iterable[Group]] = one_group_per_pattern


def group_of(pattern: str, sightings: list[Sighting], severity: Severity = Severity.MEDIUM) -> Group:
    """Describes the sightings by what most of them have in common."""
    sessions = {sighting.session for sighting in sightings}
    rescues = _sessions_with((s.rescue, s.session) for s in sightings if s.rescue)
    rescue, rescued = rescues.most_common(1)[0] if rescues else (None, 0)
    loaded = _sessions_with((name, s.session) for s in sightings for name in s.context)
    tools = sorted({sighting.event.tool for sighting in sightings} - {""})
    subject = _usual(sighting.subject for sighting in sightings)
    clues = Clues(
        mistake=_usual(sighting.mistake for sighting in sightings),
        tool=_usual(sighting.event.tool for sighting in sightings),
        subject=subject,
        error=_usual(sighting.error for sighting in sightings),
        example=_usual(s.event.target if s.event.role is Role.SHELL else "" for s in sightings if s.subject == subject),
        rescue=rescue,
        rescued_sessions=rescued,
        retries=sum(sighting.retry for sighting in sightings),
        scattered=len(tools) > 1 and sightings[0].mistake in (Mistake.BLIND_RETRY, Mistake.RUNAWAY_TURN),
        context=tuple(sorted(name for name, count in loaded.items() if count * 2 >= len(sessions))),
    )
    return Group(pattern, clues, sightings, severity, tuple(f"tool:{tool}" for tool in tools))


def _usual(values: Iterable[Item]) -> Item:
    return Counter(values).most_common(1)[0][0]


def _sessions_with(pairs: Iterable[tuple[Item, int]]) -> Counter[Item]:
    return Counter(item for item, _ in dict.fromkeys(pairs))
