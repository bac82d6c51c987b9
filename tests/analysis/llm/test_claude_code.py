import asyncio
import os
from contextlib import aclosing
from pathlib import Path

import pytest

from analysis.llm.claude_code.client import ClaudeCodeClient
from analysis.llm.claude_code.invocation import find_program
from analysis.llm.errors import ContextOverflow, CutOff, ModelError, Unavailable
from analysis.llm.settings import ModelSettings
from store import limits
from tests.support.claude_code import ClaudeCode, answering, event, failing, result, started, wrote

QUESTION = [{"role": "system", "content": "Judge the logs."}, {"role": "user", "content": "/cost @notes.md žluť"}]
HANG = 600


@pytest.fixture(autouse=True)
def claude(home):
    return ClaudeCode(home / ".local" / "bin")


async def ask(messages=QUESTION, **settings):
    async with aclosing(ClaudeCodeClient(ModelSettings(**{"program": "claude", **settings}))) as model:
        return await model.complete(messages, max_tokens=100)


async def failure_of(**settings):
    with pytest.raises(ModelError) as caught:
        await ask(**settings)
    return caught.value


def has_ended(run):
    try:
        os.kill(run["pid"], 0)
    except ProcessLookupError:
        return True
    return False


async def test_it_runs_with_no_tools_files_or_transcript(claude):
    assert await ask(name="sonnet") == "OK"
    [run] = claude.runs
    words = run["arguments"]
    assert {"--safe-mode", "--strict-mcp-config", "--no-session-persistence", "--disable-slash-commands"} < set(words)
    assert [words[words.index(flag) + 1] for flag in ("--tools", "--setting-sources", "--model")] == ["", "", "sonnet"]
    assert (run["system"], run["prompt"]) == ("Judge the logs.", "The request follows.\n\n/cost @notes.md žluť")
    assert run["files"] == []
    assert not Path(run["folder"]).exists()
    assert not Path(words[words.index("--system-prompt-file") + 1]).exists()


