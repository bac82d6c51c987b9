import json

import pytest
import zstandard

from analysis.agents import AGENTS
from store.event import Kind, Outcome, Thread
from tests.support.formats import Prompt, Session, Shell
from tests.support.formats.hermes import insert
from tests.support.formats.openclaw import add_window, entries_of, entry, store
from tests.support.formats.story import folder, iso, write_lines
from tests.support.reading import Reading, instructions_of

START = 1_750_000_000
SESSION = Session("a", START, [Prompt("Build"), Shell("make", "no rule", 2)])
SAID = [(Kind.HUMAN, "Build"), (Kind.CALL, "make")]
CALL = {"type": "toolCall", "id": "c", "name": "exec", "arguments": {"command": "make"}}
REPORT = json.dumps({"status": "error", "tool": "exec", "error": "no such file"})


@pytest.fixture
def workspace(home):
    return folder(home / ".openclaw" / "workspace")


@pytest.fixture
def database(home):
    with store(home) as connection:
        yield connection


def write_file(workspace, entries, name="a.jsonl"):
    return write_lines(workspace.parent / "agents" / "main" / "sessions" / name, entries)


def on_day(day, workspace, steps=SESSION.steps):
    return list(entries_of(Session("a", START + day * 86_400, steps), workspace))


@pytest.mark.parametrize(
    ("text", "fields", "outcome", "kept"),
    [
        (REPORT, {"details": json.loads(REPORT)}, Outcome.FAILED, "no such file"),
        (REPORT, {"details": {"persistedDetailsTruncated": True}}, Outcome.FAILED, "no such file"),
        (REPORT, {}, Outcome.FAILED, "no such file"),
        ('{"error": "in a response"}', {}, Outcome.OK, None),
        ("bad\n\nCommand exited with code 1", {"isError": True}, Outcome.FAILED, "bad"),
        ("x", {"details": {"ok": False}}, Outcome.FAILED, None),
        ("x", {"details": {"timedOut": True}}, Outcome.FAILED, None),
        ("x", {"details": {"ok": True, "status": "killed"}}, Outcome.OK, None),
        ("x", {"details": {"status": "approval-pending"}}, Outcome.OK, None),
        ("x", {"details": {"status": "forbidden"}}, Outcome.FAILED, "Blocked: x"),
        ("Exec denied (user-denied)", {"details": {"status": "denied"}}, Outcome.REFUSED, None),
        ("x", {"details": {"status": "cancelled"}}, Outcome.CANCELLED, None),
        ("Command aborted", {"isError": True}, Outcome.CANCELLED, None),
        ("[openclaw] missing tool result", {"isError": True}, Outcome.CANCELLED, None),
    ],
)
def test_results(workspace, text, fields, outcome, kept):
    write_file(
        workspace, [entry(START, "assistant", [CALL]), entry(START, "toolResult", text, toolCallId="c", **fields)]
    )
    [call] = Reading("openclaw", workspace).calls
    assert (call.outcome, call.text) == (outcome, kept or text)


@pytest.mark.parametrize(
    "wrapping",
    [
        'Sender (untrusted metadata):\n```json\n{"id": 1}\n```\n\n[Sat 2026-09-05 08:00 UTC] ',
        "System: exec finished\n\nChat ⟦openclaw:ctx⟧\n```json\n{}\n```\n",
        "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>x<<<END_OPENCLAW_INTERNAL_CONTEXT>>>",
        "[Queued messages while agent was busy]\n",
        '<skill name="a">Body</skill>\n',
    ],
)
def test_wrappers_are_stripped_from_typed_text(workspace, wrapping):
    typed = "Use this:\n```json\n{}\n```"
    write_file(workspace, [entry(START, "user", wrapping + typed)])
    assert Reading("openclaw", workspace).said == [(Kind.HUMAN, typed)]


@pytest.mark.parametrize(
    ("record", "kinds"),
    [
        (entry(START, "user", "[OpenClaw heartbeat poll]"), [Kind.MACHINE]),
        (entry(START, "user", "Go", provenance={"kind": "inter_session"}), [Kind.MACHINE]),
        (entry(START, "user", "Go", __openclaw={"senderIsOwner": False}), [Kind.MACHINE]),
        (entry(START, "assistant", "Sent", model="delivery-mirror"), []),
        (entry(START, "assistant", [], stopReason="error", errorMessage="529"), [Kind.PROVIDER_ERROR]),
        (entry(START, "assistant", [CALL], stopReason="aborted"), [Kind.CALL, Kind.INTERRUPT]),
        (entry(START, "bashExecution", "ls"), []),
        ({"type": "compaction", "timestamp": iso(START)}, [Kind.RELOAD]),
        ({"type": "reset", "timestamp": iso(START)}, [Kind.RESET]),
    ],
)
def test_entries(workspace, record, kinds):
    write_file(workspace, [record])
    reading = Reading("openclaw", workspace)
    assert ([kind for kind, _ in reading.said], reading.skipped) == (kinds, 0)


@pytest.mark.parametrize(
    ("name", "is_read"),
    [
        ("a-topic-7.jsonl", True),
        ("a.jsonl.reset.2026-01-01T00-00-00.000Z", True),
        ("a.jsonl.deleted.2026-01-01T00-00-00.000Z.zst", True),
        ("a.trajectory.jsonl", False),
        ("a.checkpoint.1234.jsonl", False),
        ("a.jsonl.bak-1", False),
    ],
)
def test_which_files_are_transcripts(workspace, name, is_read):
    path = write_file(workspace, on_day(0, workspace), name)
    if name.endswith(".zst"):
        path.write_bytes(zstandard.compress(path.read_bytes()))
    assert Reading("openclaw", workspace).said == (SAID if is_read else [])


