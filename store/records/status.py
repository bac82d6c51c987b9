"""When a finding opens, regresses or stays quiet: one pure function of its occurrences and its journal."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from store.records.detection import Support
from store.records.entry import FIXES, Entry, Verb, Verdict, was_absent
from store.records.finding import StoredOccurrence
from store.records.policy import FAILING_CALL, Policy
from store.seconds import DAY, WEEK

_LATER_SECONDS = WEEK


class Status(StrEnum):
    OPEN = "open"
    APPLIED = "applied"
    WATCH = "watch"
    REJECTED = "rejected"


@dataclass
class Standing:
    """A finding's status, and all else that follows from its journal. It is worked out, and never stored."""

    status: Status = Status.WATCH
    regression: bool = False  # the mistake came back with the fix in place
    announced: bool = False  # the owner knows that it is open now, so no push is due. A fix resets this
    announced_at: float = 0.0
    push_waits: bool = False  # it came back within a week of its last push, and the owner has not seen its card
    skips: int = 0
    hidden_until: float = 0.0
    fix: Entry | None = None  # the latest that is in force: an applied patch, or "already handled"
    applied: list[Entry] = field(default_factory=list)  # every patch in force, oldest first
    overwritten: list[Entry] = field(default_factory=list)  # those of them that are gone from their files
    overwrite_announced: bool = False
    left_out: bool = False  # the owner knows that it is gone, and lets it be
    verdict: Verdict | None = None
    quiet_since: float | None = None  # recurrences are tolerated, until the rate is clearly higher
    rejection: Entry | None = None
    held: Entry | None = None  # the model holds it back as ordinary work
    unmatched: bool = False  # the model named it, and has not yet compared it with the known findings
    reopened: bool = False  # its fix was reverted or removed
    wanted: bool = False  # it is open on somebody's word, and needs no occurrences
    unfinished: bool = False  # one file is corrected, and another still holds the wrong line
    tolerated_until: float = 0.0  # an occurrence up to this time is no regression

    @property
    def awaits_restoring(self) -> bool:
        """Whether a fix is gone from its file, and the owner has not said what to do about that."""
        return bool(self.overwritten) and not self.left_out and self.status is not Status.REJECTED

    @property
    def undecided(self) -> bool:
        return self.status is Status.OPEN or self.awaits_restoring

    @property
    def is_paused(self) -> bool:
        """Whether it is quiet only because its job was paused, which mends nothing."""
        return self.status is Status.APPLIED and self.fix is not None and self.fix.verb is Verb.PAUSED

    def is_hidden(self, now: float) -> bool:
        """Whether the owner has put it off until later. A date that is too far off comes from a wrong clock."""
        return now < self.hidden_until < now + _LATER_SECONDS + DAY

    @property
    def push_due(self) -> bool:
        """Whether the owner has yet to be told that it is open, or that its fix is gone."""
        if self.awaits_restoring:  # the mistake's return is part of the same news
            return not self.overwrite_announced
        return self.status is Status.OPEN and not self.announced


def standing_of(
    occurrences: Sequence[StoredOccurrence],
    journal: Sequence[Entry],
    support: Support = Support.PROVEN,
    uncorrected: Collection[str] = (),
    policy: Policy = FAILING_CALL,
) -> Standing:
    """Work out whether a finding is open, applied, watched or rejected.

    `uncorrected` has the files that held the line which causes the mistake, when they were last looked at.
    """
    standing = _replay(journal)
    if standing.rejection:
        standing.status = Status.REJECTED
    elif standing.fix is None:
        is_open = _opens(standing, occurrences, support, policy)
        standing.status = Status.OPEN if is_open else Status.WATCH
    elif standing.fix in standing.applied and not _corrected_files(journal).issuperset(uncorrected):
        standing.status, standing.unfinished, standing.announced = Status.OPEN, True, True
    elif support is Support.OVER or standing.quiet_since is not None:
        standing.status = Status.APPLIED
    elif _sessions_despite(standing.fix, occurrences, journal, standing.tolerated_until) >= policy.sessions_to_return:
        standing.status, standing.regression = Status.OPEN, True
    elif standing.reopened:  # one of the fix's commits was reverted, and the others stand
        standing.status, standing.unfinished = Status.OPEN, True
    else:
        standing.status = Status.APPLIED
    return standing


def _opens(standing: Standing, occurrences: Sequence[StoredOccurrence], support: Support, policy: Policy) -> bool:
    """Whether a finding that has no fix is open."""
    if policy.is_incident and standing.announced:  # the harm lasts, whatever later logs show
        return True
    if support is Support.OVER:
        return False
    if standing.wanted:
        return True
    if support is not Support.PROVEN:
        return False
    if standing.reopened:
        return True
    if (standing.held or standing.unmatched) and not standing.announced:  # it waits for the model
        return False
    return len({occurrence.session for occurrence in occurrences}) >= policy.sessions_to_open


