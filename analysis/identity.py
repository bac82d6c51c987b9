"""Which finding a group of sightings belongs to. An id is minted once, and outlives renaming and regrouping."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from analysis.signals.detector import Group
from store import findings
from store.case import Case, load_case
from store.database import Database
from store.finding import MODEL
from store.status import Status


class Registry:
    def __init__(self, db: Database, workspace: str, detectors: set[str], names: dict[str, str]) -> None:
        self._db = db
        self._workspace = workspace
        self._detectors = detectors
        self._names = names
        self._held: dict[int, list[tuple[str, str]]] = defaultdict(list)

    @classmethod
    async def load(cls, db: Database, workspace: str, detectors: set[str]) -> "Registry":
        return cls(db, workspace, detectors, await findings.by_name(db, workspace))

    async def release(self, sessions: Iterable[int]) -> None:
        """Drop what was counted in these sessions, but remember for which findings."""
        for event, finding_id, source in await findings.clear_derived(self._db, sessions):
            self._held[event].append((finding_id, source))

    async def identify(self, detector: str, groups: Sequence[Group]) -> list[tuple[str, Group]]:
        """Of several groups that go to one finding, the later in `groups` comes later."""
        claimed = {self._names[group.pattern] for group in groups if group.pattern in self._names}
        for group in reversed(groups):  # when a finding is split, its larger part inherits
            names = {str(group.pattern), *(str(sighting.pattern) for sighting in group.sightings)}
            heirs = {self._names[name] for name in names if name in self._names}
            for earlier, _ in self._sharing(detector, group).most_common():
                if earlier not in heirs and await self._passes_on(earlier, claimed):
                    heirs.add(earlier)
            finding_id = await self._one_of(heirs) if heirs else await self._mint(detector, group)
            claimed.add(finding_id)
            if new_names := {name: finding_id for name in names if self._names.get(name) != finding_id}:
                self._names |= new_names
                await findings.add_names(self._db, self._workspace, finding_id, new_names)
        return [(self._names[group.pattern], group) for group in groups]

    def _sharing(self, detector: str, group: Group) -> Counter[str]:
        # Another detector's finding is another habit, unless that detector is gone or renamed.
        return Counter(
            finding_id
            for sighting in group.sightings
            for finding_id, source in self._held.get(sighting.event.id, ())
            if source == detector or source not in self._detectors
        )

    async def _passes_on(self, earlier: str, claimed: set[str]) -> bool:
        """A rejection covers every part of a split finding."""
        case = await load_case(self._db, earlier)
        return earlier not in claimed if case is None or case.status is not Status.REJECTED else True

    async def _one_of(self, heirs: set[str]) -> str:
        survivor = await unite(self._db, heirs)
        if len(heirs) > 1:
            self._names = await findings.by_name(self._db, self._workspace)
            for held in self._held.values():
                held[:] = [(survivor if finding_id in heirs else finding_id, source) for finding_id, source in held]
        return survivor

    async def _mint(self, detector: str, group: Group) -> str:
        return (await findings.create(self._db, self._workspace, detector, str(group.pattern), group.clues)).id


async def unite(db: Database, ids: set[str]) -> str:
    """Merge findings that turned out to be one. Returns the id that lives on."""
    if len(ids) == 1:
        return min(ids)
    async with db.transaction():
        cases = [case for finding_id in sorted(ids) if (case := await load_case(db, finding_id))]
        survivor = min(cases, key=_precedence).id if cases else min(ids)
        for absorbed in sorted(ids - {survivor}):
            await findings.merge(db, absorbed, survivor)
    return survivor


def _precedence(case: Case) -> tuple[bool, ...]:
    """The finding that the owner knows best. The decisions of all pass to it, so a rejection always wins."""
    imported, standing = not case.occurrences and case.finding.claim is not None, case.standing
    return (
        imported,
        standing.rejection is None,
        standing.fix is None,
        not standing.announced,
        case.finding.source == MODEL,
    )
