"""What opens and what does not, with successes and look-alikes around each failure."""

import pytest

from store.records.event import Kind, Outcome
from tests.support.history import ROOT, diagnosed, opened, refused, rules, run, said, times, tool

WORK = (run("git status", "clean"), tool("read_file", "list.md"), tool("edit_file", "list.md"))
FAILED_TEST = run("pytest -q", "tests/test_a.py:3: FileNotFoundError: No such file or directory: 'x.json'\n1 failed", 1)
NO_JQ = run("jq . a.json", "sh: 1: jq: not found", 127)
NO_PYTHON = run("python a.py", "sh: 1: python: not found", 127)
CANCELLED = run("git status", "Sibling tool call errored", None, outcome=Outcome.CANCELLED)
LOOK = tool("grep", "notes", "one match", pattern="x")
GUARD = "Error: Command blocked by safety guard (dangerous pattern detected)"
STUCK = run("python3 lint.py", "9 broken links", 1)
UPLOAD = run("receipts send a.csv", "Error: no endpoint is configured", 1)
IN_WEB = {"folder": f"{ROOT}/web"}
LOST = run("git add web/a.js", "fatal: pathspec 'web/a.js' did not match any files", 128, **IN_WEB)
REROUTED = run("grep -n a b | head", "error: unexpected argument '-n' found\n\nUsage: trim grep [OPTIONS]")
ANSWER = said(Kind.REPLY, "Done.", model="small")


def absent(path):
    return refused("read_file", f"Error: File not found: {path}", path)


def provider(error):
    return said(Kind.PROVIDER_ERROR, error, model="small")


def job(prompt, *steps):
    return [
        said(Kind.MACHINE, prompt, job="Digest"),
        *(s._replace(fields={**(s.fields or {}), "job": "Digest"}) for s in steps),
    ]


def died(error, name="Digest"):
    return said(Kind.JOB_FAILURE, error, target=name)


