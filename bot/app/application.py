"""What every command and handler works with: the configuration, the store and the owner's language."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from typing import Any

from analysis.logs.workspace import Workspace
from analysis.run.options import Options
from bot.app.config import Config, UsageProblem
from bot.app.job_changes import agent_jobs
from bot.words import describe
from bot.words.catalogue import Catalogue, plain
from store.apply.engine import Engine
from store.records.case import Case
from store.sqlite import audit
from store.sqlite.cases import live_cases, load_case
from store.sqlite.database import Database
from store.sqlite.secrets import SecretMemory
from store.text.clean import one_line
from store.text.problem import Problem

logger = logging.getLogger(__name__)


@dataclass
class App:
    config: Config
    db: Database
    say: Catalogue
    engine: Engine
    only: str | None = None  # the one workspace that a command is limited to
    revert_command: str = "reflect revert"  # as the owner would type it here
    _background: dict[str, asyncio.Task[None]] = field(default_factory=dict)
    _failing_steps: dict[str, str] = field(default_factory=dict)  # the key of the problem last logged for each

    @classmethod
    @asynccontextmanager
    async def open(cls, config: Config, only: str | None = None) -> AsyncIterator["App"]:
        workspaces_of(config, only)
        config.folder.create()
        roots = {workspace.name: workspace.path for workspace in config.workspaces}
        jobs = {workspace.name: agent_jobs(workspace) for workspace in config.workspaces}
        async with Database.open(config.folder.database) as db:
            await SecretMemory(db).mask_in_files()
            engine = Engine(db, config.folder, roots, jobs)
            app = cls(config, db, config.say, engine, only)
            try:
                await app.recover()
                yield app
            finally:
                await app.stop_background()

    @property
    def workspaces(self) -> Sequence[Workspace]:
        return workspaces_of(self.config, self.only)

    async def recover(self) -> None:
        """Settle a change that a kill or a full disk interrupted, and bring the audit log up to date."""
        for workspace in self.config.workspaces:
            with self.warning_once(f"workspace {workspace.name}"):
                await self.engine.recover(workspace.name)
        with self.warning_once("audit log"):
            await audit.catch_up(self.db, self.config.folder)

    @contextmanager
    def warning_once(self, step: str, lead_in: str = "") -> Iterator[None]:
        """Log a step's problem only when it is new, since a running bot tries again every minute."""
        try:
            yield
        except Problem as problem:  # the database has it all, so this can wait for the next try
            if self._failing_steps.get(step) != problem.phrase.key:
                self.warn(problem, lead_in)
            self._failing_steps[step] = problem.phrase.key
        else:
            self._failing_steps.pop(step, None)

    def warn(self, problem: Problem, lead_in: str = "") -> None:
        logger.warning(plain(f"{lead_in} {self.say.phrase(problem.phrase)}".lstrip()))

    def workspace_of(self, case: Case) -> Workspace:
        for workspace in self.config.workspaces:
            if workspace.name == case.finding.workspace:
                return workspace
        raise Problem("workspace-unknown", name=case.finding.workspace)

    def configured(self, cases: Iterable[Case]) -> list[Case]:
        names = {workspace.name for workspace in self.workspaces}
        return [case for case in cases if case.finding.workspace in names]

    async def waiting(self) -> list[Case]:
        """What a review would show now, in its order."""
        return [case for case in self.configured(await live_cases(self.db)) if case.waits]

    async def case(self, typed_id: str) -> Case:
        case = await load_case(self.db, one_line(typed_id).lower())
        if case is None or not self.configured([case]):
            raise Problem("finding-unknown", id=one_line(typed_id, 40))
        return case

    def titled(self, case: Case) -> str:
        """The finding's title, after its workspace's name where there are several."""
        where = f"{one_line(case.finding.workspace)}: " if len(self.config.workspaces) > 1 else ""
        return where + describe.title(case, self.say)

    def in_background(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Start the work as a task, unless work of that name is under way already."""
        if name in self._background:
            work.close()
            return
        self._background[name] = asyncio.create_task(work, name=name)
        self._background[name].add_done_callback(self._finished)

    async def stop_background(self) -> None:
        while tasks := list(self._background.values()):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._background[task.get_name()]
        if task.cancelled():
            return
        error = task.exception()
        if isinstance(error, Problem):
            self.warn(error)
        elif error:
            logger.error("Unexpected failure in %s", task.get_name(), exc_info=error)


def workspaces_of(config: Config, only: str | None) -> Sequence[Workspace]:
    """Return all the workspaces, or the one that `--workspace` names."""
    chosen = [workspace for workspace in config.workspaces if only in (None, workspace.name)]
    if only is not None and not chosen:
        raise UsageProblem("workspace-not-configured", name=only, names=", ".join(w.name for w in config.workspaces))
    return chosen


def options_of(
    config: Config, *, window_days: int | None = None, deadline_minutes: float | None = None, only: str | None = None
) -> Options:
    """Combine the configuration with one run's flags. A deadline given as a flag holds even for a first run."""
    return Options(
        workspaces_of(config, only),
        config.analysis.window_days if window_days is None else window_days,
        config.analysis.deadline_minutes if deadline_minutes is None else deadline_minutes,
        deadline_minutes is None,
        config.analysis.keep_days,
        config.model,
        describe.voice_of(config.say),
        config.rehearsal,
    )
