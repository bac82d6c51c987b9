"""Each story is told in two sessions. The table says which findings that opens."""

import time

import pytest

from tests.support.formats import WRITERS, Prompt, Session
from tests.support.world import HOUR, Call, edit, failing, read, sh


def twice(*calls):
    return calls, calls


def absent(path, tool="read_file"):
    return failing(tool, f"File not found: {path}", path=path)


def no_jq(command, code=127):
    return sh(command, "sh: 1: jq: not found", code)


LOOK = Call("grep", {"pattern": "x"}, "one match")
FAILED_TEST = sh("pytest -q", "tests/test_a.py:3: FileNotFoundError: No such file or directory: 'x.json'\n1 failed", 1)

FINDINGS = {
    "one file under two homes, by two tools": (
        [absent("/home/ann/.config/app.toml")],
        [sh("cat /Users/bo/.config/app.toml", "cat: /Users/bo/.config/app.toml: No such file or directory", 1)],
        "missing-path:~/.config/app.toml",
    ),
    "a missing folder and a file in it": (
        [absent("lib/old", "list_dir")],
        [absent("lib/old/a.py")],
        "missing-path:lib/old",
    ),
    "two files in a folder that is missing": ([absent("wiki/a.md")], [absent("wiki/b.md")], "missing-path:wiki"),
    "a habit, whatever the file": (
        *([failing("edit_file", f"old_text not found in {n}", path=n)] for n in "ab"),
        "stale-edit",
    ),
    "ambiguous edit": (*twice(failing("edit_file", "old_text appears 3 times", path="a")), "ambiguous-edit"),
    "unread edit": (*twice(failing("edit_file", "File has not been read yet.", path="a")), "unread-edit"),
    "a failure that a pipe hid": ([no_jq("jq . a.json")], [no_jq("jq . b.json | head", 0)], "missing-command:jq"),
    "a test run that could not start": (
        *twice(sh("pytest -q", "sh: 1: pytest: not found", 127)),
        "missing-command:pytest",
    ),
    "a test run with no such task": (
        *twice(sh("npm run lint", 'npm error Missing script: "lint"', 1)),
        "failing-call:npm",
    ),
    "a test run that works only with a prefix": (
        *twice(FAILED_TEST, sh("PYTHONPATH=. pytest -q")),
        "failing-call:pytest",
    ),
    "no way to ask for help": (*twice(sh("jq run --help", "sh: 1: jq: not found", 127)), "missing-command:jq"),
    "a glob": (*twice(sh("wc -l *.rs", "zsh:1: no matches found: *.rs", 1)), "unmatched-glob"),
    "a forgotten cd": (
        *twice(read("web/a.js"), sh("cd web"), sh("cd web && node a.js", "sh: 1: cd: can't cd to web", 2)),
        "wrong-folder",
    ),
    "a guard": (
        *([failing("exec", "Command blocked by safety guard", command=c)] for c in ("rm -rf a", "dd if=b")),
        "blocked:exec",
    ),
    "an unknown tool": (*twice(failing("browse", "Tool 'browse' not found. Available: exec")), "unknown-tool:browse"),
    "closed input": (*twice(failing("write_stdin", "session stdin is closed", chars="q")), "closed-input"),
    "a script's traceback": (
        *(
            [sh(f"python sync.py {n}", f"Traceback (most recent call last):\n  line {n}\nKeyError: 'HOST'", 1)]
            for n in (1, 2)
        ),
        "failing-call:sync.py:keyerror",
    ),
    "the same failure retried is one finding": (*twice(*[no_jq("jq .")] * 6), "missing-command:jq"),
    "different failures retried": ([absent("a.md")] * 2, [no_jq("jq .")] * 2, "blind-retry"),
    "a terse script": (*twice(sh("sh tools/post.sh", "upstream said no", 1)), "failing-call:post.sh"),
    "a mute failure retried": (*twice(*[sh("frob", "no", 1)] * 2), "blind-retry"),
    "a loop": ([read("a.md")] * 5, [LOOK] * 6, "runaway-turn"),
    "a short cycle": (*twice(*[read("a.md"), LOOK] * 3), "runaway-turn"),
    "failing loops are not also retries": ([absent("a.md")] * 5, [no_jq("jq .")] * 5, "runaway-turn"),
    "the shell for a tool's job": (*twice(sh("cat a"), sh("grep -n x b", "1:x"), sh("sed -n 1,5p c")), "shell-habit"),
}

