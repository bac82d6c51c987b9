"""Which lines are blamed for a mistake."""

import pytest

from analysis.logs.workspace import Workspace
from analysis.propose.cause import corrections, find_cause
from analysis.propose.full_path import with_full_path
from analysis.workspace.instructions import Instructions
from tests.support.history import opened, run, times

MOVED = (
    run("sh bin/water.sh due", "sh: 0: cannot open bin/water.sh: No such file", 2),
    run("sh skills/plants/bin/water.sh due"),
)
NO_PYTHON = (run("python sync.py", "sh: 1: python: not found", 127), run("python3 sync.py"))
RIGHT_IN_THEIR_SETTING = [
    ("Run `cd skills/plants && sh bin/water.sh due`.", MOVED),
    ("```sh\ncd skills/plants\nsh bin/water.sh due\n```", MOVED),
    ("From the skill's folder, run `sh bin/water.sh due`.", MOVED),
    ("These run in `skills/plants/`:\n\n- `sh bin/water.sh due`", MOVED),
    ("Run `npm run lint` before a commit.", [run("cd db && npm run lint", 'npm error Missing script: "lint"', 1)]),
    ("Give each skill a `bin/water.sh`.", MOVED),
    ("## Windows\n\nRun `python sync.py`.", NO_PYTHON),
    ("```sh\nsource .venv/bin/activate\npython sync.py\n```", NO_PYTHON),
    ("| Wrong | Right |\n| --- | --- |\n| `python sync.py` | `make` |", NO_PYTHON),
    ("## Changelog\n\n- Added `python sync.py`.", NO_PYTHON),
    ("Niemals `python sync.py` starten.", NO_PYTHON),
    ("不要运行 `python sync.py`。", NO_PYTHON),
    ("Don’t run `python sync.py`.", NO_PYTHON),
    ("You mustn't run `python sync.py`.", NO_PYTHON),
    ("You cannot run `python sync.py` here.", NO_PYTHON),
    ("Use `make` rather than `python sync.py`.", NO_PYTHON),
    ("Nesmíš spustit `python sync.py`.", NO_PYTHON),
    ("`python sync.py` nefunguje.", NO_PYTHON),
    ("Never run `python wipe.py --all`.", NO_PYTHON),
]


def blame_for(folder, text, calls):
    [found] = opened(folder, times(3, *calls), files={"AGENTS.md": f"{text}\n"})
    cause = find_cause(found, Instructions(Workspace("shop", "nanobot", folder)))
    return cause and cause.blame


@pytest.mark.parametrize(("text", "calls"), RIGHT_IN_THEIR_SETTING)
def test_a_line_that_is_right_in_its_setting_is_not_blamed(tmp_path, text, calls):
    assert blame_for(tmp_path, text, calls) is None


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("Run `sh bin/water.sh due`.", MOVED),
        ("Don’t forget to run `python sync.py`.", NO_PYTHON),
        ("Can't remember what is due? Run `python sync.py`.", NO_PYTHON),
        ("You can't skip `python sync.py`.", NO_PYTHON),
        ("Run `cd api && python sync.py`.", NO_PYTHON),
        ("- On Windows, use the app.\n- Run `python sync.py`.", NO_PYTHON),
        ("Do not commit until `python sync.py` passes.", NO_PYTHON),
    ],
)
def test_a_line_that_orders_the_failing_call_is_wrong(tmp_path, text, calls):
    assert blame_for(tmp_path, text, calls) == "wrong"


def test_a_link_and_a_drawn_tree_are_not_corrected(tmp_path):
    text = "Run `sh bin/water.sh due` ([source](bin/water.sh)).\n\n```\nplants/\n└── bin/water.sh\n```\n"
    [found] = opened(tmp_path, times(2, *MOVED), files={"AGENTS.md": text})
    source = Instructions(Workspace("shop", "nanobot", tmp_path)).sources["AGENTS.md"]
    corrected = corrections(found, source)
    assert corrected == {0: "Run `sh skills/plants/bin/water.sh due` ([source](bin/water.sh))."}


OFF_THE_PATH = (run("uv run a.py", "sh: 1: uv: not found", 127), run("~/.local/bin/uv run a.py"))


@pytest.mark.parametrize(
    ("text", "corrected"),
    [
        ("Run `uv run a.py`.", ["Run `~/.local/bin/uv run a.py`."]),
        ("Do not commit until `uv run a.py` passes.", ["Do not commit until `~/.local/bin/uv run a.py` passes."]),
        ("Run `uv run a.py`, never `uv run b.py`.", ["Run `~/.local/bin/uv run a.py`, never `uv run b.py`."]),
        ("## Windows\n\nRun `uv run a.py`.", []),
        ("In the container:\n\n```sh\nuv run a.py\n```", []),
        ("## Changelog\n\n- Added `uv run a.py`.", []),
        ("| Wrong | Right |\n| --- | --- |\n| `uv run a.py` | `make` |", []),
        ("`uv run a.py` is deprecated.", []),
    ],
)
def test_only_a_line_that_orders_the_call_here_gets_the_full_path(tmp_path, text, corrected):
    [found] = opened(tmp_path, times(2, *OFF_THE_PATH), files={"AGENTS.md": f"{text}\n"})
    source = Instructions(Workspace("shop", "nanobot", tmp_path)).sources["AGENTS.md"]
    assert list(with_full_path(found, source).values()) == corrected