# The sessions, and the one pattern that opens with its rule's first words. A fourth item names another agent.
OPENS = {
    "a missing program": (
        [[*WORK, NO_JQ], [run("cat a | jq . | head", "sh: 1: jq: not found")]],
        "missing-command:jq",
        None,
    ),
    "behind a here-document": (
        times(2, run("cat <<E | jq .\n1\nE", "sh: 1: jq: not found", 127)),
        "missing-command:jq",
        None,
    ),
    "a failure that is silenced is no success": (
        [[NO_JQ], [NO_JQ], [run("jq . a 2>/dev/null || echo none", "none")]],
        "missing-command:jq",
        None,
    ),
    "found only after an export": (
        [[NO_JQ], [NO_JQ], [run("export PATH=/x:$PATH"), run("jq . a")]],
        "missing-command:jq",
        None,
    ),
    "a program that only another machine has": (
        [*times(2, NO_PYTHON, run("python3 a.py")), *times(4, run("python a.py", root="/Users/bo/shop"))],
        "missing-command:python",
        None,
    ),
    "a program that is asked for help with a task": (
        times(2, run("frob sync --help", "sh: 1: frob: not found", 127)),
        "missing-command:frob",
        None,
    ),
    "a missing module": (
        times(3, run("python3 a.py", "ModuleNotFoundError: No module named 'rich'", 1)),
        "missing-module:rich",
        None,
    ),
    "a missing script": (times(2, run("./up.sh", "sh: 1: ./up.sh: not found", 127)), "missing-path:up.sh", None),
    "a missing file, as a habit": (times(6, absent("todo.md"), *WORK), "missing-path:todo.md", None),
    "a job that guesses its files": (
        [job("Pick the next room.", absent(f"{n}.json"), ANSWER) for n in "abcdef"],
        "guessed-files:Digest",
        None,
    ),
    "a workspace's script": (
        times(3, run("pnpm --filter web types | tail", 'None of the selected packages has a "types" script')),
        "rejected-word:pnpm types",
        None,
    ),
    "a guessed home": (times(2, absent("/home/user/a.md"), *WORK), "wrong-home", "Do not guess the home folder."),
    "a guessed skill": (
        [[absent(f"skills/{n}/SKILL.md"), tool("read_file", f"/opt/skills/{n}/SKILL.md")] for n in "abc"],
        "guessed-skill-path",
        "Read a skill from the location",
    ),
    "a guessed date": (times(3, absent("memory/2025-02-13.md")), "guessed-date", "Get the current date"),
    "notes with topics": (
        [[absent(f"memory/2026-06-0{n}.md"), tool("read_file", f"memory/2026-06-0{n}-pots.md")] for n in (1, 2)],
        "misnamed-note:memory/YYYY-MM-DD.md",
        "Daily notes are named `memory/YYYY-MM-DD-*.md`.",
    ),
    "a folder that the log gives": (
        times(2, tool("Read", f"{ROOT}/web/a.js"), LOST),
        "wrong-folder",
        "The shell stays",
        "claude-code",
    ),
    "a folder that is followed": (
        times(2, tool("read_file", "web/a.js"), run("cd web && ls"), LOST._replace(fields={"exit_code": 128})),
        "wrong-folder",
        "The shell stays",
        "hermes",
    ),
    "the command that the error names": (
        times(3, run("sort -A a | uniq -A | head", "uniq: invalid option -- 'A'")),
        "rejected-word:uniq -A",
        None,
    ),
    "one option, whatever the operand": (
        [[run(f"post send {name} --now", "unknown flag: --now", 2)] for name in ("ann", "bo", "cy")],
        "rejected-word:post send --now",
        None,
    ),
    "a hook that reroutes": (times(2, REROUTED), "rerouted:trim", None),
    "a tool that words its errors in two ways": (
        [
            [refused("logs", "JSONDecodeError: extra data", q=1)] * 2,
            [refused("logs", "Error: 400", q=2), tool("traces", q=2)],
        ],
        "broken-tool:logs",
        None,
    ),
    "a lost login": (times(3, run("post mail", "oauth2: invalid_grant", 1)), "credentials:post", None),
    "an error that always comes first": (
        times(3, UPLOAD, run("receipts send a.csv --to https://collect.example")),
        "unexplained:error: no endpoint is configured",
        None,
    ),
    "the line that successes lack": (
        [
            [run("sync up", "error: old config\ndone")],
            *times(6, run("sync up", "error: old config\nerror: no disk", 1)),
        ],
        "unexplained:sync up:error: no disk",
        None,
    ),
    "a check that never starts": (
        times(3, run("npm test", "Error: no test specified", 1)),
        "unexplained:npm test:error: no test specified",
        None,
    ),
    "the shell of a container is not this one": (
        times(3, run('docker exec app sh -c "source a"', "sh: 1: source: not found", 127)),
        "unexplained:docker exec:sh: # source: not found",
        None,
    ),
    "a closed input": (
        times(2, refused("write_stdin", "Error: session stdin is closed")),
        "closed-input",
        "Use `write_stdin`",
    ),
    "a closed input, among many good writes": (
        [*times(20, tool("write_stdin")), *times(2, refused("write_stdin", "Error: session stdin is closed"))],
        "closed-input",
        "Use `write_stdin`",
    ),
    "a cd that failed moves nothing": (
        times(
            2,
            tool("read_file", "web/a.js"),
            run("cd web"),
            run("cd web", "bash: cd: web: No such file or directory", 1),
            LOST._replace(fields={"exit_code": 128}),
        ),
        "wrong-folder",
        "The shell stays",
        "hermes",
    ),
    "the last line of a traceback": (
        times(3, run("report", "Traceback (most recent call last):\nOSError: no cache\nValueError: no feed", 1)),
        "unexplained:report:valueerror: no feed",
        None,
    ),
    "a key that fails in a few of many sessions": (
        [*times(30, ANSWER), *times(5, provider("401 invalid api key"))],
        "provider-error:key",
        None,
    ),
    "one call, one result": (times(2, *[LOOK] * 5), "runaway-turn", "When a call has given"),
    "a short cycle": (times(2, *[LOOK, WORK[1]] * 3), "runaway-turn", "When a call has given"),
    "a check that does not move": (times(2, *[STUCK, WORK[2]] * 5), "stuck-check", "When a check gives"),
    "markup as the reply": (times(2, said(Kind.REPLY, 'On it. <invoke name="exec">')), "call-as-text", None),
    "a quota, in any words": (
        [[ANSWER, provider("429 Too Many Requests")], [provider("You exceeded your current quota; see billing")]],
        "provider-error:quota",
        None,
    ),
    "jobs that die of one error": (
        [[died("timed out after 60s")], [died("timed out after 90s", "Mail")]],
        "dying-job:timed out after #",
        None,
    ),
    "a job that runs nothing": (times(3, *job("Run `sh digest.sh`.", ANSWER)), "idle-job:Digest", None),
    "a job that never answers": (times(4, *job("Write the digest.")), "silent-job:Digest", None),
}