ORDINARY = {
    "two different missing files": ([absent("a.md")], [absent("b.md")]),
    "two files in a folder that exists": ([absent("skills/a.md")], [absent("skills/b.md")]),
    "a failing test": twice(FAILED_TEST, FAILED_TEST),
    "a linter": twice(sh("ruff check .", "a.py:1:1: F401 unused\nFound 1 error.", 1)),
    "a compiler": twice(sh("cargo build", "error[E0425]: cannot find value `x`", 101)),
    "edit, then retest": twice(*[call for n in range(6) for call in (edit("a.py", str(n)), FAILED_TEST)]),
    "a search with no match": twice(*[sh(f"grep -r {word} notes", "", 1) for word in "abcde"]),
    "a difference": twice(sh("diff a b", "< error\n> failed", 1)),
    "probes": twice(
        sh("ls x.lock", "ls: cannot access 'x.lock': No such file or directory", 2),
        sh("which jq", "jq not found", 1),
        sh("test -f x", "", 1),
    ),
    "looking before creating": twice(absent("new.md"), Call("write_file", {"path": "new.md", "content": "x"})),
    "reading text that holds the error": (
        [no_jq("jq .")],
        [no_jq("cat error.log | tail", 0), no_jq("grep -r jq logs | head", 0)],
    ),
    "hidden, and never seen failing": twice(no_jq("jq . || true", 0)),
    "output that only looks like an error": twice(sh("printf 'Error: x'", "Error: x")),
    "an exit status that is the answer": twice(
        sh("systemctl is-active web", "inactive", 3), sh("npm audit", "2 vulnerabilities", 1)
    ),
    "asking for a version": twice(sh("jq --version", "sh: 1: jq: not found", 127)),
    "an unknown checker, mended by an edit": twice(
        sh("nginx -t", "nginx: test failed", 1), edit("site.conf"), sh("nginx -t")
    ),
    "running fewer tests": twice(FAILED_TEST, sh("pytest -q tests/test_b.py")),
    "a hiccup": twice(sh("curl -s h/x", "curl: (7) Failed to connect to h", 7), sh("curl -s h/x")),
    "a tool with no match": twice(failing("contacts", "No contact found matching 'Jan'", name="Jan")),
    "paging": twice(*[call for n in range(6) for call in (Call("next", {}), Call("look", {}, f"page {n}"))]),
    "polling": twice(*[Call("write_stdin", {"session_id": 1}, "no output")] * 8),
    "waiting": twice(*[sh("sleep 5; curl -s host/status", "no")] * 8, *[Call("ci", {}, "status: running")] * 6),
    "interruptions": twice(failing("exec", "Task interrupted before this tool finished.", command="x")),
    "four looks": twice(*[read("a.md")] * 4),
    "trying out a script under work": twice(
        edit("tools/try.py"), sh("python tools/try.py", "Traceback\nKeyError: 1", 1)
    ),
}


@pytest.mark.parametrize(("one", "other", "pattern"), FINDINGS.values(), ids=FINDINGS)
def test_opens_one_finding(world, one, other, pattern):
    world.chat(*one, ago=2 * HOUR)
    world.chat(*other, ago=HOUR)
    [finding] = world.analyse()
    assert finding["pattern"].startswith(pattern)
    assert finding["sessions"] == 2
    assert finding["patch"]


@pytest.mark.parametrize(("one", "other"), ORDINARY.values(), ids=ORDINARY)
def test_leaves_ordinary_work_alone(world, one, other):
    world.chat(*one, ago=2 * HOUR)
    world.chat(*other, ago=HOUR)
    assert world.analyse() == []


def test_the_iteration_limit_is_a_runaway(world):
    world.chats(2, read("a.md"), reply="I reached the maximum number of tool call iterations (40).", ago=HOUR)
    assert [finding["pattern"] for finding in world.analyse()] == ["runaway-turn"]


def test_a_tool_that_fails_whatever_it_is_asked_needs_repair(world):
    for city in ("Brno", "Oslo"):
        world.chat(failing("weather", "HTTP 400 Bad Request", city=city), ago=HOUR)
    [finding] = world.analyse()
    assert finding["patch"] is None
    assert "needs repair" in finding["advice"]


def test_a_tool_that_works_with_another_argument_gets_that_as_its_rule(world):
    for city in ("Brno", "Oslo"):
        refused = failing("weather", "HTTP 400 Bad Request", city=city, units="C")
        world.chat(refused, Call("weather", {"city": city, "units": "metric"}), ago=HOUR)
    assert "with `units=metric`, not `units=C`" in world.analyse()[0]["patch"]["new_text"]


def test_provider_errors_are_the_environments_fault(world):
    world.chats(2, reply="Error calling LLM: Error code: 503 - overloaded", ago=HOUR)
    [finding] = world.analyse()
    assert finding["patch"] is None
    assert "environment's fault" in finding["diagnosis"]


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (
            "Cron job 'Digest' idle for 603s (limit 600s) — last activity: waiting for non-streaming API response",
            "HERMES_CRON_TIMEOUT",
        ),
        ("KeyError: 'feed'", "Run the job by hand"),
    ],
)
def test_a_job_that_keeps_dying_gets_advice_and_no_patch(world, error, said):
    home = WRITERS["hermes"](world.home, [Session("a", time.time() - HOUR, [Prompt("Hello")])])
    (outputs := world.home / ".hermes" / "cron" / "output" / "j1").mkdir(parents=True)
    (outputs.parents[1] / "jobs.json").write_text('{"jobs": [{"id": "j1", "name": "Digest"}]}')
    for day in (1, 2):
        (outputs / f"2026-01-0{day}_06-00-00.md").write_text(
            f"# Cron Job: Digest (FAILED)\n\n## Error\n\n```\n{error}\n```\n"
        )
    world.configure(workspace={"agent": "hermes", "path": str(home)})

    [finding] = world.analyse("--window-days", 0)

    assert (finding["patch"], said in finding["advice"], "`Digest`" in finding["title"]) == (None, True, True)
    assert ("probably still working" in finding["diagnosis"]) == ("idle" in error)


def test_evidence_shows_a_control_key_that_was_sent(world):
    finding = world.opened(failing("write_stdin", "stdin is closed", chars="\x03"))
    assert "\\u0003" in finding["evidence"][0]["quote"]


def test_the_cost_is_the_calls_and_output_until_recovery(world):
    found = Call("find_files", {"query": "todo"}, "x" * 5000)
    finding = world.opened(absent("todo.md"), found, read("notes/todo.md"), read("other.md"))
    assert finding["cost"]["wasted_calls"] == 4
    assert "4 wasted calls, 10 kB" in world.review().text
