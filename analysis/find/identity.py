"""Which finding a sighting belongs to. An id is minted once, and outlives renaming and regrouping."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from analysis.find.sighting import Sighting
from store.records.case import Case
from store.records.detection import Detection, Mistake, Support
from store.records.entry import Entry, Verb
from store.records.finding import MODEL, Finding, Opinion, StoredOccurrence
from store.records.policy import policy_of
from store.records.status import Status
from store.sqlite import findings, journal
from store.sqlite.cases import load_case
from store.sqlite.database import Database
from store.text.clean import one_line

_NOTICED = 4


class Registry:
    """Gives sightings their findings, whether a detector or the model made them. Make it with `open`."""

    def __init__(self, db: Database, workspace: str, names: dict[str, str], held: dict[int, list[str]]) -> None:
        self._db = db
        self._workspace = workspace
        self._names = names  # the finding of each pattern
        self._held = held  # the findings that counted each event
        self._found: set[str] = set()

    @classmethod
    async def open(cls, db: Database, workspace: str, recounted: Iterable[int] = ()) -> "Registry":
        """Drop what detectors counted in the `recounted` sessions, but remember for which findings."""
        held = defaultdict(list)
        for event, finding_id in await findings.clear_derived(db, recounted):
            held[event].append(finding_id)
        return cls(db, workspace, await findings.by_name(db, workspace), held)

    async def record(self, sightings: Sequence[Sighting]) -> list[Finding]:
        """Store each sighting under its finding, which is created or merged as needed. Returns those findings."""
        ordered = sorted(sightings, key=lambda sighting: len(sighting.occurrences))
        self._found = {self._names[sighting.pattern] for sighting in ordered if sighting.pattern in self._names}
        for sighting in reversed(ordered):  # when a finding is split, its larger part inherits
            await self._identify(sighting)
        # Of several that go to one finding, the last speaks for it: the largest of those that are proven.
        ordered.sort(key=lambda sighting: sighting.support is Support.PROVEN)
        recorded = []
        for sighting in ordered:
            finding = await findings.get(self._db, self._names[sighting.pattern])
            assert finding is not None
            await _store(self._db, finding, sighting)
            recorded.append(finding)
        return recorded

    async def _identify(self, sighting: Sighting) -> None:
        """Make the sighting's pattern a name of its finding."""
        pattern = str(sighting.pattern)
        if sighting.known in self._names.values():  # only for now: the model's slugs differ from night to night
            self._names[pattern] = sighting.known
            return
        heirs = await self._earlier_with_same_claim(sighting)
        if pattern in self._names:
            heirs.add(self._names[pattern])
        if not heirs:
            heirs = {await create(self._db, self._workspace, sighting)}
        survivor = await unite(self._db, heirs)
        if len(heirs) > 1:
            self._names = await findings.by_name(self._db, self._workspace)
        if self._names.get(pattern) != survivor:
            self._names[pattern] = survivor
            await findings.add_names(self._db, self._workspace, survivor, [pattern])
        self._found.add(survivor)

    async def close_unsupported(self) -> None:
        """Mark as unproven each finding that lost its occurrences, and got none back."""
        for finding_id in {finding_id for ids in self._held.values() for finding_id in ids} - self._found:
            if finding := await findings.get(self._db, finding_id):
                detection = replace(finding.detection, support=Support.UNPROVEN)
                await findings.update(self._db, finding_id, detection=detection)

    async def _earlier_with_same_claim(self, sighting: Sighting) -> set[str]:
        """The findings that counted this sighting's events under another name, and that it takes over.

        One that lives on in another sighting is left to that, unless it is rejected: a rejection covers every part of
        a split.
        """
        sharing = Counter(earlier for each in sighting.occurrences for earlier in self._held.get(each.event.id, ()))
        heirs = set()
        for earlier in sharing.keys() - {self._names.get(sighting.pattern)}:
            finding = await findings.get(self._db, earlier)
            if finding and same_claim(finding.detection, sighting):
                case = await load_case(self._db, earlier)
                if earlier not in self._found or (case and case.status is Status.REJECTED):
                    heirs.add(earlier)
        return heirs


async def create(db: Database, workspace: str, sighting: Sighting) -> str:
    """Make a finding for the sighting, and return its id. One of the model's waits until it has been compared."""
    finding = await findings.create(db, workspace, sighting.source, str(sighting.pattern), sighting.stored())
    if sighting.source == MODEL:
        await findings.update(
            db, finding.id, severity=sighting.severity, title=sighting.title, diagnosis=sighting.diagnosis
        )
        await journal.add(db, Entry(Verb.NAMED, finding.id))
    return finding.id


async def _store(db: Database, finding: Finding, sighting: Sighting) -> None:
    occurrences = [each.stored() for each in sighting.occurrences if each.event.id not in finding.opinion.split_off]
    if sighting.source == MODEL:
        await keep_noticed(db, finding.id, sighting.title, sighting.diagnosis, occurrences)
        if policy_of(finding.detection).is_counted_by_code:
            return
    else:
        detection = with_opinion(sighting.stored(), finding.opinion)
        earlier, remedy = finding.detection.remedy, detection.remedy
        if earlier and remedy and earlier.on_disk and earlier.new == remedy.new:  # so that its deletion is noticed
            detection.remedy = replace(remedy, on_disk=True)
        await findings.update(
            db,
            finding.id,
            source=sighting.source,
            pattern=str(sighting.pattern),
            detection=detection,
            severity=sighting.severity,
            exposure=exposure(sighting),
        )
    await findings.add_occurrences(db, finding.id, sighting.source, occurrences)


def exposure(sighting: Sighting) -> tuple[str, ...]:
    """What a session must use for the mistake to be possible in it. See `Finding.exposure`."""
    if sighting.exposed:
        return (f"trigger:{sighting.pattern}",)
    if sighting.trigger and sighting.trigger.text == sighting.trigger.tool:
        return ()  # once it is fixed, no session uses that tool
    return tuple(sorted({f"tool:{attempt.call.tool}" for attempt in sighting.attempts}))


async def keep_noticed(
    db: Database, finding_id: str, title: str, diagnosis: str, occurrences: Sequence[StoredOccurrence]
) -> None:
    """Keep what the model said of a finding that has its words already, for the prompt that asks for its patch."""
    finding = await findings.get(db, finding_id)
    if finding is None or not diagnosis or diagnosis == finding.diagnosis:
        return
    if not finding.diagnosis and not policy_of(finding.detection).is_counted_by_code:
        await findings.update(db, finding_id, title=title, diagnosis=diagnosis)
        return
    example = f" ({one_line(occurrences[-1].quote, 160)})" if occurrences else ""
    noticed = dict.fromkeys((*finding.opinion.noticed, f"{title}: {diagnosis}{example}"))
    await findings.update(db, finding_id, opinion=replace(finding.opinion, noticed=tuple(noticed)[-_NOTICED:]))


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
