"""Apply, Pause and revert on a scheduled job, against stand-ins for each agent's own way."""

import json
import shutil
import subprocess
import time

import pytest

from analysis.workspace.jobs import jobs_of
from bot.app import config, decisions, job_changes
from bot.cards.receipts import receipt_of
from bot.words.catalogue import plain
from store.records.patch import Author, Patch, PatchKind
from store.sqlite import findings
from store.text.problem import Problem
from tests.support.job_agents import SECRET, JobAgent
from tests.support.job_programs import Fault
from tests.support.jobs import AGENTS_WITH_JOBS, write_jobs
from tests.support.meddling import Saved, before_each_git_call

PROMPT = "Sum up the news.\nRun `sh bin/news.sh` for it.\nBe brief."
FIXED = PROMPT.replace("bin/", "skills/news/")
KEY = "ghp_" + "aB3dE5gH7jK9" * 3


def only(*names):
    return pytest.mark.parametrize("agent", names, indirect=True)


@pytest.fixture(params=AGENTS_WITH_JOBS)
def agent(request, world, tmp_path, monkeypatch):
    agent = JobAgent(request.param, world, tmp_path / "bin")
    agent.write(prompt=PROMPT)
    if agent.name == "nanobot":
        with agent.gateway():
            yield agent
    else:
        agent.install(monkeypatch)
        yield agent


def at_card(agent, old="bin/", new="skills/news/"):
    """An owner who is shown a correction of the job's prompt."""
    world, patch = agent.world, Patch(agent.job.target, old, new, PatchKind.CORRECTION, Author.OWNER)
    world.cli("note", "The digest never comes")
    [finding] = world.findings("open")
    world.within(lambda app: findings.offer(app.db, finding["id"], patch))
    return world.review()


def ledger(world, *arguments):
    command = ["git", "-C", world.state / "jobs.git", *arguments]
    return subprocess.run(command, capture_output=True, errors="replace", check=False).stdout.strip()


def pause(agent):
    async def work(app):
        [case] = await app.waiting()
        receipt = await receipt_of(app, await decisions.pause(app, case, agent.job.id, "card", None))
        return "\n".join(plain(block.text) for block in receipt.blocks)

    return agent.world.within(work)


def obstacles(world):
    workspace = config.load(world.config_path).workspaces[0]
    found = [job_changes.obstacle(workspace, job) for job in jobs_of(workspace) if not job.built_in]
    return sorted({phrase.key for phrase in found if phrase})


def test_a_prompt_is_changed_committed_and_reverted(world, agent):
    owner, head = at_card(agent), ledger(world, "rev-parse", "HEAD")
    assert ("Always allow" in owner.text) == (agent.name == "openclaw")
    assert (agent.job.prompt, head) == (PROMPT, "")

    text = owner.tap("Apply").text

    sha = ledger(world, "rev-parse", "--short=7", "HEAD")
    assert f"The job “Digest” has the new prompt from its next run on. Committed as `{sha}`" in text
    assert "git revert" not in text
    assert agent.job.prompt == FIXED
    assert "-Run `sh bin/news.sh` for it.\n+Run `sh skills/news/news.sh` for it.\n" in ledger(world, "show", sha)
    assert f"Applied with your edit to the job “Digest” as `{sha}`" in world.cli("history").out

    assert "has its earlier prompt" in world.cli("revert", sha).out
    assert agent.job.prompt == PROMPT
    assert "reverted already" in world.cli("revert", sha).err


def test_a_job_is_paused_and_resumed(world, agent):
    at_card(agent)
    assert "The job “Digest” is paused" in pause(agent)
    assert (agent.job.enabled, agent.job.prompt, world.findings("open")) == (False, PROMPT, [])
    sha = ledger(world, "rev-parse", "--short=7", "HEAD")
    assert f"Job “Digest” paused by `{sha}`" in world.cli("history").out

    assert "runs on its schedule again" in world.cli("revert", sha).out
    assert agent.job.enabled
    assert world.findings("open")


@only("nanobot")
def test_a_job_is_neither_paused_nor_resumed_twice(world, agent):
    at_card(agent)
    agent.edit(enabled=False)
    with pytest.raises(Problem, match="job-paused-already"):
        pause(agent)
    agent.edit(enabled=True)
    pause(agent)
    agent.edit(enabled=True)
    assert "not paused any more" in world.cli("revert", ledger(world, "rev-parse", "HEAD")).err


