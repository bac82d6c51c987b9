"""The events that the model is shown of a finding: each occurrence with what led up to it and what followed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

from analysis.find.judge.lines import describe, describe_failure, ends, output_of
from analysis.find.judge.reruns import is_idle
from analysis.find.judge.tools import CALLS_NOT_RECORDED, calls_recorded_from, tools_used
from analysis.logs.calls import shell
from analysis.logs.calls.output import complains, error_line, lines_in
from store.records.case import Case
from store.records.event import Event, Kind, Outcome, Role
from store.records.finding import StoredOccurrence
from store.sqlite import events, sessions
from store.sqlite.database import Database
from store.text.clean import one_line

_EXAMPLES = 5
_IN_FULL = 2  # of those, which also get what led up to them
_LISTED = 5  # further occurrences, by their quotes
_REACH = 60  # events searched for the request that began the turn
_FOLLOWED = 14  # events in which the agent may find the right way
_STEPS_SHOWN = 3  # of those on the way to it
# What the model found has no error to show, so it is checked against the work that led up to it.
_BEFORE_A_FAILURE, _BEFORE_A_CLAIM, _BEFORE_AN_INCIDENT = 1, 5, 14


@dataclass(frozen=True)
class Example:
    occurrence: StoredOccurrence
    events: list[Event]
    worked: Event | None  # the next call of the same tool that did not fail


@dataclass(frozen=True)
class Evidence:
    examples: list[Example]  # the newest of each session first
    listed: list[StoredOccurrence]
    tools: str
    logs_end: float
    later_sessions: int  # that began after the last occurrence
    calls_from: float  # before this time, the logs record no calls
    last_active: dict[str, float]  # by the name of a session, such as a job's

    @property
    def events(self) -> list[Event]:
        return [event for example in self.examples for event in example.events]

    @property
    def job_prompts(self) -> dict[str, Event]:
        """By the job's name, the newest prompt of each job in whose runs it happened."""
        prompts = [event for event in self.events if event.kind is Kind.MACHINE and event.job]
        return {prompt.job: prompt for prompt in sorted(prompts, key=lambda prompt: prompt.at)}


async def evidence_of(db: Database, case: Case) -> Evidence:
    """Load the events around the newest occurrences, from as many sessions as there are."""
    chosen = case.examples(_EXAMPLES)
    newest = {occurrence.session: occurrence for occurrence in reversed(chosen)}
    chosen.sort(key=lambda occurrence: newest[occurrence.session] is not occurrence)
    examples = []
    for index, occurrence in enumerate(chosen):
        near = await events.around(db, occurrence.event, _REACH)
        examples.append(_example(case, occurrence, near, is_full=index < _IN_FULL))
    listed = [occurrence for occurrence in case.examples(_EXAMPLES + _LISTED) if occurrence not in chosen]
    workspace = case.finding.workspace
    counted = await sessions.counted(db, workspace)
    logs_end = max((session.ended for session in counted), default=0.0)
    later = sum(session.started > (case.last_seen or logs_end) for session in counted)
    last_active = {session.name: session.ended for session in sorted(counted, key=lambda session: session.ended)}
    tools = await tools_used(db, workspace)
    return Evidence(examples, listed, tools, logs_end, later, calls_recorded_from(counted), last_active)


def shown(case: Case, evidence: Evidence, zone: tzinfo, room: int) -> str:
    """The examples for which there is room, and the other occurrences by their quotes. No event is shown twice."""
    cited = {occurrence.event for occurrence in case.occurrences}
    parts: list[str] = []
    listed, seen = list(evidence.listed), set[int]()
    for index, example in enumerate(evidence.examples):
        new = [event for event in example.events if event.id not in seen]
        scale = 2.5 if index < _IN_FULL else 1.5
        lines = [_line(event, example, scale, is_cited=event.id in cited) for event in new]
        part = "\n".join([f"## {_dated(example.occurrence, evidence, zone)}", *lines])
        if lines and (not parts or sum(map(len, parts)) + len(part) <= room * 0.85):
            parts.append(part)
            seen.update(event.id for event in new)
        else:
            listed.append(example.occurrence)
    parts.append("## Others")
    for occurrence in sorted(listed, key=lambda occurrence: -occurrence.at):
        line = f"* e{occurrence.event} {_dated(occurrence, evidence, zone)} {ends(occurrence.quote, 200)}"
        if occurrence.event not in seen and sum(len(part) + 1 for part in parts) + len(line) <= room:
            parts.append(line)
    return "\n".join(parts).removesuffix("\n## Others")


