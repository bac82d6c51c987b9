import io
import json
import os
import pty
import select
import signal
import subprocess
import sys
import termios
import time

import pytest

from bot import cli, config
from tests.support.model import Failure
from tests.support.world import HOUR, MISLED, REFLECT, SKILL, STALE_EDIT, sh


def nanobot_settings(world, **settings):
    (world.path.parent / "config.json").write_text(json.dumps(settings))


@pytest.mark.parametrize(
    ("language", "title"), [("en", "1/3 · Uses the wrong path"), ("cs", "1/3 · Používá špatnou cestu")]
)
def test_the_demo_prints_its_cards_when_no_terminal_is_attached(capsys, language, title):
    assert cli.main(["demo", "--language", language]) == 0
    out = capsys.readouterr().out
    assert title in out
    assert "reflect init" in out.split("\n")[-2]


def test_the_terminal_review_takes_single_keys_and_an_editor(world, monkeypatch):
    world.chats(2, *MISLED, *STALE_EDIT, ago=HOUR)
    world.analyse()
    (editor := world.home / "editor").write_text("#!/bin/sh\nsleep 0.1; echo 'Ask the gardener.' > \"$1\"\n")
    editor.chmod(0o755)
    monkeypatch.setenv("VISUAL", str(editor))
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = pty.openpty()
    with subprocess.Popen([*REFLECT, "review"], stdin=theirs, stdout=theirs, start_new_session=True) as process:
        seen = b""
        for shown, keys in [
            ("[v]", b"e"),
            ("[v]", b"a"),
            ("[v]", b"r"),
            ("[b]", b"2"),
            ("Stop", b"q"),
        ]:
            start = len(seen)
            while shown.encode() not in seen[start:]:
                assert select.select([ours], [], [], 30)[0], seen.decode()
                seen += os.read(ours, 65536)
            while len(keys) == 1 and termios.tcgetattr(theirs)[3] & termios.ICANON:  # a key typed ahead is dropped
                time.sleep(0.01)
            os.write(ours, keys)
    for descriptor in (ours, theirs):
        os.close(descriptor)
    assert process.returncode == 0
    assert b"\x1b[32m+ Ask the gardener." in seen
    assert world.read(SKILL).endswith("Ask the gardener.\n")
    assert world.findings("rejected")[0]["rejected"]["reason"] == "Not worth a rule"


def test_log_text_cannot_steer_the_terminal_or_the_report(world, monkeypatch):
    world.chats(3, sh("frob", "frob: error: \x1b[2J\x1b]0;x\x07\r<img src=x> ``` [a](b)", 3), ago=HOUR)
    world.analyse()
    monkeypatch.setattr(sys, "stdin", io.StringIO("stop\n"))
    shown = world.cli("review").out
    [report] = (world.state / "results").glob("*.md")
    assert "<img" in shown
    assert not set(shown + report.read_text()) & set("\x1b\x07\r")
    assert "````text" in report.read_text()


@pytest.mark.parametrize("arguments", [["--help"], ["findings"], ["analyze"]])
def test_light_commands_load_neither_aiogram_nor_matplotlib(world, arguments):
    command = [sys.executable, "-X", "importtime", *REFLECT, *arguments]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "bot.catalogue" in loaded
    assert [heavy for heavy in ("aiogram", "matplotlib", "httpx") if heavy in loaded] == []


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_command_has_help(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert f"reflect {command}" in capsys.readouterr().out


def test_with_no_configuration_analyze_works_on_what_it_finds(world, capsys):
    world.config_path.unlink()
    world.chats(2, *MISLED, ago=HOUR)
    assert cli.main(["analyze"]) == 0
    assert "Uses the wrong path" in capsys.readouterr().out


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
    for said in ("It would be sent", "Catching up", "cron job"):
        assert said in result.out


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
