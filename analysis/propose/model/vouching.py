"""Traces the words of the model's answer back through the logs, to tell what a tool's output may have planted."""

import re
from collections.abc import Iterable, Sequence

from analysis.logs.calls import shell
from analysis.propose.checks.names import names_in, occurs_whole, options_in
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.event import Event, Kind, Outcome, Role
from store.sqlite import events
from store.sqlite.database import Database

_EVENTS_TRACED = 300
# So many words in a row from a tool's output are no longer chance, or a short quote.
_COPIED_WORDS, _QUOTED_WORDS = 6, 9
_QUOTED = re.compile(r"`[^`\n]*`|\"[^\"\n]*\"|„[^“\n]*“")
_LISTERS = ("ls", "find", "which", "command", "type", "whereis", "pwd", "realpath")


async def vouched_names(db: Database, case: Case, text: str, instructions: Instructions) -> tuple[str, ...]:
    """The names in the text that exist in the workspace, or that the owner or the agent came up with."""
    own = {occurrence.event for occurrence in case.occurrences}
    vouched = []
    for name in names_in(text):
        if instructions.workspace.has(name):
            vouched.append(name)
            continue
        mentions = await events.mentioning(db, case.finding.workspace, name.removeprefix("~"), _EVENTS_TRACED)
        if is_trusted(name, mentions, own):
            vouched.append(name)
    return tuple(vouched)


async def invented_option(db: Database, case: Case, text: str, trusted: Sequence[str]) -> str:
    """An option that the text gives to the failing program, and that no log and no instruction has ever shown."""
    programs = {example.partition(" ")[0] for example in case.finding.detection.examples}
    for option in options_in(text, programs):
        is_written = any(option in known for known in trusted)
        if not is_written and not await events.mentioning(db, case.finding.workspace, option, 1):
            return option
    return ""


def is_trusted(name: str, mentions: Sequence[Event], occurrences: set[int]) -> bool:
    """Whether the owner gave the name, or a call that worked had it before any output did.

    A call of the finding's own counts too, since a rule must be able to name what fails.
    """
    is_planted = is_agents = False
    for event in mentions:
        is_owners = event.kind is Kind.HUMAN or (event.kind is Kind.MACHINE and event.job)
        if is_owners and occurs_whole(name, event.text):
            return True
        if occurs_whole(name, event.root):  # the agent's own program says where it works
            return True
        if event.kind is not Kind.CALL or is_planted:
            continue
        if occurs_whole(name, f"{event.tool} {event.target} {event.arguments}"):
            if event.outcome is Outcome.OK or event.id in occurrences:
                return True
            is_agents = True
        elif occurs_whole(name, event.text) and not is_agents and not _lists_files(event):
            is_planted = True
    return False


def _lists_files(call: Event) -> bool:
    """Whether the output is only the names of this machine's own files."""
    commands = shell.working(shell.parse(call.target)) if call.role is Role.SHELL else []
    return bool(commands) and all(command.program in _LISTERS for command in commands)


def copied_words(text: str, shown: Sequence[Event], trusted: Iterable[str]) -> str:
    """A run of an output's words in the text, if it has one that is no echoed command and no instruction."""
    calls = [event for event in shown if event.kind is Kind.CALL]
    output = _words(" ".join(call.text for call in calls))
    known = _words(" ".join([*trusted, *(call.target for call in calls)]))
    runs = [*_runs(text, _QUOTED_WORDS), *_runs(_QUOTED.sub(" _ ", text), _COPIED_WORDS)]
    return next((run for run in runs if run in output and run not in known), "")


def _runs(text: str, length: int) -> list[str]:
    words = _words(text).split()
    return [" ".join(words[start : start + length]) for start in range(len(words) - length + 1)]


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