QUIET = {
    "a link that wants its signature": times(
        4,
        run("curl -f -o a.jpg https://cam.example/a", "curl: (22) The requested URL returned error: 403", 22),
        run("curl -f -o a.jpg 'https://cam.example/a?sig=9f'"),
    ),
    "a guard that wants a step done": times(
        4, run("git commit", "Error: Command blocked by a hook: it requires tests", None)
    ),
    "two different missing files": [[absent("a.md")], [absent("b.md")]],
    "one missing file, twice": times(2, absent("a.md"), *WORK),
    "a note that is not written yet": [[absent(f"memory/2026-06-0{n}.md")] for n in range(1, 8)],
    "notes of both forms": [
        [tool("read_file", "memory/2026-05-30.md"), tool("read_file", "memory/2026-05-30-pots.md")],
        *([absent(f"memory/2026-06-0{n}.md")] for n in (2, 3)),
    ],
    "guesses outside a job": [[absent(f"{n}.json")] for n in "abcdefg"],
    "a job that looks outside the workspace": [job("Check.", absent(f"/etc/{n}.json"), ANSWER) for n in "abcdef"],
    "a pattern is no path": times(7, absent("notes/*.md"), *WORK),
    "an optional note": times(7, absent("MEMORY.md")),
    "looking before creating": times(7, absent("new.md"), tool("write_file", "new.md")),
    "a failing test": times(7, FAILED_TEST, FAILED_TEST),
    "a linter that a fixer mends": times(
        7,
        run("bun run lint", "$ biome check\nerror: script exited", 1),
        run("bun run lint:fix"),
        run("bun run lint -q"),
    ),
    "a hook that does its job": [[run("git commit -m a", "husky - pre-commit failed", 1)], [run("git commit -m b")]]
    * 7,
    "a warning that successes have too": [[run("sync up", "cannot read the old config", code)] for code in (1, 0) * 7],
    "a search with no match": times(7, run("grep -r x notes", "", 1)),
    "probes": times(
        7, run("ls a.txt", "ls: cannot access 'a.txt': No such file or directory", 2), run("which jq", "", 1)
    ),
    "asking for a version": times(3, run("jq --version", "sh: 1: jq: not found", 127)),
    "asking for help": times(3, run("post send --help", "unknown command 'send'", 2)),
    "trying an import": times(3, run('python3 -c "import rich"', "ModuleNotFoundError: No module named 'rich'", 1)),
    "a log that holds the error": times(3, run("cat a.log | tail", "sh: 1: jq: not found\nunknown flag: --now")),
    "a log beside the command": times(3, run("post --now; cat a.log", "unknown flag: --now")),
    "a program on one of two machines": [[NO_JQ], [run("jq . a.json")], [NO_JQ]],
    "installed since": [[NO_JQ], [NO_JQ], [run("jq . a.json")]],
    "an option that also works": [[run("npm run lint", 'Missing script: "lint"', 1)], [run("npm run lint")]] * 2
    + [[run("npm run lint", 'Missing script: "lint"', 1)]],
    "two failures among many successes": [[UPLOAD], [UPLOAD], *times(30, run("receipts send a.csv"))],
    "an exit status that is the answer": times(
        7,
        run("systemctl is-active backup", "inactive", 3),
        run("npm outdated", "frob 1.0.0 2.0.0", 1),
        run("terraform plan -detailed-exitcode", "Plan: 1 to add", 2),
    ),
    "a service that needs a moment": times(7, run("post ping", "error: not ready", 1), run("sleep 5; post ping")),
    "a refusal that was the test": times(
        7, run("curl -f localhost/admin", "curl: (22) returned error: 401", 22), run("curl -f -u a localhost/admin")
    ),
    "a server that runs until it is stopped": times(4, run("npm run dev", "Error: Command timed out after 60", None)),
    "an option that is then built": [
        [run(f"frob --{name}", f"unknown flag: --{name}", 2), WORK[2], run(f"frob --{name}")] for name in "abcd"
    ],
    "an option of a program elsewhere": times(
        3,
        run("ssh nas frob --now", "unknown flag: --now", 2),
        run("docker exec app frob --all", "unknown flag: --all", 2),
        run("cargo run -- --bogus", "error: unexpected argument '--bogus' found", 2),
    ),
    "a module that was installed since": [
        *times(3, run("python3 a.py", "ModuleNotFoundError: No module named 'rich'", 1)),
        [run("pip install rich")],
    ],
    "a probe that is turned away": times(3, run("post --version", "error: not logged in", 1)),
    "one operand too many": times(3, run("cargo test one two", "error: unexpected argument 'two' found", 1)),
    "a file that is there after the build": times(
        3, run("./out/a", "sh: 1: ./out/a: not found", 127), run("make"), run("./out/a")
    ),
    "a task of another folder": times(
        3, run("make html", "make: *** No rule to make target 'html'.  Stop.", 2), run("make -C docs html")
    ),
    "a reader that is refused various files": [[run(f"cat /etc/{n}.conf", GUARD, None)] for n in "abc"],
    "a hiccup": times(7, run("post mail", "error: connection reset", 1), run("post mail")),
    "a number that is no status": times(2, run("load a", "ParseError: 502 rows rejected", 1)),
    "a script under work": times(
        7, tool("edit_file", "tools/try.py"), run("python3 tools/try.py -x", "unknown option -x", 2)
    ),
    "two commands, and no name": times(7, run("one && two", "error: no", 1)),
    "a tool that finds nothing": times(7, refused("contacts", "Error: No contact found matching 'Jan'", name="Jan")),
    "sites that fail once each": [
        [tool("web_fetch", url="https://a.example"), refused("web_fetch", "HTTP 403", url=f"https://{n}.example")]
        for n in "bcde"
    ],
    "a page about a lost login": times(3, run("post read 7", "oauth2: invalid_grant")),
    "calls that were cancelled with a sibling": times(7, run("grep -r x .", "", 1), CANCELLED, CANCELLED, WORK[0]),
    "a site that also answers": times(
        3, refused("web_fetch", "HTTP 403", url="https://a.example"), tool("web_fetch", url="https://a.example/b")
    ),
    "a site that answers a silenced fetch": times(
        3,
        run("curl https://a.example/a.json", "<html><body>"),
        run("curl -A me https://a.example/a.json 2>/dev/null | head", "news " * 100),
    ),
    "a guard's mixed refusals": [[run(command, GUARD, None)] for command in ("rm -r a", "dd if=a", "shutdown")],
    "two programs that always come together": times(3, run("one && two", GUARD, None)),
    "a rare slip of the edit tool": [
        *times(2, refused("edit_file", "Error: old_text not found", "a")),
        *times(10, *WORK),
    ],
    "a habit that has stopped": [*times(5, refused("edit_file", "Error: old_text not found", "a")), *times(4, *WORK)],
    "a cd that does not last": times(
        3, tool("read_file", "web/a.js"), run("cd web"), LOST._replace(fields={"exit_code": 128})
    ),
    "four looks": times(2, *[LOOK] * 4),
    "asking until it is done": times(2, *[tool("job", "", "no")] * 6, tool("job", "", "yes")),
    "waiting": times(2, *[run("sleep 5; post status", "no")] * 8),
    "paging": times(2, *[step for n in range(6) for step in (tool("next"), tool("look", "", f"page {n}"))]),
    "a check that moves": times(
        2, *[step for n in range(6) for step in (run("python3 lint.py", f"{n} bad", 1), WORK[2])]
    ),
    "quoted markup": times(2, said(Kind.REPLY, 'The model wrote `<invoke name="exec">`.')),
    "an outage now and then": times(6, provider("503 overloaded"), ANSWER, ANSWER),
    "a key that was replaced": [*times(2, provider("401 invalid api key")), *times(4, ANSWER)],
    "a job that was mended": [*times(3, died("KeyError: 'feed'")), *times(4, *job("Write the digest.", ANSWER))],
    "a job that was removed": [*times(3, died("KeyError: 'feed'")), *times(14, ANSWER)],
    "a job with nothing to do": times(4, *job("If there is mail, run `sh sort.sh`.", ANSWER)),
}


