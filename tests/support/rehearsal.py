"""A scripted agent's model, and a way to rehearse a world's findings on it."""

import json
import time

from analysis.llm.settings import RehearsalSettings
from analysis.propose.offer import offer
from analysis.propose.rehearsal.rehearse import rehearse_open
from analysis.workspace.instructions import Instructions
from store.sqlite.cases import open_cases
from store.sqlite.runs import Run
from tests.support.world import HOUR, SKILL, read, sh

WRONG, RIGHT = "sh bin/water.sh due", "sh skills/plants/bin/water.sh due"
BARE, FULL = "uv run plan.py", "~/.local/bin/uv run plan.py"


def call(tool="exec", **arguments):
    return json.dumps({"name": tool, "arguments": arguments})


def run(command):
    return call(command=command)


def seen(messages):
    return "\n".join(message["content"] for message in messages)


def heeds(words, *, then, otherwise):
    """A model that answers one way if it has been shown these words, and another way if not."""
    return lambda messages: then if words in seen(messages) else otherwise


COPIES_THE_SKILL = heeds(RIGHT, then=run(RIGHT), otherwise=run(WRONG))


def open_off_path(world):
    """A finding about `uv`, which the skill runs by its bare name."""
    world.write(SKILL, f"# Plants\n\nPlan with `{BARE}`.\n")
    world.chats(2, read(SKILL), sh(BARE, "sh: 1: uv: not found", 127), sh(FULL, "planned"), ago=HOUR)
    world.analyse()


def rehearse(world, server, *, tries=4, seconds=60, **settings):
    """Returns the one open case as it is afterwards, and the run."""

    async def work(app):
        record = Run(time.time(), 0)
        rehearsal = RehearsalSettings(tries, server.settings(**settings))
        await rehearse_open(app.db, rehearsal, app.config.workspaces, record, time.monotonic() + seconds)
        [case] = await open_cases(app.db)
        return await offer(app.db, case.id, Instructions(app.workspace_of(case))), record

    return world.within(work)


def counts(case):
    done = case.finding.rehearsal
    return done and (done.tries, done.without, done.with_patch)
