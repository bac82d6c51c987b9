"""Sends a tool call's markup as its reply, so that the call never runs.

Not flagged: markup that a reply quotes as code.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, Success, most_usual
from analysis.logs.calls.attempt import Attempt
from store.records.detection import Mistake
from store.records.event import Kind
from store.records.finding import Severity
from store.text.phrase import phrase

_MARKUP = re.compile(
    r"invoke name=\"|</?function_calls>|</?(?:\w+:)?tool_call>|<function=\w|\[TOOL_CALLS?\]|<\|tool_call|｜DSML｜"
    r"|<｜tool▁call|<\|python_tag\|>|\bto=functions\.\w"
)
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_THREADS_WITHOUT_TOOLS = 5  # a model that slips now and then may do so at the first call of a few


def detect(_: list[Attempt], history: History) -> Iterator[Sighting]:
    failures = []
    for transcript in history.transcripts:
        for turn in transcript.turns:
            reply = turn[-1]
            if reply.kind is Kind.REPLY and (markup := _MARKUP.search(_CODE.sub("", reply.text))):
                failures.append(Occurrence(reply, transcript, word=markup[0]))
    if not failures:
        return
    model = most_usual(failure.event.model for failure in failures)
    yield Sighting(
        Mistake.CALL_AS_TEXT,
        Mistake.CALL_AS_TEXT,
        failures,
        model=model,
        repair=phrase("repair-no-tools" if _had_no_tools(failures, model, history) else "repair-call-format"),
        severity=Severity.HIGH,
        successes=[Success(attempt.call.at, attempt.session) for attempt in history.attempts],
    )


def _had_no_tools(failures: list[Occurrence], model: str, history: History) -> bool:
    """Whether the model calls tools elsewhere, and never once in these threads. Then it was offered none there."""
    calling = {attempt.call.thread for attempt in history.attempts if attempt.call.model == model}
    threads = {failure.event.thread for failure in failures}
    return bool(model) and len(calling) >= len(threads) >= _THREADS_WITHOUT_TOOLS and calling.isdisjoint(threads)
