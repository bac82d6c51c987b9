"""Derives sessions: forks and subagents join their parent, then endless chats and scheduled jobs are split."""

from collections.abc import Iterator
from itertools import pairwise

from analysis.logs.agents import AGENTS
from analysis.logs.workspace import Workspace
from store.records.event import Kind, Thread
from store.seconds import HOUR
from store.sqlite import sessions
from store.sqlite.database import Database
from store.sqlite.format_1.replacing import replace_old_events
from store.sqlite.sessions import EventStub, Session

# A chat keeps one log for months; what follows a night or a working day of silence is a new errand.
SILENCE_SECONDS = 6 * HOUR
# A job that runs every few minutes would otherwise outvote every chat. An hourly one may start a little early.
JOB_SESSION_SECONDS = HOUR - 60

_PROMPTS = (Kind.HUMAN, Kind.MACHINE)


async def derive_sessions(db: Database, workspace: Workspace) -> None:
    """Brings the sessions up to date with the events. Work is limited to what new events can change."""
    if not await sessions.any_unplaced(db, workspace.name):
        return
    async with db.transaction():
        upgraded = await replace_old_events(db, workspace.name)
        families = _families(await sessions.links(db, workspace.name))
        due: dict[tuple[str, ...], float] = {}
        for thread, since in await sessions.unplaced(db, workspace.name):
            family = families.get(thread, (thread,))
            due[family] = min(since, due.get(family, since))
        reloads = _reloading_kinds(workspace)
        for family, since in due.items():
            await _derive(db, workspace, family, since, reloads)
        await sessions.drop_empty(db, workspace.name, 0.0 if upgraded else min(due.values(), default=0.0))


def _reloading_kinds(workspace: Workspace) -> set[Kind]:
    """The events at which the agent reads its instruction files."""
    agent = AGENTS[workspace.agent]
    if agent.reloads_every_turn or (agent.reloads_every_turn_in and agent.reloads_every_turn_in(workspace)):
        return {Kind.RESET, Kind.RELOAD, *_PROMPTS}
    return {Kind.RESET, Kind.RELOAD}


def _families(links: list[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    """For each linked thread, all the threads that it is connected with."""
    members: dict[str, list[str]] = {}
    for one, other in links:
        larger, smaller = members.setdefault(one, [one]), members.setdefault(other, [other])
        if len(smaller) > len(larger):
            larger, smaller = smaller, larger
        if larger is not smaller:
            larger += smaller
            members.update(dict.fromkeys(smaller, larger))
    # A family's members share one list. Make one tuple of each list, and share that too.
    frozen = {id(family): tuple(family) for name, family in members.items() if name == family[0]}
    return {name: frozen[id(family)] for name, family in members.items()}


async def _derive(
    db: Database, workspace: Workspace, family: tuple[str, ...], since: float, reloads: set[Kind]
) -> None:
    """Split one family of threads into sessions, from the session that was under way at `since`."""
    threads = await sessions.threads_named(db, workspace.name, family)
    scheduled = any(thread.scheduled for thread in threads)
    last = await sessions.before(db, workspace.name, family, since)
    start = (last.started, last.id) if last else (0.0, 0)
    moments = [m for m in await sessions.moments(db, workspace.name, family, start[0]) if (m.at, m.id) >= start]
    loaded_at = last.loaded_at if last else moments[0].at
    derived: list[Session] = []
    moved = []
    starts = set(_job_starts(moments, threads) if scheduled else _chat_starts(moments, threads))
    for moment in moments:
        if moment.kind in reloads:
            loaded_at = moment.at
        if not derived or moment.id in starts:
            derived.append(Session(moment.id, moment.thread, moment.at, moment.at, loaded_at, scheduled))
        session = derived[-1]
        session.ended = moment.at
        if (moment.placed, moment.session, moment.loaded_at) != (True, session.id, loaded_at):
            moved.append((session.id, loaded_at, moment))
    await sessions.place(db, workspace.name, derived, moved)


def _chat_starts(moments: list[EventStub], threads: list[Thread]) -> Iterator[int]:
    """The events that start a further session: after a reset, or in an endless chat after the owner's silence."""
    endless = {thread.name for thread in threads if thread.endless}
    silent_since = moments[0].at
    is_owners_turn = False
    for previous, moment in pairwise(moments):
        if previous.kind == Kind.HUMAN:
            is_owners_turn = True
        elif previous.kind == Kind.MACHINE and previous.thread in endless:
            is_owners_turn = False  # heartbeats and jobs would keep the session alive for days
        if is_owners_turn:
            silent_since = previous.at
        is_between_turns = moment.kind in _PROMPTS or moment.at - previous.at > SILENCE_SECONDS
        follows_silence = moment.thread in endless and is_between_turns and moment.at - silent_since > SILENCE_SECONDS
        if moment.kind != Kind.RESET and (previous.kind == Kind.RESET or follows_silence):
            silent_since, is_owners_turn = moment.at, False
            yield moment.id


def _job_starts(moments: list[EventStub], threads: list[Thread]) -> Iterator[int]:
    """The events that start a further session: each opens a run an hour or more after the session began."""
    jobs = {thread.name for thread in threads if thread.scheduled}
    started = moments[0].at
    for index, (previous, moment) in enumerate(pairwise(moments), start=1):
        precedes_prompt = index + 1 < len(moments) and moments[index + 1].kind in _PROMPTS
        if moment.kind == Kind.JOB_FAILURE:  # it ends the run before it, unless its run left nothing else
            opens_run = previous.kind == Kind.JOB_FAILURE or moment.at - previous.at >= JOB_SESSION_SECONDS
        else:
            opens_run = moment.kind in _PROMPTS or (moment.kind == Kind.RELOAD and precedes_prompt)
        if opens_run and moment.thread in jobs and moment.at - started >= JOB_SESSION_SECONDS:
            started = moment.at
            yield moment.id