@pytest.mark.parametrize("story", OPENS.values(), ids=OPENS)
def test_opens_one_finding(tmp_path, story):
    sessions, pattern, start, *agent = story
    [(found, rule)] = rules(tmp_path, sessions, *agent).items()
    assert (found, rule and rule[: len(start or "")]) == (pattern, start)


@pytest.mark.parametrize("sessions", QUIET.values(), ids=QUIET)
def test_stays_quiet(tmp_path, sessions):
    assert rules(tmp_path, sessions) == {}


def test_a_shell_that_misses_a_file_of_the_root_is_in_no_subfolder(tmp_path):
    error = f"npm error enoent Could not read package.json: ENOENT: no such file, open '{ROOT}/package.json'"
    [found] = diagnosed(tmp_path, times(3, run("cd web && ls"), run("npm run build", error, 254)), "hermes")
    assert found.pattern == "no-project:npm"


def test_a_chain_counts_where_powershell_reads_it_and_not_in_quotes(tmp_path):
    error = "The token '&&' is not a valid statement separator in this version."
    story = times(3, run("cmd /c dir && cmd /c ver", error, 1), *[run('cmd /c "dir && ver"')] * 3)
    assert [(found.pattern, found.sessions) for found in opened(tmp_path, story)] == [("bash-in-powershell", 3)]


