"""Which form the agent tries first in a session, where a wrong one and a right one are known."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.find.evidence.trigger import matches
from analysis.logs.calls.attempt import Attempt, attempts_in
from analysis.logs.calls.transcript import Transcript
from analysis.logs.transcripts import transcripts
from analysis.logs.workspace import Workspace
from analysis.outcomes.verdict import FIRST_TRIES, count_right_first_tries
from store.records.case import Case
from store.records.detection import Trigger
from store.records.entry import Entry, was_absent
from store.records.event import Role
from store.sqlite.database import Database
from store.sqlite.sessions import Session


async def right_first_tries(
    db: Database, case: Case, workspace: Workspace, fix: Entry, sessions: Sequence[Session]
) -> int | None:
    """How many sessions in a row since the fix began with the right form. None: that can prove nothing here."""
    known = case.finding.measure
    if known and known.right_first_tries >= FIRST_TRIES:  # the first five do not change
        return known.right_first_tries
    detection = case.finding.detection
    wrong, right = detection.trigger, detection.remedy.trigger if detection.remedy else None
    if wrong is None or right is None:
        return None
    forms = _Forms(wrong, right, {occurrence.event for occurrence in case.occurrences})
    needs = set(case.finding.exposure)
    exposed = [session for session in sessions if not needs or needs & session.uses]
    before: list[bool] = []
    since: list[bool] = []
    async for transcript in transcripts(db, workspace, exposed):
        session, is_right = transcript.session, forms.begins_rightly(transcript)
        if is_right is None:
            continue
        if not fix.precedes(session.id, session.loaded_at):
            before.append(is_right)
        elif not was_absent(case.journal, session.loaded_at):
            since.append(is_right)
        if any(before) or len(since) >= FIRST_TRIES:  # it is settled, either way
            break
    return count_right_first_tries(before, since)


@dataclass
class _Forms:
    wrong: Trigger
    right: Trigger
    mistakes: set[int]  # the events
    is_about_looking: bool = False  # the mistake is itself a read or a search, so one that works is a right try

    def begins_rightly(self, transcript: Transcript) -> bool | None:
        """Whether the session's first try was the right form, and ran. None: it made no try that tells.

        The wrong form may have worked, as it does before a file is moved or once a program is installed.
        """
        for attempt in sorted(attempts_in(transcript), key=lambda attempt: attempt.call.at):
            if attempt.call.id in self.mistakes:
                self.is_about_looking |= _only_looks(attempt)
                return False
            if _only_looks(attempt) and not self.is_about_looking:
                continue
            if matches(self.right, attempt):
                return True if attempt.ran else None
            if matches(self.wrong, attempt):
                return None
        return None


def _only_looks(attempt: Attempt) -> bool:
    """Whether the call finds, lists or reads a thing, which is not using it."""
    if attempt.commands:
        return all(command.is_probe for command in attempt.commands)
    return attempt.call.role in (Role.READ, Role.SEARCH)
