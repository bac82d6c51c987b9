"""What a request quotes from the logs: the task, the failure, and what the agent made of it."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from analysis.logs.calls.output import error_line
from analysis.logs.calls.transcript import describe_call
from analysis.workspace.instructions import Instructions
from bot.words import describe
from bot.words.catalogue import Catalogue
from store.records.case import Case
from store.records.detection import Mistake
from store.records.event import Event, Kind, Role
from store.text.clean import clip, one_line, visible
from store.text.redact import redact

_OTHER_CALLS = 3
_NEXT_CALLS = 3
_ERROR_CHARACTERS = 800
_CALL_CHARACTERS = 400
_PROSE_CHARACTERS = 250
_LINE_CHARACTERS = 120
_SHORTEST_TASK = 12  # characters; "yes" and "go on" say nothing of the task
_SHOWN_BY_SEVERAL = (
    *(Mistake.GUESSED_USAGE, Mistake.REROUTED, Mistake.GUESSED_FILES, Mistake.BROKEN_TOOL, Mistake.UNEXPLAINED),
)


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in visible(redact(text)).splitlines() if line.strip())


def occasion(event: Event | None, nearby: Sequence[Event], say: Catalogue) -> list[str]:
    """What the agent had been asked, so that it can be tried again, and the model that went wrong."""
    if event is None or event.kind not in (Kind.CALL, Kind.REPLY):
        return []
    earlier = nearby[: nearby.index(event)]
    tasks = [prompt.text for prompt in earlier if prompt.is_prompt and len(prompt.text) >= _SHORTEST_TASK]
    lines = [say("handover-occasion"), quoted(clip(tasks[-1], _PROSE_CHARACTERS))] if tasks else []
    if event.kind is Kind.REPLY and event.model:
        lines.append(say("handover-model", model=event.model))
    return lines


def failure(case: Case, event: Event | None, instructions: Instructions, say: Catalogue) -> list[str]:
    """The line that is to blame, the call and its error."""
    lines = []
    if cause := case.finding.cause:
        path = str(instructions.workspace.path / cause.file)
        where = say("handover-cause", path=path, line=str(cause.line), blame=cause.blame.value)
        lines += [say("handover-cause-job", job=cause.job) if cause.job else where, quoted(cause.text)]
    if event and event.kind is Kind.CALL:
        call = event.target if event.role is Role.SHELL else describe_call(event, _CALL_CHARACTERS)
        lines += [say("handover-call"), quoted(clip(call, _CALL_CHARACTERS))]
    if event and event.text:
        kind = "error" if event.kind in (Kind.JOB_FAILURE, Kind.PROVIDER_ERROR) else event.kind.value
        lines += [say("handover-output", kind=kind), quoted(_excerpt(event.text, case.finding.detection.error))]
    if case.occurrences and event is None:  # the event has been pruned
        lines += [say("handover-output", kind="error"), quoted(case.occurrences[-1].quote)]
    return lines


def sequel(event: Event | None, nearby: Sequence[Event], say: Catalogue) -> list[str]:
    """What the agent did and said next in that turn. It has often found the cause then, and lost it since."""
    if event is None or event.kind is not Kind.CALL:
        return []
    turn = list(takewhile(lambda later: not later.is_prompt, nearby[nearby.index(event) + 1 :]))
    calls = [_with_result(later) for later in turn if later.kind is Kind.CALL][:_NEXT_CALLS]
    replies = [later.text for later in turn if later.kind is Kind.REPLY and later.text]
    lines = [say("handover-next-calls"), quoted("\n".join(calls))] if calls else []
    if replies:
        lines += [say("handover-next-reply"), quoted(one_line(replies[0], _PROSE_CHARACTERS))]
    return lines


def other_calls(case: Case, event: Event | None, say: Catalogue) -> list[str]:
    """The other calls that failed most often, where one call does not show the mistake."""
    if event is None or case.finding.detection.mistake not in _SHOWN_BY_SEVERAL:
        return []
    shown = {occurrence.quote for occurrence in case.occurrences if occurrence.event == event.id}
    calls = Counter(occurrence.quote for occurrence in case.occurrences if occurrence.quote not in shown)
    others = [call for call, _ in calls.most_common(_OTHER_CALLS)]
    return [say("handover-others"), quoted("\n".join(others))] if others else []


def _with_result(call: Event) -> str:
    result = error_line(call) if call.failed else call.text
    return f"{describe_call(call, _LINE_CHARACTERS)} → {one_line(result, _LINE_CHARACTERS)}".removesuffix(" → ")


def _excerpt(output: str, error: str) -> str:
    """The part of a long output around its error, which is its end unless the error stands elsewhere."""
    if len(output) <= _ERROR_CHARACTERS:
        return output
    position = output.rfind(error[: describe.ERROR_START]) if error else -1
    end = len(output) if position < 0 else max(position + _ERROR_CHARACTERS // 3, _ERROR_CHARACTERS)
    start = max(min(end, len(output)) - _ERROR_CHARACTERS, 0)
    return "…" * (start > 0) + output[start:end] + "…" * (end < len(output))
