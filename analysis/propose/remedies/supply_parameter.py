"""A parameter that the error asks for: `cron` needs `message`. The rule names the parameter, and never a value.

A switch is no remedy, since a tool that asks for one is asking whether the agent is sure.
"""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.agents.agent import ToolError
from analysis.logs.agents.targets import TARGET_NAMES
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.remedy import RemedyType, by_rescue
from analysis.propose.remedies.working_form.meaning import is_harmless
from store.records.detection import Mistake, Remedy, Trigger

NAME = "supply-parameter"
_NAMES_CONTENT = re.compile(r"(?:Id|_id|[nN]ame|[tT]ext|[uU]rl|^action|^target|^message|^query|^content)$")


def prove(sighting: Sighting, history: History) -> Remedy | None:
    trigger = sighting.trigger
    if trigger is None:  # a reader keeps a path or a command apart from the arguments, so no trigger can tell its name
        is_target = any(sighting.detail in names for names in TARGET_NAMES.values())
        return Remedy(NAME, new=sighting.detail, scope=sighting.subject) if is_target else None
    if not trigger.without or not is_harmless(trigger.without):
        return None
    name = trigger.without
    scope = f"{trigger.tool}({trigger.word}: {trigger.value})" if trigger.word else trigger.tool
    supplied = Trigger(name, tool=trigger.tool, word=name)
    values = [attempt.arguments[name] for attempt in history.matching(supplied).successes]
    remedy = Remedy(NAME, new=name, scope=scope, trigger=supplied)
    # A word that is the same in every call is a switch too, unless the tool's schema demands it.
    is_demanded = all(attempt.tool_error is ToolError.BAD_ARGUMENTS for attempt in sighting.attempts)
    varies = len(set(map(str, values))) > 1
    is_switch = all(isinstance(value, bool | int) for value in values) or not (is_demanded or varies)

    def propose(failure: Occurrence, later: Attempt) -> Remedy | None:
        if later.call.tool != trigger.tool or name not in later.arguments or failure.attempt is None:
            return None
        lost = [value for key, value in failure.attempt.arguments.items() if key not in later.arguments]
        return None if later.arguments[name] in lost else remedy  # that is another name, which has its own proof

    if is_demanded and _NAMES_CONTENT.search(name):  # then the tool's word is proof enough
        return by_rescue(sighting, propose) or remedy
    return None if is_switch else by_rescue(sighting, propose)


REMEDY = RemedyType(NAME, (Mistake.BAD_ARGUMENTS,), prove)