@only("nanobot")
def test_a_prompt_that_has_changed_anywhere_is_shown_anew(agent):
    owner = at_card(agent)
    agent.edit(PROMPT + "\nIn Czech.")

    assert "has changed since you saw the card" in owner.tap("Apply").text
    assert agent.job.prompt == PROMPT + "\nIn Czech."
    owner.tap("Apply")
    assert agent.job.prompt == FIXED + "\nIn Czech."


@only("openclaw")
def test_an_edit_just_before_the_request_is_not_overwritten(world, agent):
    owner = at_card(agent)
    agent.fail(Fault.RACED)
    assert "no longer matches" in owner.tap("Apply").text
    assert (agent.job.prompt, world.findings("applied")) == ("By the agent.", [])


@pytest.mark.parametrize(
    ("agent", "fault", "told"),
    [
        *((name, Fault.REFUSES, "not allowed") for name in AGENTS_WITH_JOBS),
        ("hermes", Fault.IGNORES, "does not show the change"),
        ("nanobot", Fault.DOWN, "`nanobot gateway`"),
        ("openclaw", Fault.DOWN, "`openclaw gateway`"),
    ],
    indirect=["agent"],
)
def test_a_change_that_was_not_made_is_told_and_leaves_nothing(world, agent, fault, told):
    owner = at_card(agent)
    agent.fail(fault)

    assert told in owner.tap("Apply").text

    assert (agent.job.prompt, ledger(world, "log")) == (PROMPT, "")
    agent.edit(FIXED)  # by hand, so it is no change of reflect's
    assert world.findings("applied") == []


@only("nanobot", "openclaw")
def test_a_change_whose_answer_was_lost_is_read_back(agent):
    owner = at_card(agent)
    agent.fail(Fault.HANGS_UP_AFTER)
    assert "Committed" in owner.tap("Apply").text


@only("nanobot", "openclaw")
def test_a_request_that_arrives_late_is_recorded_and_none_overtakes_it(world, agent):
    owner = at_card(agent)
    agent.fail(Fault.HANGS_UP)
    assert "did not answer" in owner.tap("Apply").text
    agent.fail(Fault.NONE)
    with pytest.raises(Problem, match="job-busy"):
        pause(agent)

    agent.edit(FIXED)

    [finding] = world.findings("applied")
    assert finding["applied"]["sha"] == ledger(world, "rev-parse", "HEAD")


@only("nanobot")
def test_a_request_that_never_arrives_is_forgotten(world, agent, monkeypatch):
    agent.fail(Fault.HANGS_UP)
    at_card(agent).tap("Apply")
    agent.fail(Fault.NONE)
    later = time.time() + 600
    monkeypatch.setattr("time.time", lambda: later)
    assert "is paused" in pause(agent)


@only("hermes")
@pytest.mark.parametrize("change", ["Apply", "Revert"])
def test_killed_at_every_step_of_a_change_to_a_job(world, agent, change):
    owner, moments = at_card(agent), []
    if change == "Revert":
        owner.tap("Apply")
    with before_each_git_call(lambda _: moments.append(Saved(world))):
        owner.tap(change)

    prompts = []
    for moment in moments:
        moment.restore()
        is_applied = bool(world.findings("applied"))
        prompts.append(agent.job.prompt)
        assert agent.job.prompt == (FIXED if is_applied else PROMPT)
        is_made = is_applied == (change == "Apply")
        assert ledger(world, "log").count("Reflect-Change") == is_made + (change == "Revert")
    assert set(prompts) == {PROMPT, FIXED}


@only("nanobot")
def test_a_lock_that_a_kill_left_in_the_ledger_blocks_nothing(world, agent):
    owner = at_card(agent).tap("Apply")
    (world.state / "jobs.git/refs/heads/main.lock").touch()
    assert "earlier prompt" in owner.tap("Revert").text


@only("nanobot")
def test_an_unreadable_store_delays_the_record_and_blocks_no_other_decision(world, agent):
    agent.fail(Fault.HANGS_UP)
    at_card(agent).tap("Apply")
    agent.edit(FIXED)
    store = agent.job.store
    stored = store.read_text()
    store.write_text("{")

    async def take_a_turn(app):
        async with app.engine.turn("home"):
            return await app.waiting()

    assert world.within(take_a_turn)
    store.write_text(stored)
    assert world.findings("applied")


@only("nanobot")
def test_a_revert_keeps_a_later_edit_and_refuses_a_rewritten_line(world, agent):
    owner = at_card(agent).tap("Apply")
    revert = owner.action("Revert")
    agent.edit("Quite another thing.")
    assert "has changed since" in owner.tap_action(revert).text
    agent.edit(f"In Czech.\n{FIXED}")
    owner.tap_action(revert)
    assert agent.job.prompt == f"In Czech.\n{PROMPT}"


