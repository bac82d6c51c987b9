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
    "a frequent job": (JOB, turns(RUN, *range(0, 130, 10)), [0, 60, 120]),
    "an hourly job that starts a little early": (JOB, turns(RUN, 0, 59.9), [0, 59.9]),
    "one long run with a compaction": (JOB, turns(RUN, 0) + turns([Kind.RELOAD, Kind.CALL], 70, 140), [0]),
    "a run and its death": (JOB, turns(RUN, 0, 55) + turns(DEATH, 65), [0]),
    "runs that left only their death": (JOB, turns(RUN, 0) + turns(DEATH, 100, 130, 160), [0, 100, 160]),
}


async def derive(db, workspace, thread, story, batch):
    ordered = enumerate(sorted(story, key=lambda step: step[0]))
    told = [Event(str(index), thread.name, START + minute * 60, kind) for index, (minute, kind) in ordered]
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
