"""`init` and `doctor`."""

import codecs
import io
import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from bot.app import config
from bot.cli import main as cli
from tests.support.claude_code import ClaudeCode, failing, started
from tests.support.model import Failure, ModelServer
from tests.support.world import HOUR, MISLED, REFLECT, SKILL


@pytest.fixture
def claude(home):
    return ClaudeCode(home / ".local" / "bin")


def nanobot_settings(world, **settings):
    (world.path.parent / "config.json").write_text(json.dumps(settings))


def init(world, monkeypatch, *answers, flags=("--force",)):
    """Answer the questions that follow those on the language, the token and test sessions."""
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(["", *answers] if "--force" in flags else answers) + "\n"))
    result = world.cli("init", "--language", "en", "--no-exclude-cli", *flags)
    assert result.code == 0, result
    return result.out, config.load(world.config_path)


def ollama_runs(world, name):
    nanobot_settings(world, agents={"defaults": {"model": name, "provider": "ollama"}})


def test_with_no_configuration_run_starts_init(world, monkeypatch):
    world.config_path.unlink()
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    result = world.cli("run")
    assert (result.code, "Found on this machine" in result.out, "@BotFather" in result.err) == (2, True, True)


def test_init_by_flags_alone(world, api, monkeypatch):
    monkeypatch.setenv("MY_KEY", "a-key-from-the-environment")
    nanobot_settings(
        world,
        agents={"defaults": {"modelPreset": "main", "model": "other"}},
        model_presets={"main": {"provider": "ollama", "model": "qwen", "contextWindowTokens": 16384}},
        providers={"ollama": {"apiKey": "${MY_KEY}"}},
    )
    world.write("reflect/findings.jsonl", '{"pattern": "old", "status": "rejected"}\n')
    assert world.cli("init").code == 2

    flags = [
        "--token",
        api.token,
        "--api-base",
        api.url,
        "--user",
        7,
        "--model",
        "--exclude-cli",
        "--import",
        "--language",
        "en",
    ]
    result = world.cli("init", "--force", *flags)

    written = config.load(world.config_path)
    assert (written.model.name, written.model.api_key, written.model.context_tokens) == (
        "qwen",
        os.environ["MY_KEY"],
        16384,
    )
    assert (written.telegram, written.workspaces[0].exclude) == (config.Telegram(api.token, (7,), api.url), ("cli:*",))
    assert world.config_path.stat().st_mode & 0o777 == 0o600
    assert len(world.findings("rejected")) == 1
    for said in ("It would be sent", "cron job"):
        assert said in result.out


def test_init_estimates_what_the_first_run_usually_takes_and_not_its_limit(world):
    nanobot_settings(world, agents={"defaults": {"model": "a/b"}}, providers={"openrouter": {"apiKey": "k"}})
    assert "nothing for it to read yet" in world.cli("init", "--force", "--yes").out
    world.chats(2, *MISLED, ago=HOUR)
    out = world.cli("init", "--force", "--yes", "--model").out
    tokens = int(re.search(r"takes roughly ([\d,]+) tokens", out)[1].replace(",", ""))
    stats = json.loads(world.cli("stats", "--json").out)
    assert stats["prompt_tokens"] < tokens < stats["tokens"] / 5
    assert "nights" not in out


def test_init_sends_logs_off_the_machine_only_on_an_explicit_yes(world):
    nanobot_settings(world, agents={"defaults": {"model": "a/b"}}, providers={"openrouter": {"apiKey": "k"}})
    assert "openrouter.ai" in world.cli("init", "--force", "--yes").out
    assert config.load(world.config_path).model is None


@pytest.mark.parametrize(("answers", "excluded"), [("cz\ncs\n\nsnad\njo\n", ("cli:*",)), ("en\n\nNo\n", ())])
def test_init_asks_again_where_it_does_not_understand(world, monkeypatch, answers, excluded):
    monkeypatch.setattr(sys, "stdin", io.StringIO(answers))
    world.cli("init", "--force")
    assert config.load(world.config_path).workspaces[0].exclude == excluded


