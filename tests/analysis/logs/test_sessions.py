"""Where a thread is split into sessions, whether its events arrive at once or one by one."""

from itertools import pairwise

import pytest

from analysis.logs.sessions import derive_sessions
from analysis.logs.workspace import Workspace
from store.records.event import Event, Kind, Thread
from store.sqlite import events, sessions
from store.sqlite.database import Database
from store.sqlite.events import Reading

START = 1_750_000_000
CHAT, CONVERSATION, JOB = Thread("t", endless=True), Thread("t"), Thread("t", scheduled=True)
OWNER, BEAT = (Kind.HUMAN, Kind.CALL), (Kind.MACHINE, Kind.CALL)
RUN, DEATH = (Kind.RELOAD, Kind.MACHINE, Kind.CALL), (Kind.JOB_FAILURE,)
JOB_PROMPT = "a job's prompt"
TURN = (JOB_PROMPT, Kind.CALL)


def turns(kinds, *minutes):
    return [(minute, kind) for minute in minutes for kind in kinds]


STORIES = {
    "a conversation resumed days later": (CONVERSATION, turns(OWNER, 0, 5000), [0]),
    "a chat's pauses": (CHAT, turns(OWNER, 0, 300, 600, 1000), [0, 1000]),
    "heartbeats do not hide the owner's silence": (
        CHAT,
        turns(OWNER, 0, 400) + turns(BEAT, *range(60, 361, 60)),
        [0, 400],
    ),
    "heartbeats alone": (CHAT, turns(BEAT, *range(0, 1000, 100)), [0, 400, 800]),
    "the owner's long task": (CHAT, turns(OWNER, 0, 610) + turns([Kind.CALL], 300, 600), [0]),
    "a daily job in a conversation": (CONVERSATION, turns(OWNER, 0) + turns(TURN, 900, 2340, 3780), [0, 2340, 3780]),
    "an hourly job in a chat": (CHAT, turns(TURN, 0, 59.9, 120), [0, 59.9, 120]),
    "a frequent job in a conversation": (CONVERSATION, turns(TURN, *range(0, 130, 10)), [0, 60, 120]),
    "a frequent job while the owner talks": (
        CHAT,
        turns(OWNER, 5, 50, 100) + turns(TURN, *range(0, 200, 30)),
        [0, 180],
    ),
    "an owner who is there before each daily run": (
        CONVERSATION,
        turns(OWNER, 0, 1440) + turns(TURN, 5, 1445),
        [0, 1445],
    ),
    "subagents' reports in a conversation": (CONVERSATION, turns(OWNER, 0) + turns(BEAT, 100, 900), [0]),
    "a frequent job": (JOB, turns(RUN, *range(0, 130, 10)), [0, 60, 120]),
    "an hourly job that starts a little early": (JOB, turns(RUN, 0, 59.9), [0, 59.9]),
    "one long run with a compaction": (JOB, turns(RUN, 0) + turns([Kind.RELOAD, Kind.CALL], 70, 140), [0]),
    "a run and its death": (JOB, turns(RUN, 0, 55) + turns(DEATH, 65), [0]),
    "runs that left only their death": (JOB, turns(RUN, 0) + turns(DEATH, 100, 130, 160), [0, 100, 160]),
}


def event_of(key, thread, at, kind):
    return Event(key, thread, at, Kind.MACHINE, job="Backup") if kind is JOB_PROMPT else Event(key, thread, at, kind)


async def derive(db, workspace, thread, story, batch):
    ordered = enumerate(sorted(story, key=lambda step: step[0]))
    told = [event_of(str(index), thread.name, START + minute * 60, kind) for index, (minute, kind) in ordered]
    for first in range(0, len(told), batch):
        reading = Reading("log", "", 1, 1, 0, 0, "{}", None, told[first : first + batch], [thread])
        await events.save(db, workspace.name, [reading])
        await derive_sessions(db, workspace)


@pytest.mark.parametrize("batch", [1, 1000])
@pytest.mark.parametrize(("thread", "story", "starts"), STORIES.values(), ids=STORIES)
async def test_sessions_start(home, thread, story, starts, batch):
    async with Database.open(home / "db") as db:
        await derive(db, Workspace("w", "codex", home), thread, story, batch)
        found = await sessions.ended_since(db, "w", 0)
    assert [session.started for session in found] == [START + minute * 60 for minute in starts]
    assert all(earlier.ended < later.started for earlier, later in pairwise(found))


@pytest.mark.parametrize(("marker", "minute"), [("skills", 10), (".pi", 0)])
async def test_openclaw_reads_its_instructions_at_every_turn_and_pi_does_not(home, marker, minute):
    (home / marker).mkdir()
    async with Database.open(home / "db") as db:
        await derive(db, Workspace("w", "openclaw", home), CONVERSATION, turns(OWNER, 0, 10), 1000)
        assert await db.value("SELECT max(loaded_at) FROM events") == START + minute * 60


async def test_runs_stay_apart_when_they_are_derived_again_after_pruning(home):
    workspace = Workspace("w", "codex", home)
    async with Database.open(home / "db") as db:
        await derive(db, workspace, CONVERSATION, turns(TURN, 0, 1440, 2880), 1000)
        await sessions.prune(db, "w", ended_before=float("inf"), collected_before=float("inf"))
        await db.run("UPDATE events SET placed = 0")  # as a new subagent or fork does
        await derive_sessions(db, workspace)
        assert len(await sessions.ended_since(db, "w", 0)) == 3
