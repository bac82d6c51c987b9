"""Who wrote a `user` message, and which part of it."""

import re
from typing import NamedTuple

from analysis.logs.agents.files import Record
from analysis.logs.agents.openclaw.wrappers import unwrap_prompt
from analysis.logs.agents.values import object_at
from store.records.job import HEARTBEAT
from store.text.clean import one_line

JOB_TAG = re.compile(r"\[cron:(?P<id>[^\s\]]+) ?(?P<name>(?:[^\[\]\n]|\[[^\[\]\n]*\])*)\] ?")
RETRY = "Continue where you left off. The previous model attempt"
BRIEF = "[Subagent Context]"

_REPEATED = "[Retry after the previous model attempt failed or timed out]"  # later versions, before the same prompt
_HEARTBEATS = ("Read HEARTBEAT.md if it exists", "[OpenClaw heartbeat poll]")
_REMINDER = "A scheduled reminder has been triggered."
_MACHINE_OPENINGS = (
    *_HEARTBEATS,
    _REMINDER,
    RETRY,
    *("[OpenClaw ", "[cron:", BRIEF, "[Inter-session message]", "[System Message]", "[System] "),
    *("[Queued announce messages", "[Internal task completion event]", "[Post-compaction context refresh]"),
    *("A new session was started via", "A scheduled cron event was triggered", "Agent-to-agent announce step"),
    *("An async command you ran", "An async command the user already approved", "An async command did not run"),
    *("A background task completed.", "A background task finished.", "A background task needs attention."),
    *("Continue the OpenClaw runtime event.", "OpenClaw runtime context (internal)", "Pre-compaction memory flush."),
    *("Based on this conversation, generate a short", "You are running a boot check.", "GatewayRestart:"),
    "SECURITY NOTICE: The following content is from an EXTERNAL",
)
_ANNOUNCEMENT = re.compile(r'A (?:background|subagent|cron) (?:task|job) ".{0,2000}?" just |Task: .* \| Job ID: ', re.S)
# The scheduler appends this line to every prompt, which gives away a heartbeat in the owner's own wording.
_CLOCK = re.compile(r"(?m)^Current time: \w+, [^\n]{5,80} \([\w/+:-]+\)(?: / [^\n]{1,30} UTC)?$")
_REMINDER_TEXT = re.compile(
    rf"{_REMINDER} The reminder content is:\n\n(.*)\n\n(?:Please relay this reminder|Handle this reminder)", re.S
)
_RELAYED_RESULT = re.compile(r"(?:Cron|Hook)\b[^\n]{0,80}?:")


class Prompt(NamedTuple):
    text: str  # with no wrappers
    by_machine: bool
    job: str = ""  # the name of the job that it starts
    task: str = ""  # that job's own words


def is_retry(text: str) -> bool:
    """Whether the prompt only makes another model go on with the turn that failed."""
    return text.startswith(RETRY) or _REPEATED in text


def read_prompt(message: Record, content: str) -> Prompt:
    """Unwrap a `user` message, and tell whether it is plain from the message itself that a machine wrote it."""
    text = unwrap_prompt(content, _MACHINE_OPENINGS)
    if is_retry(text):
        return Prompt(text, True)
    clock = _CLOCK.search(text)
    task = text[: clock.start()].strip() if clock else text
    if tag := JOB_TAG.match(task):
        return Prompt(text, True, tag["name"] or tag["id"], task[tag.end() :])
    if reminder := _REMINDER_TEXT.match(text):
        name = "" if _RELAYED_RESULT.match(reminder[1]) else one_line(reminder[1], 60)
        return Prompt(text, True, name, reminder[1])
    is_known = text.startswith(_MACHINE_OPENINGS) or _ANNOUNCEMENT.match(text) is not None
    ends_with_clock = clock is not None and text[clock.end() :].lstrip()[:14] in ("", "Reference UTC:")
    if text.startswith(_HEARTBEATS) or (ends_with_clock and not is_known):
        return Prompt(text, True, HEARTBEAT, task)
    is_internal = object_at(message, "provenance").get("kind") in ("inter_session", "internal_system")
    return Prompt(text, is_known or is_internal)
