"""One story, written as each agent would log it and where that agent keeps its logs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tests.support.formats import claude_code, codex, hermes, kimi, nanobot, openclaw
from tests.support.formats.story import Prompt, Reply, Session, Shell

__all__ = ["WRITERS", "Prompt", "Reply", "Session", "Shell"]

# Each takes HOME and the sessions, and returns the workspace's path. Writing a session again replaces it.
WRITERS: dict[str, Callable[[Path, Sequence[Session]], Path]] = {
    "nanobot": nanobot.write,
    "claude-code": claude_code.write,
    "codex": codex.write,
    "hermes": hermes.write,
    "kimi": kimi.write,
    "blun": kimi.write_blun,
    "openclaw": openclaw.write,
}
