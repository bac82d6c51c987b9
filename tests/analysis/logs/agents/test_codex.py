import json
import time

import pytest
import zstandard

from tests.support.formats import WRITERS, Prompt, Session, Shell
from tests.support.formats.codex import line
from tests.support.formats.story import write_lines
from tests.support.reading import Reading, instructions_of
from tests.support.tool_errors import tool_error_of


def call(output, second=0):
    return [
        line(
            "response_item",
            second,
            type="function_call",
            name="exec_command",
            call_id="c1",
            arguments='{"cmd": "make"}',
        ),
        line("response_item", second, type="function_call_output", call_id="c1", output=output),
    ]


META = line("session_meta", id="t1", cwd="/srv")
PROMPT = line("event_msg", type="user_message", message="context\n## My request for Codex:\nBuild it")


def read(home, *logs):
    for number, records in enumerate(logs):
        write_lines(home / "logs" / f"rollout-{number}.jsonl", records)
    return Reading("codex", home, sessions=home / "logs").events


@pytest.mark.parametrize(
    ("output", "outcome", "exit_code"),
    [
        ("Wall time: 1\nProcess exited with code 2\nOutput:\nno rule", "failed", 2),
        ("Exit code: 0\nOutput:\nProcess exited with code 2", "ok", 0),
        ("Chunk ID: a\nProcess running with session ID 4\nOutput:\n", "pending", None),
        (json.dumps({"output": "no", "metadata": {"exit_code": 1}}), "failed", 1),
        ("apply_patch verification failed: no such lines", "failed", None),
        ("exec command rejected by user", "refused", None),
        ("Wall time: 3 seconds\naborted by user", "cancelled", None),
    ],
)
def test_how_a_call_ended(home, output, outcome, exit_code):
    [event] = read(home, [META, *call(output)])
    assert (event.outcome, event.exit_code, event.target) == (outcome, exit_code, "make")


def test_typed_text_comes_from_the_events_in_both_histories(home):
    injected = line(
        "response_item", type="message", role="user", content=[{"type": "input_text", "text": "<environment_context>"}]
    )
    paginated = line(
        "event_msg", type="item_completed", item={"type": "UserMessage", "content": [{"type": "text", "text": "Again"}]}
    )
    assert [(e.kind, e.text) for e in read(home, [META, injected, PROMPT, paginated])] == [
        ("human", "Build it"),
        ("human", "Again"),
    ]


def test_of_a_fork_and_its_parent_the_earlier_time_wins(world):
    failed = "Exit code: 127\nOutput:\nsh: make: not found"
    fork = [line("session_meta", 30, id="t2", forked_from_id="t1"), META, PROMPT, *call(failed, 30)]
    assert len(read(world.home, fork, [META, PROMPT, *call(failed, 5)])) == 2
    world.configure(workspace={"agent": "codex", "sessions": str(world.home / "logs")})
    world.analyse("--window-days", 0)
    assert [(f["occurrences"], f["last_seen"]) for f in world.findings()] == [(1, "2026-01-05T08:00:05Z")]


def test_the_older_generations_and_compressed_logs_are_read(home):
    items = [record["payload"] for record in call("fine")]
    head = {"id": "old", "timestamp": "2025-05-01T08:00:00Z"}
    write_lines(home / "logs" / "rollout-a.json", [{"session": head, "items": items}])
    bare = write_lines(home / "bare", [head, {"record_type": "state"}, *(item | {"call_id": "c2"} for item in items)])
    (home / "logs" / "rollout-b.jsonl.zst").write_bytes(zstandard.compress(bare.read_bytes()))
    assert [event.outcome for event in read(home)] == ["ok", "ok"]


def test_a_rule_goes_neither_past_the_cap_nor_into_a_shadowed_file(world):
    steps = [Prompt("Go"), Shell("python a.py", "sh: python: not found", 127), Shell("python3 a.py")]
    path = WRITERS["codex"](
        world.home, [Session(name, time.time() - ago, steps) for name, ago in (("a", 900), ("b", 500))]
    )
    (path / "AGENTS.md").write_text("# Shadowed\n")
    (path / "AGENTS.override.md").write_text("# Rules\n\n## Many\n" + "".join(f"- rule {n}\n" for n in range(5000)))
    world.configure(workspace={"agent": "codex", "path": str(path)})
    world.analyse()
    world.review().tap("Apply")
    assert "`python3`" in (path / "AGENTS.override.md").read_text()[:200]


