"""Reading a workspace's logs with one agent's reader, and no store."""

import msgspec

from analysis.logs.agents import AGENTS
from analysis.logs.agents.cursor import Cursor
from analysis.logs.agents.log import Log
from analysis.logs.calls.transcript import Transcript
from analysis.logs.workspace import Workspace
from analysis.workspace.instructions import Instructions
from store.records.event import Kind
from store.sqlite.sessions import Session


class Reading:
    """Reads at once, and again on request. Of two events with one key, the later reading's stands."""

    def __init__(self, agent, path, **settings):
        self.agent = AGENTS[agent]
        self.workspace = Workspace("test", agent, path, **settings)
        self.cursors, self.by_key, self.threads = {}, {}, {}
        self.again()

    def again(self):
        """Returns the events that this reading handed over."""
        fresh = {}
        for path in sorted(self.agent.find_logs(self.workspace)):
            log = Log(path, self.workspace, self.agent.tools, self.cursors.get(path, Cursor()))
            self.agent.read(log)
            log.finish()
            self.cursors[path] = msgspec.json.decode(msgspec.json.encode(log.cursor), type=Cursor)
            self.threads |= log.threads
            for event in log.events:
                fresh.setdefault(event.key, event)
        self.by_key |= fresh
        return list(fresh.values())

    @property
    def events(self):
        return sorted(self.by_key.values(), key=lambda event: event.at)

    @property
    def said(self):
        """Each event's kind, with its command or its words."""
        return [(event.kind, event.target if event.kind is Kind.CALL else event.text) for event in self.events]

    @property
    def calls(self):
        return [event for event in self.events if event.kind is Kind.CALL]

    def files_loaded_at_last_call(self):
        transcript = Transcript(self.workspace, Session(1, "test", 0, 0, 0, False), self.events)
        context = transcript.context_of(self.calls[-1])
        return {source.file for source in Instructions(self.workspace).loaded_in(context)}

    @property
    def skipped(self):
        return sum(cursor.skipped for cursor in self.cursors.values())


def instructions_of(agent, path, files):
    """What the agent loads, by file, once the workspace holds `files`: a mapping to their text, or names."""
    for file in files:
        (path / file).parent.mkdir(parents=True, exist_ok=True)
        (path / file).write_text(files[file] if isinstance(files, dict) else "Be brief.\n", encoding="utf-8")
    return {found.file: found for found in AGENTS[agent].instructions(Workspace("test", agent, path))}