@only("nanobot")
def test_a_job_that_is_gone_is_not_reverted(world, agent):
    owner = at_card(agent).tap("Apply")
    write_jobs(agent.name, world.home)
    assert "no longer exists" in owner.tap("Revert").text


@only("hermes")
@pytest.mark.parametrize("prompt", ["  Run bin/a.\n\n", "Žluť\r\nRun bin/a.\r\n", "--profile=x $(a) 'bin/a'; `b`"])
def test_a_prompt_keeps_its_form_and_stays_text(agent, prompt):
    agent.write(prompt=prompt)
    owner = at_card(agent).tap("Apply")
    assert agent.job.prompt == prompt.replace("bin/", "skills/news/")
    owner.tap("Revert")
    assert agent.job.prompt == prompt


@only("nanobot")
@pytest.mark.parametrize("separator", [" ", "\n"], ids=["in the same line", "in another"])
def test_a_key_in_a_prompt_stays_in_the_job_and_out_of_the_state_folder(world, agent, separator):
    agent.write(prompt=(prompt := f"Run bin/a.{separator}Use {KEY} for it."))
    owner = at_card(agent).tap("Apply")
    assert agent.job.prompt == prompt.replace("bin/", "skills/news/")
    owner.tap("Revert")
    assert agent.job.prompt == prompt

    assert "Use [redacted] for it" in ledger(world, "log", "-p")
    assert KEY not in ledger(world, "cat-file", "--batch-all-objects", "--batch")
    assert not any(KEY.encode() in path.read_bytes() for path in world.state.rglob("*") if path.is_file())


@only("hermes")
def test_the_program_gets_the_jobs_home_and_none_of_reflects_secrets(agent, monkeypatch):
    monkeypatch.setenv("REFLECT_TELEGRAM_TOKEN", "1:made-up")
    (agent.home / "active_profile").write_text("work")
    assert "Committed" in at_card(agent).tap("Apply").text
    assert "REFLECT_" not in (agent.folder / "variables").read_text()


@only("nanobot")
@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"enabled": False}, "job-web-channel-off"),
        ({"host": "gateway.invalid"}, "job-web-channel-elsewhere"),
        ({"ssl_certfile": "a.pem"}, "job-web-channel-elsewhere"),
        ({"tokenIssueSecret": "${REFLECT_TELEGRAM_TOKEN}"}, "job-variable-missing"),
        ({"port": "many"}, "file-unreadable"),
    ],
)
def test_why_nanobots_way_is_not_available(world, agent, monkeypatch, settings, why):
    monkeypatch.setenv("REFLECT_TELEGRAM_TOKEN", "1:made-up")
    assert obstacles(world) == []
    agent.configure_gateway(**settings)
    assert obstacles(world) == [why]


@only("nanobot")
def test_the_gateway_of_another_workspace_is_never_asked(world, agent):
    (agent.home.parent / "config.json").write_text(json.dumps({"agents": {"defaults": {"workspace": "~/other"}}}))
    assert obstacles(world) == ["job-config-missing"]


@only("nanobot")
def test_the_gateways_secret_may_come_from_a_variable(agent, monkeypatch):
    owner = at_card(agent)
    agent.configure_gateway(tokenIssueSecret="${WEB_SECRET}")
    monkeypatch.setenv("WEB_SECRET", "another-secret")
    assert "401" in owner.tap("Apply").text
    monkeypatch.setenv("WEB_SECRET", SECRET)
    assert "Committed" in owner.tap("Apply").text


@only("nanobot")
def test_an_edit_that_waits_in_nanobots_action_file_is_not_overwritten(agent):
    owner = at_card(agent)
    (agent.home / "cron" / "action.jsonl").write_text('{"action": "update"}\n')
    assert "may still be on its way" in owner.tap("Apply").text
    assert agent.job.prompt == PROMPT


@only("hermes", "openclaw")
def test_a_missing_program_is_named(world, agent, monkeypatch):
    monkeypatch.setenv("PATH", str(world.home))
    assert obstacles(world) == ["job-program-missing"]
    shutil.copytree(agent.folder, world.home / ".local" / "bin")
    assert obstacles(world) == []


@only("hermes")
def test_a_copy_of_the_jobs_is_never_changed(world, agent):
    copy = shutil.copytree(agent.home, world.home / "copy")
    (project := world.home / "project").mkdir()
    world.configure(workspace={"path": str(project), "sessions": str(copy)})
    assert obstacles(world) == ["job-store-copied"]
