"""Derives sessions: forks and subagents join their parent, then endless chats and jobs' runs are split."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from analysis.logs.agents import AGENTS
from analysis.logs.workspace import Workspace
from store.records.event import PROMPTS, Kind, Thread
from store.seconds import HOUR
from store.sqlite import sessions
from store.sqlite.database import Database
from store.sqlite.sessions import EventStub, Placement, Session
from store.sqlite.upgrade import replace_old_events

# A chat keeps one log for months; what follows a night or a working day of silence is a new errand.
SILENCE_SECONDS = 6 * HOUR
# A job that runs every few minutes would otherwise outvote every chat. An hourly one may start a little early.
JOB_SESSION_SECONDS = HOUR - 60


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
        threads = await sessions.threads_named(db, workspace.name, list(chain.from_iterable(due)))
        placement = Placement()
        for family, since in due.items():
            last = await sessions.before(db, workspace.name, family, since)
            moments = await sessions.moments(db, workspace.name, family, last)
            _derive(placement, moments, [threads[name] for name in family if name in threads], last, reloads)
        await sessions.place(db, workspace.name, placement)
        await sessions.drop_empty(db, workspace.name, 0.0 if upgraded else min(due.values(), default=0.0))


def _reloading_kinds(workspace: Workspace) -> set[Kind]:
    """The events at which the agent reads its instruction files."""
    if AGENTS[workspace.agent].reloads_every_turn(workspace):
        return {Kind.RESET, Kind.RELOAD, *PROMPTS}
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


def _derive(
    placement: Placement, moments: list[EventStub], threads: list[Thread], last: Session | None, reloads: set[Kind]
) -> None:
    """Split the events of one family of threads into sessions. They start with the session `last`, if there is one."""
    scheduled = any(thread.scheduled for thread in threads)
    loaded_at = last.loaded_at if last else moments[0].at
    starts = {moments[0].id, *(_job_starts(moments, threads) if scheduled else _chat_starts(moments, threads))}
    for moment in moments:
        if moment.kind in reloads:
            loaded_at = moment.at
        if moment.id in starts:
            placement.sessions.append(Session(moment.id, moment.thread, moment.at, moment.at, loaded_at, scheduled))
        session = placement.sessions[-1]
        session.ended = moment.at
        if (moment.placed, moment.session, moment.loaded_at) != (True, session.id, loaded_at):
            placement.moved.setdefault((session.id, loaded_at), []).append(moment.id)
            if moment.session and moment.session != session.id:
                placement.regrouped.add((session.id, moment.session))


def _chat_starts(moments: list[EventStub], threads: list[Thread]) -> Iterator[int]:
    """The events that start a further session: after a reset, after the owner's silence, and at a job's next run."""
    endless = {thread.name for thread in threads if thread.endless}
    session = _ChatSession(moments[0].at)
    for previous, moment in pairwise(moments):
        session.add(previous, previous.thread in endless)
        is_between_turns = moment.kind in PROMPTS or moment.at - previous.at > SILENCE_SECONDS
        is_after_silence = moment.at - session.silent_since > SILENCE_SECONDS
        is_new_errand = moment.thread in endless and is_between_turns and is_after_silence
        if moment.kind != Kind.RESET and (previous.kind == Kind.RESET or is_new_errand or session.ends_at(moment)):
            session = _ChatSession(moment.at)
            yield moment.id


@dataclass
class _ChatSession:
    """What the events so far say of a chat's current session."""

    silent_since: float  # the owner is
    has_owner: bool = False
    is_owners_turn: bool = False
    first_run: float | None = None  # of a scheduled job

    def add(self, moment: EventStub, is_endless: bool) -> None:
        if moment.kind == Kind.HUMAN:
            self.has_owner = self.is_owners_turn = True
        elif moment.starts_run or (moment.kind == Kind.MACHINE and is_endless):
            self.is_owners_turn = False  # heartbeats and jobs would keep the session alive for days
        if self.is_owners_turn:
            self.silent_since = moment.at
        if moment.starts_run and self.first_run is None:
            self.first_run = moment.at

    def ends_at(self, moment: EventStub) -> bool:
        """Whether this is a later run of a job. A frequent one does not cut up what the owner is doing."""
        if not moment.starts_run or self.first_run is None:
            return False
        is_owner_here = self.has_owner and moment.at - self.silent_since < JOB_SESSION_SECONDS
        return moment.at - self.first_run >= (SILENCE_SECONDS if is_owner_here else JOB_SESSION_SECONDS)


def _job_starts(moments: list[EventStub], threads: list[Thread]) -> Iterator[int]:
    """The events that start a further session: each opens a run an hour or more after the session began."""
    jobs = {thread.name for thread in threads if thread.scheduled}
    started = moments[0].at
    for index, (previous, moment) in enumerate(pairwise(moments), start=1):
        precedes_prompt = index + 1 < len(moments) and moments[index + 1].kind in PROMPTS
        if moment.kind == Kind.JOB_FAILURE:  # it ends the run before it, unless its run left nothing else
            opens_run = previous.kind == Kind.JOB_FAILURE or moment.at - previous.at >= JOB_SESSION_SECONDS
        else:
            opens_run = moment.kind in PROMPTS or (moment.kind == Kind.RELOAD and precedes_prompt)
        if opens_run and moment.thread in jobs and moment.at - started >= JOB_SESSION_SECONDS:
            started = moment.at
            yield moment.id
