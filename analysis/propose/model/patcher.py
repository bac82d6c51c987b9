"""Asks the model about a finding, and keeps every part of the answer that passed the checks."""

import dataclasses
from dataclasses import dataclass, field

from msgspec.structs import replace

from analysis.find.identity import create, with_opinion
from analysis.find.judge.citations import slug_of
from analysis.find.judge.opinion import wants_opinion
from analysis.find.judge.voice import Voice
from analysis.find.sighting import Sighting
from analysis.llm.asking import Item, Unusable, ask, room_for_data, text_field
from analysis.llm.budget import Budget, Spent
from analysis.llm.errors import ContextOverflow
from analysis.propose.checks import with_warnings
from analysis.propose.model.answer import Answer, events_named, read_answer
from analysis.propose.model.checking import checked, side_effect_of
from analysis.propose.model.evidence import evidence_of
from analysis.propose.model.files import topic_of
from analysis.propose.model.inquiry import Inquiry
from analysis.propose.model.question import patch_question
from analysis.propose.odds import rated
from analysis.propose.proposals import as_drafted
from analysis.propose.remedies.working_form.meaning import words_in
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.detection import Mistake
from store.records.entry import Entry, Verb
from store.records.finding import MODEL
from store.records.patch import Author, Patch
from store.records.proposal import Proposal
from store.sqlite import findings, journal
from store.sqlite.cases import load_case
from store.sqlite.database import Database
from store.sqlite.runs import Remark
from store.text.phrase import Phrase, phrase


