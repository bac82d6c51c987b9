"""Asks the model for a finding's diagnosis and patch, and checks both before anything is kept."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from analysis.drafting import placement
from analysis.drafting.draft import draft, offer
from analysis.drafting.odds import rated
from analysis.drafting.wording import is_hedged
from analysis.instructions import Instructions, Source
from analysis.model.asking import Item, Unusable, ask, words
from analysis.model.client import Model
from analysis.model.opinion import wants_opinion
from analysis.model.patch_question import evidence_of, patch_question
from store import findings, journal
from store.case import Case, load_case
from store.database import Database
from store.event import Event, Kind
from store.finding import Blame
from store.journal import Entry, Verb
from store.patch import Author, Lever, Patch
from store.phrase import Problem, phrase

_COPIED_WORDS = 8  # this many in a row from a tool's output is no longer a short quoted fragment
_CODE_SPAN = re.compile(r"`[^`\n]+`")
_ADDRESS = re.compile(r"://([\w.-]+)")


@dataclass(frozen=True)
class _Opinion:
    verdict: str
    diagnosis: str
    unrelated: bool
    patch: Patch | None


@dataclass(frozen=True)
class Patcher:
    db: Database
    client: Model
    instructions: Instructions
    language: str

    async def consult(self, finding_id: str) -> None:
        listed = await load_case(self.db, finding_id)
        if listed is None or not wants_opinion(listed):  # the owner may have edited or decided it by now
            return
        case = await draft(self.db, listed, self.instructions)  # the model starts from what code found
        opinion = await self._ask(case)
        async with self.db.transaction():
            now = await load_case(self.db, case.id)
            if now and len(now.journal) == len(case.journal):  # else the owner has decided meanwhile
                await self._keep(case, opinion)

    async def revise(self, case: Case, wish: str) -> Patch:
        """The patch as the owner described it. The caller shows it before anything is applied."""
        patch = (await self._ask(case, wish)).patch
        assert patch is not None
        return replace(patch, author=Author.OWNER)

    async def _keep(self, case: Case, opinion: _Opinion) -> None:
        finding, drafted = case.finding, case.patch
        said = replace(finding.opinion, unrelated=finding.opinion.unrelated or opinion.unrelated)
        await findings.update(self.db, case.id, consulted_at=(case.sessions, len(case.committed)))
        # Where code has found the wrong line, an opinion does not outweigh it.
        is_proven = finding.cause is not None and finding.cause.blame is Blame.WRONG
        if opinion.verdict == "ordinary" and not (is_proven or case.standing.announced or case.committed):
            await journal.add(self.db, Entry(Verb.HELD, case.id, note=opinion.diagnosis))
            return
        if case.standing.held:
            await journal.add(self.db, Entry(Verb.RELEASED, case.id))
        if opinion.verdict == "mistake" and opinion.diagnosis:
            await findings.update(self.db, case.id, diagnosis=opinion.diagnosis, opinion=said)
        if opinion.patch and not (drafted and _outdoes(drafted, opinion.patch)):
            await findings.update(self.db, case.id, advice=None)
            await offer(self.db, case, opinion.patch)
        elif drafted is None:
            await findings.update(self.db, case.id, advice=phrase("advice-by-model", reason=opinion.diagnosis))

    async def _ask(self, case: Case, wish: str = "") -> _Opinion:
        evidence = await evidence_of(self.db, case)
        context_tokens = self.client.settings.context_tokens
        question = patch_question(case, evidence, self.instructions, context_tokens, self.language, wish)

        async def check(items: list[Item]) -> _Opinion:
            item = items[0] if items else {}
            verdict, proposed, unrelated = item.get("verdict"), item.get("patch"), item.get("unrelated") is True
            if verdict not in ("mistake", "ordinary", "unfixable") or len(words(item, "diagnosis", 500).split()) < 3:
                raise Unusable('it needs a "verdict" and a "diagnosis" that is a sentence.')
            patch = None
            if wish or (verdict == "mistake" and (proposed or case.patch is None)):
                patch = await self._checked(proposed, _scattered(case) if unrelated else case, evidence)
            return _Opinion(verdict, words(item, "diagnosis", 500), unrelated, patch)

        return await ask(self.client, question, "answers", check)

    async def _checked(self, proposed: object, case: Case, evidence: list[list[Event]]) -> Patch:
        fields = (
            [proposed.get(key) or "" for key in ("file", "old_text", "new_text")] if isinstance(proposed, dict) else []
        )
        if not fields or not all(isinstance(value, str) for value in fields):
            raise Unusable('"patch" needs "file", "old_text" and "new_text".')
        file, old_text, new_text = (value.replace("\r\n", "\n") for value in fields)
        patch = Patch(file, old_text, new_text)
        if (source := self.instructions.sources.get(patch.file)) is None:
            raise Unusable('"file" is not one of the files listed.')
        added = patch.changed_lines[1]
        if (not added and not patch.old_text) or (added and not patch.changed_lines[0] and patch.is_in(source.text)):
            raise Unusable("the patch adds nothing that the file does not say already.")
        if _copies_output(" ".join(added), evidence, source):
            raise Unusable("the patch takes its text from a tool's output. Use your own words.")
        if not patch.old_text and not source.instruction.is_code:
            patch = next(placement.under_heading(source, patch.wording))
        if case.was_tried(patch):
            raise Unusable("that very patch was tried before.")
        try:
            self.instructions.check(patch)
        except Problem as problem:
            raise Unusable(f"the patch does not fit ({problem.phrase.key.replace('-', ' ')}).") from None
        return rated(patch, _lever_of(patch, source, case), Author.MODEL, case, source)


def _scattered(case: Case) -> Case:
    finding = replace(case.finding, opinion=replace(case.finding.opinion, unrelated=True))
    return Case(finding, case.occurrences, case.journal, case.patches, case.patch, case.window_start)


def _outdoes(drafted: Patch, proposed: Patch) -> bool:
    """A correction that the logs bear out gives way only to better odds."""
    margin = (drafted.odds or 0) - (proposed.odds or 0)
    return margin > 0 or (margin == 0 and drafted.lever is Lever.CORRECTION)


def _lever_of(patch: Patch, source: Source, case: Case) -> Lever:
    """Read from the diff, since the model's own word for it would set the odds."""
    removed, added = (" ".join(lines) for lines in patch.changed_lines)
    if source.instruction.is_code:
        return Lever.SCRIPT
    if "STOP" in added and "STOP" not in removed:
        return Lever.GATE
    if is_hedged(added) and not is_hedged(removed):
        return Lever.JUDGEMENT
    if not removed or removed in added or (is_hedged(removed) and not is_hedged(added)):
        return Lever.RULE
    corrects = not added or set(_CODE_SPAN.findall(removed)) - set(_CODE_SPAN.findall(added))
    return Lever.CORRECTION if corrects and not case.fix else Lever.REWORDING


def _copies_output(rule: str, evidence: list[list[Event]], source: Source) -> bool:
    calls = [event for example in evidence for event in example if event.kind is Kind.CALL]
    output = " ".join(re.findall(r"\w+", " ".join(call.text for call in calls).lower()))
    own = re.findall(r"\w+", rule.lower())
    runs = (" ".join(own[start : start + _COPIED_WORDS]) for start in range(len(own) - _COPIED_WORDS + 1))
    trusted = source.text + " ".join(f"{call.target} {call.arguments}" for call in calls)
    planted = (host for host in _ADDRESS.findall(rule) if host not in trusted)
    return any(run in output for run in runs) or any(host in call.text for host in planted for call in calls)
