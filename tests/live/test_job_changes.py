"""Changing a job while its real agent runs it. SOAK=1 adds twenty Applies at random moments, which take minutes."""

import json
import os
import random
import re
import signal
import subprocess
import time
from collections import Counter

import pytest

from analysis.logs.workspace import Workspace
from analysis.workspace.jobs import jobs_of
from bot.app import decisions
from store.records.patch import Author, Patch, PatchKind
from store.sqlite import findings
from tests.live.gateway import wait_until
from tests.live.releases import CURRENT, OLD
from tests.live.schedulers import JobModel, start_world
from tests.support.world import REFLECT

pytestmark = pytest.mark.timeout(1500)
is_soak = bool(os.environ.get("SOAK"))

WRONG, RIGHT = "bin/water.sh", "skills/plants/bin/water.sh"
PROMPT = f"See to the plants.\nRun `sh {WRONG} due`, and say what is due."
FIXED = PROMPT.replace(WRONG, RIGHT)


class Plants:
    """A job whose model runs the script that its prompt names, and after a failure finds the right one."""

    def __init__(self, agent, world, model):
        self.agent, self.world = agent, world
        self.runs = []  # when each began, and the path in its prompt
        self.pause_seconds, self.is_running = 0, False
        model.scripts["See to the plants"] = (self._begin, self._go_on, "Basil is due.")

    @property
    def job(self):
        jobs = jobs_of(Workspace("home", self.agent.name, self.agent.workspace))
        return next(job for job in jobs if job.name == "Plants")

    def next_run(self):
        """The path in the prompt of the first run that is due after now."""
        due = time.time() // self.agent.period * self.agent.period + self.agent.period
        return wait_until(lambda: [path for at, path in self.runs if at >= due], "a run")[0]

    def _begin(self, request):
        prompts = [message for message in request["messages"] if message["role"] == "user"]
        path = re.findall(r"Run `sh (\S+) due`", json.dumps(prompts))[-1]
        self.runs.append((time.time(), path))
        self.is_running = True
        time.sleep(self.pause_seconds)
        self.is_running = False
        return self.agent.shell(f"sh {path} due")

    def _go_on(self, _):
        return self.agent.shell(f"sh {RIGHT} due") if self.runs[-1][1] == WRONG else "Basil is due."


@pytest.fixture
def scripted():
    with JobModel() as server:
        yield server


@pytest.fixture(params=[CURRENT, *[OLD] * is_soak, "hermes", "openclaw"])
def plants(request, home, scripted, monkeypatch):
    agent, world = start_world(request.param, home, scripted, monkeypatch)
    world.write(RIGHT, "echo basil\n")
    plants = Plants(agent, world, scripted)
    with agent.running():
        agent.add_job("Plants", PROMPT)
        for _ in range(3):  # then two are over
            plants.next_run()
        yield plants


def offer(plants):
    """Open a finding whose patch corrects the prompt, and return its id."""
    world, patch = plants.world, Patch(plants.job.target, WRONG, RIGHT, PatchKind.CORRECTION, Author.OWNER)
    world.cli("note", "The plants are not watered")
    [finding] = world.findings("open")
    world.within(lambda app: findings.offer(app.db, finding["id"], patch))
    return finding["id"]


def test_a_job_with_a_wrong_path_is_corrected_reverted_paused_and_resumed(plants, monkeypatch):
    world = plants.world
    monkeypatch.setattr("analysis.logs.sessions.JOB_SESSION_SECONDS", plants.agent.period / 2)  # or it takes hours
    [finding] = world.analyse()
    owner = world.review()
    assert f"+Run `sh {RIGHT} due`" in owner.diff

    plants.pause_seconds = plants.agent.period / 2
    wait_until(lambda: plants.is_running, "a run to begin")
    assert "has the new prompt" in owner.tap("Apply").text
    plants.pause_seconds = 0
    assert (plants.job.prompt, plants.next_run()) == (FIXED, RIGHT)
    assert world.analyse() == []  # the run that was under way had the old prompt, so it is no regression

    assert "earlier prompt" in owner.tap("Revert").text
    assert (plants.job.prompt, plants.next_run()) == (PROMPT, WRONG)

    async def pause(app):
        return await decisions.pause(app, await app.case(finding["id"]), plants.job.id, "", None)

    paused = world.within(pause)
    time.sleep(2 * plants.agent.period)
    assert plants.runs[-1][0] < paused.at + plants.agent.period / 2  # one may have been starting
    assert world.cli("revert", paused.sha).code == 0
    assert plants.next_run() == WRONG


def apply_in_a_process(world, kill_after=None, kill=os.kill):
    """Say "ok" to the card in `reflect review`. Returns how long that took, once all that it started has ended."""
    command, pipe = [*REFLECT, "--config", world.config_path, "review"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True, bufsize=0) as process:
        shown = b""
        while not shown.endswith(b"> "):
            assert (more := process.stdout.read(4096)), shown
            shown += more
        start = time.monotonic()
        try:
            assert b"Committed" in process.communicate(b"ok\n", kill_after)[0]
        except subprocess.TimeoutExpired:
            kill(process.pid, signal.SIGKILL)
    seconds = time.monotonic() - start
    world.findings()  # a restart, while the agent's program may still be at work
    wait_until(lambda: not is_alive(process.pid), "the agent's program to end")
    return seconds


def is_alive(group):
    listed = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True).stdout
    return bool(re.search(rf"(?m)^ *{group} +[^Z ]", listed))


@pytest.mark.skipif(not is_soak, reason="SOAK is not set.")
def test_twenty_applies_at_random_moments_lose_no_run_and_double_none(plants):
    world, period, chance, tally = plants.world, plants.agent.period, random.Random(1), Counter()
    plants.runs, plants.pause_seconds = plants.runs[-1:], period / 4
    for number in range(20):
        finding_id = offer(plants)
        time.sleep(chance.uniform(0, period / 2))
        before = len(plants.runs), plants.is_running
        if number % 3 == 0:
            usual = apply_in_a_process(world)
        else:  # reflect alone, or with the program that it has started
            apply_in_a_process(world, chance.uniform(0.3, 1.1) * usual, os.kill if number % 3 == 1 else os.killpg)
        tally["during a run"] += before != (len(plants.runs), False)
        time.sleep(1)  # for a request that was on its way

        applied = world.finding(finding_id)["applied"]
        assert plants.job.prompt == (FIXED if applied else PROMPT)
        tally["killed" if number % 3 else "not killed", "whole" if applied else "absent"] += 1
        if applied:
            assert world.cli("revert", applied["sha"]).code == 0

    plants.next_run()
    slots = [int(at // period) for at, _ in plants.runs]
    print(f"{tally}, in {len(slots)} runs")
    assert slots == list(range(slots[0], slots[0] + len(slots)))
    assert tally["during a run"]
