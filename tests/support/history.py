"""Tells the analysis a story in events, with no log or database in between, and returns what would open."""

from itertools import count
from typing import NamedTuple

import orjson

from analysis.find.evidence.history import History
from analysis.logs.agents import AGENTS
from analysis.logs.calls.transcript import Transcript
from analysis.logs.workspace import Workspace
from analysis.propose.diagnose import diagnose
from analysis.propose.wording import word_rule
from analysis.workspace.instructions import Instructions
from store.records.detection import Support
from store.records.event import Event, Kind, Outcome, Role
from store.sqlite.sessions import Session
from store.text.clean import fingerprint

ROOT = "/home/ann/shop"
FIRST_DAY = 1_780_315_200  # noon on 2026-06-01, UTC
DAY = 86_400


class Step(NamedTuple):
    kind: Kind
    text: str
    tool: str = ""
    target: str = ""
    arguments: dict | None = None
    failed: bool = False
    fields: dict | None = None


def run(command, output="", code=0, arguments=None, **fields):
    """A shell command. With `code=None`, the tool itself refused it."""
    return Step(Kind.CALL, output, "", command, arguments, code != 0, {"exit_code": code, **fields})


def tool(name, target="", result="fine", /, **arguments):
    return Step(Kind.CALL, result, name, target, arguments)


def refused(name, error, target="", fields=None, /, **arguments):
    return Step(Kind.CALL, error, name, target, arguments, True, fields)


def said(kind, text, **fields):
    return Step(kind, text, fields=fields)


def times(number, *steps):
    return [steps] * number


def diagnosed(folder, sessions, agent="nanobot", files=None):
    """Each session is a list of steps, on a day of its own."""
    for name, text in (files or {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    workspace, ids = Workspace("shop", agent, folder), count(1)
    transcripts = []
    for number, steps in enumerate(sessions):
        start = FIRST_DAY + number * DAY
        events = [_event(step, next(ids), f"chat {number}", start + n, agent) for n, step in enumerate(steps)]
        transcripts.append(Transcript(workspace, Session(events[0].id, f"chat {number}", start, start, start), events))
    return list(diagnose(History(Instructions(workspace), transcripts)))


def opened(folder, sessions, agent="nanobot", files=None):
    found = diagnosed(folder, sessions, agent, files)
    return [one for one in found if one.sessions > 1 and one.support is Support.PROVEN]


def rules(folder, sessions, agent="nanobot", files=None):
    """The rule, or None, of each finding that would open, by its pattern."""
    return {str(one.pattern): word_rule(one, "en") for one in opened(folder, sessions, agent, files)}


def _event(step, number, thread, at, agent):
    event = Event(
        str(number), at=at, kind=step.kind, text=step.text, id=number, **{"thread": thread, **(step.fields or {})}
    )
    if step.kind is Kind.CALL:
        tools = AGENTS[agent].tools
        event.tool = step.tool or next(name for name, role in tools.items() if role is Role.SHELL)
        event.role, event.target, event.root = tools.get(event.tool, Role.OTHER), step.target, event.root or ROOT
        event.arguments = orjson.dumps(step.arguments).decode() if step.arguments else ""
        event.outcome = (step.fields or {}).get("outcome", Outcome.FAILED if step.failed else Outcome.OK)
        event.size = len(step.text)
        event.call_hash = fingerprint(f"{event.tool} {event.target} {event.arguments}")
        event.result_hash = fingerprint(step.text)
    return event
