"""Has the model judge batches until they, the time or the tokens run out."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from analysis.model.asking import Item, Unusable, ask
from analysis.model.batches import Batch, question_for
from analysis.model.citations import Report, verify
from analysis.model.client import Model
from analysis.model.errors import ContextOverflow, Unavailable
from analysis.model.known import is_known
from analysis.workspace import Workspace
from store import events, findings, journal
from store.case import load_case
from store.database import Database
from store.detection import Detection, Mistake
from store.finding import MODEL, Finding
from store.journal import Entry, Verb
from store.outbox import Trouble
from store.phrase import Problem
from store.runs import Coverage

_FAILURES_IN_A_ROW = 4  # by then it is the model or the settings, not the batch


@dataclass
class Judging:
    db: Database
    client: Model
    language: str
    coverage: dict[str, Coverage]
    on_progress: Callable[[int, int], None]
    troubles: list[Trouble] = field(default_factory=list)
    is_down: bool = False
    _queue: deque[Batch] = field(default_factory=deque)
    _failed: list[Batch] = field(default_factory=list)
    _in_flight: int = 0  # tokens
    _failures: int = 0

    async def judge(self, batches: Sequence[Batch], deadline: float, tokens: float) -> list[Batch]:
        """Returns the batches that are left."""
        self._queue.extend(sorted(batches, key=lambda batch: -batch.newest))
        workers = [asyncio.create_task(self._work(deadline, tokens)) for _ in range(self.client.settings.concurrency)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
        return [*self._failed, *self._queue]

    async def _work(self, deadline: float, tokens: float) -> None:
        while self._queue and not self.is_down and self._failures < _FAILURES_IN_A_ROW and time.monotonic() < deadline:
            done = sum(coverage.judged_batches for coverage in self.coverage.values()) + len(self._failed)
            self.on_progress(done, done + len(self._queue))
            batch = self._queue.popleft()
            question = await question_for(self.db, batch, self.client.settings.context_tokens, self.language)
            if self.client.tokens_used + self._in_flight + question.tokens > tokens:
                self._queue.appendleft(batch)
                return
            self._in_flight += question.tokens
            try:
                reports = await ask(self.client, question, "findings", partial(self._verified, batch))
            except Problem as problem:
                self._set_back(batch, problem)
            else:
                await self._record(batch, reports)
            finally:
                self._in_flight -= question.tokens

    async def _verified(self, batch: Batch, items: list[Item]) -> list[Report]:
        reports, dropped = verify(items, batch)
        self.coverage[batch.workspace.name].dropped_citations += dropped
        if dropped and not reports:
            raise Unusable("no citation held. Each needs the id of a line, and a quote copied exactly from that line.")
        return reports

    def _set_back(self, batch: Batch, problem: Problem) -> None:
        if isinstance(problem, ContextOverflow) and (halves := batch.halves()):
            self._queue.extendleft(reversed(halves))
            return
        self._failed.append(batch)
        self._failures += 1
        self.is_down |= isinstance(problem, Unavailable)
        self.troubles.append(Trouble(problem.phrase))

    async def _record(self, batch: Batch, reports: list[Report]) -> None:
        """A batch's findings and its progress are kept together."""
        async with self.db.transaction():
            for report in reports:
                finding = await _finding_for(self.db, batch.workspace, report)
                if finding.detection.mistake is Mistake.DESCRIBED:  # a detector's finding is counted by code alone
                    await findings.add_occurrences(self.db, finding.id, MODEL, report.occurrences)
                    if not finding.diagnosis:
                        await findings.update(self.db, finding.id, title=report.title, diagnosis=report.diagnosis)
            judged = (event.id for piece in batch.pieces for line in piece.lines for event in line.events)
            await events.mark_judged(self.db, judged)
        self.coverage[batch.workspace.name].judged_batches += 1
        self._failures = 0


async def _finding_for(db: Database, workspace: Workspace, report: Report) -> Finding:
    """The one that the model names, the one that has this name, or the one that counts these very events."""
    for finding_id in (report.known, (await findings.by_name(db, workspace.name)).get(report.pattern, "")):
        if (finding := await findings.get(db, finding_id)) and finding.workspace == workspace.name:
            return finding
    for finding_id, count in (await findings.sharing(db, (o.event for o in report.occurrences))).most_common():
        case = await load_case(db, finding_id)
        # A detector's lone sighting says nothing of the habit that the model sees in it.
        if case and count * 2 > len(report.occurrences) and is_known(case):
            return case.finding
    detection = Detection(Mistake.DESCRIBED, context=tuple(sorted(report.context)))
    finding = await findings.create(db, workspace.name, MODEL, report.pattern, detection)
    await findings.update(db, finding.id, severity=report.severity)
    await journal.add(db, Entry(Verb.NAMED, finding.id))
    return finding
