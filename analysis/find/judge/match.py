"""Compares findings, so that one mistake gets one card.

Each new one is compared with the known ones, and until then one that the model named may not open. Once it has its
fix, that one is compared with the other open cards again, since two fixes show an overlap that two titles do not.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from analysis.find.identity import keep_noticed, unite
from analysis.find.judge.known import known_cases, summary
from analysis.find.judge.opinion import wants_opinion
from analysis.find.judge.voice import Voice
from analysis.llm.asking import Item, Question, Unusable, ask, room_for_data, tagged
from analysis.llm.budget import Budget
from analysis.logs.workspace import Workspace
from store.records.case import Case
from store.records.entry import Entry, Verb
from store.records.patch import Author, Patch
from store.records.proposal import Proposal
from store.records.status import Status
from store.sqlite import findings, journal
from store.sqlite.cases import open_cases
from store.sqlite.database import Database
from store.sqlite.runs import Remark
from store.text.clean import one_line
from store.text.phrase import phrase


@dataclass(frozen=True)
class Matcher:
    db: Database
    model: Budget
    workspace: Workspace
    voice: Voice
    remarks: list[Remark]
    draft_of: Callable[[Case], Patch | None]  # code's patch, which is not stored before the run's end

    async def match_new_patterns(self) -> None:
        """Ask the model which new findings are the same as others, and merge those."""
        while True:
            known = await known_cases(self.db, self.workspace)
            new = [case for case in known if _is_new(case)]
            if not new:
                return
            some = next(self._chunks(new))
            pairs = await self._pairs(some, [case for case in known if case not in new])
            async with self.db.transaction():
                for case in some:
                    if case.standing.unmatched:
                        await journal.add(self.db, Entry(Verb.MATCHED, case.id))
                    elif finding := await findings.get(self.db, case.id):
                        await findings.update(self.db, case.id, opinion=replace(finding.opinion, compared=True))
                await self._merge(pairs)

    async def match_finished_cards(self, finished: Collection[str]) -> None:
        """Ask which of the new cards among `finished` whose fix is the model's, another open card makes needless."""
        waiting = set(finished)
        while True:
            cards = await open_cases(self.db, self.workspace.name)
            own = [case for case in cards if case.id in waiting and _has_models_fix(case)]
            new = [case for case in own if not _is_known_to_owner(case)]
            if not new:
                return
            some = next(self._chunks(new))
            waiting -= {case.id for case in some}
            pairs = await self._pairs(some, [case for case in cards if case not in some])
            async with self.db.transaction():
                await self._merge(pairs)

    async def _pairs(self, new: Sequence[Case], others: Sequence[Case]) -> list[tuple[Case, Case]]:
        """Each new case that is the same as another, with that one. One each, or two known ones could be joined."""
        if not others and len(new) == 1:
            return []
        pairs: dict[str, tuple[Case, Case]] = {}
        # With no others there is one empty chunk, in which the new ones are still compared with each other.
        for known in self._chunks(others):
            for one, other in await self._same(new, known):
                if one.id not in pairs or (pairs[one.id][1] in new and other not in new):
                    pairs[one.id] = one, other
        return list(pairs.values())

    async def _same(self, new: Sequence[Case], known: Sequence[Case]) -> list[tuple[Case, Case]]:
        """Ask the model, and return each new case that it pairs with another."""
        cases = {case.id: case for case in (*new, *known)}

        async def check(items: list[Item]) -> list[tuple[Case, Case]]:
            answers = {str(item.get("new")): str(item.get("same_as")) for item in items}
            if missing := [case.id for case in new if case.id not in answers]:
                raise Unusable("missing", ", ".join(missing))
            return [(case, cases[answers[case.id]]) for case in new if answers[case.id] in cases.keys() - {case.id}]

        data = tagged("known", "\n".join(map(self._entry, known))) + tagged("new", "\n".join(map(self._entry, new)))
        return await ask(self.model, Question("match", "", data), "matches", check)

    async def _merge(self, pairs: list[tuple[Case, Case]]) -> None:
        name = self.workspace.name
        for one, other in pairs:
            if one.policy.is_incident != other.policy.is_incident:  # the harm would be lost behind the habit
                continue
            counted = [case for case in (one, other) if case.policy.is_counted_by_code]
            if len(counted) == 2 and (other.standing.rejection or other.committed):
                # Code has told these two apart, and the owner decided on only one of them.
                self.remarks.append(Remark(name, phrase("remark-merge", title=self.voice.title(other)), one.id))
                continue
            ids = await findings.by_name(self.db, name)  # an earlier pair may have merged either
            kept = ids[other.finding.pattern]
            survivor = await unite(self.db, {ids[one.finding.pattern], kept}, preferred=kept)
            for case in (one, other):
                if case.id == survivor or case in counted:
                    continue
                await keep_noticed(self.db, survivor, case.finding.title, case.finding.diagnosis, case.occurrences)
                if counted:
                    noticed = phrase("remark-noticed", text=case.finding.diagnosis or case.finding.title)
                    self.remarks.append(Remark(name, noticed, survivor))

    def _chunks(self, cases: Sequence[Case]) -> Iterator[list[Case]]:
        """The cases in groups that each fill at most half a prompt."""
        room = room_for_data("match", self.model.settings.context_tokens) // 2 - 50
        chunk: list[Case] = []
        used = 0
        for case in cases:
            size = len(self._entry(case)) + 1
            if chunk and used + size > room:
                yield chunk
                chunk, used = [], 0
            chunk.append(case)
            used += size
        yield chunk

    def _entry(self, case: Case) -> str:
        parts = [summary(case, self.voice), one_line(case.finding.diagnosis, 200)]
        if case.occurrences and not case.finding.diagnosis:
            parts.append(f"e.g. {one_line(case.occurrences[-1].quote, 200)}")
        proposal = case.finding.proposal or Proposal(Author.MODEL)
        if proposal.needs_repair and proposal.advice:
            parts.append(f"Fix: {proposal.advice.values['reason']}")
        elif case.status is Status.OPEN and (patch := case.owners_patch or proposal.patch or self.draft_of(case)):
            parts.append(f"Fix: {one_line(patch.wording, 400)}")
        return " — ".join(filter(None, parts))


def _is_new(case: Case) -> bool:
    if not case.policy.is_counted_by_code:
        return case.standing.unmatched
    is_unseen = not (case.finding.opinion.compared or _is_known_to_owner(case))
    return case.standing.unmatched or (is_unseen and wants_opinion(case))


def _has_models_fix(case: Case) -> bool:
    proposal = case.finding.proposal
    return not case.policy.is_counted_by_code or (proposal is not None and proposal.patch is not None)


def _is_known_to_owner(case: Case) -> bool:
    return bool(case.standing.announced or case.standing.fix or case.committed or case.owners_patch)
