"""One session's events, cut up in the ways that detectors and the digest need."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from analysis.signals import paths, shell
from analysis.workspace import Workspace
from store.event import Event, Kind, Outcome, Role
from store.sessions import Session
from store.text import one_line

_SKILL_FILE = re.compile(r"([^/]+)/SKILL\.md$")


@dataclass
class Transcript:
    workspace: Workspace
    session: Session
    events: list[Event]

    @cached_property
    def calls(self) -> list[Event]:
        return [event for event in self.events if event.kind is Kind.CALL]

    @cached_property
    def threads(self) -> list[list[Event]]:
        """A subagent's events are apart from its parent's, so that neighbours really are neighbours."""
        threads = defaultdict(list)
        for event in self.events:
            threads[event.thread].append(event)
        return list(threads.values())

    @cached_property
    def turns(self) -> list[list[Event]]:
        """Each runs from a prompt to the next."""
        turns: list[list[Event]] = []
        for thread in self.threads:
            for event in thread:
                if event.is_prompt or event is thread[0]:
                    turns.append([])
                turns[-1].append(event)
        return turns

    @cached_property
    def repeats(self) -> set[int]:
        """The ids of calls that are the same as the call just before them in their turn."""
        pairs = (pairwise(event for event in turn if event.kind is Kind.CALL) for turn in self.turns)
        return {call.id for pair in pairs for previous, call in pair if call.call_print == previous.call_print}

    @cached_property
    def found(self) -> dict[str, Event]:
        """Each path that a successful call used, with the first such call."""
        found: dict[str, Event] = {}
        for call in self.calls:
            for path in self.paths_found_by(call):
                found.setdefault(path, call)
        return found

    @cached_property
    def folders(self) -> set[str]:
        return {folder for path in self.found for folder in paths.ancestors(path)}

    @cached_property
    def uses(self) -> frozenset[str]:
        skills = {name for name, _ in self._loads if name.startswith("skill:")}
        return frozenset({f"tool:{call.tool}" for call in self.calls} | skills)

    def context_of(self, event: Event) -> frozenset[str]:
        """The skills and notes that the agent had read by then."""
        job = [f"thread:{event.thread}"] if self.session.scheduled else []
        return frozenset([*job, *(name for name, at in self._loads if at <= event.at)])

    def path(self, written: str, call: Event) -> str:
        return paths.normalise(written, call.root or str(self.workspace.path))

    def paths_found_by(self, call: Event) -> Iterator[str]:
        if call.outcome is not Outcome.OK or not call.target:
            return
        if call.role is not Role.SHELL:
            yield self.path(call.target, call)
        elif "o such file" not in call.text:
            for command in shell.parse(call.target):
                yield from (self.path(word, call) for word in command.words if paths.looks_like_path(word))

    @cached_property
    def _loads(self) -> list[tuple[str, float]]:
        loads = []
        for path, call in self.found.items():
            if call.role is Role.SKILL:
                loads.append((f"skill:{call.target}", call.at))
            elif path.endswith(".md") and call.role in (Role.READ, Role.SHELL):
                skill = _SKILL_FILE.search(path[-200:])
                loads.append((f"skill:{skill[1]}" if skill else f"file:{path}", call.at))
        return loads


def describe_call(call: Event, limit: int) -> str:
    """A shell command as it is, and any other call as `name(arguments)`."""
    target = paths.shorten(call.target, call.root)
    if call.role is Role.SHELL and target:
        return one_line(target, limit)
    arguments = "" if call.role is Role.EDIT and target else call.arguments.removeprefix("{").removesuffix("}")
    return f"{call.tool}({one_line(', '.join(filter(None, (target, arguments))), limit)})"
