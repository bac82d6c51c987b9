"""What a run has to tell: which findings have opened, which have closed by themselves, and which are pushed now."""

import time
from collections.abc import Sequence

from store.records.case import Case
from store.records.detection import Support
from store.records.entry import Entry, Verb
from store.records.status import Status
from store.sqlite import blindness, journal, outbox
from store.sqlite.database import Database
from store.sqlite.outbox import Push
from store.sqlite.runs import Run


async def queue_news(db: Database, cases: Sequence[Case], run: Run) -> None:
    """Note the news in the journal and in the run, and queue one push for all that is due."""
    # A workspace that was not read, or only in part, cannot show that anything is over.
    seen = {coverage.workspace for coverage in run.coverage} - (await blindness.by_workspace(db)).keys()
    pushed = []
    for case in cases:
        standing = case.standing
        if _has_closed(case) and case.finding.workspace in seen:
            await journal.add(db, Entry(Verb.CLOSED, case.id))
            run.closed.append(case.id)
        if standing.push_due:
            run.opened.append(case.id)
        is_untold = standing.push_due or (standing.push_waits and case.status is Status.OPEN)
        if is_untold and _may_push(case):
            await journal.add(db, Entry(Verb.ANNOUNCED, case.id))
            pushed.append(case.id)
        elif standing.push_due:
            await journal.add(db, Entry(Verb.RETURNED, case.id))
    if pushed:
        await outbox.add(db, Push(findings=tuple(pushed)))


def _has_closed(case: Case) -> bool:
    """Whether the owner was told that it is open, and the logs no longer bear that out."""
    if not case.standing.announced or case.status in (Status.OPEN, Status.REJECTED):
        return False
    return case.status is Status.WATCH or case.finding.detection.support is Support.OVER


def _may_push(case: Case) -> bool:
    if case.standing.awaits_restoring:  # the owner's own change is lost, which cannot wait
        return True
    pushes = [entry.at for entry in case.journal if entry.verb is Verb.ANNOUNCED]
    return not pushes or abs(time.time() - max(pushes)) >= case.policy.seconds_between_pushes
