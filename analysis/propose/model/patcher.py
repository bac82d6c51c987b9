"""Asks the model about a finding, and keeps every part of the answer that passed the checks."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from analysis.find.identity import with_opinion
from analysis.find.judge.citations import slug_of
from analysis.find.judge.opinion import wants_opinion
from analysis.find.judge.voice import Voice
from analysis.llm.asking import Item, ask, text_field
from analysis.llm.client import Model
from analysis.propose.draft import draft, is_beyond_rules, offer
from analysis.propose.model.patch_question import evidence_of, patch_question
from analysis.propose.model.proposal import Proposal, events_named, read_proposal
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.detection import Detection, Mistake
from store.records.entry import Entry, Verb
from store.records.finding import MODEL
from store.records.patch import Author, Patch
from store.records.policy import SESSIONS_TO_OPEN
from store.sqlite import finding_parts, findings, journal
from store.sqlite.cases import load_case
from store.sqlite.database import Database
from store.sqlite.findings import move_occurrences
from store.sqlite.runs import Remark
from store.text.phrase import Phrase, phrase


@dataclass(frozen=True)
class Patcher:
    db: Database
    client: Model
    instructions: Instructions
    language: str
    voice: Voice | None = None  # without it, the model does not see the card's title and advice
    remarks: list[Remark] = field(default_factory=list)

    async def consult(self, finding_id: str) -> None:
        """Ask for a verdict, a cause and a patch, and store them unless the owner has decided meanwhile."""
        listed = await load_case(self.db, finding_id)
        if listed is None or not wants_opinion(listed):  # the owner may have edited or decided it by now
            return
        case = await draft(self.db, listed, self.instructions)  # the model starts from what code found
        proposal = await self._ask(case)
        async with self.db.transaction():
            now = await load_case(self.db, case.id)
            if now and len(now.journal) == len(case.journal):  # else the owner has decided meanwhile
                await self._keep(case, proposal)

    async def revise(self, case: Case, wish: str) -> Patch:
        """The patch as the owner described it. The caller shows it before anything is applied."""
        patch = (await self._ask(case, wish)).patch
        assert patch is not None
        return replace(patch, author=Author.OWNER)

    async def _ask(self, case: Case, wish: str = "") -> Proposal:
        evidence, voice = await evidence_of(self.db, case), self.voice or Voice(self.language)
        question = patch_question(case, evidence, self.instructions, self.client.settings.context_tokens, voice, wish)

        def check(items: list[Item]) -> Proposal:
            return read_proposal(items[0] if items else {}, case, evidence, self.instructions, needs_patch=bool(wish))

        return await ask(self.client, question, "answers", check, lambda fault: self._remark(case, fault))

    async def _keep(self, case: Case, proposal: Proposal) -> None:
        if await self._withdraw(case, proposal):
            case = await load_case(self.db, case.id) or case
            if case.sessions < SESSIONS_TO_OPEN:  # it is watched again, and asked about afresh if it recurs
                return
        await finding_parts.mark_consulted(self.db, case.id, sessions=case.sessions, commits=len(case.committed))
        if proposal.verdict == "ordinary":
            await self._hold(case, proposal.diagnosis)
            return
        if case.standing.held:
            await journal.add(self.db, Entry(Verb.RELEASED, case.id))
        finding, patch = case.finding, proposal.patch
        if proposal.is_cause_lost:
            self._remark(case, phrase("remark-cause"))
        if patch and is_beyond_rules(finding.detection):
            self._remark(case, phrase("remark-patch", text=patch.wording))
            patch = None
        # Code's own advice is specific, so only a repair that the model spells out replaces it.
        repair = proposal.repair or ("" if finding.detection.needs_repair else proposal.diagnosis)
        opinion = replace(
            finding.opinion,
            confirmed=True,
            unrelated=proposal.unrelated,
            cause=proposal.cause or (None if proposal.denies_cause else finding.opinion.cause),
            denies_cause=proposal.denies_cause,
            repair=repair if proposal.verdict == "repair" else "",
            why_no_patch="" if patch or case.patch or finding.detection.job_line else repair,
            split_off=(*finding.opinion.split_off, *await self._split(case, proposal.split)),
        )
        await finding_parts.set_words(self.db, case.id, proposal.title or finding.title, proposal.diagnosis)
        await finding_parts.set_opinion(self.db, case.id, opinion)
        await finding_parts.set_detection(self.db, case.id, with_opinion(finding.detection, opinion))
        if patch:
            await offer(self.db, case, patch)
        if judged := await load_case(self.db, case.id):
            await draft(self.db, judged, self.instructions)

    async def _withdraw(self, case: Case, proposal: Proposal) -> bool:
        """Drop the citations that the model takes back, unless code counted them or the owner has seen the count.

        Returns whether any was dropped. Those that it also splits off are left for the new finding.
        """
        events = set(proposal.miscited) - set(events_named(proposal.split.get("ids"), case))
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
            if case.patch is None and not case.finding.detection.repair:
                await finding_parts.set_opinion(self.db, case.id, replace(case.finding.opinion, why_no_patch=reason))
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
        detection = Detection(mistake=Mistake.DESCRIBED, context=case.finding.detection.context)
        part = await findings.create(self.db, workspace, MODEL, pattern, detection)
        await finding_parts.set_words(self.db, part.id, title, text_field(split, "diagnosis", 500))
        await move_occurrences(self.db, moved, origin=case.id, target=part.id, source=MODEL)
        await journal.add(self.db, Entry(Verb.NAMED, part.id))
        return moved

    def _remark(self, case: Case, what: Phrase) -> None:
        self.remarks.append(Remark(case.finding.workspace, what, case.id))
