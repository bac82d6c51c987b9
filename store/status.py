"""When a finding opens, regresses or stays quiet: one pure function of its occurrences and its journal."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from store.detection import Support
from store.finding import Occurrence
from store.journal import FIXES, Entry, Verb, Verdict, was_absent

# Once is an accident, and twice in one session is one bad afternoon.
SESSIONS_TO_OPEN = 2


class Status(StrEnum):
    OPEN = "open"
    APPLIED = "applied"
    WATCH = "watch"
    REJECTED = "rejected"


@dataclass
class Standing:
    status: Status = Status.WATCH
    regression: bool = False
    announced: bool = False  # the owner knows that it is open, so no push is due
    skips: int = 0
    fix: Entry | None = None  # the applied patch that is in force
    verdict: Verdict | None = None
    quiet_since: float | None = None  # recurrences are tolerated, until the rate is clearly higher
    rejection: Entry | None = None
    held: Entry | None = None
    unmatched: bool = False
    reopened: bool = False
    unfinished: bool = False  # one file is corrected, and another still holds the wrong line
    tolerated_until: float = 0.0

    @property
    def push_due(self) -> bool:
        return self.status is Status.OPEN and not self.announced


def standing_of(
    occurrences: Sequence[Occurrence],
    journal: Sequence[Entry],
    support: Support = Support.PROVEN,
    uncorrected: Collection[str] = (),
) -> Standing:
    """`uncorrected` has the files that held the line which causes the mistake, when they were last looked at."""
    standing = _replay(journal)
    recurs = len({occurrence.session for occurrence in occurrences}) >= SESSIONS_TO_OPEN
    corrected = {entry.file for entry in journal if entry.verb in FIXES}
    if standing.rejection:
        standing.status = Status.REJECTED
    elif standing.fix and not corrected.issuperset(uncorrected):
        standing.status, standing.unfinished, standing.announced = Status.OPEN, True, True
    elif fix := standing.fix:
        with_fix = [o for o in occurrences if o.loaded_at > fix.at and not was_absent(journal, o.loaded_at)]
        came_back = any(o.at > standing.tolerated_until for o in with_fix)
        standing.regression = came_back and standing.quiet_since is None and support is not Support.OVER
        standing.status = Status.OPEN if standing.regression else Status.APPLIED
    elif support is not Support.PROVEN:
        standing.status = Status.WATCH
    elif standing.reopened or (recurs and (standing.announced or not (standing.held or standing.unmatched))):
        standing.status = Status.OPEN
    return standing


def _replay(journal: Sequence[Entry]) -> Standing:
    undone = {entry.undoes for entry in journal if entry.undoes}
    now = Standing()
    for entry in sorted(journal, key=lambda entry: (entry.at, entry.id)):
        match entry.verb:
            case _ if entry.id in undone:
                pass
            case Verb.APPLIED | Verb.APPLIED_EDITED:
                now = Standing(fix=entry, verdict=Verdict.TOO_EARLY, rejection=now.rejection)
            case Verb.REMOVED | Verb.REVERTED:
                # Reverting an escalation puts the fix before it back in force.
                fix = now.fix if entry.verb is Verb.REVERTED else None
                verdict = Verdict.TOO_EARLY if fix else None
                now = Standing(fix=fix, verdict=verdict, rejection=now.rejection, announced=True, reopened=True)
            case Verb.REJECTED:
                now.rejection = entry
            case Verb.SKIPPED:
                now.skips += 1
            case Verb.ANNOUNCED | Verb.CLOSED:
                now.announced = entry.verb is Verb.ANNOUNCED
            case Verb.HELD | Verb.RELEASED:
                now.held = entry if entry.verb is Verb.HELD else None
            case Verb.NAMED | Verb.MATCHED:
                now.unmatched = entry.verb is Verb.NAMED
            case _ if now.fix:
                _observe(now, entry)
    return now


def _observe(now: Standing, entry: Entry) -> None:
    """What became of the fix that is in force."""
    was_quiet = now.quiet_since is not None
    match entry.verb:
        case Verb.GOOD_ENOUGH:
            now.quiet_since = entry.at
        case Verb.MEASURED:
            now.verdict = Verdict(entry.note)
            if now.verdict is Verdict.WORKED:
                now.quiet_since = now.quiet_since or entry.at
            elif was_quiet and now.verdict in (Verdict.NO_EFFECT, Verdict.WORSE):
                now.quiet_since, now.announced = None, True  # back in the review, but a verdict never pushes
        case Verb.RELAPSED:
            now.quiet_since, now.announced, now.verdict = None, False, Verdict.TOO_EARLY
        case Verb.OVERWRITTEN:
            now.verdict = Verdict.OVERWRITTEN
            if was_quiet:
                now.quiet_since, now.announced, now.tolerated_until = None, False, entry.last_intact
        case Verb.RESTORED:
            now.verdict, now.announced = Verdict.TOO_EARLY, False  # a return with the fix in place is news
