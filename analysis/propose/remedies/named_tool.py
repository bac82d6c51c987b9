"""A refusal names the tool to use instead, and the agent's next call of that tool works.

This is no way round a guard, since the guard itself shows it. A tool with a verb of change in its name never counts.
"""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.remedy import RemedyType
from analysis.propose.remedies.working_form.form import reached, recurs, rescues
from analysis.propose.remedies.working_form.meaning import Effect, effect_of
from analysis.propose.remedies.working_form.usage import usage_of
from store.records.detection import Mistake, Remedy, Trigger
from store.text import prose

NAME = "named-tool"


def prove(sighting: Sighting, _: History) -> Remedy | None:
    if any(attempt.call.tool == sighting.subject for attempt in sighting.attempts):
        return None  # nothing tells which of the tool's calls are refused
    for group in sorted(rescues(sighting, _named_tool), key=reached, reverse=True):
        if recurs(rescue.later for rescue in group):
            tool = group[0].found
            return Remedy(NAME, sighting.subject, tool, sessions=reached(group), trigger=Trigger(tool, tool=tool))
    return None


def _named_tool(failure: Occurrence, later: Attempt) -> list[str]:
    tool = later.call.tool
    if tool == failure.event.tool or not later.worked or not prose.has("refusal", failure.line):
        return []
    if prose.has("consent", failure.event.text):  # the rule would lose that condition
        return []
    is_harmless = effect_of(usage_of(later, None)) not in (Effect.WRITES, Effect.DESTROYS)
    return [tool] if is_harmless and _recommends(failure.event.text, tool) else []


def _recommends(refusal: str, tool: str) -> bool:
    """Whether a sentence says to use the tool. A name with no `_` is an everyday word, and never counts."""
    _, server_mark, name = tool.rpartition("__")  # a server's name differs from one installation to the next
    if "_" not in server_mark + name:
        return False
    advice = re.compile(rf"(?i)\b(?:use|try|call)\b.*{server_mark or r'[^a-z_]'}{re.escape(name)}\b")
    sentences = re.split(r"[.!;]\s|\n", refusal)
    return any(advice.search(sentence) and not prose.has("negation", sentence) for sentence in sentences)


REMEDY = RemedyType(NAME, (Mistake.BLOCKED, Mistake.UNEXPLAINED), prove)
