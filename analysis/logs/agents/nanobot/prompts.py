"""Which prompts are a scheduled job's, and what that job is called."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from analysis.logs.agents.files import Record
from analysis.logs.agents.scheduler import jobs_in
from analysis.logs.agents.values import object_at, text_of
from store.records.job import HEARTBEAT
from store.seconds import DAY
from store.text.clean import one_line

_NAME_CHARACTERS = 60
# Each version's wrapping of a job's prompt.
_WRAPPINGS = (
    re.compile(r"Scheduled cron job triggered: (?P<name>[^\n]*)\n*(?P<prompt>.*)", re.DOTALL),
    re.compile(
        r"\[Scheduled Task\].*?Task '(?P<name>[^\n]*)' has been triggered\.\s+Scheduled instruction: (?P<prompt>.*)",
        re.DOTALL,
    ),
    re.compile(r"The scheduled time has arrived\. .*?\n(?:Reminder|Cron job): (?P<name>)(?P<prompt>.*)", re.DOTALL),
    re.compile(r"\[Scheduled Task\]\s*(?P<name>)(?P<prompt>.*)", re.DOTALL),
)
_HEARTBEAT_PREAMBLE = re.compile(
    r"\[Your response will be delivered directly.*?\]\s*(?:(?:You are executing|Review the following) .*\n\n)?"
)

_DAILY_SLACK = 300  # seconds; a turn is stamped when it ends, and turns differ in length
_INTERVAL_SLACK = 0.02  # as a share of the interval
_SHORTEST_INTERVAL = 300  # seconds; sooner than that, a person is sending it again
_TELLING_CHARACTERS = 20  # a person may well greet at the same time on two days
_TELLING_INTERVALS = 4


class JobPrompt(NamedTuple):
    name: str
    prompt: str


class Jobs:
    """The jobs that are known from `cron/jobs.json`."""

    def __init__(self, *folders: Path) -> None:
        self._name_by_id: dict[str, str] = {}
        self.name_by_prompt: dict[str, str] = {}
        for folder in folders:
            for job_id, job in jobs_in(folder / "cron").items():
                if prompt := text_of(object_at(job, "payload").get("message")).strip():
                    self._name_by_id[job_id] = self.name_by_prompt[prompt] = text_of(job.get("name"))

    def of_turn(self, thread: str, record: Record, text: str) -> JobPrompt:
        """The job whose turn begins with this text. With no name to be found, its prompt names it."""
        if thread.startswith(HEARTBEAT):
            preamble = _HEARTBEAT_PREAMBLE.match(text)
            return JobPrompt(HEARTBEAT, text[preamble.end() :] if preamble else text)
        if thread.startswith("dream:"):
            return JobPrompt("dream", text)
        name, prompt = unwrapped(text) or JobPrompt("", text)
        prompt = prompt.strip()
        known = self._name_by_id.get(thread.removeprefix("cron:")) or self.name_by_prompt.get(prompt)
        return JobPrompt(
            text_of(record.get("cron_job_name")) or name or known or one_line(prompt, _NAME_CHARACTERS), prompt
        )


def unwrapped(text: str) -> JobPrompt | None:
    """The job's name and own prompt, if the scheduler's words are around them."""
    for wrapping in _WRAPPINGS:
        if found := wrapping.match(text):
            return JobPrompt(found["name"], found["prompt"])
    return None


def sent_on_schedule(prompts: Iterable[tuple[str, float]]) -> set[str]:
    """Of texts with their times, those that recur word for word as only a scheduler would send them."""
    times = defaultdict(list)
    for text, at in prompts:
        times[text].append(at)
    found = set()
    for text, sent in times.items():
        intervals = sorted(later - earlier for earlier, later in pairwise(sorted(sent)))
        regular = sum(_is_regular(intervals, index) for index in range(len(intervals)))
        is_telling = len(text) >= _TELLING_CHARACTERS or regular >= _TELLING_INTERVALS
        if is_telling and 2 <= len(intervals) <= 2 * regular:
            found.add(text)
    return found


def _is_regular(intervals: list[float], index: int) -> bool:
    """Whether one of the sorted intervals is a day, or as long as another."""
    interval = intervals[index]
    if interval < _SHORTEST_INTERVAL:
        return False
    others = intervals[max(index - 1, 0) : index] + intervals[index + 1 : index + 2]
    slack = min(interval * _INTERVAL_SLACK, _DAILY_SLACK)
    return abs(interval - DAY) <= _DAILY_SLACK or any(abs(interval - other) <= slack for other in others)
