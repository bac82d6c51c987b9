"""Gives a tool the wrong parameters, or relies on one that never works.

Not flagged: a tool that finds nothing, and an error that no parameter sets apart from the successes.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.contrast import necessary_and_sufficient, parameter_features, with_shape
from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import nearly_always_fails
from analysis.find.repairs import repair_for_arguments, repair_for_tool
from analysis.find.sighting import Occurrence, Sighting, grouped, sessions_of, successes_of
from analysis.logs.agents.agent import ToolError
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import error_line, expected_type, finds_nothing, masked
from store.records.detection import Mistake, Trigger
from store.records.event import Role
from store.text.clean import one_line

_ASKS_FOR = re.compile(r"(?i)require[sd]|missing|must (?:have|provide|specify|be provided)|needs?\b")
_ASKS_BY_NAME = re.compile(
    r"(?i)required (?:parameter|property|argument|field)s?:? \W?(\w+)|missing field \W(\w+)"
    r"|(\w+)\W? (?:is )?required\b(?! pro)"
)
# The agent is shown the schema with every prompt, so a rule that repeats it is worth a card only for a stubborn habit.
_IN_THE_SCHEMA = re.compile(r"must have required property|is a required property")
_TOLD_SESSIONS = 8
_REFUSALS = (ToolError.BAD_ARGUMENTS, ToolError.UNKNOWN_TOOL)  # the latter, where a value is what is unknown
_BROKEN_CALLS = 3
_HABIT_SESSIONS = 4
_TRIGGER_CALLS = 3  # with two, some parameter sets them apart by chance


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    failed = [
        attempt for attempt in attempts if (attempt.call.failed or attempt.hidden_error) and not attempt.complaint
    ]
    for tool, alike in grouped(failed, lambda attempt: attempt.call.tool).items():
        refused = [attempt for attempt in alike if attempt.tool_error in _REFUSALS]
        unexplained = [attempt for attempt in alike if _is_unexplained(attempt)]
        if broken := _broken_tool(tool, unexplained, history):
            yield broken
            unexplained = []
        for own in grouped([*refused, *unexplained], _error_signature).values():
            yield from _bad_arguments(own, history)


def _is_unexplained(attempt: Attempt) -> bool:
    is_service = attempt.call.role is Role.OTHER and not attempt.runs_code
    return is_service and attempt.tool_error in (None, ToolError.TIME_LIMIT)


def _broken_tool(tool: str, attempts: list[Attempt], history: History) -> Sighting | None:
    """One sighting for a tool that fails whatever it is asked, however it words its errors. Otherwise None."""
    trigger = Trigger(tool, tool=tool)
    failures = [Occurrence.of(attempt) for attempt in attempts]
    failures = [failure for failure in failures if not finds_nothing(failure.line)]
    sighting = Sighting(Mistake.BROKEN_TOOL, f"{Mistake.BROKEN_TOOL}:{tool}", failures, subject=tool, trigger=trigger)
    sighting.is_proven = len(failures) >= _BROKEN_CALLS
    sighting.repair = repair_for_tool(failures[-1].line if failures else "", tool)
    return sighting if nearly_always_fails(history.matching(trigger).tally(sighting.attempts)) else None


def _bad_arguments(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    """The sighting for calls that were refused alike. With no remedy, it opens only as a habit."""
    first = attempts[0]
    named = (trigger for attempt in attempts for trigger in dict.fromkeys(_named_by_error(attempt)))
    trigger = next(necessary_and_sufficient(attempts, named, history), None)
    if trigger is None and first.tool_error not in _REFUSALS:
        return
    name = trigger.text if trigger else f"{first.call.tool} {_error_signature(first)}"
    sessions = sessions_of(attempts)
    is_told = _only_forgets(first) and sessions < _TOLD_SESSIONS
    yield Sighting(
        Mistake.BAD_ARGUMENTS,
        f"{Mistake.BAD_ARGUMENTS}:{name}",
        [Occurrence.of(attempt, _error_of(attempt)) for attempt in attempts],
        is_proven=sessions >= _HABIT_SESSIONS and first.call.role in (Role.OTHER, Role.SHELL) and not is_told,
        proven_by_remedy=len(attempts) >= _TRIGGER_CALLS and not is_told,
        repair=repair_for_arguments(_error_of(first), trigger.text if trigger and trigger.value else first.call.tool),
        subject=first.call.tool,
        detail=(trigger.without or trigger.word) if trigger else next(iter(_asked_for(_error_of(first))), ""),
        trigger=trigger,
        successes=() if trigger else successes_of(history.by_tool[first.call.tool]),
    )


def _only_forgets(attempt: Attempt) -> bool:
    """Whether the call lacks what the schema demands, rather than give it under a wrong name."""
    if attempt.call.role is not Role.OTHER:  # a reader keeps a path or a command, under whatever name it was given
        return False
    supplied = [later.arguments.get(name) for later in attempt.later for name in _asked_for(_error_of(attempt))]
    is_misnamed = any(value in supplied for value in attempt.arguments.values())
    return _IN_THE_SCHEMA.search(_error_of(attempt)) is not None and not is_misnamed


def _error_signature(attempt: Attempt) -> str:
    """What the error says, but with the names of parameters left in."""
    error = _error_of(attempt)
    names = {name for name in attempt.arguments if _mentions(error, name)} | set(_asked_for(error))
    return " ".join([masked(attempt.without_echoes(error)), *sorted(names)])


def _error_of(attempt: Attempt) -> str:
    """The call's error. A validator's takes several lines, and may go on to echo the call, which is left out."""
    if attempt.tool_error is ToolError.BAD_ARGUMENTS:
        return one_line(attempt.call.text.partition("Received arguments")[0], 400)
    return attempt.hidden_error or error_line(attempt.call)


def _asked_for(error: str) -> list[str]:
    match = _ASKS_BY_NAME.search(error)
    return [name for name in match.groups() if name] if match else []


def _named_by_error(attempt: Attempt) -> Iterator[Trigger]:
    """Triggers for what the error names: a parameter that is lacking, one that was given, its value or its type."""
    error, tool = _error_of(attempt), attempt.call.tool
    if _ASKS_FOR.search(error):
        supplied = {name for later in attempt.next_tries() if later.call.tool == tool for name in later.arguments}
        for name in [*sorted(supplied), *_asked_for(error)]:
            if _mentions(error, name) and not attempt.arguments.get(name):
                yield _without(attempt, name)
    objects = {name: value for name, value in attempt.arguments.items() if isinstance(value, dict)}
    for feature in parameter_features(attempt):
        if expected_type(error):
            if _mentions(error, feature.word) and not feature.value:
                yield with_shape(feature, feature.word, attempt.arguments[feature.word])
        elif _mentions(error, feature.word) or (len(feature.value) > 5 and _mentions(error, feature.value.strip('"'))):
            yield feature
            # A value may be refused only together with a structured argument.
            yield from (with_shape(feature, name, value) for name, value in objects.items() if feature.value)


def _without(attempt: Attempt, name: str) -> Trigger:
    """A trigger for calls that lack the parameter. With a tool that has several actions, only for this action."""
    tool = attempt.call.tool
    for feature in parameter_features(attempt):
        if feature.word == "action" and feature.value:
            return Trigger(f"{feature.text} −{name}", tool=tool, word=feature.word, value=feature.value, without=name)
    return Trigger(f"{tool} −{name}", tool=tool, without=name)


def _mentions(error: str, word: str) -> bool:
    """Whether the error names the word. A short one counts only in quotes, where it is no part of the sentence."""
    escaped = re.escape(word)
    pattern = rf"(?<![\w-]){escaped}(?![\w-])" if len(word) > 3 else rf"""[`'"(]{escaped}[`'":]"""
    return re.search(pattern, error, re.IGNORECASE) is not None