def test_a_date_that_a_program_refuses_is_no_missing_note(tmp_path):
    story = times(3, run("agenda 2025-02-13", "agenda: error: invalid choice: '2025-02-13'", 2))
    assert list(rules(tmp_path, story)) == ["rejected-word:agenda 2025-02-13"]


def test_two_missing_scripts_under_one_launcher_are_two_findings(tmp_path):
    steps = [run(f"uv run {n}.py", f"error: Failed to spawn: `{n}.py`", 2) for n in "ab"]
    assert set(rules(tmp_path, times(2, *steps))) == {"missing-path:a.py", "missing-path:b.py"}


def test_a_missing_file_opens_where_an_instruction_names_it_outright(tmp_path):
    texts = ("Read `todo.md` first.\n", "Read `todo.md` if it exists.\n", "Never read `todo.md`.\n")
    found = [list(rules(tmp_path, times(2, absent("todo.md")), files={"AGENTS.md": text})) for text in texts]
    assert found == [["missing-path:todo.md"], [], []]


def test_the_trigger_is_run_over_all_history(tmp_path):
    failing, working = run("gh pr diff 1 --stat", "unknown flag: --stat", 1), run("gh pr diff 1 --name-only")
    [found] = opened(tmp_path, [[working], [failing, working], [run("gh pr view 1")], [failing, failing]])

    detection = found
    assert (detection.trigger.text, detection.tally.failed, detection.tally.worked) == ("gh pr diff --stat", 3, 0)
    assert (detection.remedy.tally.worked, detection.remedy.sessions, len(found.exposed)) == (2, 1, 3)


