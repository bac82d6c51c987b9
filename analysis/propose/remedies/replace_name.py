"""The tool, skill or parameter under its full or right name: `search` → `web_search`, `review` → `team:review`."""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import words_of
from analysis.propose.remedies.remedy import RemedyType, by_rescue, is_respelling
from analysis.propose.remedies.working_form.meaning import has_all_of, is_harmless, words_in
from analysis.propose.remedies.working_form.usage import shape_of
from store.records.detection import Mistake, Remedy, Trigger

NAME = "replace-name"
AS_SUBAGENT = "subagent"  # a variant with a wording of its own
_SYNONYMS = tuple(
    map(
        words_of,
        ("to recipient target", "query q search terms", "text message content body", "path file", "command cmd"),
    )
)


def prove(sighting: Sighting, history: History) -> Remedy | None:
    if sighting.mistake is Mistake.BAD_ARGUMENTS:
        return by_rescue(sighting, _parameter) if sighting.trigger and not sighting.trigger.value else None
    if sighting.mistake is Mistake.UNKNOWN_TOOL:
        return by_rescue(sighting, _tool)
    if remedy := by_rescue(sighting, _skill):
        return remedy
    # With no rescue, a skill's name will do if it is the only one of its kind that has ever worked.
    known = {_skill(sighting.occurrences[0], attempt) for attempt in history.attempts if not attempt.call.failed}
    known.discard(None)
    return known.pop() if len(known) == 1 else None


def correct(text: str, remedy: Remedy) -> str:
    return re.sub(rf"(?<![\w:-]){re.escape(remedy.old)}(?![\w-])", lambda _: remedy.new, text)


def _tool(failure: Occurrence, later: Attempt) -> Remedy | None:
    old, new = failure.event.tool, later.call.tool
    return Remedy(NAME, old, new, trigger=Trigger(new, tool=new)) if _is_fuller_name(old, new) else None


def _skill(failure: Occurrence, later: Attempt) -> Remedy | None:
    old, new = failure.event.target, later.call.target
    subagent = str(later.arguments.get("subagent_type", ""))
    if subagent and has_all_of(words_in(old), words_in(subagent)):
        return Remedy(AS_SUBAGENT, old, subagent, later.call.tool)
    return Remedy(NAME, old, new) if later.call.tool == failure.event.tool and _is_fuller_name(old, new) else None


def _parameter(failure: Occurrence, later: Attempt) -> Remedy | None:
    """The remedy if the later call gives the very same value under another name."""
    assert failure.attempt is not None
    before, after = failure.attempt.arguments, later.arguments
    dropped, added = before.keys() - after.keys(), after.keys() - before.keys()
    if later.call.tool != failure.event.tool or len(dropped) != 1 or len(added) != 1:
        return None
    [old], [new] = dropped, added
    return (
        Remedy(NAME, old, new, later.call.tool) if before[old] == after[new] and _is_one(old, new, after[new]) else None
    )


def _is_one(old: str, new: str, value: object) -> bool:
    """Whether two parameters are one. `before` and `since` take the same value too, as `minutes` and `hours` do."""
    if is_respelling(old, new):
        return True
    is_synonym = any({old, new} <= names for names in _SYNONYMS)
    is_fuller = words_in(old) <= words_in(new) or words_in(new) <= words_in(old)
    return shape_of(value) not in ("<number>", "<switch>") and (is_synonym or is_fuller)


def _is_fuller_name(old: str, new: str) -> bool:
    """Whether `new` is `old` respelled or in a namespace. Another word, as in `delete_all`, makes it another thing."""
    prefixed = re.fullmatch(rf"(web_|mcp_[\w-]+_|[\w-]+[:/]){re.escape(old)}", new)
    return is_respelling(old, new) or (prefixed is not None and is_harmless(prefixed[1]))


REMEDY = RemedyType(NAME, (Mistake.UNKNOWN_TOOL, Mistake.UNKNOWN_SKILL, Mistake.BAD_ARGUMENTS), prove, correct)
