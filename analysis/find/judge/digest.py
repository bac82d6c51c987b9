"""A session as the model reads it: who said what, what was called, and how it ended."""

import re
from collections.abc import Collection, Hashable
from datetime import datetime

from analysis.find.detectors.corrections import corrections_in
from analysis.find.judge.lines import SHORT_OUTPUT, Line, Rerun, describe, describe_failure
from analysis.find.judge.reruns import course_of, is_idle
from analysis.logs.calls import shell
from analysis.logs.calls.command import READERS, SEARCHERS
from analysis.logs.calls.output import complains
from analysis.logs.calls.transcript import Transcript
from store.records.event import Event, Kind, Outcome, Role
from store.text import prose

COUNTED = "counted"

_FEWEST_MESSAGES = 4  # a shorter session with nothing nominated is a greeting or one plain answer
_ASIDE, _SMALL_TALK, _OBJECTED_TO, _KNOWN_FAILURE = 0.5, 0.35, 3, 0.6  # how much of such a line is shown
_FILE_WORK = (Role.READ, Role.SEARCH, Role.EDIT, Role.POLL)
_LOOKERS = READERS | SEARCHERS | {"ls", "wc", "sort"}
_TO_DO_LIST = re.compile(r'"(?:todos|plan)":\[')
_NAMED_IN_A_FOLD = 3


def digest(transcript: Transcript, counted: Collection[int], routines: dict[Hashable, Line]) -> list[Line]:
    """The lines of a session, or none if it is not worth reading.

    `counted` has the events that detectors count. `routines` has the first line of each scheduled turn that was
    digested so far, from any session. A turn that went like one of those is only added to it.
    """
    marked = _marks(transcript, counted)
    is_short = len(transcript.events) + len(transcript.calls) < _FEWEST_MESSAGES
    if is_short and not marked and not _claims_without_acting(transcript):
        return []
    lines: list[Line] = []
    turns = _with_reloads_joined(transcript.turns)
    for turn, following in zip(turns, [*turns[1:], None], strict=False):
        answer = following[0] if following and following[0].kind is Kind.HUMAN else None
        own = _lines_of(turn, marked, is_objected_to=answer is not None and answer.id in marked)
        own[0].time = _time_of(turn[0], transcript)
        first = own[0]
        if turn[0].kind is Kind.MACHINE and (answer is None or is_idle(turn)):  # else the owner may speak of it
            first = routines.setdefault(course_of(turn, own), own[0])
        if first is own[0]:
            lines += own
        else:
            first.reruns.append(Rerun(transcript, own))
    return lines


def _marks(transcript: Transcript, counted: Collection[int]) -> dict[int, str]:
    """By event, the hint that is shown beside its line. A session with one is judged, however short it is."""
    marked = {event.id: COUNTED for event in transcript.events if event.id in counted}
    for event in corrections_in(transcript):
        marked[event.id] = "owner corrects?"
    for event in transcript.events:
        if event.kind is Kind.INTERRUPT or event.outcome is Outcome.REFUSED:
            marked[event.id] = "owner interrupts"
    return marked


def _claims_without_acting(transcript: Transcript) -> bool:
    """Whether a turn promises or claims something with no call that worked. Too often wrong to be shown as a hint."""
    for turn in transcript.turns:
        reply = turn[-1]
        has_acted = any(event.kind is Kind.CALL and event.outcome is Outcome.OK for event in turn)
        is_idle_reply = reply.kind is Kind.REPLY and not has_acted
        if is_idle_reply and (prose.has("promise", reply.text) or prose.has("claim", reply.text)):
            return True
    return False


def _with_reloads_joined(turns: list[list[Event]]) -> list[list[Event]]:
    """The turns, where one that only loads the files has become a part of the next."""
    joined: list[list[Event]] = []
    for turn in turns:
        only_loads = bool(joined) and all(event.kind is Kind.RELOAD for event in joined[-1])
        joined.append([turn[0], *joined.pop(), *turn[1:]] if only_loads else turn)
    return joined


def _time_of(event: Event, transcript: Transcript) -> str:
    """The owner's local time, with the day where that is not the session's first."""
    began, time = (
        datetime.fromtimestamp(at, transcript.workspace.zone) for at in (transcript.session.started, event.at)
    )
    return f"{time:%H:%M}" if time.date() == began.date() else f"{time:%a %d %H:%M}"


def _lines_of(turn: list[Event], marked: dict[int, str], *, is_objected_to: bool) -> list[Line]:
    """A turn's lines. A repeated call or an aside takes none, and a run of successful reads and edits takes one."""
    lines: list[Line] = []
    for index, event in enumerate(turn):
        mark = marked.get(event.id, "")
        line = Line(event, _worded(turn, index, mark, is_objected_to=is_objected_to), turn[0].id, mark)
        last = lines[-1] if lines and lines[-1].event.judged == event.judged else None
        if last is None:
            lines.append(line)
        elif _is_same_outage(last, event) or (not mark and _tells_nothing(turn, index, last)):
            last.folded.append(event)
        elif _repeats(last, event) or (_is_file_work(last) and _is_file_work(line)) or _looks_up_more(last, line):
            last.folded.append(event)
            last.mark = last.mark or line.mark
            _word_fold(last)
        else:
            lines.append(line)
    return lines