def _example(case: Case, occurrence: StoredOccurrence, near: list[Event], *, is_full: bool) -> Example:
    place = next((index for index, event in enumerate(near) if event.id == occurrence.event), None)
    if place is None:
        return Example(occurrence, [], None)
    earlier, cited, later = near[:place], near[place], near[place + 1 :]
    request = [] if cited.is_prompt else [event for event in earlier if event.is_prompt][-1:]
    worked = None
    if case.policy.is_incident or not case.policy.is_counted_by_code:
        reach = _BEFORE_AN_INCIDENT if case.policy.is_incident else _BEFORE_A_CLAIM if is_full else 2
        before, after = earlier[-reach:], _up_to_the_owners_answer(later, calls=reach // 3)
    else:
        better = [event for event in later[:_FOLLOWED] if _does_better(event, cited)]
        worked = max(better, key=lambda event: len(_verbs_of(event) & _verbs_of(cited)), default=None)
        before, after = earlier[-_BEFORE_A_FAILURE:] if is_full else [], _on_the_way_to(worked, later)
    chosen = {event.id for event in (*request, *before, cited, *after) if event.kind is not Kind.RELOAD}
    return Example(occurrence, [event for event in near if event.id in chosen], worked)


def _does_better(later: Event, failed: Event) -> bool:
    """Whether the call did the same kind of work as the failed one, other than asking for help, and got no error."""
    if later.kind is not Kind.CALL or later.outcome is not Outcome.OK or later.tool != failed.tool:
        return False
    if later.role is not Role.SHELL:
        return True
    tried = {command.tool for command in shell.working(shell.parse(failed.target)) if not command.piped}
    commands = shell.working(shell.parse(later.target))
    is_alike = any(command.tool in tried and not command.asks_for_help for command in commands)
    return is_alike and not any(map(complains, lines_in(later.text)[:1] + lines_in(later.text)[-2:]))


def _verbs_of(call: Event) -> set[str]:
    commands = shell.parse(call.target) if call.role is Role.SHELL else ()
    return {word for command in commands for word in command.subcommands}


def _on_the_way_to(worked: Event | None, later: list[Event]) -> list[Event]:
    """The next few steps, and the call that worked together with the one after it, since it may be a mere lookup."""
    if worked is None:
        return _up_to_the_owners_answer(later, calls=_STEPS_SHOWN, waits=False)
    place = later.index(worked)
    steps = [event for event in later[:place] if event.kind is not Kind.REPLY][: _STEPS_SHOWN - 1]
    return [*steps, worked, *(event for event in later[place + 1 : place + 2] if event.tool == worked.tool)]


def _up_to_the_owners_answer(later: Sequence[Event], *, calls: int, waits: bool = True) -> list[Event]:
    """The turn's next calls, its last reply, and with `waits` what the owner said next, past any idle turn."""
    turns: list[list[Event]] = [[]]
    for event in later:
        if event.is_prompt:
            turns.append([])
        turns[-1].append(event)
    own = turns[0]
    chosen = [event for event in own if event.kind is not Kind.REPLY][:calls]
    chosen += [event for event in own if event.kind is Kind.REPLY][-1:]
    following = next((turn[0] for turn in turns[1:] if not is_idle(turn)), None)
    return [*chosen, following] if waits and following and following.kind is Kind.HUMAN else chosen


def _line(event: Event, example: Example, scale: float, *, is_cited: bool) -> str:
    if event.kind is Kind.MACHINE and event.job:
        return f"e{event.id} (a run of the job {event.job})"
    if event is example.worked:
        return f"e{event.id} {describe(event, scale=scale * 1.3, with_output=True)} [worked]"
    if not is_cited:
        scale *= 0.6 if event.kind is Kind.CALL else 0.4
        return f"e{event.id} {describe(event, scale=scale, with_output=True)}"
    return f"* e{event.id} {_in_detail(event, scale)}"


def _in_detail(event: Event, scale: float) -> str:
    if event.kind is not Kind.CALL or not event.failed:
        return describe(event, scale=scale, with_output=True)
    text, output = describe_failure(event, scale * 0.8), ends(output_of(event), 130 * scale)
    if len(output) > len(one_line(error_line(event))) + 40:  # it may say what would be right
        text += f"\n  its output: {output}"
    if event.mismatch:
        text += f"\n  how the old text differs from what was read: {event.mismatch}"
    return text


def _dated(occurrence: StoredOccurrence, evidence: Evidence, zone: tzinfo) -> str:
    time = f"{datetime.fromtimestamp(occurrence.at, zone):%a %Y-%m-%d %H:%M %Z}"
    return f"{time} {CALLS_NOT_RECORDED}" if occurrence.at < evidence.calls_from else time
