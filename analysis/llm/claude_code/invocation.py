"""How Claude Code is started so that it only answers: its path, flags, environment and input."""

import os
import shutil
from pathlib import Path

from analysis.llm.client import Messages

PROGRAM = "claude"

# Where its installers put it, for a service whose PATH is short.
_USUAL_FOLDERS = ("~/.local/bin", "~/.claude/local")
_FLAGS = (
    "-p",
    "--safe-mode",  # no CLAUDE.md, hooks or plugins; unlike `--bare`, it keeps a subscription's login
    *("--tools", ""),
    "--strict-mcp-config",
    "--disable-slash-commands",
    "--no-session-persistence",  # or reflect would read its own questions as the agent's logs
    *("--setting-sources", ""),
    *("--output-format", "stream-json"),
    "--verbose",
    "--include-partial-messages",  # the deltas that the idle clock needs
)
_VARIABLES = {
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # or `@path` in a log line would send that file
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "CLAUDE_CODE_MAX_RETRIES": "3",
    "DISABLE_AUTOUPDATER": "1",
}
# reflect's secrets, a surrounding Claude Code session's state, and telemetry, which can export prompts.
_DROPPED_VARIABLES = ("REFLECT_", "CLAUDE", "OTEL_")
_LOGIN_VARIABLES = (
    "CLAUDE_CONFIG_DIR",
    "CLAUDE_CODE_OAUTH_",
    "CLAUDE_CODE_CLIENT_",  # a client certificate
    "CLAUDE_CODE_USE_BEDROCK",
    "CLAUDE_CODE_USE_VERTEX",
    "CLAUDE_CODE_USE_FOUNDRY",
    "CLAUDE_CODE_SKIP_BEDROCK_AUTH",
    "CLAUDE_CODE_SKIP_VERTEX_AUTH",
    "CLAUDE_CODE_SKIP_FOUNDRY_AUTH",
)
_PLAIN_SYSTEM_PROMPT = "Answer the request."  # with none, it would use its own, for a coding agent
# Input that starts with a command such as `/cost` never reaches the model.
_REQUEST_OPENING = "The request follows.\n\n"
_CONVERSATION_OPENING = "The conversation so far follows. Write the assistant's next message, and nothing else.\n\n"


def find_program(program: str = PROGRAM) -> Path | None:
    """Find the executable that a name or a path stands for."""
    usual_path = os.pathsep.join(map(os.path.expanduser, _USUAL_FOLDERS))
    found = shutil.which(program) or shutil.which(program, path=usual_path)
    return Path(found).absolute() if found else None


def arguments(model: str, system_prompt_file: Path) -> list[str]:
    # A file, because other users can read a command line, and its length is limited.
    words = [*_FLAGS, "--system-prompt-file", str(system_prompt_file)]
    if model:
        words += ["--model", model]
    return words


def environment(max_tokens: int) -> dict[str, str]:
    inherited = {}
    for name, value in os.environ.items():
        if name.startswith(_LOGIN_VARIABLES) or not name.startswith(_DROPPED_VARIABLES):
            inherited[name] = value
    return inherited | _VARIABLES | {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(max_tokens)}


def system_prompt(messages: Messages) -> str:
    parts = [message["content"] for message in messages if message["role"] == "system"]
    return "\n\n".join(parts) or _PLAIN_SYSTEM_PROMPT


def user_prompt(messages: Messages) -> str:
    """Put all the other messages into the single one that the program takes."""
    turns = [message for message in messages if message["role"] != "system"]
    if len(turns) == 1:
        return _REQUEST_OPENING + turns[0]["content"]
    written = [f"<{turn['role']}>\n{turn['content']}\n</{turn['role']}>" for turn in turns]
    return _CONVERSATION_OPENING + "\n".join(written)