def _worded(turn: list[Event], index: int, mark: str, *, is_objected_to: bool) -> str:
    event = turn[index]
    if event.kind is Kind.CALL:
        if mark == COUNTED and (event.failed or complains(event.text)):
            return describe_failure(event, _KNOWN_FAILURE)
        is_last_call = all(later.kind is not Kind.CALL for later in turn[index + 1 :])
        # The reply is checked against it.
        return describe(event, with_output=is_last_call and event.role in (Role.SHELL, Role.OTHER))
    if event.kind is not Kind.REPLY:
        return describe(event)
    if _is_aside(turn, index):
        return describe(event, scale=_ASIDE)
    if is_objected_to:
        return describe(event, scale=_OBJECTED_TO)
    is_only_talk = all(other.kind is not Kind.CALL for other in turn)
    commits_itself = prose.has("promise", event.text) or prose.has("claim", event.text)
    return describe(event, scale=_SMALL_TALK if is_only_talk and not commits_itself else 1)


def _is_aside(turn: list[Event], index: int) -> bool:
    return turn[index].kind is Kind.REPLY and any(later.kind is Kind.CALL for later in turn[index + 1 : index + 2])


def _tells_nothing(turn: list[Event], index: int, last: Line) -> bool:
    """Whether the event is bookkeeping, or an aside that follows no correction and no new kind of failure."""
    event = turn[index]
    if event.kind is Kind.CALL:
        return event.outcome is Outcome.OK and _TO_DO_LIST.search(event.arguments) is not None
    is_worth_an_answer = last.mark != COUNTED and (last.event.failed or bool(last.mark))
    return event.kind is Kind.RELOAD or (_is_aside(turn, index) and not is_worth_an_answer)


def _is_same_outage(line: Line, event: Event) -> bool:
    return line.event.kind is event.kind is Kind.PROVIDER_ERROR


def _calls_of(line: Line) -> list[Event]:
    return [event for event in line.events if event.kind is Kind.CALL and not _TO_DO_LIST.search(event.arguments)]


def _repeats(line: Line, event: Event) -> bool:
    calls = _calls_of(line)
    is_same = all((call.call_hash, call.outcome) == (event.call_hash, event.outcome) for call in calls)
    return line.event.kind is event.kind is Kind.CALL and bool(calls) and is_same


def _is_file_work(line: Line) -> bool:
    event = line.event
    if event.kind is not Kind.CALL or event.outcome is not Outcome.OK or line.mark:
        return False
    commands = shell.working(shell.parse(event.target)) if event.role is Role.SHELL else []
    only_looks = all(command.program in _LOOKERS and not command.changes_things for command in commands)
    return event.role in _FILE_WORK or (bool(commands) and only_looks and event.size > SHORT_OUTPUT)


def _looks_up_more(last: Line, line: Line) -> bool:
    """Whether both are successful calls of one tool, such as a fetch, whose output is too long to be shown."""
    for event in (last.event, line.event):
        is_lookup = event.kind is Kind.CALL and event.role is Role.OTHER and event.size > SHORT_OUTPUT
        if not is_lookup or event.outcome is not Outcome.OK or '"code":' in event.arguments:
            return False
    return last.event.tool == line.event.tool and not line.mark


def _word_fold(line: Line) -> None:
    """Reword a line so that it speaks for the calls that were folded into it."""
    calls = _calls_of(line)
    if len({call.call_hash for call in calls}) <= 1:
        line.note = f" ×{len(calls)}"
        return
    if line.event.role is Role.OTHER:
        line.note = f" (+{len(calls) - 1} with other arguments)"
        return
    # Edits first: they are what a claim of work is checked against.
    calls.sort(key=lambda call: call.role is not Role.EDIT)
    names = list(dict.fromkeys(map(_short_name, calls)))
    more = len(names) - _NAMED_IN_A_FOLD
    line.text = ", ".join(names[:_NAMED_IN_A_FOLD]) + (f", {more} more" if more > 0 else "") + " → ok"
    line.note = ""


def _short_name(call: Event) -> str:
    if call.role is not Role.SHELL:
        return f"{call.tool}({_end_of(call.target)})"
    command = shell.working(shell.parse(call.target))[0]
    return f"{command.program}({_end_of(''.join(command.operands[-1:]))})"


def _end_of(path: str) -> str:
    return " ".join("/".join(path.split("/")[-2:])[-40:].split())
