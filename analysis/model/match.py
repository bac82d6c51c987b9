"""Compares each newly named pattern with the known ones. Until that is done, it may not open."""

from collections.abc import Iterator, Sequence

from analysis.identity import unite
from analysis.model.asking import Item, Question, Unusable, ask, room_for_data, tagged
from analysis.model.client import Model
from analysis.model.known import known_cases, summary
from analysis.workspace import Workspace
from store import findings, journal
from store.case import Case
from store.database import Database
from store.journal import Entry, Verb
from store.text import one_line


async def match_new_patterns(db: Database, client: Model, workspace: Workspace) -> None:
    room = room_for_data("match", client.settings.context_tokens) // 2 - 50
    while new := [case for case in await known_cases(db, workspace) if case.standing.unmatched]:
        some = next(_chunks(new, room))
        others = [case for case in await known_cases(db, workspace) if not case.standing.unmatched]
        pairs: dict[str, tuple[Case, Case]] = {}  # one match each, or two known patterns could be joined
        for known in _chunks(others, room) if others else [[]] * (len(some) > 1):
            for one, other in await _same(client, some, known):
                if one.id not in pairs or (pairs[one.id][1] in some and other not in some):
                    pairs[one.id] = one, other
        async with db.transaction():
            for case in some:
                await journal.add(db, Entry(Verb.MATCHED, case.id))
            for one, other in pairs.values():  # by name, since an earlier pair may have merged either
                names = await findings.by_name(db, workspace.name)
                await unite(db, {names[one.finding.pattern], names[other.finding.pattern]})


async def _same(client: Model, new: Sequence[Case], known: Sequence[Case]) -> list[tuple[Case, Case]]:
    cases = {case.id: case for case in (*new, *known)}

    async def check(items: list[Item]) -> list[tuple[Case, Case]]:
        answers = {str(item.get("new")): str(item.get("same_as")) for item in items}
        if missing := [case.id for case in new if case.id not in answers]:
            raise Unusable(f"there is no entry for {', '.join(missing)}.")
        return [(case, cases[answers[case.id]]) for case in new if answers[case.id] in cases]

    data = tagged("known", "\n".join(map(_entry, known))) + tagged("new", "\n".join(map(_entry, new)))
    return await ask(client, Question("match", "", data), "matches", check)


def _chunks(cases: Sequence[Case], room: int) -> Iterator[list[Case]]:
    chunk: list[Case] = []
    for case in cases:
        if chunk and sum(len(_entry(other)) + 1 for other in (*chunk, case)) > room:
            yield chunk
            chunk = []
        chunk.append(case)
    yield chunk


def _entry(case: Case) -> str:
    about = case.finding.diagnosis or (case.occurrences[-1].quote if case.occurrences else "")
    return f"{summary(case)} — {one_line(about, 160)}" if about else summary(case)
