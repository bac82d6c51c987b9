import json
import time

import pytest
import zstandard

from tests.support.formats import WRITERS, Prompt, Session, Shell
from tests.support.formats.story import write_lines
from tests.support.reading import Reading


def line(kind, second=0, **payload):
    return {"timestamp": f"2026-01-05T08:00:{second:02}Z", "type": kind, "payload": payload}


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
    steps = [Prompt("Go"), Shell("frob", "sh: frob: not found", 127)]
    path = WRITERS["codex"](
        world.home, [Session(name, time.time() - ago, steps) for name, ago in (("a", 900), ("b", 500))]
    )
    (path / "AGENTS.md").write_text("# Shadowed\n")
    (path / "AGENTS.override.md").write_text("# Rules\n\n## Many\n" + "".join(f"- rule {n}\n" for n in range(5000)))
    world.configure(workspace={"agent": "codex", "path": str(path)})
    world.analyse()
    world.review().tap("Apply")
    assert "`frob`" in (path / "AGENTS.override.md").read_text()[:200]
