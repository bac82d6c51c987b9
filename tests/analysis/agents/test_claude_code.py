import pytest

from analysis.instructions import Instructions
from analysis.workspace import Workspace
from tests.support.formats.story import write_lines
from tests.support.reading import Reading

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