def test_an_error_with_no_trigger_is_watched(tmp_path):
    [found] = diagnosed(tmp_path, [[UPLOAD], *times(4, run("receipts send b.csv")), *times(2, UPLOAD)])
    assert (found.mistake, found.support) == ("unexplained", "unproven")


def test_a_name_that_is_right_elsewhere_is_not_banned(tmp_path):
    steps = run("git push up main", "error: src refspec main does not match any", 1), run("git push up master")
    assert rules(tmp_path, [[run("git push up main")], steps, steps]) == {"rejected-word:git push main": None}


def test_a_providers_finding_names_the_model_and_a_repair(tmp_path):
    [found] = opened(tmp_path, times(2, provider('API error 500: {"error":{"message":"requires more system memory"}}')))
    assert (found.model, found.repair.values) == ("small", {"cause": "memory"})
    assert found.error == "500 requires more system memory"


def test_a_program_that_was_installed_in_the_last_session_is_over_unless_it_never_lasts(tmp_path):
    installed = [NO_JQ, run("apt-get install -y jq"), run("jq . a.json", "{}")]
    assert rules(tmp_path, [[NO_JQ], [NO_JQ], installed]) == {}
    assert rules(tmp_path, [installed, [NO_JQ], installed]) == {"missing-command:jq": None}


@pytest.mark.parametrize(("was_in_use", "support"), [(True, "over"), (False, "proven")])
def test_a_model_that_was_replaced_is_over_and_an_idle_fallback_is_not(tmp_path, was_in_use, support):
    earlier = [[ANSWER]] if was_in_use else []
    replaced = times(5, said(Kind.REPLY, "Done.", model="large"))
    [found] = diagnosed(tmp_path, [*earlier, *times(5, provider("402 out of credit")), *replaced])
    assert found.support == support


@pytest.mark.parametrize(("later", "support"), [({"question": "what?"}, "over"), ({"zoom": 2}, "proven")])
def test_an_error_that_never_let_up_is_over_once_such_a_call_works(tmp_path, later, support):
    failing = refused("look", "Error: the model eye-1 is no longer available", question="who?")
    [found] = diagnosed(tmp_path, [[tool("look", question="why?")], *times(4, failing), [tool("look", **later)]])
    assert found.support == support


@pytest.mark.parametrize(("calls_there", "repair"), [(False, "repair-no-tools"), (True, "repair-call-format")])
def test_markup_only_where_a_model_never_calls_a_tool_is_no_fault_of_the_model(tmp_path, calls_there, repair):
    call, markup = run("ls", model="small"), said(Kind.REPLY, '<invoke name="web_search">', model="small")
    [found] = opened(tmp_path, [*times(5, call), *times(5, *[call] * calls_there, markup)])
    assert found.repair.key == repair


@pytest.mark.parametrize(
    ("piped", "sessions"),
    [("press b.md 2>&1 | tail -3", 4), ("tail press.log 2>&1 | sort", 2), ("bind b.md 2>&1 | tail -3", 2)],
)
def test_an_error_counts_behind_a_pipe_where_the_same_program_has_failed_with_it(tmp_path, piped, sessions):
    error = "typeset not found. Please select another engine"
    [found] = diagnosed(tmp_path, [*times(2, run("press a.md", error, 47)), *times(2, run(piped, error))])
    assert found.sessions == sessions


@pytest.mark.parametrize(
    ("output", "code"),
    [
        ('{"object":"error","code":"no_version","message":"A version is missing."}', 0),
        ('{"error":true,"reason":"Cannot read that variable"}', 0),
        ('{"errorMessages":["This address has been removed"],"errors":{}}', 0),
        ("400: Bad Request", 0),
        ("Error initializing the stream: odd height\nConversion failed!", 0),
        ('Unable to locate a profile. You can add one by running "pots setup".', 255),
    ],
)
def test_no_wording_makes_a_recurring_error_pass_for_a_success_or_a_wait(tmp_path, output, code):
    assert len(opened(tmp_path, times(3, run("pots list", output, code)))) == 1
