"""Changing one part of a finding at a time, so that the analysis and the review never undo each other."""

from msgspec.structs import replace

from store.records.detection import Detection
from store.records.finding import Claim, Measure, Onset, Severity
from store.records.opinion import Opinion
from store.records.proposal import Cause, Proposal
from store.records.rehearsal import Rehearsal
from store.sqlite import findings
from store.sqlite.database import Database
from store.text.phrase import Phrase


async def set_count(
    db: Database,
    finding_id: str,
    source: str,
    pattern: str,
    detection: Detection,
    severity: Severity,
    exposure: tuple[str, ...],
) -> None:
    """Record all that a detector has found out."""
    await _update(
        db, finding_id, source=source, pattern=pattern, detection=detection, severity=severity, exposure=exposure
    )


async def set_detection(db: Database, finding_id: str, detection: Detection) -> None:
    await _update(db, finding_id, detection=detection)


async def set_severity(db: Database, finding_id: str, severity: Severity) -> None:
    await _update(db, finding_id, severity=severity)


async def set_words(db: Database, finding_id: str, title: str, diagnosis: str) -> None:
    """Keep a model's or the owner's words, which a card prefers to the catalogue's."""
    await _update(db, finding_id, title=title, diagnosis=diagnosis)


async def set_opinion(db: Database, finding_id: str, opinion: Opinion) -> None:
    await _update(db, finding_id, opinion=opinion)


async def set_proposal(
    db: Database, finding_id: str, proposal: Proposal | None, *, sessions: int, commits: int
) -> None:
    """Keep the model's proposal, and how far the finding had come when the model was asked."""
    await _update(db, finding_id, proposal=proposal, consulted_at=(sessions, commits))


async def set_rehearsals(db: Database, finding_id: str, rehearsals: tuple[Rehearsal, ...]) -> None:
    await _update(db, finding_id, rehearsals=rehearsals)


async def set_choice(
    db: Database,
    finding_id: str,
    cause: Cause | None,
    advice: Phrase | None,
    rehearsal: Rehearsal | None,
    uncorrected: tuple[str, ...],
) -> None:
    """Record all that a card shows beside its patch."""
    await _update(db, finding_id, cause=cause, advice=advice, rehearsal=rehearsal, uncorrected=uncorrected)


async def set_onset(db: Database, finding_id: str, onset: Onset | None) -> None:
    await _update(db, finding_id, onset=onset)


async def set_measure(db: Database, finding_id: str, measure: Measure | None) -> None:
    await _update(db, finding_id, measure=measure)


async def set_claim(db: Database, finding_id: str, claim: Claim | None) -> None:
    await _update(db, finding_id, claim=claim)


async def suggest_twin(db: Database, finding_id: str, twin: str) -> None:
    await _update(db, finding_id, twin=twin)


async def rule_out_twins(db: Database, finding_id: str, not_twins: tuple[str, ...]) -> None:
    await _update(db, finding_id, twin="", not_twins=not_twins)


async def _update(db: Database, finding_id: str, **fields: object) -> None:
    async with db.transaction():
        finding = await findings.get(db, finding_id)
        if finding and (changed := replace(finding, **fields)) != finding:
            await findings.save(db, changed)
