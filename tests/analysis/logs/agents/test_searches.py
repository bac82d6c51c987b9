import pytest

from analysis.logs.agents.searches import found_nothing
from store.records.event import Event, Kind, Role
from tests.support.formats import WRITERS, Session, Shell
from tests.support.reading import Reading


@pytest.mark.parametrize(
    ("command", "output", "code", "expected"),
    [
        ("rg 'a|b; c' src", "", 1, True),
        ("cd src && git grep x", "", 1, True),
        ("find . -name '*.ts' | xargs grep -l x", "", 1, True),
        ("cat a.py; rg x", "print(1)", 1, True),
        ("rg x | Select-Object -First 1", "a.py:x", 1, True),
        ("rg '(' src", "", 2, False),
        ("rg x src/*.ts", "zsh:1: no matches found: src/*.ts", 1, False),
        ("rg x gone | Select-Object -First 1", "rg: gone: Cannot find it", 1, False),
        ("make && grep x out", "1 test failed", 1, False),
        ("set -e; make; grep x out", "1 test failed", 1, False),
        ("grep x a | python check.py", "", 1, False),
    ],
)
def test_only_a_closing_search_that_nothing_complains_of(command, output, code, expected):
    call = Event("k", "t", 0, Kind.CALL, role=Role.SHELL, target=command)
    assert found_nothing(call, output, code) is expected


@pytest.mark.parametrize("agent", ["claude-code", "codex", "kimi", "blun"])
def test_it_is_no_failure(home, agent):
    path = WRITERS[agent](home, [Session("a", 1_750_000_000, [Shell("rg x", "", 1), Shell("make", "", 1)])])
    assert [call.failed for call in Reading(agent, path).calls] == [False, True]
