"""A sighting: the occurrences of one mistake, as a detector or the model returns them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct

from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import Command
from analysis.logs.calls.lookups import lookup_in
from analysis.logs.calls.output import error_line
from analysis.logs.calls.transcript import Transcript, describe_call, excerpt
from store.records.detection import Detection, Mistake, Support
from store.records.event import Event, Kind, Role
from store.records.finding import Severity, StoredOccurrence
from store.seconds import DAY
from store.text.clean import one_line

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

# A mistake is over once so many clean sessions in a row would come by chance less often than this.
_CHANCE = 0.02
# One day's sessions are alike, so it also takes several days, or very many sessions.
_CLEAN_DAYS, _CLEAN_SESSIONS = 3, 20
_FREQUENT = 0.25
_HIGHEST_RATE = 0.8  # even what failed every time needs a few clean sessions


@dataclass(frozen=True, eq=False)
class Occurrence:
    """One time that a mistake happened: a failed call, or something else that went wrong."""

    event: Event
    transcript: Transcript
    line: str = ""  # the error
    attempt: Attempt | None = None
    command: Command | None = None  # that is to blame
    word: str = ""  # of the call that the error is about
    others: Sequence[Event] = ()  # further calls that it wasted
    quote: str = ""  # where the event alone does not show the mistake
    turn: int = 0  # the first event of its turn, where a turn is to count once

    @classmethod
    def of(cls, attempt: Attempt, line: str = "", command: Command | None = None, word: str = "") -> "Occurrence":
        """The failure of a call. With no `line`, the error is the attempt's complaint, or else its likeliest line."""
        if not line and (complaint := attempt.complaint):
            return cls(attempt.call, attempt.transcript, complaint.line, attempt, complaint.command, complaint.word)
        return cls(
            attempt.call,
            attempt.transcript,
            line or attempt.hidden_error or error_line(attempt.call),
            attempt,
            command,
            word,
        )

    @property
    def is_run(self) -> bool:
        """Whether the word to blame is the program or script that the command runs."""
        return self.command is not None and self.word in (self.command.script, self.command.written)

    @property
    def path(self) -> str:
        """Where the word to blame leads, taken as a path. Only a call has one."""
        assert self.attempt is not None
        return self.attempt.path(self.word, self.command)

    @property
    def session(self) -> int:
        return self.transcript.session.id

    def stored(self) -> StoredOccurrence:
        event = self.event
        if self.turn:
            return StoredOccurrence(event.id, self.turn, self.quote)
        wasted = [call for call in (event, *(self.others or self._detour())) if call.kind is Kind.CALL]
        return StoredOccurrence(event.id, event.id, self._quote(), len(wasted), sum(call.size for call in wasted))

    def _quote(self) -> str:
        if self.quote:
            return self.quote
        if self.event.kind is not Kind.CALL:
            return excerpt(self.event.text, 200, self.word)
        call = describe_call(self.event, 140, self.word)
        error = one_line(paths.shorten(self.line, self.event.root), 160)
        return f"{call} → {error}" if error else call

    def _detour(self) -> list[Event]:
        """The searches and lookups that the agent needed before it could try again."""
        detour = []
        for later in self.attempt.later if self.attempt and not self.attempt.worked else ():
            only_probes = later.commands and all(command.is_probe for command in later.commands)
            if later.call.role is not Role.SEARCH and not only_probes and not lookup_in(later):
                break
            detour.append(later.call)
        return detour


class Success(Struct, frozen=True, gc=False):
    """A moment at which the same thing went well."""

    at: float
    session: int


class Sighting(Detection, eq=False):
    """A detection with the occurrences behind it. `analysis.propose.diagnose` adds its remedy and its support."""

    mistake: Mistake
    pattern: str  # the same from one run to the next, and the name of its finding
    occurrences: list[Occurrence]
    is_proven: bool = True
    is_over: bool = False  # its cause is known to be gone
    severity: Severity = Severity.MEDIUM
    successes: Sequence[Success] = ()  # beside those that the trigger finds
    claims_absence: bool = False  # of a program, a path or an option; then any success speaks against it
    proven_by_remedy: bool = False  # a call that mended it would show that it was a mistake
    source: str = ""  # the detector's name, or the model
    exposed: frozenset[int] = frozenset()  # the sessions with its trigger or its remedy
    # The model's words, and the id of the finding that it takes this for.
    title: str = ""
    diagnosis: str = ""
    known: str = ""

    def stored(self) -> Detection:
        return Detection(**{name: getattr(self, name) for name in Detection.__struct_fields__})

    @property
    def sessions(self) -> int:
        return sessions_of(self.occurrences)

    @property
    def attempts(self) -> list[Attempt]:
        return [failure.attempt for failure in self.occurrences if failure.attempt]

    def weigh(self, successes: Sequence[Success]) -> Support:
        """Weigh the failures against the sessions in which the same thing went well."""
        hit = {failure.session for failure in self.occurrences}
        times = [failure.event.at for failure in self.occurrences]
        first, last = min(times), max(times)
        clean = [success for success in (*self.successes, *successes) if success.session not in hit]
        between = sessions_of(success for success in clean if first <= success.at <= last)
        since = [success for success in clean if success.at > last]
        if self.is_over or (since and (self.claims_absence or _is_over(len(hit), between, since))):
            return Support.OVER
        # Had it been installed or made in several sessions, it would be something that does not last.
        mended = [success for success in successes if success.session in hit]
        if self.claims_absence and mended and all(success.at > last for success in mended):
            return Support.OVER
        also_works = self.claims_absence and between * 2 >= len(hit)
        if self.mistake in (Mistake.MISSING_PATH, Mistake.REJECTED_WORD):  # it is there once it is built or mounted
            also_works |= len(hit & {success.session for success in successes}) * 2 > len(hit)
        return Support.PROVEN if self.is_proven and not also_works else Support.UNPROVEN


def _is_over(hit: int, between: int, since: list[Success]) -> bool:
    """Whether it has gone well too often since the last failure for that to be chance."""
    sessions, days = {success.session for success in since}, {success.at // DAY for success in since}
    if len(days) < _CLEAN_DAYS and len(sessions) < _CLEAN_SESSIONS:
        return False
    # The first and the last failure bound the stretch, so one of them is no evidence of the rate.
    rate = min((hit - 1) / max(hit - 1 + between, 1), _HIGHEST_RATE)
    return (1 - rate) ** len(sessions) < _CHANCE


def successes_of(attempts: Iterable[Attempt]) -> list[Success]:
    return [Success(attempt.call.at, attempt.session) for attempt in attempts if attempt.worked]


def sessions_of(items: Iterable[Occurrence | Attempt | Success]) -> int:
    """How many sessions these are from."""
    return len({item.session for item in items})


def is_habit(failures: Iterable[Occurrence], uses: Iterable[Attempt], sessions: int) -> bool:
    """Whether a slip that any agent makes now and then recurs in so many sessions, or in a quarter of those at risk."""
    return sessions_of(failures) >= min(sessions, _FREQUENT * sessions_of(uses))


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def most_usual(values: Iterable[Key]) -> Key:
    return Counter(values).most_common(1)[0][0]
