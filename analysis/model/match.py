"""Compares each new finding with the known ones. Until that is done, one that the model named may not open."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from analysis.identity import unite
from analysis.model.asking import Item, Question, Unusable, ask, room_for_data, tagged
from analysis.model.client import Model
from analysis.model.known import is_described, known_cases, summary
from analysis.model.noticed import keep_noticed
from analysis.model.opinion import wants_opinion
from analysis.model.voice import Voice
from analysis.workspace import Workspace
from store.records.case import Case
from store.records.entry import Entry, Verb
from store.sqlite import finding_parts, findings, journal
from store.sqlite.database import Database
from store.sqlite.runs import Remark
from store.text.clean import one_line
from store.text.phrase import phrase


async def match_new_patterns(
    db: Database, client: Model, workspace: Workspace, voice: Voice, remarks: list[Remark]
) -> None:
    """Ask the model which new findings are the same as others, and merge those."""
    room = room_for_data("match", client.settings.context_tokens) // 2 - 50
    while new := [case for case in await known_cases(db, workspace) if _is_new(case)]:
        some = next(_chunks(new, voice, room))
        others = [case for case in await known_cases(db, workspace) if not _is_new(case)]
        pairs: dict[str, tuple[Case, Case]] = {}  # one match each, or two known patterns could be joined
        # With no others there is one empty chunk, in which the new ones are still compared with each other.
        chunks = _chunks(others, voice, room) if others or len(some) > 1 else ()
        for known in chunks:
            for one, other in await _same(client, some, known, voice):
                if one.id not in pairs or (pairs[one.id][1] in some and other not in some):
                    pairs[one.id] = one, other
        async with db.transaction():
            for case in some:
                if case.standing.unmatched:
                    await journal.add(db, Entry(Verb.MATCHED, case.id))
                elif finding := await findings.get(db, case.id):
                    await finding_parts.set_opinion(db, case.id, replace(finding.opinion, compared=True))
            for one, other in pairs.values():
                await _merge(db, one, other, voice, remarks)


def _is_new(case: Case) -> bool:
    if is_described(case):
        return case.standing.unmatched
    is_unseen = not (case.finding.opinion.compared or case.standing.announced or case.committed)
    return case.standing.unmatched or (is_unseen and wants_opinion(case))


async def _merge(db: Database, one: Case, other: Case, voice: Voice, remarks: list[Remark]) -> None:
    workspace = one.finding.workspace
    if not is_described(one) and not is_described(other) and (other.standing.rejection or other.committed):
        # Code has told these two apart, and the owner decided on only one of them.
        remarks.append(Remark(workspace, phrase("remark-merge", title=voice.title(other)), one.id))
        return
    names = await findings.by_name(db, workspace)  # an earlier pair may have merged either
    survivor = await unite(db, {names[one.finding.pattern], names[other.finding.pattern]})
    for case in (one, other):
        if case.id != survivor and is_described(case):
            await keep_noticed(db, survivor, case.finding.title, case.finding.diagnosis, case.occurrences)
            if not (is_described(one) and is_described(other)):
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


def _chunks(cases: Sequence[Case], voice: Voice, room: int) -> Iterator[list[Case]]:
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
    return " — ".join(filter(None, (summary(case, voice), one_line(case.finding.diagnosis, 200), example)))
