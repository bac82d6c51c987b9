"""The sessions in state.db."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from analysis.logs.agents.files import Record, open_database, rows_in, select
from analysis.logs.agents.hermes.cron import job_of, name_of, thread_of
from analysis.logs.agents.hermes.home import Scope
from analysis.logs.agents.hermes.messages import Message, messages_of, originals
from analysis.logs.agents.hermes.transcript import LOCAL_SOURCES, Transcript
from analysis.logs.agents.log import Log
from analysis.logs.agents.scheduler import jobs_in
from analysis.logs.agents.values import arguments_of
from store.records.event import Kind
from store.text.problem import Problem

DATABASE = "state.db"

_SESSION = ("id", "source", "model", "chat_type", "model_config", "parent_session_id", "cwd", "ended_at", "end_reason")
_MESSAGE = ("id", "role", "content", "tool_calls", "tool_call_id", "timestamp", "observed", "compacted")
_VERSIONS = "SELECT session_id, count(*), max(id) FROM messages GROUP BY session_id"
_RESETS = ("session_reset", "new_session")


def read_database(log: Log) -> None:
    with open_database(log.path) as connection:
        database = _Database(log, connection)
        log.each_changed(database.versions(), database.read)


class _Database:
    def __init__(self, log: Log, connection: sqlite3.Connection) -> None:
        self.log = log
        self.connection = connection
        self.sessions = {str(row["id"]): row for row in select(connection, "sessions", _SESSION)}
        self.scope = Scope(log.workspace, Path(log.path).parent)
        self.jobs = jobs_in(Path(log.path).parent / "cron")
        self.parents = {name: self._parent_of(session) for name, session in self.sessions.items()}
        self.originals: dict[str, list[Message]] = {}  # of the sessions that have children

    def versions(self) -> dict[str, str]:
        """For each session, a text that changes when it does. Ids only grow, so any rewrite shows in the newest."""
        return {
            name: f"{count} {newest} {self.sessions[name]['ended_at']}"
            for name, count, newest in self.connection.execute(_VERSIONS)
            if name in self.sessions and self.scope.holds(self._folder(name))
        }

    def read(self, name: str) -> None:
        log, session, lineage = self.log, self.sessions[name], self._lineage(name)
        earlier: list[Message] = []
        for ancestor in lineage[:-1]:
            if ancestor not in self.originals:
                self.originals[ancestor] = self._originals(ancestor, earlier)
            earlier += self.originals[ancestor]
        log.start_over()  # an ancestor's bad rows are its own
        first = lineage[0]
        job = ""
        if job_of(first) or self.sessions[first]["source"] == "cron":
            job_id = job_of(first) or first
            job = name_of(job_id, Path(log.path).parent / "cron", self.jobs) or job_id
        attended = not job and not self._is_subagent(first)
        in_messenger = attended and session["source"] not in LOCAL_SOURCES
        if job:
            log.thread(thread_of(first), scheduled=True)
        else:  # by default, a messenger's chat stays in one session until the owner resets it
            log.thread(self._thread_of(name), parent=self._thread_of(self.parents[name]), endless=in_messenger)
        log.started_in(self._folder(name), ours=True)
        log.answered_by(session["model"])
        named = session["chat_type"] != "dm" if session["chat_type"] else in_messenger
        transcript = Transcript(log, name, attended=attended, names_senders=named, job=job)
        transcript.read(self._originals(name, earlier))
        if session["end_reason"] in _RESETS:
            log.add(Kind.RESET, f"{name} reset {session['ended_at']}", log.in_order(session["ended_at"]))

    def _originals(self, name: str, earlier: list[Message]) -> list[Message]:
        rows = select(self.connection, "messages", _MESSAGE, "WHERE session_id = ? ORDER BY id", name)
        messages = messages_of(self.log, rows)
        # What the parent did after the branch was not copied, unless `/retry` has renumbered it all.
        before = [message for message in earlier if messages and message.id < messages[0].id]
        return list(originals(messages, before or earlier))

    def _parent_of(self, session: Record) -> str:
        settings = arguments_of(session["model_config"])
        parent = session["parent_session_id"] or settings.get("_branched_from") or settings.get("_delegate_from")
        return str(parent) if str(parent) in self.sessions and not settings.get("_reset_from") else ""

    def _thread_of(self, name: str) -> str:
        if not name:
            return ""
        first = self._lineage(name)[0]
        if job_of(first):
            return thread_of(first)
        return f"subagent:{name}" if self._is_subagent(first) else name

    def _is_subagent(self, name: str) -> bool:
        session = self.sessions[name]
        return session["source"] == "subagent" or "_delegate_from" in arguments_of(session["model_config"])

    def _ancestry(self, name: str) -> list[str]:
        """The session, its parent, and so on."""
        chain: dict[str, None] = {}
        while name and name not in chain:
            chain[name] = None
            name = self.parents[name]
        return list(chain)

    def _lineage(self, name: str) -> list[str]:
        """The sessions whose history this one continues, oldest first, then itself."""
        lineage: list[str] = []
        for session in self._ancestry(name):
            lineage.insert(0, session)
            if self._starts_afresh(session):
                break
        return lineage

    def _starts_afresh(self, name: str) -> bool:
        """Whether the session inherits no messages: a subagent's, unless it continues itself after a compaction."""
        parent = self.parents[name]
        continued = parent and self._is_subagent(parent) and self.sessions[parent]["end_reason"] == "compression"
        return self._is_subagent(name) and not continued

    def _folder(self, name: str) -> object:
        ancestry = self._ancestry(name)
        folders = [self.sessions[session]["cwd"] for session in ancestry]
        return next(filter(None, folders), self.jobs.get(job_of(ancestry[-1]), {}).get("workdir"))


def schema_version(home: Path) -> int | None:
    """The version of the database's layout, which grows with Hermes' own, if there is one to read."""
    with suppress(OSError, sqlite3.Error, Problem):
        for row in rows_in(home / DATABASE, "schema_version", ["version"]):
            if isinstance(row["version"], int):
                return row["version"]
    return None


def is_stored(home: Path, session: str) -> bool:
    """Whether the home's database holds the session."""
    return bool(rows_in(home / DATABASE, "messages", ["id"], "WHERE session_id = ? LIMIT 1", session))
