"""Runs the diagnosis over a workspace's sessions, and stores what it finds."""

import asyncio

from msgspec import Struct

from analysis.find import detectors
from analysis.find.evidence.cluster import Failure
from analysis.find.evidence.history import History
from analysis.find.identity import Registry
from analysis.logs.calls import paths
from analysis.logs.calls.transcript import Transcript, describe_call, excerpt
from analysis.logs.transcripts import transcripts
from analysis.logs.workspace import Workspace
from analysis.propose.diagnose import Diagnosed, diagnose
from analysis.workspace.instructions import Instructions
from store.records.event import Event, Kind, Role
from store.records.finding import Occurrence
from store.sqlite import finding_parts, findings, sessions
from store.sqlite.database import Database
from store.sqlite.runs import Coverage
from store.sqlite.sessions import Session
from store.text.clean import fingerprint, one_line


class _LastCount(Struct):
    inputs: str  # a fingerprint of all that the count depends on
    calls: dict[int, int]  # by session


async def detect(db: Database, workspace: Workspace, since: float) -> Coverage:
    """Count anew in the sessions that ended after `since`, together with all that were counted before."""
    due = await sessions.to_scan(db, workspace.name, since)
    instructions = await asyncio.to_thread(Instructions, workspace)
    key, inputs = f"last count of {workspace.name}", await _inputs(db, workspace, due, instructions)
    count = await db.recall(key, _LastCount)
    if count is None or count.inputs != inputs:
        loaded = [transcript async for transcript in transcripts(db, workspace, due)]
        found = await asyncio.to_thread(lambda: list(diagnose(History(workspace, loaded), instructions)))
        count = _LastCount(inputs, {transcript.session.id: len(transcript.calls) for transcript in loaded})
        async with db.transaction():
            await _record(db, workspace, due, loaded, found)
            await db.remember(key, count)
    in_window = [session.id for session in due if session.ended >= since and session.id in count.calls]
    return Coverage(workspace.name, sessions=len(in_window), tool_calls=sum(map(count.calls.__getitem__, in_window)))


async def _inputs(db: Database, workspace: Workspace, due: list[Session], instructions: Instructions) -> str:
    texts = [source.text for source in instructions.sources.values()]
    changed_at = await sessions.last_change(db, workspace.name)
    return fingerprint(repr((detectors.VERSION, workspace, [session.id for session in due], changed_at, texts)))


async def _record(
    db: Database, workspace: Workspace, due: list[Session], loaded: list[Transcript], found: list[Diagnosed]
) -> None:
    for session in due:
        session.scanned_by = ""
    for transcript in loaded:
        triggers = {_exposure(one)[0] for one in found if transcript.session.id in one.exposed}
        transcript.session.uses, transcript.session.scanned_by = transcript.uses | triggers, detectors.VERSION
    await sessions.save_scans(db, due)
    registry = await Registry.release(db, workspace.name, [session.id for session in due])
    for finding_id, one in await registry.identify(found):
        await findings.add_occurrences(db, finding_id, one.detector, map(_occurrence, one.cluster.failures))
        pattern, severity = str(one.cluster.pattern), one.cluster.severity
        await finding_parts.set_count(db, finding_id, one.detector, pattern, one.detection, severity, _exposure(one))
    await registry.close_unsupported()


def _exposure(found: Diagnosed) -> tuple[str, ...]:
    if found.exposed:
        return (f"trigger:{found.cluster.pattern}",)
    if found.detection.trigger and found.detection.trigger.text == found.detection.trigger.tool:
        return ()  # once it is fixed, no session uses that tool
    return tuple(sorted({f"tool:{attempt.call.tool}" for attempt in found.cluster.attempts}))


def _occurrence(failure: Failure) -> Occurrence:
    event = failure.event
    calls = [call for call in (event, *failure.others, *_detour(failure)) if call.kind is Kind.CALL]
    if event.kind is Kind.CALL:
        error = one_line(paths.shorten(failure.line, event.root), 160)
        quote = " → ".join(filter(None, (describe_call(event, 140, failure.word), error)))
    else:
        quote = excerpt(event.text, 200, failure.word)
    return Occurrence(event.id, event.id, quote, len(calls), sum(call.size for call in calls))


def _detour(failure: Failure) -> list[Event]:
    """The searches that the agent needed before it could try again."""
    detour = []
    for later in failure.attempt.later if failure.attempt and not failure.others else ():
        if later.call.role is not Role.SEARCH and not (later.commands and all(c.is_probe for c in later.commands)):
            break
        detour.append(later.call)
    return detour
