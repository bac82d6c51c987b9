"""Calls a tool or a skill that does not exist.

Skills that exist, but are called with a prefix, are one finding. Not flagged: a name that has worked since.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, grouped, most_usual
from analysis.logs.agents.agent import ToolError
from analysis.logs.calls.attempt import Attempt
from store.records.detection import Mistake, Trigger
from store.records.event import Role


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    no_tool = [attempt for attempt in attempts if _lacks_tool(attempt)]
    for tool, alike in grouped(no_tool, lambda attempt: attempt.call.tool).items():
        yield _unknown(Mistake.UNKNOWN_TOOL, tool, alike, Trigger(tool, tool=tool))
    no_skill = [
        attempt for attempt in attempts if attempt.tool_error is ToolError.UNKNOWN_SKILL and attempt.call.target
    ]
    prefixed = _with_needless_prefix(no_skill, history)
    if prefixed:
        subject = most_usual(attempt.call.target for attempt in prefixed)
        yield Sighting(Mistake.SKILL_PREFIX, Mistake.SKILL_PREFIX, list(map(Occurrence.of, prefixed)), subject=subject)
    for name, alike in grouped((a for a in no_skill if a not in prefixed), lambda a: a.call.target).items():
        tool = alike[0].call.tool
        trigger = Trigger(f"{tool}({name})", tool=tool, pattern=f"^{re.escape(name)} ")
        yield _unknown(Mistake.UNKNOWN_SKILL, name, alike, trigger)


def _unknown(mistake: Mistake, name: str, attempts: list[Attempt], trigger: Trigger) -> Sighting:
    failures = [Occurrence.of(attempt) for attempt in attempts]
    return Sighting(mistake, f"{mistake}:{name}", failures, subject=name, trigger=trigger, claims_absence=True)


def _lacks_tool(attempt: Attempt) -> bool:
    """Whether the tool itself does not exist, as opposed to an agent type or a server that the call names."""
    if attempt.tool_error is not ToolError.UNKNOWN_TOOL:
        return False
    call = attempt.call
    is_about_value = any(isinstance(value, str) and f"'{value}'" in call.text for value in attempt.arguments.values())
    has_worked = any(other.worked and other.call.tool == call.tool for other in attempt.thread)
    is_named = re.search(rf"(?i)(?<!within a ){re.escape(call.tool)}", call.text)
    return bool(is_named) and not is_about_value and not has_worked


def _with_needless_prefix(attempts: list[Attempt], history: History) -> list[Attempt]:
    """All that have a prefix, if most of them name a skill that works without it, and none works with one."""
    working = {
        attempt.call.target for attempt in history.attempts if attempt.call.role is Role.SKILL and attempt.worked
    }
    prefixed = [attempt for attempt in attempts if ":" in attempt.call.target]
    mended = [attempt for attempt in prefixed if attempt.call.target.rpartition(":")[2] in working]
    return prefixed if len(mended) * 2 >= len(prefixed) and not any(":" in name for name in working) else []
