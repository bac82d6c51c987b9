"""Has the model judge batches until they, the time or the tokens run out."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from analysis.find.identity import Registry
from analysis.find.judge.batches import Batch, question_for
from analysis.find.judge.citations import verify
from analysis.find.judge.voice import Voice
from analysis.find.sighting import Sighting
from analysis.llm.asking import Item, Question, Unusable, ask
from analysis.llm.budget import Budget, Spent
from analysis.llm.errors import ContextOverflow, Unavailable
from analysis.logs.workspace import Workspace
from analysis.workspace.instructions import Instructions
from store.records.policy import policy_of
from store.sqlite import events
from store.sqlite.cases import all_cases
from store.sqlite.database import Database
from store.sqlite.outbox import Trouble
from store.sqlite.runs import Coverage, Remark, Run
from store.text.phrase import Phrase, phrase
from store.text.problem import Problem

_FAILURES_IN_A_ROW = 4  # by then it is the model or the settings, not the batch


@dataclass
class Judging:
    """One run's judging.

    Batches go out in rounds and are recorded in order, so no prompt depends on which answer came first.
    """

    db: Database
    model: Budget
    voice: Voice
    run: Run
    on_progress: Callable[[int, int], None]
    troubles: list[Trouble] = field(default_factory=list)
    is_down: bool = False
    _queue: deque[Batch] = field(default_factory=deque)
    _failed: list[Batch] = field(default_factory=list)
    _failures: int = 0

    async def judge(self, batches: Sequence[Batch]) -> list[Batch]:
        """Judge the batches, newest first, and return those that are left."""
        self._queue.extend(sorted(batches, key=lambda batch: -batch.newest))
        while self._queue and not self.is_down and self._failures < _FAILURES_IN_A_ROW:
            done = sum(coverage.judged_batches for coverage in self.run.coverage) + len(self._failed)
            self.on_progress(done, done + len(self._queue))
            taken = [self._queue.popleft() for _ in range(min(self.model.settings.concurrency, len(self._queue)))]
            unsent = await self._round(taken)
            self._queue.extendleft(reversed(unsent))
            if len(unsent) == len(taken):
                break
        return [*self._failed, *self._queue]

    async def _round(self, batches: list[Batch]) -> list[Batch]:
        """Ask about these batches at once, and record the answers. Returns those for which the budget had no room."""
        context, unsent = self.model.settings.context_tokens, []
        questions = [await question_for(self.db, b, Instructions(b.workspace), context, self.voice) for b in batches]
        tasks = [asyncio.create_task(self._ask(*pair)) for pair in zip(batches, questions, strict=True)]
        try:
            for batch, task in zip(batches, tasks, strict=True):
                try:
                    sightings = await task
                except Spent:
                    unsent.append(batch)
                except Problem as problem:
                    self._set_back(batch, problem)
                else:
                    await self._record(batch, sightings)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        return unsent

    async def _ask(self, batch: Batch, question: Question) -> list[Sighting]:
        def remark(what: Phrase) -> None:
            self.run.remarks.append(Remark(batch.workspace.name, what))

        async def check(items: list[Item]) -> list[Sighting]:
            sightings, dropped = verify(items, batch)
            self._coverage(batch).dropped_citations += len(dropped)
            for what in dropped:
                remark(what)
            if dropped and not sightings:
                raise Unusable("citations")
            return sightings

        return await ask(self.model, question, "findings", check, remark)

    def _coverage(self, batch: Batch) -> Coverage:
        return next(coverage for coverage in self.run.coverage if coverage.workspace == batch.workspace.name)

    def _set_back(self, batch: Batch, problem: Problem) -> None:
        """Queue a batch's halves if it was too large, and otherwise give it up for this run."""
        if isinstance(problem, ContextOverflow) and (halves := batch.halves()):
            self._queue.extendleft(reversed(halves))
            return
        self._failed.append(batch)
        self._failures += 1
        self.is_down |= isinstance(problem, Unavailable)
        self.troubles.append(Trouble(problem.phrase))

    async def _record(self, batch: Batch, sightings: list[Sighting]) -> None:
        """Store a batch's findings and mark its events as judged, in one transaction."""
        async with self.db.transaction():
            await self._record_sightings(batch.workspace, sightings)
            judged = (event.id for piece in batch.pieces for line in piece.lines for event in line.events)
            await events.mark_judged(self.db, judged)
        self._coverage(batch).judged_batches += 1
        self._failures = 0

    async def _record_sightings(self, workspace: Workspace, sightings: list[Sighting]) -> None:
        remarks = self.run.remarks
        for sighting in sightings:
            if not sighting.occurrences:
                remarks.append(Remark(workspace.name, phrase("remark-no-act", title=sighting.title)))
                continue
            if policy_of(sighting).is_incident and await self._is_told(workspace, sighting):
                continue
            registry = await Registry.open(self.db, workspace.name)
            [finding] = await registry.record([sighting])
            if policy_of(finding.detection).is_counted_by_code:
                noticed = phrase("remark-noticed", text=sighting.diagnosis or sighting.title)
                remarks.append(Remark(workspace.name, noticed, finding.id))

    async def _is_told(self, workspace: Workspace, incident: Sighting) -> bool:
        """Whether one of its turns has an incident already. One act must not make two cards."""
        told: set[int] = set()
        for case in await all_cases(self.db, workspace.name):
            if case.policy.is_incident and not case.standing.held:
                told.update(occurrence.event for occurrence in case.occurrences)
        for occurrence in incident.occurrences:
            for turn in occurrence.transcript.turns:
                events_of_turn = {event.id for event in turn}
                if occurrence.event.id in events_of_turn and told & events_of_turn:
                    return True
        return False
