"""Calls a tool or a skill that does not exist, gives a tool the wrong parameters, or relies on one that never works.

Not flagged: a tool that finds nothing, a hiccup, and an error that no parameter sets apart from the successes.
"""

import re
from collections.abc import Iterator

from analysis.agents.agent import ToolError
from analysis.calls.attempt import Attempt
from analysis.calls.output import error_line, expected_type, finds_nothing, masked
from analysis.evidence.cluster import Cluster, Failure, grouped, successes_of
from analysis.evidence.contrast import necessary_and_sufficient, parameter_features, with_shape
from analysis.evidence.history import History
from analysis.evidence.trigger import nearly_always_fails
from store.detection import Mistake, Trigger
from store.event import Role
from store.phrase import phrase
from store.text import one_line

_ASKS_FOR = re.compile(r"(?i)require[sd]|missing|must (?:have|provide|specify|be provided)|needs?\b")
_BROKEN_CALLS = 3
_TRIGGER_CALLS = 3  # with two, some parameter sets them apart by chance


def detect(attempts: list[Attempt], history: History) -> Iterator[Cluster]:
    failed = [attempt for attempt in attempts if attempt.call.failed and not attempt.complaint]
    for tool, alike in grouped(failed, lambda attempt: attempt.call.tool).items():
        by_error = grouped(alike, lambda attempt: attempt.tool_error)
        if unknown := by_error.get(ToolError.UNKNOWN_TOOL):
            yield _unknown(Mistake.UNKNOWN_TOOL, tool, unknown, Trigger(tool, tool=tool))
        no_skill = [attempt for attempt in by_error.get(ToolError.UNKNOWN_SKILL, []) if attempt.call.target]
        for name, own in grouped(no_skill, lambda attempt: attempt.call.target).items():
            trigger = Trigger(f"{tool}({name})", tool=tool, pattern=f"^{re.escape(name)} ")
            yield _unknown(Mistake.UNKNOWN_SKILL, name, own, trigger)
        unexplained = [attempt for attempt in by_error.get(None, []) if attempt.call.role is Role.OTHER]
        unexplained = [attempt for attempt in unexplained if not attempt.runs_code]
        if broken := _broken_tool(tool, unexplained, history):
            yield broken
            unexplained = []
        yield from _bad_arguments([*by_error.get(ToolError.BAD_ARGUMENTS, []), *unexplained], history)


def _unknown(mistake: Mistake, name: str, attempts: list[Attempt], trigger: Trigger) -> Cluster:
    failures = [Failure.of(attempt) for attempt in attempts]
    return Cluster(f"{mistake}:{name}", mistake, failures, subject=name, trigger=trigger, claims_absence=True)


def _broken_tool(tool: str, attempts: list[Attempt], history: History) -> Cluster | None:
    """A tool that fails whatever it is asked is one finding, however it words its errors."""
    trigger = Trigger(tool, tool=tool)
    failures = [Failure.of(attempt) for attempt in attempts]
    failures = [failure for failure in failures if not finds_nothing(failure.line)]
    if not nearly_always_fails(history.run(trigger).tally([f.attempt for f in failures if f.attempt])):
        return None
    return Cluster(
        f"{Mistake.BROKEN_TOOL}:{tool}",
        Mistake.BROKEN_TOOL,
        failures,
        is_proven=len(failures) >= _BROKEN_CALLS,
        subject=tool,
        trigger=trigger,
        repair=phrase("repair-tool", tool=tool),
    )


def _bad_arguments(attempts: list[Attempt], history: History) -> Iterator[Cluster]:
    for alike in grouped(attempts, _complaint_of).values():
        tool, failures = alike[0].call.tool, [Failure.of(attempt, _one_line(attempt)) for attempt in alike]
        named = (trigger for attempt in alike for trigger in _named_by_error(attempt))
        trigger = next(necessary_and_sufficient(alike, named, history), None)
        is_refused = alike[0].tool_error is ToolError.BAD_ARGUMENTS
        if trigger is None and not is_refused:
            continue
        parameter = (trigger.without or trigger.word) if trigger else next(_parameters_named(alike[0]), "")
        yield Cluster(
            f"{Mistake.BAD_ARGUMENTS}:{trigger.text if trigger else f'{tool} {_complaint_of(alike[0])}'}",
            Mistake.BAD_ARGUMENTS,
            failures,
            is_proven=False,
            proven_by_remedy=len(failures) >= _TRIGGER_CALLS,
            subject=tool,
            detail=parameter,
            trigger=trigger,
            successes=() if trigger else successes_of(history.by_tool[tool]),
        )


def _complaint_of(attempt: Attempt) -> str:
    """What the error says, but with the names of parameters left in."""
    return f"{masked(_one_line(attempt))} {' '.join(sorted(_parameters_named(attempt)))}".strip()


def _one_line(attempt: Attempt) -> str:
    """A validator spreads its complaint over several lines, and may go on to echo the call."""
    if attempt.tool_error is ToolError.BAD_ARGUMENTS:
        return one_line(attempt.call.text.partition("Received arguments")[0], 400)
    return error_line(attempt.call)


def _parameters_named(attempt: Attempt) -> Iterator[str]:
    return (name for name in attempt.arguments if _names(_one_line(attempt), name))


def _named_by_error(attempt: Attempt) -> Iterator[Trigger]:
    """Triggers for what the error names: a parameter that is lacking, one that was given, or its value."""
    line, tool = _one_line(attempt), attempt.call.tool
    if _ASKS_FOR.search(line):
        supplied = {name for later in attempt.next_tries() if later.call.tool == tool for name in later.arguments}
        for name in sorted(supplied):
            if _names(line, name) and not attempt.arguments.get(name):
                yield _without(attempt, name)
    for feature in parameter_features(attempt):
        if expected_type(line):
            if _names(line, feature.word) and not feature.value:
                yield with_shape(feature, feature.word, attempt.arguments[feature.word])
        elif _names(line, feature.word) or (len(feature.value) > 5 and _names(line, feature.value.strip('"'))):
            yield feature
            # A value may be refused only together with a structured argument.
            objects = {name: value for name, value in attempt.arguments.items() if isinstance(value, dict)}
            yield from (with_shape(feature, name, value) for name, value in objects.items() if feature.value)


def _without(attempt: Attempt, name: str) -> Trigger:
    """A tool with several actions may need the parameter for one of them alone."""
    tool = attempt.call.tool
    for feature in parameter_features(attempt):
        if feature.word == "action" and feature.value:
            return Trigger(f"{feature.text} −{name}", tool=tool, word=feature.word, value=feature.value, without=name)
    return Trigger(f"{tool} −{name}", tool=tool, without=name)


def _names(line: str, word: str) -> bool:
    """A short word counts only in quotes or before a colon, where it cannot be part of the sentence."""
    escaped = re.escape(word)
    pattern = rf"(?<![\w-]){escaped}(?![\w-])" if len(word) > 3 else rf"""[`'"(]{escaped}[`'":]"""
    return re.search(pattern, line) is not None