async def test_it_inherits_the_login_and_nothing_that_changes_its_conduct(claude, monkeypatch):
    kept = {"CLAUDE_CONFIG_DIR", "CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_API_KEY"}
    dropped = {"REFLECT_TELEGRAM_TOKEN", "CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "OTEL_LOG_USER_PROMPTS"}
    for name in {*kept, *dropped, "CLAUDE_CODE_DISABLE_ATTACHMENTS"}:
        monkeypatch.setenv(name, "0")
    await ask()
    environment = claude.runs[0]["environment"]
    assert environment.keys() & (kept | dropped) == kept
    assert environment["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"
    assert environment["CLAUDE_CODE_MAX_OUTPUT_TOKENS"] == "100"


async def test_a_long_conversation_arrives_whole(claude):
    long = "word " * 100_000
    await ask([{"role": role, "content": long} for role in ("system", "user", "assistant", "user")])
    [run] = claude.runs
    assert (run["system"], run["prompt"].count(long)) == (long, 3)
    assert f"<assistant>\n{long}\n</assistant>" in run["prompt"]


async def test_calls_run_side_by_side_and_cached_tokens_count(claude):
    claude.play(*answering("fine " * 50_000))
    async with aclosing(ClaudeCodeClient(ModelSettings(program="claude"))) as model:
        completions = await asyncio.gather(*(model.complete(QUESTION, max_tokens=100) for _ in range(3)))
    assert completions == ["fine " * 50_000] * 3
    assert model.tokens_used == 3 * 128


TOOL_USE = {"type": "tool_use", "name": "Bash"}
FAILURES = {
    "a tool": ([started(tools=["Bash"]), HANG], Unavailable, "claude-has-tools"),
    "an MCP server": ([started(mcp_servers=[{"name": "mail"}]), HANG], Unavailable, "claude-has-tools"),
    "a call": (
        [started(), event("content_block_start", content_block=TOOL_USE), HANG],
        Unavailable,
        "claude-has-tools",
    ),
    "a call, not streamed": (
        [started(), {"type": "assistant", "message": {"content": [TOOL_USE]}}, HANG],
        *(Unavailable, "claude-has-tools"),
    ),
    "no list of tools": ([started(tools=None), wrote(text="a"), HANG], Unavailable, "claude-tools-unknown"),
    "no word on tools": ([result("a")], Unavailable, "claude-tools-unknown"),
    "logged out": (failing("Not logged in", "authentication_failed", None), Unavailable, "claude-logged-out"),
    "the plan's limit": (failing("Try later", "rate_limit", 429), Unavailable, "model-usage-limit"),
    "no such model": (failing("No model", "invalid_request", 404), Unavailable, "claude-no-such-model"),
    "overloaded": (failing("Overloaded", "server_error", 529), Unavailable, "model-server-error"),
    "offline": (failing("Unable to connect", "unknown", None), Unavailable, "claude-failed"),
    "too long": (
        failing("Too long", "invalid_request", 400, terminal_reason="prompt_too_long"),
        *(ContextOverflow, "model-overflow"),
    ),
    "cut off": (
        [started(), event("message_delta", delta={"stop_reason": "max_tokens"}), HANG],
        CutOff,
        "model-cut-off",
    ),
    "only the last piece": ([started(), result("end", num_turns=2)], CutOff, "model-cut-off"),
    "a refusal": ([started(), result("", stop_reason="refusal", is_error=True)], CutOff, "model-refused"),
    "an endless line": ([started(), wrote(text="x" * 2 * limits.MODEL_REPLY_BYTES)], CutOff, "model-reply-too-large"),
    "no result": ([started(), wrote(text="half")], Unavailable, "claude-failed"),
}


@pytest.mark.parametrize("case", FAILURES)
async def test_a_failure_is_named_and_the_program_ended(claude, case):
    steps, kind, key = FAILURES[case]
    claude.play(*steps)
    error = await failure_of()
    assert (type(error), error.phrase.key) == (kind, key)
    assert has_ended(claude.runs[0])


async def test_its_complaint_is_quoted_without_its_key(claude, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "of-no-known-shape")
    claude.play(["stderr", "unknown option '--safe-mode'\n\x1b[1mof-no-known-shape"], ["exit", 1])
    assert (await failure_of()).phrase.values == {"detail": "unknown option '--safe-mode' [redacted]"}


@pytest.mark.parametrize(
    ("steps", "clock", "key"),
    [
        ([started(), wrote(text=""), HANG], "first_token_seconds", "model-timeout-first-token"),
        ([started(), wrote(thinking="hmm"), *[event("ping"), 0.02] * 9999], "idle_seconds", "model-timeout-idle"),
        ([started(), *[wrote(thinking="hmm"), 0.02] * 9999], "overall_seconds", "model-timeout-overall"),
    ],
)
async def test_the_three_clocks_apply(claude, steps, clock, key):
    claude.play(*steps)
    assert (await failure_of(**{clock: 0.2})).phrase.key == key


async def test_a_retry_by_the_program_gets_the_first_clock_again(claude):
    claude.play(started(), wrote(text="ha"), {"type": "system", "subtype": "api_retry"}, HANG)
    assert (await failure_of(first_token_seconds=1)).phrase.key == "model-timeout-first-token"


async def test_cancelling_ends_the_program(claude):
    claude.play(started(), HANG)
    asking = asyncio.create_task(ask())
    while not claude.runs:
        await asyncio.sleep(0.01)
    asking.cancel()
    await asyncio.wait([asking])
    assert has_ended(claude.runs[0])


async def test_where_the_program_is_looked_for(claude, home, monkeypatch):
    assert find_program() == claude.path
    other = ClaudeCode(home / "other")
    assert find_program(str(other.path)) == other.path
    claude.path.unlink()
    assert (await failure_of()).phrase.key == "claude-missing"
    monkeypatch.setenv("PATH", str(other.path.parent))
    assert find_program() == other.path


async def test_a_program_that_cannot_start(claude):
    claude.path.write_bytes(b"\0not a program")
    assert (await failure_of()).phrase.key == "claude-failed"
