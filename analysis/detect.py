"""Runs the detectors over a workspace's sessions, one session in memory at a time."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence

from analysis import signals
from analysis.identity import Registry
from analysis.signals.detector import Detector, Group, Sighting, Survey
from analysis.signals.transcript import Transcript, describe_call
from analysis.workspace import Workspace
from store import events, findings, sessions
from store.database import Database
from store.event import Kind
from store.finding import Mistake, Occurrence
from store.runs import Coverage
from store.sessions import Session
from store.text import one_line

_WORTH_A_THREAD = 1000  # events; fewer are scanned in 20 ms, which no button notices


async def detect(
    db: Database, workspace: Workspace, since: float, detectors: Sequence[Detector] = signals.DETECTORS
) -> Coverage:
    """Count anew in the sessions that ended after `since`. What was counted before then stays counted."""
    due = await sessions.to_scan(db, workspace.name, since, signals.VERSION)
    survey = Survey(workspace, frozenset(await findings.by_name(db, workspace.name)))
    sightings: dict[str, list[Sighting]] = defaultdict(list)
    coverage = Coverage(workspace.name)
    for session in due:
        session.scanned_by = ""
    async for transcript in transcripts(db, workspace, due):
        if len(transcript.events) < _WORTH_A_THREAD:
            _scan(transcript, detectors, survey, sightings)
        else:
            await asyncio.to_thread(_scan, transcript, detectors, survey, sightings)
        coverage.sessions += 1
        coverage.tool_calls += len(transcript.calls)
    async with db.transaction():
        await _record(db, survey, due, {detector: sightings[detector.name] for detector in detectors})
    return coverage


async def transcripts(db: Database, workspace: Workspace, wanted: Sequence[Session]) -> AsyncIterator[Transcript]:
    for session in wanted:
        if not session.pruned and not workspace.excludes(session.name):
            yield Transcript(workspace, session, await events.of_session(db, session.id))


def _scan(
    transcript: Transcript, detectors: Sequence[Detector], survey: Survey, sightings: dict[str, list[Sighting]]
) -> None:
    survey.add(transcript)
    transcript.session.uses, transcript.session.scanned_by = transcript.uses, signals.VERSION
    for detector in detectors:
        for sighting in detector.scan(transcript):
            sighting.session, sighting.context = transcript.session.id, transcript.context_of(sighting.event)
            sightings[detector.name].append(sighting)


async def _record(db: Database, survey: Survey, due: list[Session], sightings: dict[Detector, list[Sighting]]) -> None:
    registry = await Registry.load(db, survey.workspace.name, {detector.name for detector in sightings})
    await registry.release([session.id for session in due])
    await sessions.save_scans(db, due)
    taken: set[int] = set()
    for detector, sighted in sightings.items():
        free = [s for s in sighted if taken.isdisjoint(event.id for event in (s.event, *s.others))]
        groups = sorted(detector.group(free, survey), key=lambda group: len(group.sightings))
        for finding_id, group in await registry.identify(detector.name, groups):
            await _save(db, finding_id, detector, group)
        taken |= await findings.events_of_recurring(db, survey.workspace.name, detector.name)


async def _save(db: Database, finding_id: str, detector: Detector, group: Group) -> None:
    await findings.add_occurrences(db, finding_id, detector.name, map(_occurrence, group.sightings))
    await findings.update(
        db,
        finding_id,
        source=detector.name,
        pattern=str(group.pattern),
        clues=group.clues,
        severity=group.severity,
        exposure=group.exposure,
    )


def _occurrence(sighting: Sighting) -> Occurrence:
    event = sighting.event
    calls = [call for call in (event, *sighting.others) if call.kind is Kind.CALL]
    wasted = [] if sighting.mistake is Mistake.SHELL_HABIT else calls  # that call did its job
    if event.kind is Kind.CALL:
        result = one_line(sighting.error, 160) or (f"×{len(calls) + 1}" if sighting.others else "")
        quote = " → ".join(filter(None, (describe_call(event, 140), result)))
    else:
        quote = one_line(event.text, 200)
    return Occurrence(event.id, event.id, quote, len(wasted), sum(call.size for call in wasted))