def test_copies_in_rewrites_forks_and_files_count_once(workspace, database):
    entries = on_day(0, workspace)
    rewritten = [record | {"id": "new", "timestamp": iso(START + 500)} for record in entries[1:]]
    add_window(database, "a", entries + rewritten, session_key="agent:main:main")
    fork = {"session_key": "agent:main:subagent:1", "spawned_by": "agent:main:main"}
    add_window(database, "b", entries + on_day(1, workspace)[1:], **fork)
    write_file(workspace, entries)
    reading = Reading("openclaw", workspace)
    assert reading.said == [*SAID, (Kind.MACHINE, "Build"), (Kind.CALL, "make")]
    assert reading.threads["agent:main:subagent:1"].parent == "agent:main:main"


def test_a_chat_is_reset_between_its_windows(workspace, database):
    for day, reason in enumerate(["initial", "rollover"]):
        add_window(database, reason, on_day(day, workspace), session_key="agent:main:main", reason=reason)
    assert Reading("openclaw", workspace).said == [*SAID, (Kind.RESET, ""), *SAID]


def test_a_jobs_runs_share_a_thread(workspace, database):
    steps = [Prompt("[cron:j1 Digest] Go"), Shell("make")]
    add_window(database, "a", on_day(0, workspace, steps), session_key="agent:main:cron:j1:run:a")
    write_file(workspace, on_day(1, workspace, steps), "b.jsonl")
    reading = Reading("openclaw", workspace)
    assert [kind for kind, _ in reading.said] == [Kind.RELOAD, Kind.MACHINE, Kind.CALL] * 2
    assert list(reading.threads.values()) == [Thread("cron:j1", scheduled=True)]


def test_compressed_rows_and_archives_are_read(workspace, database):
    rows = [zstandard.compress(json.dumps(record).encode()) for record in on_day(0, workspace)]
    for seq, row in enumerate([*rows, b"damaged"]):
        insert(database, "transcript_events", session_id="a", seq=seq, event_zstd=row)
    archive = zstandard.compress("\n".join(map(json.dumps, on_day(1, workspace))).encode())
    insert(database, "session_transcript_archives", session_id="b", archive_blob=archive, encoding="zstd")
    reading = Reading("openclaw", workspace)
    assert (reading.said, reading.skipped) == (SAID * 2, 1)
    assert reading.again() == []


def test_a_database_without_transcripts_is_empty(workspace, database):
    database.execute("DROP TABLE transcript_events")
    assert Reading("openclaw", workspace).events == []


def test_each_agent_has_its_own_workspace(home, workspace):
    settings = "{ // JSON5\n agents: {list: [{id: 'main'}, {id: 'ops', workspace: '~/ops', url: \"a://b\"},]}}"
    (workspace.parent / "openclaw.json").write_text(settings)
    for day, agent in enumerate(["main", "ops"]):
        with store(home, agent) as database:
            add_window(database, agent, on_day(day, "/sandbox"))
    ops = folder(home / "ops")
    assert set(AGENTS["openclaw"].find_workspaces()) == {workspace, ops}
    assert [list(Reading("openclaw", path).threads) for path in (workspace, ops)] == [["main"], ["ops"]]


def test_pi(home):
    project = folder(home / "project")
    logs = home / ".pi" / "agent" / "sessions" / f"-{str(project).replace('/', '-')}--"
    write_lines(logs / "1_a.jsonl", on_day(0, project))
    header, *copied = on_day(0, project)
    write_lines(logs / "2_b.jsonl", [header | {"parentSession": str(logs / "1_a.jsonl")}, *copied])
    write_lines(logs / "3_c.jsonl", on_day(1, f"{project}-old"))
    reading = Reading("openclaw", project)
    assert (reading.said, reading.threads["2_b"].parent) == (SAID, "1_a")
    assert list(instructions_of("openclaw", project, ["CLAUDE.md", "SOUL.md"])) == ["CLAUDE.md"]


@pytest.mark.parametrize(("version", "retired"), [("2026.3.13", ["TOOLS.md"]), ("2026.9.6", [])])
def test_retired_and_shadowed_files_are_left_out(workspace, database, version, retired):
    write_lines(workspace.parent / "openclaw.json", [{"meta": {"lastTouchedVersion": version}}])
    loaded = instructions_of("openclaw", workspace, ["TOOLS.md", "skills/a/SKILL.md", ".agents/skills/a/SKILL.md"])
    assert list(loaded) == ["AGENTS.md", *retired, "skills/a/SKILL.md"]


def test_files_share_a_total_cap(workspace, database):
    caps = {"bootstrapMaxChars": 100, "bootstrapTotalMaxChars": 150}
    write_lines(workspace.parent / "openclaw.json", [{"agents": {"defaults": caps}}])
    loaded = instructions_of("openclaw", workspace, dict.fromkeys(["AGENTS.md", "SOUL.md", "USER.md"], "x" * 120))
    assert {file: found.cap for file, found in loaded.items()} == {"AGENTS.md": 100, "SOUL.md": 50}
