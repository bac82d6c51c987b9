import io
import json
import os
import pty
import select
import subprocess
import sys
import termios
import time

import pytest

from bot.cli import main as cli
from tests.support.world import HOUR, MISLED, REFLECT, SKILL, STALE_EDIT, sh


@pytest.mark.parametrize(
    ("language", "title", "rule"),
    [("en", "1/3 · Uses the wrong path", "What works with"), ("cs", "1/3 · Používá špatnou cestu", "funguje")],
)
def test_the_demo_prints_its_cards_when_no_terminal_is_attached(capsys, language, title, rule):
    assert cli.main(["demo", "--language", language]) == 0
    out = capsys.readouterr().out
    assert title in out
    assert any(line.startswith("+ •") and rule in line for line in out.split("\n"))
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
def test_light_commands_load_no_heavy_library(world, arguments):
    command = [sys.executable, "-X", "importtime", *REFLECT, *arguments]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "bot.words.catalogue" in loaded
    assert [heavy for heavy in ("aiogram", "resvg_py", "httpx") if heavy in loaded] == []


def test_with_no_configuration_analyze_works_on_what_it_finds(world, capsys):
    world.config_path.unlink()
    world.chats(2, *MISLED, ago=HOUR)
    assert cli.main(["analyze"]) == 0
    assert "Uses the wrong path" in capsys.readouterr().out


def test_json_is_whole_on_a_terminal_that_lacks_its_letters(world):
    world.cli("note", "Piš česky")
    command = [*REFLECT, "findings", "--json"]
    printed = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=True)
    assert json.loads(printed.stdout)[0]["title"] == "Piš česky"
