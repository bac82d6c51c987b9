import pytest

from analysis.logs.workspace import Workspace
from analysis.workspace.instructions import Instructions
from tests.support.formats.story import write_lines
from tests.support.reading import Reading, instructions_of
from tests.support.tool_errors import tool_error_of

WHEN = "2026-01-05T08:00:00Z"


def record(kind, uuid, content, session="s1", **more):
    return {
        "type": kind,
        "uuid": uuid,
        "sessionId": session,
        "timestamp": WHEN,
        "message": {"content": content},
        **more,
    }


def call(result, is_error=True, **more):
    return [
        record("assistant", "a", [{"type": "tool_use", "id": "t1", "name": "Bash", "input": {"command": "make"}}]),
        record(
            "user", "b", [{"type": "tool_result", "tool_use_id": "t1", "is_error": is_error, "content": result}], **more
        ),
    ]


def events_of(home, *logs):
    for number, records in enumerate(logs):
        write_lines(home / "logs" / f"{number}.jsonl", records)
    return Reading("claude-code", home, sessions=home / "logs").events


@pytest.mark.parametrize(
    ("records", "outcome", "words"),
    [
        (call("built", is_error=False), "ok", []),
        (call("Exit code 2\nno rule"), "failed", []),
        (call("Permission to use Bash has been denied"), "failed", []),
        (call("The user doesn't want to proceed. To tell you how, the user said: use just"), "refused", ["use just"]),
        (call("anything", toolDenialKind="user-rejected"), "refused", []),
        (call("<tool_use_error>Sibling tool call errored</tool_use_error>"), "cancelled", []),
        (call("[Request interrupted by user for tool use]"), "cancelled", []),
        (call("")[:1], "pending", []),
    ],
)
def test_how_a_call_ended(home, records, outcome, words):
    first, *rest = events_of(home, records)
    assert (first.outcome, [event.text for event in rest if event.kind == "human"]) == (outcome, words)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (record("user", "u", "Fix it <system-reminder>x</system-reminder>"), [("human", "Fix it")]),
        (
            record("user", "u", "<command-name>/go</command-name><command-args>now</command-args>"),
            [("human", "/go now")],
        ),
        (record("user", "u", "Explore", isSidechain=True), [("machine", "Explore")]),
        (record("user", "u", "Done", origin={"kind": "task-notification"}), [("machine", "Done")]),
        (record("user", "u", "Summary", isCompactSummary=True), []),
        (record("user", "u", "[Request interrupted by user]"), [("interrupt", "")]),
        (
            record(
                "attachment", "u", "", attachment={"type": "queued_command", "commandMode": "prompt", "prompt": "no"}
            ),
            [("human", "no")],
        ),
        (record("system", "u", "", subtype="compact_boundary"), [("reload", "")]),
        (record("assistant", "u", "API Error: 529", isApiErrorMessage=True), [("provider_error", "API Error: 529")]),
    ],
)
def test_who_spoke(home, entry, expected):
    assert [(event.kind, event.text) for event in events_of(home, [entry])] == expected


def test_a_fork_and_a_subagent_count_once_and_in_their_parents_session(world):
    original = [record("user", "u", "Go"), *call("Exit code 127\nsh: make: not found")]
    fork = [
        r | {"sessionId": "s2", "uuid": f"new-{r['uuid']}", "forkedFrom": {"sessionId": "s1", "messageUuid": r["uuid"]}}
        for r in original
    ]
    subagent = [r | {"isSidechain": True, "agentId": "x"} for r in original]
    assert len(events_of(world.home, original, fork, subagent)) == 2
    world.configure(workspace={"agent": "claude-code", "sessions": str(world.home / "logs")})
    assert "1 session, 1 tool call" in world.cli("stats", "--window-days", 0).out


def test_a_neighbouring_project_with_a_like_name_is_not_ours(home):
    for project in (home / "shop", home / "shop-old"):
        folder = home / ".claude" / "projects" / "".join(c if c.isalnum() else "-" for c in str(project))
        write_lines(folder / "s.jsonl", [record("user", project.name, project.name, cwd=str(project))])
    assert [event.text for event in Reading("claude-code", home / "shop").events] == ["shop"]


@pytest.mark.parametrize(
    ("files", "patchable"),
    [
        ({}, ["CLAUDE.md"]),
        ({"AGENTS.md": ""}, ["AGENTS.md"]),
        ({"AGENTS.md": "", "CLAUDE.md": "", "README.md": ""}, ["CLAUDE.md"]),
        (
            {"CLAUDE.md": "@AGENTS.md\nRead docs/style.md first.", "AGENTS.md": "", "docs/style.md": ""},
            ["CLAUDE.md", "AGENTS.md", "docs/style.md"],
        ),
    ],
)
def test_only_files_that_are_loaded_may_be_patched(home, files, patchable):
    (home / "docs").mkdir()
    for name, text in files.items():
        (home / name).write_text(text)
    assert list(Instructions(Workspace("w", "claude-code", home)).sources) == patchable


def use(call_id, tool, **arguments):
    return [{"type": "tool_use", "id": call_id, "name": tool, "input": arguments}]


