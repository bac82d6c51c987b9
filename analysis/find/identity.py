"""Which finding a cluster belongs to. An id is minted once, and outlives renaming and regrouping."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from analysis.propose.diagnose import Diagnosed
from store.records.case import Case
from store.records.detection import Detection, Mistake, Support
from store.records.finding import MODEL
from store.records.opinion import Opinion
from store.records.status import Status
from store.sqlite import finding_parts, findings
from store.sqlite.cases import load_case
from store.sqlite.database import Database


class Registry:
    """Gives the clusters of one count their findings. Make it with `release`."""

    def __init__(self, db: Database, workspace: str, names: dict[str, str], held: dict[int, list[str]]) -> None:
        self._db = db
        self._workspace = workspace
        self._names = names  # the finding of each pattern
        self._held = held  # the findings that counted each event
        self._found: set[str] = set()

    @classmethod
    async def release(cls, db: Database, workspace: str, sessions: Iterable[int]) -> "Registry":
        """Drop what detectors counted in these sessions, but remember for which findings."""
        held = defaultdict(list)
        for event, finding_id in await findings.clear_derived(db, sessions):
            held[event].append(finding_id)
        return cls(db, workspace, await findings.by_name(db, workspace), held)

    async def identify(self, found: Sequence[Diagnosed]) -> list[tuple[str, Diagnosed]]:
        """Pair each cluster with the id of its finding, creating or merging findings as needed.

        Where several go to one finding, the one that speaks for it comes last: the largest of those that are proven.
        """
        ordered = sorted(found, key=lambda one: len(one.cluster.failures))
        self._found = {self._names[one.cluster.pattern] for one in found if one.cluster.pattern in self._names}
        for one in reversed(ordered):  # when a finding is split, its larger part inherits
            pattern = str(one.cluster.pattern)
            heirs = await self._earlier_with_same_claim(one)
            if pattern in self._names:
                heirs.add(self._names[pattern])
            if not heirs:
                heirs = {(await findings.create(self._db, self._workspace, one.detector, pattern, one.detection)).id}
            survivor = await unite(self._db, heirs)
            if len(heirs) > 1:
                self._names = await findings.by_name(self._db, self._workspace)
            if self._names.get(pattern) != survivor:
                self._names[pattern] = survivor
                await findings.add_names(self._db, self._workspace, survivor, [pattern])
            self._found.add(survivor)
        ordered.sort(key=lambda one: one.detection.support is Support.PROVEN)
        return [await self._as_judged(self._names[one.cluster.pattern], one) for one in ordered]

    async def _as_judged(self, finding_id: str, found: Diagnosed) -> tuple[str, Diagnosed]:
        """What a detector found, with what the model has said of that finding."""
        finding = await findings.get(self._db, finding_id)
        opinion = finding.opinion if finding else Opinion()
        failures = [failure for failure in found.cluster.failures if failure.event.id not in opinion.split_off]
        cluster = dataclasses.replace(found.cluster, failures=failures)
        return finding_id, dataclasses.replace(found, cluster=cluster, detection=with_opinion(found.detection, opinion))

    async def close_unsupported(self) -> None:
        """Mark as unproven each finding that lost its occurrences, and got none back."""
        for finding_id in {finding_id for ids in self._held.values() for finding_id in ids} - self._found:
            if finding := await findings.get(self._db, finding_id):
                detection = replace(finding.detection, support=Support.UNPROVEN)
                await finding_parts.set_detection(self._db, finding_id, detection)

    async def _earlier_with_same_claim(self, one: Diagnosed) -> set[str]:
        """The findings that counted this cluster's events under another name, and that it takes over.

        One that lives on in another cluster is left to that, unless it is rejected: a rejection covers every part of
        a split.
        """
        sharing = Counter(
            earlier for failure in one.cluster.failures for earlier in self._held.get(failure.event.id, ())
        )
        heirs = set()
        for earlier in sharing.keys() - {self._names.get(one.cluster.pattern)}:
            finding = await findings.get(self._db, earlier)
            if finding and same_claim(finding.detection, one.detection):
                case = await load_case(self._db, earlier)
                if earlier not in self._found or (case and case.status is Status.REJECTED):
                    heirs.add(earlier)
        return heirs


def with_opinion(detection: Detection, opinion: Opinion) -> Detection:
    """The detection, proven if it was only watched and the model has confirmed it."""
    is_settled = opinion.confirmed and detection.support is Support.UNPROVEN
    return replace(detection, support=Support.PROVEN) if is_settled else detection


def same_claim(earlier: Detection, later: Detection) -> bool:
    """Whether a decision on the earlier finding was a decision on the later one. Sharing events is not enough."""
    old_fix, new_fix = (detection.remedy.new if detection.remedy else "" for detection in (earlier, later))
    if old_fix and new_fix:
        return new_fix in old_fix.split() or new_fix == old_fix or new_fix.endswith(f"/{old_fix}")
    if earlier.mistake is not Mistake.RETIRED:
        return earlier.kind == later.kind
    # That card said only that something keeps failing, or it offered a fix that this one does not.
    is_same_subject = earlier.subject.partition(" ")[0] == later.subject.partition(" ")[0]
    return is_same_subject and not old_fix and later.remedy is None


async def unite(db: Database, ids: set[str], preferred: str = "") -> str:
    """Merge findings that turned out to be one. Returns the id that lives on: `preferred`, if all else is equal."""
    if len(ids) == 1:
        return min(ids)
    async with db.transaction():
        cases = [case for finding_id in sorted(ids) if (case := await load_case(db, finding_id))]
        survivor = min(cases, key=lambda case: _precedence(case, preferred)).id if cases else min(ids)
        for absorbed in sorted(ids - {survivor}):
            await findings.merge(db, absorbed, survivor)
    return survivor


def _precedence(case: Case, preferred: str) -> tuple[int, ...]:
    """A sort key that puts first the finding that the owner knows best, whose id survives a merge."""
    imported, standing = not case.occurrences and case.finding.claim is not None, case.standing
    return (
        imported,
        standing.rejection is None,
        standing.fix is None,
        not standing.announced,
        case.finding.source == MODEL,
        case.finding.detection.support is not Support.PROVEN,
        case.finding.source == MODEL and case.id != preferred,
        -len(case.occurrences),
    )
