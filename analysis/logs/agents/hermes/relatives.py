"""Which earlier session a session's files copy or serve. The files do not say, so their messages must."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from analysis.logs.agents.cursor import Cursor
from analysis.logs.agents.hermes import prompts
from analysis.logs.agents.hermes.cron import job_of
from analysis.logs.agents.hermes.messages import Call, Message
from analysis.logs.agents.hermes.session_files import SessionFiles, identity
from analysis.logs.agents.log import Log
from analysis.logs.workspace import Workspace
from store.text.clean import fingerprint
from store.text.problem import Problem

_SESSIONS_SEARCHED = 200  # a parent was still at work when its child began, so it is among the latest
_START = re.compile(r"\d{8}_\d{6}")


class Outline(NamedTuple):
    """As much of a session as tells whether another stems from it."""

    name: str
    opening: str
    messages: frozenset[str]
    call_ids: frozenset[str]
    briefs: frozenset[str]  # given to subagents
    is_review: bool


class Relatives:
    """The sessions that began before this one, searched for what it took from them."""

    def __init__(self, files: SessionFiles, messages: Sequence[Message], workspace: Workspace, *, jobs: bool) -> None:
        self.messages = messages
        self.own = _outline_of(files.name, messages)
        self.earlier = list(_earlier_outlines(files, workspace, jobs=jobs))

    def delegator(self) -> str:
        """The session that gave this one its brief, if any."""
        brief = fingerprint(self.messages[0].text.strip()) if self.messages else ""
        return next((other.name for other in self.earlier if brief in other.briefs and not other.is_review), "")

    def copied(self) -> list[Outline]:
        """The sessions whose messages this one repeats, the latest first."""
        conversations = [other for other in self.earlier if not other.is_review]  # nothing continues a review
        sharing = [other for other in conversations if not other.call_ids.isdisjoint(self.own.call_ids)]
        if sharing or not any(message.summary or starts_review(message) for message in self.messages):
            return sharing
        return [other for other in conversations if other.opening == self.own.opening][:1]

    def earlier_reviews(self) -> list[Outline]:
        """The reviews that were given a part of the same conversation, the latest first."""
        reviews = [other for other in self.earlier if other.is_review]
        return [other for other in reviews if not other.call_ids.isdisjoint(self.own.call_ids)]

    def kept_nowhere_else(self, copy: Sequence[Message]) -> list[Message]:
        """The turns of a review's copy whose calls no earlier session has: its files were compacted, or are gone."""
        sharing = [*self.copied(), *self.earlier_reviews()]
        known = frozenset[str]().union(*(other.messages for other in sharing))
        known_ids = frozenset[str]().union(*(other.call_ids for other in sharing))
        kept = []
        for turn in _turns(copy):
            calls = [call for message in turn for call in message.calls]
            if any(call.has_unique_id and call.id not in known_ids for call in calls):
                kept += [message for message in turn if identity(message) not in known]
        return kept


def starts_review(message: Message) -> bool:
    return message.role == "user" and prompts.is_review(message.text)


def without_copy(messages: Sequence[Message], copied: Sequence[Outline]) -> Iterator[Message]:
    """A continuation's messages less those that it began with. Results stay: their calls are gone."""
    known = frozenset[str]().union(*(other.messages for other in copied))
    known_ids = frozenset[str]().union(*(other.call_ids for other in copied))
    copy_end = 0  # the copy reaches at least this far, and then as far as its messages are known
    for index, message in enumerate(messages):
        if message.summary or any(call.id in known_ids for call in message.calls):
            copy_end = index
    in_copy = True
    for index, message in enumerate(messages):
        if in_copy and identity(message) in known:
            continue
        if index > copy_end and message.role != "tool":
            in_copy = False
        yield message


def _turns(messages: Sequence[Message]) -> list[list[Message]]:
    turns: list[list[Message]] = []
    for message in messages:
        if message.role == "user" or not turns:
            turns.append([])
        turns[-1].append(message)
    return turns


def _earlier_outlines(files: SessionFiles, workspace: Workspace, *, jobs: bool) -> Iterator[Outline]:
    places = set(filter(None, map(_place_of, os.listdir(files.folder))))
    own = _place_of(f"{files.name}.json") or ("", "")
    earlier = (name for start, name in sorted(places, reverse=True) if (start, name) < own)
    for name in islice((name for name in earlier if jobs or not job_of(name)), _SESSIONS_SEARCHED):
        other = SessionFiles(files.folder, name)
        with suppress(OSError, Problem):  # its own reading reports that
            yield _stored_outline(other, other.versions, workspace)


@lru_cache(maxsize=8192)  # each session's reading asks about all the others
def _place_of(file: str) -> tuple[str, str] | None:
    """When the file's session started, and its name."""
    name = file.removeprefix("session_").partition(".json")[0]
    start = _START.search(name)
    return (start[0], name) if start and ".json" in file else None


@lru_cache(maxsize=2 * _SESSIONS_SEARCHED)
def _stored_outline(files: SessionFiles, _versions: tuple[tuple[int, int, Path], ...], workspace: Workspace) -> Outline:
    _, messages = files.load(Log("", workspace, {}, Cursor()))
    return _outline_of(files.name, messages)


def _outline_of(name: str, messages: Sequence[Message]) -> Outline:
    calls = [call for message in messages for call in message.calls]
    return Outline(
        name,
        opening=identity(messages[0]) if messages else "",
        messages=frozenset(map(identity, messages)),
        call_ids=frozenset(call.id for call in calls if call.has_unique_id),
        briefs=frozenset(fingerprint(goal.strip()) for call in calls for goal in _goals_of(call)),
        is_review=any(map(starts_review, messages)),
    )


def _goals_of(call: Call) -> Iterator[str]:
    if call.tool != "delegate_task":
        return
    tasks = call.arguments.get("tasks")
    for task in tasks if isinstance(tasks, list) else [call.arguments]:
        if isinstance(task, dict) and isinstance(task.get("goal"), str):
            yield task["goal"]
