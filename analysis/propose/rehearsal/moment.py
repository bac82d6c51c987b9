"""Rebuilds the moments just before a finding's occurrences from the stored events."""

from collections.abc import Iterator
from dataclasses import dataclass

from analysis.logs.calls.attempt import Attempt, attempts_in
from analysis.logs.calls.transcript import Transcript
from analysis.logs.workspace import Workspace
from analysis.propose.rehearsal.judging import Answer, judge
from store.records.case import Case
from store.records.event import Event, Kind
from store.sqlite import events, sessions
from store.sqlite.database import Database

_CALLS_SHOWN = 4  # the last ones of the turn


@dataclass(frozen=True)
class Moment:
    prompt: Event  # that began the turn
    earlier: list[Event]  # the turn's calls up to the mistake
    failed: Attempt  # the call that the model is asked to make in its own way

    @property
    def context(self) -> frozenset[str]:
        return self.failed.transcript.context_of(self.failed.call)


async def moments_of(db: Database, case: Case, workspace: Workspace, limit: int) -> list[Moment]:
    """The newest moments, one from each session before a second from any."""
    occurred = {occurrence.event for occurrence in case.occurrences}
    known = {session.id: session for session in await sessions.counted(db, workspace.name)}
    by_session: list[list[Moment]] = []
    for session_id in dict.fromkeys(occurrence.session for occurrence in reversed(case.occurrences)):
        session = known.get(session_id)
        if session is None or session.pruned:
            continue
        transcript = Transcript(workspace, session, await events.of_session(db, session_id))
        if found := list(_moments_in(transcript, occurred, case)):
            by_session.append(found)
        if len(by_session) == limit:
            break
    firsts = [found[0] for found in by_session]
    others = [moment for found in by_session for moment in found[1:]]
    return [*firsts, *others][:limit]


def _moments_in(transcript: Transcript, occurred: set[int], case: Case) -> Iterator[Moment]:
    """Each turn's first occurrence. By a later one, the agent had seen the error."""
    attempts = {attempt.call.id: attempt for attempt in attempts_in(transcript)}
    for prompt, *rest in transcript.turns:
        calls = [event for event in rest if event.kind is Kind.CALL]
        index = next((index for index, call in enumerate(calls) if call.id in occurred), None)
        if index is None or not prompt.is_prompt or not prompt.text:
            continue
        failed = attempts.get(calls[index].id)
        # If the trigger would not know the real call again, it cannot judge the model's either.
        if failed and judge(failed.call, failed, case.finding.detection) is Answer.MISTAKE:
            yield Moment(prompt, calls[:index][-_CALLS_SHOWN:], failed)
