"""One session's events, cut up in the ways that detectors and the digest need."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from analysis.logs.agents.agent import ELSEWHERE
from analysis.logs.calls import paths, shell
from analysis.logs.workspace import Workspace
from store.records.event import Event, Kind, Outcome, Role
from store.sqlite.sessions import Session
from store.text.clean import one_line

_SKILL_FILE = re.compile(r"([^/]+)/SKILL\.md$")
_THREAD_KINDS = ("cron:", "subagent:")  # in a thread's name. Agents load fewer files in these


@dataclass(eq=False)
class Transcript:
    workspace: Workspace
    session: Session
    events: list[Event]

    @cached_property
    def calls(self) -> list[Event]:
        return [event for event in self.events if event.kind is Kind.CALL]

    @cached_property
    def threads(self) -> list[list[Event]]:
        """The events by thread. A subagent's are apart from its parent's, so that neighbours really are neighbours."""
        threads = defaultdict(list)
        for event in self.events:
            threads[event.thread].append(event)
        return list(threads.values())

    @cached_property
    def turns(self) -> list[list[Event]]:
        """The events by turn. A turn runs from one prompt to the next."""
        turns: list[list[Event]] = []
        for thread in self.threads:
            for event in thread:
                if event.is_prompt or event is thread[0]:
                    turns.append([])
                turns[-1].append(event)
        return turns

    @cached_property
    def uses(self) -> frozenset[str]:
        """The tools and skills that the session used, as `tool:name` and `skill:name`."""
        skills = {name for name, _ in self._loads if name.startswith("skill:")}
        return frozenset({f"tool:{call.tool}" for call in self.calls} | skills)

    def context_of(self, event: Event) -> frozenset[str]:
        """The skills and notes that the agent had read by then, and the kind of thread that it was in."""
        context = {name for name, at in self._loads if at <= event.at}
        context |= {f"within:{kind}" for kind in _THREAD_KINDS if kind in event.thread}
        if event.thread in self._threads_elsewhere:
            context.add(ELSEWHERE)
        if self.session.scheduled:
            context.add(f"thread:{event.thread}")
        if event.job:
            context.add(f"thread:{event.job}")
        return frozenset(context)

    def job_prompt_of(self, event: Event) -> Event | None:
        """The prompt of the scheduled job in whose turn the event happened."""
        if not event.job:
            return None
        prompts = [other for other in self.events if other.kind is Kind.MACHINE and other.job == event.job]
        return max((prompt for prompt in prompts if prompt.at <= event.at), key=lambda p: len(p.text), default=None)

    def root_of(self, call: Event) -> str:
        """The folder that the call's relative paths start from."""
        return call.root or str(self.workspace.path)

    def path(self, written: str, call: Event) -> str:
        return paths.normalise(written, self.root_of(call))

    @cached_property
    def _threads_elsewhere(self) -> set[str]:
        """The threads that worked in another project than the workspace. Only their prompts have a `root`."""
        return {event.thread for event in self.events if event.is_prompt and event.root}

    @cached_property
    def _loads(self) -> list[tuple[str, float]]:
        """Each skill and Markdown file that the agent read or was given, with the time."""
        loads = []
        for event in self.events:
            if event.is_prompt:
                loads += [(f"skill:{name}", event.at) for name in event.target.split()]
        for call in self.calls:
            if call.outcome is Outcome.OK and call.role is Role.SKILL:
                loads.append((f"skill:{call.target.rpartition('/')[2]}", call.at))
            for path in self._notes_read_by(call):
                skill = _SKILL_FILE.search(path[-200:])
                loads.append((f"skill:{skill[1]}" if skill else f"file:{path}", call.at))
        return loads

    def _notes_read_by(self, call: Event) -> Iterator[str]:
        if call.outcome is not Outcome.OK or ".md" not in call.target:
            return
        if call.role is Role.READ:
            yield self.path(call.target, call)
        elif call.role is Role.SHELL and "o such file" not in call.text:
            for command in shell.parse(call.target):
                if command.only_reads:
                    yield from (self.path(word, call) for word in command.operands if word.endswith(".md"))


def describe_call(call: Event, limit: int, around: str = "") -> str:
    """A shell command as it is, and any other call as `name(arguments)`. A cut spares the word `around`."""
    target = paths.shorten(call.target, call.root)
    if call.role is Role.SHELL and target:
        return excerpt(target, limit, around)
    arguments = "" if call.role is Role.EDIT and target else call.arguments.removeprefix("{").removesuffix("}")
    return f"{call.tool}({excerpt(', '.join(filter(None, (target, arguments))), limit, around)})"


def excerpt(text: str, limit: int, around: str) -> str:
    """The text on one line. If `around` lies past the limit, the middle is left out instead of the end."""
    line = one_line(text, 10_000)
    position = line.find(around) if around else 0
    if position + len(around) < limit - 1:
        return one_line(line, limit)
    head = limit // 4
    return one_line(f"{line[:head]}…{line[max(position - head, head) :]}", limit)