def test_ctrl_c_ends_init_at_once(world):
    before = world.config_path.read_text()
    with subprocess.Popen([*REFLECT, "init", "--force"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.read(8)
        time.sleep(0.5)  # from the prompt to the read
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == cli.INTERRUPTED
    assert world.config_path.read_text() == before


def test_init_refuses_a_wrong_token(world, api):
    result = world.cli("init", "--force", "--yes", "--token", "1:wrong", "--api-base", api.url)
    assert (result.code, "refuses the token" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "is_local"), [("qwen3:14b", True), ("word-cloud", True), ("glm:cloud", False), ("oss:120b-cloud", False)]
)
def test_an_ollama_model_with_a_cloud_tag_is_not_local(world, name, is_local):
    ollama_runs(world, name)
    said = world.cli("init", "--force", "--yes").out
    assert ("is not local" not in said, config.load(world.config_path).model is not None) == (is_local, is_local)


@pytest.mark.parametrize(
    ("flags", "is_offered"), [(["--yes"], True), (["--yes", "--model"], True), (["--yes", "--no-model"], False)]
)
def test_claude_code_is_offered_but_never_the_default(world, claude, flags, is_offered):
    said = world.cli("init", "--force", *flags).out
    assert ("leaves this machine for Anthropic" in said) == is_offered
    assert (config.load(world.config_path).model, claude.runs) == (None, [])


def test_claude_code_is_not_offered_where_it_is_missing(world):
    assert "Claude Code" not in world.cli("init", "--force", "--yes").out


def test_init_names_the_gateway_that_claude_code_would_use(world, claude, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1/gateway")
    said, written = init(world, monkeypatch, "yes")
    assert "for 127.0.0.1" in said
    assert written.model.program == written.rehearsal_on_tap.model.program == "claude"
    assert written.rehearsal is None


@pytest.mark.parametrize(
    ("name", "answer", "rehearses"),
    [("qwen", "", "qwen"), ("qwen", "no", "claude"), ("glm:cloud", "", "claude"), ("glm:cloud", "yes", "glm:cloud")],
)
def test_the_agents_own_model_is_offered_for_rehearsal(world, claude, monkeypatch, name, answer, rehearses):
    ollama_runs(world, name)
    _, written = init(world, monkeypatch, "no", "yes", answer)
    assert (written.model.label, written.rehearsal_on_tap.model.label) == ("claude", rehearses)


@pytest.mark.parametrize(
    ("answers", "deployed"),
    [
        (["no"], []),
        (["yes", ""], []),
        (["yes", "*"], ["AGENTS.md", "SOUL.md", SKILL]),
        (["yes", "./AGENTS.md, skills"], ["AGENTS.md", SKILL]),
        (["yes", "~/.nanobot/workspace/skills/"], [SKILL]),
    ],
)
def test_init_asks_what_a_deploy_overwrites(world, monkeypatch, answers, deployed):
    [workspace] = init(world, monkeypatch, *answers)[1].workspaces
    assert [file for file in ("AGENTS.md", "SOUL.md", SKILL) if workspace.is_deployed(file)] == deployed


COMMENTED = """\
# Můj bot
[[workspace]]
name = "home"  # the first
path = "~/.nanobot/workspace"

# The judge
[model]
program = 'claude'"""


@pytest.mark.parametrize(
    "before",
    [COMMENTED.encode(), codecs.BOM_UTF8 + COMMENTED.encode(), COMMENTED.replace("\n", "\r\n").encode("utf-16")],
    ids=["plain", "marked", "from Windows"],
)
def test_a_workspace_is_added_and_the_file_kept(world, monkeypatch, before):
    world.config_path.write_bytes(before)
    (project := world.home / "projects" / "home").mkdir(parents=True)
    flags = ("--workspace", f"codex:{project}", "--workspace", world.path, "--user", 7)

    said, written = init(world, monkeypatch, "yes", "AGENTS.md", flags=flags)

    assert world.config_path.read_bytes().startswith(before)
    _, added = written.workspaces
    assert (added.name, added.agent, added.path, added.deployed) == ("home-codex", "codex", project, ("AGENTS.md",))
    for words in ("is watched already", "will read its sessions too", "To change --user, edit"):
        assert words in said
    assert init(world, monkeypatch, flags=flags)[1] == written


@pytest.mark.parametrize(("text", "count"), [("# Mine\nworkspace = [{path = 'w'}]\n", 2), ("# Mine\n", 1)])
def test_a_workspace_is_added_through_a_link_to_any_form_of_file(world, monkeypatch, text, count):
    (real := world.home / "dotfiles.toml").write_text(text)
    real.chmod(0o640)
    world.config_path.unlink()
    world.config_path.symlink_to(real)
    assert len(init(world, monkeypatch, flags=("--workspace", world.path))[1].workspaces) == count
    assert (world.config_path.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert real.read_text().startswith("# Mine\n")


@pytest.mark.parametrize(("text", "folder"), [(COMMENTED, "missing"), ("[[workspace", "."), ("langauge = 'cs'", ".")])
def test_a_workspace_that_cannot_be_added_changes_nothing(world, text, folder):
    world.config_path.write_text(text)
    assert world.cli("init", "--yes", "--workspace", folder).code == 2
    assert world.config_path.read_text() == text


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (None, "No check failed"),
        ("no logs", "point `sessions` at the logs"),
        ("locked", "delete the `.lock` file"),
        ("revoked", "Get a new one"),
        ("shared", "Make a second bot"),
        ("no such model", "Check `name`"),
        ("small context", "OLLAMA_CONTEXT_LENGTH"),
    ],
)
def test_doctor_gives_each_failure_its_remedy(world, api, model, fault, remedy):
    world.configure(
        telegram={"token": api.token, "api_base": api.url}, model=world.table["model"] | {"context_tokens": 32_768}
    )
    model.answer = Failure(404, {"message": "no"}) if fault == "no such model" else "OK"
    match fault:
        case "locked":
            world.write(".git/index.lock", "")
        case "revoked":
            api.revoke()
        case "shared":
            nanobot_settings(world, channels={"telegram": {"token": api.token}})
        case "small context":
            model.context_tokens, model.overflow = 4096, "truncate"
    if fault != "no logs":
        world.chat(*MISLED)

    result = world.cli("doctor")

    assert remedy in result.out
    assert result.code == result.out.count("✗") == bool(fault)


@pytest.mark.parametrize(
    ("script", "said", "code"),
    [
        (None, "reports no tools", 0),
        ([started(tools=["Bash"])], "started with tools (Bash)", 1),
        (failing("Not logged in", "authentication_failed", None), "and log in", 1),
    ],
)
def test_doctor_checks_claude_code(world, claude, script, said, code):
    world.configure(model={"program": "claude"})
    world.chat(*MISLED)
    if script:
        claude.play(*script)
    result = world.cli("doctor")
    assert said in result.out
    assert result.code == result.out.count("✗") == code


def test_doctor_does_not_take_stored_sessions_for_logs(world):
    world.chat(*MISLED, key="telegram:1")
    world.analyse()
    assert "Logs: 1, sessions: 1" in world.cli("doctor").out
    world.log_of("telegram:1").unlink()
    assert "point `sessions` at the logs" in world.cli("doctor").out


def test_doctor_checks_the_model_that_rehearses(world, model):
    model.answer = "OK"
    world.chat(*MISLED)
    with ModelServer(Failure(404)) as agents:
        world.configure(rehearsal={"base_url": agents.url, "name": "small"})
        result = world.cli("doctor")
    assert (result.code, len(agents.requests)) == (1, 1)
    assert "Check `name`" in result.out.partition("[rehearsal]")[2]
