import json

import pytest

from analysis.logs.agents import AGENTS
from analysis.logs.agents.shortening import shorten_arguments, shorten_output
from analysis.logs.agents.values import folder_unless_root
from tests.support.formats import WRITERS, Session, Shell
from tests.support.reading import Reading

FILLER = "all is well here\n" * 300
SECRET = "ghp_" + "a1B2c3D4e5F6" * 3
PASSWORD = "plum7Tree9"


@pytest.mark.parametrize("agent", AGENTS)
def test_a_call_keeps_both_ends_of_its_command_and_the_diagnostic_in_its_output(home, agent):
    command = f"git commit -m '{'word ' * 900}' --no-verify"
    step = Shell(command, f"{FILLER}sh: frob: command not found\n{FILLER}")
    [call] = Reading(agent, WRITERS[agent](home, [Session("a", 1_750_000_000, [step])])).calls
    assert call.target.startswith("git commit")
    assert call.target.endswith("--no-verify")
    assert "\nsh: frob: command not found\n" in call.text
    assert len(call.target) + len(call.text) < 2000


@pytest.mark.parametrize(
    "before",
    ["", "".join(f"a.py: error: number {n}\n" for n in range(20)), "+ echo command not found\n" * 20],
    ids=["alone", "after lesser errors", "after source lines"],
)
def test_a_shells_diagnostic_is_kept(before):
    short = shorten_output(f"{FILLER}{before}-bash: frob: command not found\n{FILLER}", 100, 100)
    assert "-bash: frob: command not found" in short
    assert "+ echo" not in short


def test_no_cut_of_an_output_leaves_part_of_a_secret():
    for shift in range(0, 400, 7):
        pad = "x " * (shift // 2)
        text = f"{pad}{SECRET}\n{FILLER}fatal: {pad}{SECRET}\n{FILLER}{SECRET} {pad}"
        assert "a1B2" not in shorten_output(text, 300, 200)


def test_a_diagnostic_hides_a_secret_that_the_line_before_names():
    short = shorten_output(f"{FILLER}Authorization: Bearer\n{PASSWORD * 2} is an invalid token\n{FILLER}", 100, 100)
    assert "invalid token" in short
    assert PASSWORD not in short


def test_long_arguments_still_parse():
    arguments = {"text": '"quoted"\n' * 500, "limit": 5, "rows": [{"deep": {"er": 1}}] * 50, "chars": "\x03"}
    short = shorten_arguments(arguments)
    kept = json.loads(short)
    assert (list(kept), kept["limit"], kept["chars"]) == (list(arguments), 5, "\x03")
    assert len(short) < 500


@pytest.mark.parametrize(
    "arguments",
    [
        {"password": PASSWORD},
        {"password": f"{PASSWORD} " * 100},
        {"password": f'a"b {PASSWORD}'},
        {"password": 4711471147},
        {"env": {"API_KEY": PASSWORD}},
        {"args": ["login", "--password", PASSWORD]},
        {"text": f"{'x ' * 75}{SECRET}{' x' * 200}"},
        {SECRET: 1},
        {"selector": "#login-pass", "value": PASSWORD},
        {"text": PASSWORD, "element": "Pole Heslo", "ref": "e7"},
        {"fields": [{"name": "PIN", "value": 4711}]},
        {"service": "disarm", "data": {"code": "471147"}},
        {"key": "SHOP_API_TOKEN", "value": PASSWORD},
    ],
    ids=lambda arguments: str(arguments)[:24],
)
def test_no_secret_survives_in_arguments(arguments):
    short = shorten_arguments(arguments)
    assert json.loads(short)
    assert not any(part in short for part in (PASSWORD, "a1B2", "4711"))


def test_what_is_typed_into_another_field_stays():
    arguments = {"fields": [{"name": "User", "value": "me"}, {"name": "Password", "value": "$SHOP_PASSWORD"}]}
    assert json.loads(shorten_arguments(arguments)) == arguments


@pytest.mark.parametrize(
    ("folder", "root", "expected"),
    [
        ("/shop/", "/shop", ""),
        (".", "/shop", ""),
        ("ui", "/shop", "/shop/ui"),
        ("~/other", "/shop", "~/other"),
        ("C:/Shop", "c:\\Shop", ""),
        ("D:\\Tools", "c:\\Shop", "D:\\Tools"),
    ],
)
def test_a_folder_is_kept_only_where_it_is_not_the_root(folder, root, expected):
    assert folder_unless_root(folder, root) == expected
