"""Who wrote a `user` message, and which part of it."""

import re

from analysis.agents.files import Record
from analysis.agents.values import object_at, without_blocks

_MACHINE_PROMPTS = (
    "[OpenClaw ",
    "[cron:",
    "[Subagent Context]",
    "[Inter-session message]",
    "A new session was started via",
    "Continue the OpenClaw runtime event.",
    "Read HEARTBEAT.md if it exists",
    "Pre-compaction memory flush.",
)
_LABEL = re.compile(r"⟦openclaw:ctx⟧:?$|\(untrusted[^()]{0,40}\):$")
_STAMP = re.compile(r"\[[A-Z][a-z]{2} \d{4}-\d\d-\d\d \d\d:\d\d[^\]]{0,40}\]")
_QUEUED = "[Queued messages while agent was busy]"


def is_by_machine(message: Record, text: str) -> bool:
    """A stranger in a group counts as one too: only the owner's words may become a rule."""
    return (
        object_at(message, "provenance").get("kind") in ("inter_session", "internal_system")
        or object_at(message, "__openclaw").get("senderIsOwner") is False
        or typed_in(text).startswith(_MACHINE_PROMPTS)
    )


def typed_in(text: str) -> str:
    text = without_blocks(text, "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>", "<<<END_OPENCLAW_INTERNAL_CONTEXT>>>")
    text = without_blocks(text, '<skill name="', "</skill>")
    kept: list[str] = []
    in_metadata = False
    for line in text.splitlines():
        if in_metadata:
            in_metadata = line != "```"
        elif line == "```json" and kept and _LABEL.search(kept[-1]):
            kept.pop()
            in_metadata = True
        elif kept or (line.strip() and not line.startswith("System: ") and line != _QUEUED):
            kept.append(line)
    text = "\n".join(kept)
    return text[stamp.end() :].strip() if (stamp := _STAMP.match(text)) else text.strip()
