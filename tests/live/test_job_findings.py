"""The cards about a real scheduler's jobs: results that do not arrive, and a job that has stopped."""

import time

import pytest

from analysis.logs.workspace import Workspace
from analysis.workspace.jobs import jobs_with_runs
from tests.live.gateway import wait_until
from tests.live.releases import CURRENT
from tests.live.schedulers import JobModel, start_world
from tests.support.world import HOUR

pytestmark = pytest.mark.timeout(600)


def titles(world):
    return sorted(finding["title"] for finding in world.analyse())


@pytest.mark.parametrize("name", [CURRENT, "hermes", "openclaw"])
def test_an_undelivered_result_and_a_stopped_job_each_open_one_card(name, home, monkeypatch):
    monkeypatch.setattr("analysis.logs.sessions.JOB_SESSION_SECONDS", 2)  # or it takes hours
    with JobModel() as model:
        model.scripts["Say the news"] = ("All is calm.",)
        agent, world = start_world(name, home, model, monkeypatch)
        workspace = Workspace("home", agent.name, agent.workspace)

        def runs():
            return sum(len(job.runs) for job in jobs_with_runs(workspace) if job.name == "News")

        if name == CURRENT:
            agent.add_job_for_no_channel("News", "Say the news")
        with agent.running():
            if name != CURRENT:
                agent.add_job_for_no_channel("News", "Say the news")
            for count in (1, 2, 3):  # Hermes tells only of the latest run, so reflect looks after each
                wait_until(lambda count=count: runs() >= count, "a run")
                wait_until(lambda: world.cli("analyze").code == 0, "an analysis")
            [undelivered] = wait_until(lambda: titles(world), "a card")

    assert undelivered.startswith("Results of `News` do not reach you")
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 3 * HOUR)
    assert titles(world) == [undelivered, "Scheduled jobs have stopped running: `News`"]