@pytest.mark.parametrize(
    ("output", "error"),
    [
        ("apply_patch verification failed: Failed to find expected lines in a.py:\nx", "old-text-absent"),
        ("apply_patch verification failed: Failed to read file to update a.py: Gone (os error 2)", "no-such-path"),
        ("apply_patch verification failed: invalid hunk at line 2", "bad-arguments"),
        ("failed to parse function arguments: missing field `cmd`", "bad-arguments"),
        ("unsupported call: frob", "unknown-tool"),
        ("write_stdin failed: stdin is closed for this session", "input-closed"),
        ("write_stdin failed: Unknown process id 9", "harmless"),
        ("Exit code: 124\nWall time: 10 seconds\nOutput:\ncommand timed out after 10003 milliseconds", "time-limit"),
        ("Command blocked by PreToolUse hook: not here", "blocked"),
        ('exec_command failed: CreateProcess { message: "Rejected(\\"`make` rejected: not here\\")" }', "blocked"),
        ("`powershell -Command 'a\nb'` rejected: blocked by policy", "blocked"),
        ("patch rejected: writing is blocked by read-only sandbox; rejected by user approval settings", "blocked"),
    ],
)
def test_its_own_tools_errors(home, output, error):
    [event] = read(home, [META, *call(output)])
    assert (event.failed, tool_error_of("codex", event)) == (True, error)


def test_newer_records_are_known(home):
    records = [
        line("inter_agent_communication_metadata", trigger_turn=True),
        line("response_item", type="additional_tools"),
        line("response_item", type="agent_message", content=[{"type": "input_text", "text": "Found it"}]),
    ]
    write_lines(home / "logs" / "rollout.jsonl", [META, *records])
    reading = Reading("codex", home, sessions=home / "logs")
    assert (reading.said, reading.skipped) == ([("machine", "Found it")], 0)


def test_a_call_has_its_turns_model_folder_and_job(home):
    prompt = line("event_msg", type="user_message", message="Automation: Nightly\nAutomation ID: n\n\nBuild it")
    job, event = read(home, [META, line("turn_context", model="m-1", cwd="/srv/ui"), prompt, *call("fine")])
    assert (job.kind, event.job, event.model, event.folder) == ("machine", "Nightly", "m-1", "/srv/ui")


def test_instructions_that_come_again_on_resuming_are_a_reload(home):
    loaded = line("response_item", type="message", role="user", content="# AGENTS.md instructions for /srv")
    assert [event.kind for event in read(home, [META, loaded, PROMPT, loaded])] == ["human", "reload"]


@pytest.mark.parametrize(("trust", "cap"), [("trusted", 900), ("untrusted", 32 * 1024 - 100)])
def test_the_cap_is_shared_from_the_root_down_and_a_trusted_project_may_set_it(home, trust, cap):
    files = {
        ".codex/config.toml": f'[projects."{home.resolve()}/repo"]\ntrust_level = "{trust}"',
        "AGENTS.md": "outside the project",
        "repo/.git/HEAD": "",
        "repo/.codex/config.toml": "project_doc_max_bytes = 1000",
        "repo/AGENTS.md": "x" * 100,
    }
    instructions_of("codex", home, files)
    assert instructions_of("codex", home / "repo" / "app", ["AGENTS.md"])["AGENTS.md"].cap == cap


def test_settings_of_the_wrong_type_are_passed_over(home):
    settings = 'project_doc_max_bytes = "big"\nproject_doc_fallback_filenames = 3\nprojects = 1'
    assert instructions_of("codex", home, {".codex/config.toml": settings})["AGENTS.md"].cap == 32 * 1024


def test_a_prompt_names_the_skill_that_came_with_it(home):
    skill = line("response_item", type="message", role="user", content="<skill>\n<name>mail</name>\nSteps</skill>")
    assert [event.target for event in read(home, [META, PROMPT, skill])] == ["mail"]