def test_a_subagent_in_progress_records_counts_once_with_or_without_its_own_file(home):
    own = [r | {"isSidechain": True, "agentId": "x"} for r in [record("user", "u", "Explore"), *call("Exit code 2")]]
    relayed = [
        {"type": "progress", "sessionId": "s1", "uuid": f"p{n}", "data": {"agentId": "x", "message": inner}}
        for n, inner in enumerate([record("user", "u", "Explore"), *call("Exit code 2")])
    ]
    parent = [*relayed, {"type": "progress", "data": {"type": "hook_progress"}}, record("user", "v", "Thanks")]
    for logs in ([parent], [parent, own]):
        told = [(event.thread, event.kind, event.failed) for event in events_of(home, *logs)]
        assert told == [("s1/x", "machine", False), ("s1/x", "call", True), ("s1", "human", False)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<ide_opened_file>The user opened a.py</ide_opened_file>", []),
        ("<ide_selection>x = 1</ide_selection>\nRename it", [("human", "Rename it")]),
        ("Tool loaded.", []),
        ('<teammate-message teammate_id="qa">Idle</teammate-message>', [("machine", "<teammate")]),
        ("Implement the following plan:\n\n# Plan", [("machine", "Implement")]),
        (
            "Implement the following plan:\n\n# Plan\n\nUser feedback on this plan: no mocks",
            [("machine", "Implement"), ("human", "no mocks")],
        ),
    ],
)
def test_only_typed_words_are_the_owners(home, text, expected):
    assert [(event.kind, event.text[:9]) for event in events_of(home, [record("user", "u", text)])] == expected


@pytest.mark.parametrize(
    ("queued", "more", "first"),
    [
        (True, {"entrypoint": "sdk-cli"}, "machine"),
        (True, {}, "machine"),
        (True, {"entrypoint": "claude-desktop"}, "human"),
        (False, {"entrypoint": "cli"}, "human"),
    ],
)
def test_the_prompt_that_starts_a_headless_run_is_a_programs(home, queued, more, first):
    start = [{"type": "queue-operation", "operation": "enqueue"}] if queued else []
    turns = [record("user", "u", "Build", **more), record("assistant", "a", "Done"), record("user", "v", "No", **more)]
    assert [event.kind for event in events_of(home, start + turns)] == [first, "reply", "human"]


@pytest.mark.parametrize(
    "result",
    [
        'User has answered your questions: "Which?"="Red". You can now continue with the answers in mind.',
        'Your questions have been answered: "Which?"="Red". You can now continue with these answers in mind.',
        'The user answered: "Which?"="Red"',
    ],
)
def test_answers_to_questions_are_the_owners_words(home, result):
    answer = events_of(home, call(result, is_error=False))[-1]
    assert (answer.kind, answer.text) == ("human", '"Which?"="Red"')


def test_bookkeeping_is_not_reported_as_unknown(home):
    kinds = "bridge-session file-history-delta agent-setting atis-latch api-request api-request-blob tools-used"
    write_lines(home / "logs" / "s.jsonl", [{"type": kind} for kind in [*kinds.split(), "cost-state", "call-started"]])
    assert Reading("claude-code", home, sessions=home / "logs").skipped == 0


def test_a_call_has_its_folder_and_model_and_a_subagent_the_projects_root(home):
    def shell(call_id, cwd, **more):
        return record("assistant", call_id, "", cwd=cwd, **more) | {
            "message": {"model": "m-1", "content": use(call_id, "Bash", command="ls")}
        }

    write_lines(home / "logs" / "s1.jsonl", [{"type": "mode"}, shell("a", "/shop"), shell("b", "/shop/ui")])
    write_lines(home / "logs/s1/subagents/agent-x.jsonl", [shell("c", "/shop/ui", isSidechain=True, agentId="x")])
    calls = Reading("claude-code", home, sessions=home / "logs").calls
    assert [(call.root, call.folder, call.model) for call in calls] == [
        ("/shop", folder, "m-1") for folder in ("", "/shop/ui", "/shop/ui")
    ]


def test_a_scheduled_prompt_starts_a_job_that_lasts_until_the_owner_speaks(home):
    fired = [record("system", "f", "", subtype="scheduled_task_fire"), record("user", "u", "Check CI", isMeta=True)]
    events = events_of(home, [*fired, *call("ok", is_error=False), record("user", "v", "Thanks")])
    assert [(e.kind, e.job) for e in events] == [("machine", "Check CI"), ("call", "Check CI"), ("human", "")]


def test_instructions_that_come_again_on_resuming_are_a_reload(home):
    first, again = (record("attachment", uuid, "", attachment={"type": "instructions"}) for uuid in "ij")
    assert [event.kind for event in events_of(home, [first, record("assistant", "a", "Hi"), again])] == [
        "reply",
        "reload",
    ]


