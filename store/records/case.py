"""A case: a finding together with its occurrences, journal and patches, as everything else reads it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from store.records.entry import COMMITS, Entry, Verb, Verdict
from store.records.finding import Finding, Severity, StoredOccurrence
from store.records.patch import Author, Patch, PatchKind
from store.records.policy import Policy, policy_of
from store.records.proposal import Blame
from store.records.status import Standing, Status, standing_of

# A session with the mistake costs the owner about as much as three wasted calls, or 12 kB read again.
_CALLS_PER_SESSION = 3
_BYTES_PER_CALL = 4000
_SAME_PUSH_SECONDS = 600


@dataclass(frozen=True)
class Case:
    finding: Finding
    occurrences: Sequence[StoredOccurrence]  # oldest first
    journal: Sequence[Entry]
    patches: dict[int, Patch]
    patch: Patch | None  # the one on offer
    window_start: float

    @property
    def id(self) -> str:
        return self.finding.id

    @property
    def policy(self) -> Policy:
        return policy_of(self.finding.detection)

    @cached_property
    def standing(self) -> Standing:
        finding = self.finding
        return standing_of(self.occurrences, self.journal, finding.detection.support, finding.uncorrected, self.policy)

    @property
    def status(self) -> Status:
        return self.standing.status

    @cached_property
    def sessions(self) -> int:
        return len({occurrence.session for occurrence in self.occurrences})

    @property
    def severity(self) -> Severity:
        """The finding's severity, or high where an instruction misleads the agent, since it will do so every time."""
        cause = self.finding.cause
        detection = self.finding.detection
        misled = cause and cause.blame is Blame.WRONG and (bool(cause.job) or not detection.needs_repair)
        return Severity.HIGH if misled else self.finding.severity

    @property
    def wasted_calls(self) -> int:
        return sum(occurrence.wasted_calls for occurrence in self.occurrences)

    @property
    def wasted_bytes(self) -> int:
        return sum(occurrence.wasted_bytes for occurrence in self.occurrences)

    @property
    def last_seen(self) -> float | None:
        return self.occurrences[-1].at if self.occurrences else None

    @property
    def stale(self) -> bool:
        """Whether it was last seen before the window of the latest analysis. An incident's harm does not pass."""
        return self.last_seen is not None and self.last_seen < self.window_start and not self.policy.is_incident

    @property
    def waits(self) -> bool:
        """Whether a review would show it now."""
        return self.standing.undecided and not self.standing.is_hidden(time.time())

    @property
    def fix(self) -> Patch | None:
        """The latest applied patch that is in force."""
        return self.patches.get(self.standing.applied[-1].patch) if self.standing.applied else None

    @property
    def overwritten_fix(self) -> Patch | None:
        """The first of the applied patches that are gone from their files."""
        return self.patches.get(self.standing.overwritten[0].patch) if self.standing.overwritten else None

    @property
    def restores(self) -> bool:
        """Whether the patch on offer puts an overwritten fix back."""
        return (
            self.patch is not None
            and self.overwritten_fix is not None
            and self.patch.wording == self.overwritten_fix.wording
        )

    @property
    def fixes(self) -> list[tuple[Entry, Patch]]:
        """The applied patches that should be in their files: all in force that no later one rewrote or made again."""
        kept: list[tuple[Entry, Patch]] = []
        for entry in self.standing.applied:
            if patch := self.patches.get(entry.patch):
                kept = [(earlier, fix) for earlier, fix in kept if not patch.supersedes(fix)]
                kept.append((entry, patch))
        return kept

    @property
    def is_overwritten(self) -> bool:
        """Whether an applied patch is gone from its file, whatever the owner has said about that."""
        return self.standing.verdict is Verdict.OVERWRITTEN

    @property
    def fix_is_useless(self) -> bool:
        """Whether the fix did not help, and should be taken out. A correction never should: its line was false."""
        has_failed = self.standing.verdict in (Verdict.NO_EFFECT, Verdict.WORSE)
        return has_failed and self.fix is not None and self.fix.kind not in (PatchKind.CORRECTION, PatchKind.SCRIPT)

    @property
    def owners_patch(self) -> Patch | None:
        return self.patch if self.patch and self.patch.author is Author.OWNER else None

    @property
    def was_consulted(self) -> bool:
        """Whether the model has been asked about it since its last commit."""
        return self.finding.consulted_at is not None and self.finding.consulted_at[1] == len(self.committed)

    @property
    def committed(self) -> list[Patch]:
        """Every patch that was ever applied, oldest first."""
        return [self.patches[e.patch] for e in self.journal if e.verb in COMMITS and e.patch in self.patches]

    def was_tried(self, patch: Patch) -> bool:
        return any(patch.same_change(earlier) for earlier in self.committed)

    def is_undone(self, entry: Entry) -> bool:
        return any(later.undoes == entry.id for later in self.journal)

    def made_again(self, commit: Entry) -> Entry | None:
        """The fix in force, if it put back what this earlier commit had brought."""
        earlier = self.patches.get(commit.patch)
        if earlier is None or self.fix is None or not self.fix.same_change(earlier):
            return None
        latest = self.standing.applied[-1]
        return latest if latest != commit else None

    def skips_until(self, entry: Entry) -> int:
        """How often it had been skipped, up to and including this entry."""
        return sum(earlier.verb is Verb.SKIPPED and earlier.id <= entry.id for earlier in self.journal)

    def examples(self, limit: int) -> list[StoredOccurrence]:
        """The newest occurrences, from as many sessions as there is room for."""
        newest = {occurrence.session: occurrence for occurrence in self.occurrences}
        ranked = sorted(self.occurrences, key=lambda o: (newest[o.session] is o, o.at), reverse=True)
        return sorted(ranked[:limit], key=lambda o: o.at, reverse=True)

    def review_order(self, last_push: float) -> tuple[object, ...]:
        """The key that sorts a review: open, harmful, recent, unskipped, regressed, new, severe and costly first."""
        cost = self.sessions * _CALLS_PER_SESSION + self.wasted_calls + self.wasted_bytes / _BYTES_PER_CALL
        standing = self.standing
        is_news = standing.undecided and standing.announced_at > last_push - _SAME_PUSH_SECONDS
        return (
            list(Status).index(Status.OPEN if standing.awaits_restoring else self.status),
            not self.policy.is_incident,
            self.stale and not standing.awaits_restoring,
            standing.skips > 0,
            not (standing.regression or standing.awaits_restoring),
            not is_news,
            list(Severity).index(self.severity),
            -cost,
            self.id,
        )