@dataclass(frozen=True)
class Patcher:
    db: Database
    model: Budget
    instructions: Instructions
    voice: Voice
    remarks: list[Remark] = field(default_factory=list)

    async def consult(self, finding_id: str) -> None:
        """Ask for a verdict, a cause and a patch, and store them unless the owner has decided meanwhile."""
        listed = await load_case(self.db, finding_id)
        if listed is None or not wants_opinion(listed):  # the owner may have edited or decided it by now
            return
        instructions = self.instructions.for_finding(listed.finding.detection)
        case = as_drafted(listed, instructions)
        answer = await self._ask(case, instructions)
        proposal = await self._after_second_question(case, answer, instructions)
        async with self.db.transaction():
            now = await load_case(self.db, case.id)
            if now and len(now.journal) == len(case.journal):  # else the owner has decided meanwhile
                await self._keep(now, answer, proposal)

    async def revise(self, case: Case, wish: str) -> Patch:
        """The patch as the owner described it. The caller shows it before anything is applied."""
        instructions = self.instructions.for_finding(case.finding.detection)
        proposal = (await self._ask(case, instructions, wish)).proposal
        patch = with_warnings(rated(proposal, case, instructions), case, instructions)
        return replace(patch, author=Author.OWNER)

    async def _ask(self, case: Case, instructions: Instructions, wish: str = "") -> Answer:
        """Ask, and again with the answers to the model's own questions. Its last sound answer stands."""
        evidence, context = await evidence_of(self.db, case), self.model.settings.context_tokens
        first = await patch_question(self.db, case, evidence, instructions, context, self.voice, wish)
        room = room_for_data(first.name, context) - len(first.data)
        inquiry = Inquiry(self.db, instructions, topic_of(case), room)
        sound: list[Answer] = []

        async def check(items: list[Item]) -> list[Item]:
            reply = items[0] if items else {}
            questions = inquiry.accepted(reply)
            try:
                answer = read_answer(reply, case, instructions, needs_patch=bool(wish))
                if answer.offers_something:
                    seen = [*evidence.events, *inquiry.fetched]
                    proposal = await checked(self.db, answer.proposal, case, seen, instructions, wish)
                    answer = dataclasses.replace(answer, proposal=proposal)
                sound.append(answer)
            except Unusable:
                if not questions:
                    raise
            return questions

        while True:  # each round uses up at least one of the inquiry's few questions
            question = dataclasses.replace(first, data=first.data + inquiry.text)
            try:
                questions = await ask(self.model, question, "answers", check, lambda fault: self._remark(case, fault))
            except (Spent, Unusable, ContextOverflow):
                if not sound:
                    raise
                return sound[-1]
            if not questions:
                return sound[-1]
            await inquiry.answer(questions)

    async def _after_second_question(self, case: Case, answer: Answer, instructions: Instructions) -> Proposal:
        """The proposal, without its patch or repair if that does anything besides ending the mistake."""
        proposal, title, language = answer.proposal, self.voice.title(case), self.voice.language
        if not answer.offers_something:
            return proposal
        if side_effect := await side_effect_of(self.model, proposal, instructions, title, language):
            self._remark(case, phrase("remark-side-effect", text=side_effect))
            return Proposal(Author.MODEL, advice=phrase("advice-model-refused"))
        return proposal

    async def _keep(self, case: Case, answer: Answer, proposal: Proposal) -> None:
        if await self._withdraw(case, answer):
            case = await load_case(self.db, case.id) or case
            if case.sessions < case.policy.sessions_to_open:  # it is watched again, and asked about if it recurs
                return
        await findings.update(self.db, case.id, proposal=proposal, consulted_at=(case.sessions, len(case.committed)))
        if answer.is_ordinary:
            await findings.update(self.db, case.id, opinion=replace(case.finding.opinion, noticed=()))
            await self._hold(case, answer.diagnosis)
            return
        if case.standing.held:
            await journal.add(self.db, Entry(Verb.RELEASED, case.id))
        if answer.is_cause_lost:
            self._remark(case, phrase("remark-cause"))
        finding = case.finding
        split_off = (*finding.opinion.split_off, *await self._split(case, answer.split))
        opinion = replace(finding.opinion, confirmed=True, split_off=split_off)
        await findings.update(
            self.db,
            case.id,
            title=_title(case, answer, proposal),
            diagnosis=self._diagnosis(case, answer),
            opinion=opinion,
            detection=with_opinion(finding.detection, opinion),
        )

    def _diagnosis(self, case: Case, answer: Answer) -> str:
        """The model's diagnosis, unless it only repeats the title, as a small model's does."""
        is_echo = words_in(answer.diagnosis) <= words_in(self.voice.title(case))
        return case.finding.diagnosis if is_echo else answer.diagnosis

    async def _withdraw(self, case: Case, answer: Answer) -> bool:
        """Drop the citations that the model takes back, unless code counted them or the owner has seen the count.

        Returns whether any was dropped. Those that it also splits off are left for the new finding.
        """
        events = set(answer.miscited) - set(events_named(answer.split.get("ids"), case))
        if not events:
            return False
        if case.policy.is_counted_by_code or case.standing.announced or case.standing.fix:
            self._remark(case, phrase("remark-miscited-kept", count=len(events)))
            return False
        await findings.drop_citations(self.db, case.id, events)
        self._remark(case, phrase("remark-miscited", count=len(events)))
        return True

    async def _hold(self, case: Case, reason: str) -> None:
        """Hold back a finding that the model calls ordinary work. If the owner has seen it, only remark on that."""
        if case.standing.announced or case.standing.reopened or case.committed:
            self._remark(case, phrase("remark-ordinary", reason=reason))
        else:
            await journal.add(self.db, Entry(Verb.HELD, case.id, note=reason))

    async def _split(self, case: Case, split: Item) -> list[int]:
        """Make the occurrences that are another mistake a finding of their own. Returns their events."""
        if not split:
            return []
        title, moved = text_field(split, "title", 120), events_named(split.get("ids"), case)
        workspace, pattern = case.finding.workspace, slug_of(title)
        is_taken = pattern in await findings.by_name(self.db, workspace)
        if not pattern or is_taken or not 0 < len(moved) < len(case.occurrences):
            self._remark(case, phrase("remark-split", title=title))
            return []
        part = Sighting(Mistake.DESCRIBED, pattern, [], source=MODEL, context=case.finding.detection.context)
        part.title, part.diagnosis = title, text_field(split, "diagnosis", 500)
        target = await create(self.db, workspace, part)
        await findings.move_occurrences(self.db, moved, origin=case.id, target=target, source=MODEL)
        return moved

    def _remark(self, case: Case, what: Phrase) -> None:
        self.remarks.append(Remark(case.finding.workspace, what, case.id))


def _title(case: Case, answer: Answer, proposal: Proposal) -> str:
    """A small model garbles a title, so it renames what code has counted only if it brings something to check."""
    brings_something = proposal.cause or proposal.patch or proposal.needs_repair
    if answer.title and (brings_something or not case.policy.is_counted_by_code):
        return answer.title
    return case.finding.title