@pytest.mark.parametrize(
    ("result", "error"),
    [
        ("<tool_use_error>String to replace not found in file.\nString: x</tool_use_error>", "old-text-absent"),
        ("Found 2 matches of the string to replace, but replace_all is false.", "old-text-ambiguous"),
        ("File has not been read yet. Read it first before writing to it.", "edit-before-read"),
        ("File has been modified since read, either by the user or by a linter.", "changed-since-read"),
        ("File does not exist.", "no-such-path"),
        ("File content (30000 tokens) exceeds maximum allowed tokens (25000).", "read-too-large"),
        ("Error: No such tool available: Frob", "unknown-tool"),
        ("Unknown skill: ship", "unknown-skill"),
        ("InputValidationError: Bash failed due to the following issue", "bad-arguments"),
        ("Exit code 143\n" + "working\n" * 900 + "Command timed out after 2m 0s\n" + "more\n" * 900, "time-limit"),
        ("PreToolUse:Bash hook error: not here", "blocked"),
        ("Permission to use Bash with command make has been denied.", "blocked"),
        ("Claude requested permissions to use Bash, but you haven't granted it yet.", "unanswered"),
        ("No task found with ID: b1", "harmless"),
        ("Exit code 1\ntest_a: expected 'File does not exist'", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_its_own_tools_errors(home, result, error):
    [event] = events_of(home, call(result))
    assert (event.failed, tool_error_of("claude-code", event)) == (True, error)


def test_a_result_loses_its_rerun_handle(home):
    assert events_of(home, call("Exit code 2\nno rule\n[rerun: b7]"))[0].text == "no rule"


@pytest.mark.parametrize(
    ("files", "home_for_rules"),
    [
        (["repo/app/AGENTS.md", "repo/app/CLAUDE.local.md"], "CLAUDE.md"),
        (["repo/app/AGENTS.md", "repo/CLAUDE.md"], "CLAUDE.md"),
        (["repo/app/AGENTS.md", ".claude/CLAUDE.md"], "AGENTS.md"),
        (["repo/AGENTS.md"], "AGENTS.md"),
    ],
)
def test_a_rule_goes_into_a_file_that_is_loaded_and_shadows_none(home, files, home_for_rules):
    instructions_of("claude-code", home, files)
    assert next(iter(instructions_of("claude-code", home / "repo" / "app", []))) == home_for_rules


def test_imports_are_followed_but_not_from_code(home):
    text = "@a.md\n\n```\n@fenced.md\n```\n\nSay `see @span.md here`.\n\n<!-- @comment.md -->\n"
    files = dict.fromkeys(["fenced.md", "span.md", "comment.md"], "") | {"a.md": "@b.md", "b.md": "@CLAUDE.md"}
    assert list(instructions_of("claude-code", home, files | {"CLAUDE.md": text})) == ["CLAUDE.md", "a.md", "b.md"]


def polled(fields, tool="TaskOutput"):
    return [
        record("assistant", "c", [{"type": "tool_use", "id": "t2", "name": tool, "input": {"task_id": "b7"}}]),
        record("user", "d", [{"type": "tool_result", "tool_use_id": "t2", "content": fields}]),
    ]


def notified(status, summary):
    fields = f"<task-id>b7</task-id>\n<status>{status}</status>\n<summary>Background command {summary}</summary>"
    return [record("user", "c", f"<task-notification>\n{fields}\n</task-notification>")]


@pytest.mark.parametrize(
    ("later", "ending"),
    [
        ([], ("pending", "", None)),
        (polled("<task_id>b7</task_id><status>running</status><output>cc</output>"), ("pending", "", None)),
        (polled("<task_id>b7</task_id><exit_code>2</exit_code><output>\nno rule\n</output>"), ("failed", "no rule", 2)),
        (polled('{"message":"Successfully stopped task: b7 (make)"}', "TaskStop"), ("cancelled", "", None)),
        (notified("completed", '"Build" completed (exit code 0)'), ("ok", "", 0)),
        (notified("failed", '"Build" failed with exit code 2'), ("failed", "", 2)),
        (notified("killed", '"Build" was stopped'), ("cancelled", "", None)),
    ],
)
def test_a_background_command_ends_as_is_reported_later(home, later, ending):
    started = call("Command running in background with ID: b7. Output is being written to: b7.output", is_error=False)
    command = events_of(home, started + later)[0]
    assert (command.outcome, command.text, command.exit_code) == ending


@pytest.mark.parametrize(
    ("typed", "loaded"),
    [
        ("<command-message>ship</command-message><command-name>/ship</command-name>", {".claude/commands/ship.md"}),
        (
            "<command-message>a</command-message><command-name>/web:lint</command-name>",
            {".claude/commands/web/lint.md"},
        ),
        ("<command-message>mail</command-message><command-name>/mail</command-name>", {".claude/skills/mail/SKILL.md"}),
        ("Ship it", set()),
    ],
)
def test_a_slash_command_loads_its_file(home, typed, loaded):
    commands = [f".claude/commands/{name}.md" for name in ("ship", "web/lint", "mail")]
    instructions_of("claude-code", home, [*commands, ".claude/skills/mail/SKILL.md"])
    write_lines(home / "logs" / "a.jsonl", [record("user", "p", typed), *call("Exit code 2")])
    reading = Reading("claude-code", home, sessions=home / "logs")
    assert reading.files_loaded_at_last_call() == {"CLAUDE.md", *loaded}
