"""Derives sessions: forks and subagents join their parent, then a long thread is split."""

from collections import defaultdict
from datetime import datetime

from analysis.agents import AGENTS
from analysis.workspace import Workspace
from store import sessions
from store.database import Database
from store.event import Kind
from store.sessions import Moment, Session

# A chat keeps one log for months; what follows a night or a working day of silence is a new errand.
SILENCE_SECONDS = 6 * 3600


async def derive_sessions(db: Database, workspace: Workspace) -> None:
    """Brings the sessions up to date with the events. Work is limited to what new events can change."""
    if not await sessions.any_unplaced(db, workspace.name):
        return
    async with db.transaction():
        families = _families(await sessions.links(db, workspace.name))
        due: dict[tuple[str, ...], list[tuple[float, bool]]] = defaultdict(list)
        for thread, scheduled, since in await sessions.unplaced(db, workspace.name):
            due[families.get(thread, (thread,))].append((since, scheduled))
        for family, threads in due.items():
            await _derive(db, workspace, family, min(threads)[0], any(scheduled for _, scheduled in threads))
        earliest = min((since for threads in due.values() for since, _ in threads), default=0.0)
        await sessions.drop_empty(db, workspace.name, earliest)


def _families(links: list[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    """For each linked thread, all the threads that it is connected with."""
    members: dict[str, list[str]] = {}
    for one, other in links:
        larger, smaller = sorted((members.setdefault(name, [name]) for name in (one, other)), key=len, reverse=True)
        if larger is not smaller:
            larger += smaller
            members.update(dict.fromkeys(smaller, larger))
    frozen = {id(family): tuple(family) for name, family in members.items() if name == family[0]}
    return {name: frozen[id(family)] for name, family in members.items()}


async def _derive(db: Database, workspace: Workspace, family: tuple[str, ...], since: float, scheduled: bool) -> None:
    last = await sessions.before(db, workspace.name, family, since)
    start = (last.started, last.id) if last else (0.0, 0)
    moments = [m for m in await sessions.moments(db, workspace.name, family, start[0]) if (m.at, m.id) >= start]
    reloads = {Kind.RESET, Kind.RELOAD}
    if AGENTS[workspace.agent].reloads_every_turn:
        reloads |= {Kind.HUMAN, Kind.MACHINE}
    loaded_at = last.loaded_at if last else moments[0].at
    derived: list[Session] = []
    moved = []
    for previous, moment in zip([None, *moments], moments, strict=False):
        if moment.kind in reloads:
            loaded_at = moment.at
        if previous is None or _starts_session(previous, moment, scheduled, workspace):
            derived.append(Session(moment.id, moment.thread, moment.at, moment.at, loaded_at, scheduled))
        session = derived[-1]
        session.ended = moment.at
        if (moment.placed, moment.session, moment.loaded_at) != (True, session.id, loaded_at):
            moved.append((session.id, loaded_at, moment.id))
    await sessions.place(db, workspace.name, derived, moved)


def _starts_session(previous: Moment, moment: Moment, scheduled: bool, workspace: Workspace) -> bool:
    if scheduled:  # a job that runs every few minutes would otherwise outvote every chat
        days = {datetime.fromtimestamp(at, workspace.zone).date() for at in (previous.at, moment.at)}
        return len(days) > 1
    return moment.kind != Kind.RESET and (previous.kind == Kind.RESET or moment.at - previous.at > SILENCE_SECONDS)