def _sessions_despite(
    fix: Entry, occurrences: Sequence[StoredOccurrence], journal: Sequence[Entry], tolerated_until: float
) -> int:
    """In how many sessions the mistake has happened while the agent had the fix."""
    sessions = set()
    for occurrence in occurrences:
        is_later = fix.precedes(occurrence.event, occurrence.loaded_at) and occurrence.at > tolerated_until
        if is_later and not was_absent(journal, occurrence.loaded_at):
            sessions.add(occurrence.session)
    return len(sessions)


def _corrected_files(journal: Sequence[Entry]) -> set[str]:
    undone = {entry.undoes for entry in journal if entry.undoes}
    return {entry.file for entry in journal if entry.verb in FIXES and entry.id not in undone}


def _replay(journal: Sequence[Entry]) -> Standing:
    """Go through the journal in order of time, leaving out what was undone. `standing_of` then sets the status."""
    undone = {entry.undoes for entry in journal if entry.undoes}
    now = Standing()
    for entry in sorted(journal, key=lambda entry: (entry.at, entry.id)):
        match entry.verb:
            case Verb.APPLIED | Verb.APPLIED_EDITED if entry.id in undone:
                _drop_lost_fix(now)
            case _ if entry.id in undone:
                pass
            case Verb.APPLIED | Verb.APPLIED_EDITED | Verb.HANDLED | Verb.PAUSED:
                now = _after_fix(now, entry)
            case Verb.REMOVED | Verb.REVERTED:
                now = _after_undoing(now, entry)
            case Verb.REJECTED:
                now.rejection = entry
            case Verb.SKIPPED:
                now.skips, now.push_waits = now.skips + 1, False
            case Verb.POSTPONED:
                now.hidden_until, now.push_waits = entry.at + _LATER_SECONDS, False
            case Verb.OPENED:
                now.wanted, now.announced, now.announced_at = True, True, entry.at
            case Verb.ANNOUNCED | Verb.RETURNED:
                now.announced, now.overwrite_announced, now.announced_at = True, True, entry.at
                now.hidden_until, now.push_waits = 0.0, entry.verb is Verb.RETURNED
            case Verb.CLOSED:
                now.announced, now.push_waits = False, False
            case Verb.HELD | Verb.RELEASED:
                now.held = entry if entry.verb is Verb.HELD else None
            case Verb.NAMED | Verb.MATCHED:
                now.unmatched = entry.verb is Verb.NAMED
            case _ if now.fix:
                _observe(now, entry)
    return now


def _after_fix(before: Standing, entry: Entry) -> Standing:
    """The standing after a patch is applied, or the owner has handled the mistake.

    A patch answers the first of the overwritten ones, which its card was about. "Already handled" answers them all.
    """
    answered = before.overwritten[:1] if entry.verb in FIXES else before.overwritten
    now = Standing(fix=entry, rejection=before.rejection, overwrite_announced=True, left_out=before.left_out)
    now.applied = [earlier for earlier in before.applied if earlier not in answered]
    now.overwritten = [earlier for earlier in before.overwritten if earlier not in answered]
    now.verdict = Verdict.OVERWRITTEN if now.overwritten else Verdict.TOO_EARLY
    if entry.verb in FIXES:
        now.applied.append(entry)
    return now


def _drop_lost_fix(now: Standing) -> None:
    """Forget the overwritten fix that a reverted patch had put back, and those that it had replaced in its file."""
    if not now.overwritten:
        return
    lost, *now.overwritten = now.overwritten
    now.applied = [fix for fix in now.applied if fix.file != lost.file or fix.id > lost.id or fix in now.overwritten]
    if now.fix == lost:
        now.fix = now.applied[-1] if now.applied else None


def _after_undoing(before: Standing, entry: Entry) -> Standing:
    """The standing after a removal or a revert. Reverting an escalation puts the fix before it back in force."""
    now = Standing(rejection=before.rejection, announced=True, reopened=True, wanted=before.wanted)
    if entry.verb is Verb.REVERTED and before.fix:
        now.fix, now.applied, now.overwritten, now.left_out = before.fix, before.applied, before.overwritten, True
        now.verdict = Verdict.OVERWRITTEN if now.overwritten else Verdict.TOO_EARLY
    return now


def _observe(now: Standing, entry: Entry) -> None:
    """Update `now` with an entry that says what became of the fix in force."""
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
            now.overwritten += [fix for fix in _meant_by(entry, now) if fix not in now.overwritten]
            if now.overwritten:
                now.verdict, now.overwrite_announced, now.left_out = Verdict.OVERWRITTEN, False, False
            if now.overwritten and was_quiet:
                now.quiet_since, now.announced, now.tolerated_until = None, False, entry.last_intact
        case Verb.LEFT_OUT:  # only a mistake from now on is news
            now.left_out, now.announced, now.tolerated_until = True, False, entry.at
        case Verb.RESTORED:
            now.overwritten = [fix for fix in now.overwritten if fix not in _meant_by(entry, now)]
            if not now.overwritten:
                now.verdict, now.announced = Verdict.TOO_EARLY, False  # a return with the fix in place is news


def _meant_by(observation: Entry, now: Standing) -> list[Entry]:
    """The fix that was seen to go or come back. One that names no patch is about the latest."""
    return [fix for fix in now.applied if fix.patch == observation.patch] if observation.patch else now.applied[-1:]
