"""What nanobot keeps beside its chats that helps to read them: its settings, and its record of requests to models."""

import sqlite3
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from analysis.logs.agents.files import Record, open_database
from analysis.logs.agents.log import Log
from analysis.logs.agents.nanobot import places
from analysis.logs.agents.nanobot.prompts import Jobs
from analysis.logs.agents.values import object_at, text_of
from store.text.problem import Problem

_DEFAULT_ITERATIONS = 200
_REQUESTS = """
    SELECT model, finish_reason, error_status_code, error_kind FROM llm_calls
    WHERE started_at_ms BETWEEN ? AND ? AND source != 'dream' ORDER BY started_at_ms"""


class Requests(NamedTuple):
    """What a turn's requests show. Each field is empty where they do not, or where other turns' blur it."""

    answered_by: str = ""
    failed_on: str = ""  # the model
    error: str = ""


class Installation(ExitStack):
    """Each part is opened when it is first needed. One that is absent or broken costs only what it would add."""

    def __init__(self, log: Log) -> None:
        super().__init__()
        self._path, self._workspace = log.path, log.workspace

    @cached_property
    def jobs(self) -> Jobs:
        return Jobs(self._workspace.path.parent, self._workspace.path)

    @cached_property
    def iteration_limit(self) -> int:
        limit = places.agent_setting(self._data_folder, "max_tool_iterations")
        return limit if isinstance(limit, int) and limit > 0 else _DEFAULT_ITERATIONS

    def other_project(self, metadata: Record) -> str:
        """The folder in which a web chat works, unless that is the workspace."""
        project = text_of(object_at(metadata, "workspace_scope").get("project_path"))
        if not project:
            return ""
        own = places.workspace_named_in(Path(self._path).parent)
        if not own and self._workspace.sessions:  # a copy, which does not say where it is from
            return ""
        return "" if project in (own, str(self._workspace.path.resolve())) else project

    def requests(self, start: float, end: float) -> Requests:
        """The record names no chat, so a turn's requests are known by their times alone."""
        if self._usage is None:
            return Requests()
        try:
            rows = self._usage.execute(_REQUESTS, (int(start * 1000), int(end * 1000))).fetchall()
        except sqlite3.Error:
            return Requests()
        answering, failures = set(), []
        for model, ending, status, kind in rows:
            if ending == "error":
                failures.append((text_of(model), f"HTTP {status}" if status else text_of(kind).replace("_", " ")))
            else:
                answering.add(text_of(model))
        answered_by = answering.pop() if len(answering) == 1 else ""
        return Requests(answered_by, *failures[-1]) if failures else Requests(answered_by)

    @cached_property
    def _data_folder(self) -> Path:
        return places.data_folder_of(self._workspace, self._path)

    @cached_property
    def _usage(self) -> sqlite3.Connection | None:
        path = self._data_folder / "llm_usage.sqlite3"
        try:
            return self.enter_context(open_database(path)) if path.is_file() else None
        except (OSError, sqlite3.Error, Problem):
            return None
