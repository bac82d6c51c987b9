import pytest

from analysis.logs.agents.edits import Edit, edits_of
from analysis.logs.agents.mismatch import Shown
from store.records.event import Mismatch
from tests.support.formats.codex import function_call, line, output
from tests.support.formats.story import write_lines
from tests.support.reading import Reading

FILE = "     1→def f():\n     2→\tif x:\n     3→\t\treturn  1\n     4→\n     5→y = 2\n"


@pytest.fixture
def shown():
    shown = Shown()
    shown.add("/shop/data.py", FILE)
    return shown


@pytest.mark.parametrize(
    ("path", "old", "expected"),
    [
        ("data.py", "\t\tif x:\n\t\t\treturn  1", Mismatch.TABS),
        ("data.py", "    if x:", Mismatch.TABS),
        ("data.py", "\t\treturn  1\ny  =  2", Mismatch.WHITESPACE),
        ("data.py", "return 2", Mismatch.WORDS),
        ("data.py", "\t\treturn  1\n\ny = 2", Mismatch.NOTHING),
        ("a.py", "y = 2", Mismatch.UNREAD),
        ("data.py", "", Mismatch.UNKNOWN),
    ],
)
def test_how_the_old_text_differs(shown, path, old, expected):
    assert shown.mismatch([Edit(path, old, "z")], "") == expected


def test_the_agents_own_edit_counts_as_shown(shown):
    shown.add("data.py", "\tif z:", replaces="\tif x:")
    assert shown.mismatch([Edit("data.py", "def f():\n    if z:\n        return  1", "")], "") == Mismatch.TABS


def test_nothing_is_claimed_of_a_file_that_was_forgotten_or_seen_in_a_search(shown):
    for _ in range(500):
        shown.add("rg x", "src/other.py:3:x")
    for path in ("data.py", "other.py"):
        assert shown.mismatch([Edit(path, "y = 2", "")], "") == Mismatch.UNKNOWN


def test_of_a_patch_the_worst_hunk_in_the_file_that_the_error_names_counts(shown):
    patch = "*** Update File: a.py\n@@\n-q\n*** Update File: data.py\n@@\n-y = 2\n+y = 3\n@@ def f\n     if x:\n+z\n"
    assert shown.mismatch(edits_of("a.py", {"input": patch}), "No such lines in /shop/data.py:") == Mismatch.TABS


def test_a_patch_must_quote_whole_lines(shown):
    assert shown.mismatch(edits_of("", {"input": "*** Update File: data.py\n-def f\n"}), "") == Mismatch.WORDS


@pytest.mark.parametrize("lines_at_first", [3, 4, 5])
def test_what_was_read_in_an_earlier_reading_counts(home, lines_at_first):
    records = [
        line("session_meta", id="t1", cwd="/shop"),
        function_call("r", "exec_command", cmd="nl -ba data.py"),
        output("r", "Exit code: 0\nOutput:\n     1\ty = 2"),
        function_call("e", "apply_patch", input="*** Update File: data.py\n@@\n-y = 3\n+y = 4\n"),
        output("e", "apply_patch verification failed: Failed to find expected lines in data.py:\ny = 3"),
    ]
    write_lines(home / "logs" / "rollout.jsonl", records[:lines_at_first])
    reading = Reading("codex", home, sessions=home / "logs")
    write_lines(home / "logs" / "rollout.jsonl", records)
    reading.again()
    assert [call.mismatch for call in reading.calls] == [Mismatch.UNKNOWN, Mismatch.WORDS]
    assert [cursor.events for cursor in reading.cursors.values()] == [2]
