import pytest

from analysis.logs.calls.shell import parse


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("cd web && npm run build 2>&1 | tail -5", ["cd", "npm run build", "tail"]),
        ("cat <<'EOF' | jq .\nrm -rf x\nEOF\ngit status", ["cat", "jq", "git status"]),
        ('git commit -m "one\ntwo; three"', ["git commit"]),
        ("sudo -u bob make install", ["make install"]),
        ("timeout -s KILL 5 make", ["make"]),
        ("A=1 env B=2 uv run --with rich python tools/post.py send hi", ["post.py send hi"]),
        ("git -C ../shop log -3", ["git log"]),
        ("echo $(date +%F)", ["date", "echo"]),
        ("gh pr view 12 --json title", ["gh pr view"]),
        ("Get-Content a.txt | Select-Object -First 3", []),
        ("$names = @('a'); frob", []),
        ("", []),
    ],
)
def test_the_commands_of_a_line(line, names):
    assert [command.name for command in parse(line)] == names


@pytest.mark.parametrize(
    ("line", "shows_errors"),
    [
        ("frob", True),
        ("frob 2>&1 | tail -3", True),
        ("frob | grep x", True),
        ("frob || true", True),
        ("frob 2>&1 | grep x", False),
        ("cat a | frob 2>/dev/null", False),
        ("frob >/dev/null 2>&1", False),
        ("test -f a || frob", False),
        ("if test -f a; then frob; fi", False),
    ],
)
def test_whether_a_failure_would_show(line, shows_errors):
    assert [command.shows_errors for command in parse(line) if command.program == "frob"] == [shows_errors]


def test_a_cd_holds_until_its_subshell_ends():
    commands = parse("cd a && (cd b && one) && two")
    assert {command.program: command.folder for command in commands if not command.arguments} == {
        "one": "a/b",
        "two": "a",
    }


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("frob > out", True),
        ("frob 2>err", False),
        ("frob >/dev/null", False),
        ("bun run lint:fix", True),
        ("sed -i s/a/b/ c", True),
    ],
)
def test_what_may_change_a_later_outcome(line, changes):
    assert parse(line)[0].changes_things == changes


def test_deep_nesting_is_cut_off():
    assert parse("(" * 2000 + "frob" + ")" * 2000) == ()
