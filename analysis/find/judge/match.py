"""Compares findings, so that one mistake gets one card.

Each new one is compared with the known ones, and until then one that the model named may not open. Once it has its
fix, that one is compared with the other open cards again, since two fixes show an overlap that two titles do not.
"""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from analysis.find.identity import keep_noticed, unite
from analysis.find.judge.known import known_cases, summary
from analysis.find.judge.opinion import wants_opinion
from analysis.find.judge.voice import Voice
from analysis.llm.asking import Item, Question, Unusable, ask, room_for_data, tagged
from analysis.llm.client import Model
from analysis.logs.workspace import Workspace
from store.records.case import Case
from store.records.entry import Entry, Verb
from store.records.patch import Author
from store.sqlite import finding_parts, findings, journal
from store.sqlite.cases import open_cases
from store.sqlite.database import Database
from store.sqlite.runs import Remark
from store.text.clean import one_line
from store.text.phrase import phrase


async def match_new_patterns(
    db: Database, client: Model, workspace: Workspace, voice: Voice, remarks: list[Remark]
) -> None:
    """Ask the model which new findings are the same as others, and merge those."""
    while new := [case for case in await known_cases(db, workspace) if _is_new(case)]:
        some = next(_chunks(new, client, voice))
        others = [case for case in await known_cases(db, workspace) if not _is_new(case)]
        pairs = await _pairs(client, some, others, voice)
        async with db.transaction():
            for case in some:
                if case.standing.unmatched:
                    await journal.add(db, Entry(Verb.MATCHED, case.id))
                elif finding := await findings.get(db, case.id):
                    await finding_parts.set_opinion(db, case.id, replace(finding.opinion, compared=True))
            for one, other in pairs:
                await _merge(db, one, other, voice, remarks)


async def match_finished_cards(
    db: Database, client: Model, workspace: Workspace, finished: Collection[str], voice: Voice, remarks: list[Remark]
) -> None:
    """Ask which of the model's own new cards, among `finished`, another open card makes needless, and merge those."""
    waiting = set(finished)
    while True:
        cards = await open_cases(db, workspace.name)
        new = [
            case
            for case in cards
            if case.id in waiting and not case.policy.is_counted_by_code and not _is_known_to_owner(case)
        ]
        if not new:
            return
        some = next(_chunks(new, client, voice))
        waiting -= {case.id for case in some}
        pairs = await _pairs(client, some, [case for case in cards if case not in some], voice)
        async with db.transaction():
            for one, other in pairs:
                await _merge(db, one, other, voice, remarks)


async def _pairs(client: Model, new: Sequence[Case], others: Sequence[Case], voice: Voice) -> list[tuple[Case, Case]]:
    """Each new case that is the same as another, with that one. One match each, or two known ones could be joined."""
    if not others and len(new) == 1:
        return []
    pairs: dict[str, tuple[Case, Case]] = {}
    # With no others there is one empty chunk, in which the new ones are still compared with each other.
    for known in _chunks(others, client, voice):
        for one, other in await _same(client, new, known, voice):
            if one.id not in pairs or (pairs[one.id][1] in new and other not in new):
                pairs[one.id] = one, other
    return list(pairs.values())


def _is_new(case: Case) -> bool:
    if not case.policy.is_counted_by_code:
        return case.standing.unmatched
    is_unseen = not (case.finding.opinion.compared or _is_known_to_owner(case))
    return case.standing.unmatched or (is_unseen and wants_opinion(case))


def _is_known_to_owner(case: Case) -> bool:
    is_edited = case.patch is not None and case.patch.author is Author.OWNER
    return bool(case.standing.announced or case.standing.fix or case.committed or is_edited)


async def _merge(db: Database, one: Case, other: Case, voice: Voice, remarks: list[Remark]) -> None:
    workspace = one.finding.workspace
    if (
        one.policy.is_counted_by_code
        and other.policy.is_counted_by_code
        and (other.standing.rejection or other.committed)
    ):
        # Code has told these two apart, and the owner decided on only one of them.
        remarks.append(Remark(workspace, phrase("remark-merge", title=voice.title(other)), one.id))
        return
    names = await findings.by_name(db, workspace)  # an earlier pair may have merged either
    kept = names[other.finding.pattern]
    survivor = await unite(db, {names[one.finding.pattern], kept}, preferred=kept)
    for case in (one, other):
        if case.id != survivor and not case.policy.is_counted_by_code:
            await keep_noticed(db, survivor, case.finding.title, case.finding.diagnosis, case.occurrences)
            if one.policy.is_counted_by_code or other.policy.is_counted_by_code:
                noticed = phrase("remark-noticed", text=case.finding.diagnosis or case.finding.title)
                remarks.append(Remark(workspace, noticed, survivor))


async def _same(client: Model, new: Sequence[Case], known: Sequence[Case], voice: Voice) -> list[tuple[Case, Case]]:
    """Ask the model, and return each new case that it pairs with another."""
    cases = {case.id: case for case in (*new, *known)}

    def check(items: list[Item]) -> list[tuple[Case, Case]]:
        answers = {str(item.get("new")): str(item.get("same_as")) for item in items}
        if missing := [case.id for case in new if case.id not in answers]:
            raise Unusable("missing", ", ".join(missing))
        return [(case, cases[answers[case.id]]) for case in new if answers[case.id] in cases.keys() - {case.id}]

    data = ""
    for tag, listed in (("known", known), ("new", new)):
        data += tagged(tag, "\n".join(_entry(case, voice) for case in listed))
    return await ask(client, Question("match", "", data), "matches", check)


def _chunks(cases: Sequence[Case], client: Model, voice: Voice) -> Iterator[list[Case]]:
    """The cases in groups that each fill at most half a prompt."""
    room = room_for_data("match", client.settings.context_tokens) // 2 - 50
    chunk: list[Case] = []
    used = 0
    for case in cases:
        size = len(_entry(case, voice)) + 1
        if chunk and used + size > room:
            yield chunk
            chunk, used = [], 0
        chunk.append(case)
        used += size
    yield chunk


def _entry(case: Case, voice: Voice) -> str:
    example = f"e.g. {one_line(case.occurrences[-1].quote, 200)}" if case.occurrences else ""
    fix = case.patch.wording if case.patch else case.finding.opinion.repair
    parts = (summary(case, voice), one_line(case.finding.diagnosis, 200), example, fix and f"Fix: {one_line(fix, 400)}")
    return " — ".join(filter(None, parts))
