"""Checks the model's answer as it arrives, so that it can be asked again, and puts the second question."""

from collections.abc import Sequence

from msgspec.structs import replace

from analysis.llm.asking import Item, Question, Unusable, ask, tagged, text_field
from analysis.llm.budget import Budget
from analysis.propose.checks import flaw_of_advice, flaw_of_patch, flaw_of_words, whole_lines
from analysis.propose.checks.names import names_in
from analysis.propose.model.answer import shown_cause
from analysis.propose.model.vouching import copied_words, invented_option, vouched_names
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.event import Event
from store.records.patch import Author
from store.records.proposal import Proposal
from store.sqlite.database import Database


async def checked(
    db: Database, proposal: Proposal, case: Case, shown: Sequence[Event], instructions: Instructions, wish: str
) -> Proposal:
    """The proposal with the names that are vouched for. Raises Unusable with the first check that it fails."""
    added = whole_lines(proposal.patch, instructions)[1] if proposal.patch else []
    text = "\n".join([*added, _advice_of(proposal)])
    proposal = replace(proposal, vouched=(*await vouched_names(db, case, text, instructions), *names_in(wish)))
    if wish and proposal.patch:  # the owner may ask for any line to be changed
        flaw = flaw_of_patch(replace(proposal, author=Author.OWNER), case, None, instructions)
        flaw = flaw or flaw_of_words(proposal.patch, proposal.vouched, case, instructions)
    else:
        flaw = flaw_of_patch(proposal, case, shown_cause(proposal, case), instructions)
    flaw = flaw or flaw_of_advice(proposal, case, instructions)
    if flaw:
        raise Unusable(flaw.fault, flaw.detail)
    trusted = [wish, *(source.text for source in instructions.sources.values())]
    if copied := copied_words(text, shown, trusted):
        raise Unusable("copied", copied)
    if option := await invented_option(db, case, "\n".join(added), trusted):
        raise Unusable("foreign", option)
    if proposal.second:
        proposal = replace(proposal, second=await checked(db, proposal.second, case, shown, instructions, ""))
    return proposal


async def side_effect_of(
    model: Budget, proposal: Proposal, instructions: Instructions, title: str, language: str
) -> str:
    """What a patch or a repair does besides ending the mistake, if anything.

    The question holds no log, so no order that was planted there reaches whoever answers it.
    """

    async def check(items: list[Item]) -> str:
        item = items[0] if items else {}
        if not isinstance(item.get("does_more"), bool):
            raise Unusable("json", 'it needs "does_more", which is true or false.')
        return (text_field(item, "what", 200) or "?") if item["does_more"] else ""

    patches = [each.patch for each in (proposal, proposal.second) if each and each.patch]
    changes = [as_diff(patch.file, *whole_lines(patch, instructions)) for patch in patches]
    if proposal.advice:
        changes.append(f"Advice to the owner: {_advice_of(proposal)}")
    question = Question("second", language, tagged("finding", title) + tagged("change", "\n\n".join(changes)))
    return await ask(model, question, "answers", check)


def as_diff(file: str, removed: list[str], added: list[str]) -> str:
    return "\n".join([file, *(f"-{line}" for line in removed), *(f"+{line}" for line in added)])


def _advice_of(proposal: Proposal) -> str:
    return str(proposal.advice.values["reason"]) if proposal.advice else ""
