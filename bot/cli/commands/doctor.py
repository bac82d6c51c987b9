"""`reflect doctor`: checks everything that the bot needs, and says how to mend what fails."""

import hashlib
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from analysis.llm.asking import room_for_data
from analysis.llm.budget import Budget, open_model
from analysis.llm.claude_code.invocation import find_program
from analysis.llm.errors import CutOff
from analysis.logs.agents import AGENTS
from analysis.logs.collect import collect
from analysis.logs.workspace import Workspace
from analysis.run.blindness import look
from analysis.run.preview import scratch_copy
from analysis.workspace.instructions import Instructions
from analysis.workspace.jobs import jobs_of
from bot.app import config as configs
from bot.app import job_changes
from bot.app.config import Config, ConfigFile
from bot.cli.discovery import agent_file_with
from bot.terminal.screen import tell
from store.files import patching
from store.files.git import GitFile
from store.sqlite import backups, events, sessions
from store.sqlite.database import Database
from store.text.problem import Problem

_NAMED = 6


async def main(config_file: ConfigFile) -> bool:
    config = configs.load(config_file.path)
    doctor = _Doctor(config)
    doctor.good("doctor-config", file=str(config.path))
    with doctor.checking():
        await doctor.check_database()
    for workspace in config.workspaces:
        tell("", doctor.say("doctor-workspace", name=workspace.name, agent=workspace.agent, path=str(workspace.path)))
        for check in (doctor.check_logs, doctor.check_files, doctor.check_jobs):
            with doctor.checking():
                await check(workspace)
    tell("")
    for check_service in (doctor.check_token, doctor.check_model, doctor.check_rehearsal):
        with doctor.checking():
            await check_service()
    tell("", doctor.say("doctor-verdict", count=doctor.failures))
    return not doctor.failures


class _Doctor:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.say = config.say
        self.failures = 0
        self._sound_database: Path | None = None

    def good(self, key: str, **values: str | int) -> None:
        tell(f"✓ {self.say(key, **values)}")

    def warn(self, key: str, **values: str | int) -> None:
        tell(f"! {self.say(key, **values)}")

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Print and count a check's problem, and go on. Every problem's text ends with its remedy."""
        try:
            yield
        except Problem as problem:
            self.failures += 1
            tell(f"✗ {self.say.phrase(problem.phrase)}")

    async def check_database(self) -> None:
        self.config.folder.create()
        async with Database.open(self.config.folder.database) as db:
            await backups.verify(db)
        self._sound_database = db.path
        self.good("doctor-database", file=str(db.path))

    async def check_logs(self, workspace: Workspace) -> None:
        if AGENTS[workspace.agent].experimental:
            self.warn("doctor-experimental", agent=workspace.agent)
        async with scratch_copy(self._sound_database) as db:
            await collect(db, workspace)
            with self.checking():
                await self._check_events(db, workspace)
            if blind := await look(db, workspace):
                raise Problem(blind.cause.key, **blind.cause.values)

    async def _check_events(self, db: Database, workspace: Workspace) -> None:
        for problem in (await events.log_problems(db, workspace.name))[:_NAMED]:
            self.warn(problem.key, **problem.values)
        totals, found = await events.log_totals(db, workspace.name), await sessions.ended_since(db, workspace.name, 0)
        if not (totals.events and found):  # the sessions may all be from logs that are gone
            raise Problem("doctor-no-events", logs=totals.files)
        newest = self.say.when(max(session.ended for session in found))
        self.good("doctor-logs", logs=totals.files, sessions=len(found), skipped=totals.skipped, when=newest)

    async def check_files(self, workspace: Workspace) -> None:
        instructions = Instructions(workspace)
        for source in instructions.sources.values():
            if words := source.refusal_of(source.text):
                self.warn("doctor-file-refused", file=source.file, words=words)
        for unread in instructions.unread:
            self.warn(unread.key, **unread.values)
        files = instructions.files
        if not files:
            raise Problem("doctor-no-files")
        self.good("doctor-files", files=", ".join(files[:_NAMED]) + (", …" if files[_NAMED:] else ""))
        if (file := await GitFile.find(patching.resolve(workspace.path, files[0]))) is None:
            self.warn("card-creates-repository", path=str(workspace.path))
            return
        await file.refuse_if_busy()
        await file.refuse_if_locked()
        self.good("doctor-git", branch=await file.branch())

    async def check_jobs(self, workspace: Workspace) -> None:
        found = [job_changes.obstacle(workspace, job) for job in jobs_of(workspace) if not job.built_in]
        for obstacle in {repr(obstacle): obstacle for obstacle in found if obstacle}.values():
            self.warn(obstacle.key, **obstacle.values)
        if found and not any(found):
            self.good("doctor-jobs-changeable")

    async def check_token(self) -> None:
        if not (token := self.config.telegram.token):
            self.warn("telegram-token-missing", file=str(self.config.path))
            return
        if file := agent_file_with(token, self.config.workspaces):
            raise Problem("telegram-token-shared", file=str(file))
        from bot.telegram.client import username_of  # aiogram is slow to load

        self.good("init-token-works", name=await username_of(self.config.telegram))

    async def check_model(self) -> None:
        model = self.config.model
        if model is None:
            self.warn("status-no-model")
            return
        tell(self.say("doctor-asking-model"))
        async with open_model(model, math.inf, model.nightly_tokens) as client:
            await _ask_for_ok(client)
            if model.program:
                self.good("doctor-claude", path=str(find_program(model.program)))
            else:
                self.good("doctor-model", name=model.label)
            await _ask_for_ok(client, _filler(model.context_tokens))
            self.good("doctor-context", tokens=model.context_tokens)
        if model.program and model.temperature is not None:
            self.warn("doctor-claude-temperature")

    async def check_rehearsal(self) -> None:
        """Ask the rehearsal's model too, where it is not the one that was just asked."""
        judge, rehearsal = self.config.model, self.config.rehearsal
        if rehearsal is None or (judge and rehearsal.model == replace(judge, temperature=None)):
            return
        tell(self.say("doctor-asking-rehearsal"))
        async with open_model(rehearsal.model, math.inf, rehearsal.model.nightly_tokens) as client:
            await _ask_for_ok(client)
        self.good("doctor-model", name=rehearsal.model.label)


async def _ask_for_ok(client: Budget, filler: str = "") -> None:
    with suppress(CutOff):  # it thought for longer than we waited, so it did stream
        await client.complete([{"role": "user", "content": f"{filler}\nReply with OK."}], max_tokens=64)


def _filler(context_tokens: int) -> str:
    """Make a prompt of full size. Hashes take about as many tokens as the densest logs do."""
    size = room_for_data("judge", context_tokens) * 3 // 4
    return " ".join(hashlib.sha256(str(n).encode()).hexdigest() for n in range(size // 65))
