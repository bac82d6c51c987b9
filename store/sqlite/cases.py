"""Loading findings as cases."""

import time

from store.records.case import Case
from store.records.finding import Finding
from store.records.policy import OPENING_AT_ONCE, SESSIONS_TO_OPEN
from store.records.status import Status
from store.sqlite import blindness, findings, journal
from store.sqlite.blindness import Blindness
from store.sqlite.database import Database, from_json

WINDOW_START = "window start"  # the state key of the last run's window

_IN_WORKSPACE = "(?1 IS NULL OR workspace = ?1)"
_ITS_EVENTS = "FROM occurrences JOIN events ON events.id = event WHERE finding = findings.id"
_AT_ONCE = ", ".join(f"'{mistake}'" for mistake in OPENING_AT_ONCE)
_IS_LIVE = (
    f"id IN (SELECT finding FROM journal) OR (SELECT count(DISTINCT session) {_ITS_EVENTS}) >= ?2"
    f" OR json_extract(body, '$.detection.mistake') IN ({_AT_ONCE})"
)


async def load_case(db: Database, finding_id: str) -> Case | None:
    return next(iter(await _load(db, "id = ?", finding_id)), None)


async def all_cases(db: Database, workspace: str | None = None, *, since: float = 0.0) -> list[Case]:
    """With `since`, a single sighting from before then is left out."""
    return await _load(
        db,
        f"{_IN_WORKSPACE} AND (?3 = 0 OR {_IS_LIVE} OR (SELECT max(at) {_ITS_EVENTS}) >= ?3)",
        workspace,
        SESSIONS_TO_OPEN,
        since,
    )


async def live_cases(db: Database, workspace: str | None = None) -> list[Case]:
    """Leaves out the bulk: single sightings about which nothing was ever decided or observed."""
    return await _load(db, f"{_IN_WORKSPACE} AND ({_IS_LIVE})", workspace, SESSIONS_TO_OPEN)


async def fixed_cases(db: Database, workspace: str) -> list[Case]:
    """The cases with a fix. Only one that is in the journal can have any."""
    decided = await _load(db, "workspace = ? AND id IN (SELECT finding FROM journal)", workspace)
    return [case for case in decided if case.standing.fix]


async def open_cases(db: Database, workspace: str | None = None) -> list[Case]:
    return [case for case in await live_cases(db, workspace) if case.status is Status.OPEN]


async def _load(db: Database, condition: str, *values: object) -> list[Case]:
    """In review order."""
    found = [
        from_json(body, Finding) for body in await db.column(f"SELECT body FROM findings WHERE {condition}", *values)
    ]
    ids = [finding.id for finding in found]
    occurrences = await findings.occurrences_of(db, ids)
    entries = await journal.of_findings(db, ids)
    patches = await findings.patches_of(db, ids)
    window_start = await db.recall(WINDOW_START, float) or 0.0
    blind = await blindness.by_workspace(db)
    cases = [
        Case(
            finding,
            occurrences[finding.id],
            entries[finding.id],
            {patch.id: patch for patch, _ in patches[finding.id]},
            next((patch for patch, offered in patches[finding.id] if offered), None),
            _as_of_last_sight(window_start, blind.get(finding.workspace)),
        )
        for finding in found
        # One that a changed detector no longer sees keeps its id, in case it comes back.
        if occurrences[finding.id] or entries[finding.id] or finding.claim
    ]
    last_push = max((case.standing.announced_at for case in cases), default=0.0)
    return sorted(cases, key=lambda case: case.review_order(last_push))


def _as_of_last_sight(window_start: float, blind: Blindness | None) -> float:
    """Where the window began when reflect could last see, so that no card turns stale for want of logs."""
    return window_start - max(time.time() - blind.since, 0.0) if blind else window_start
