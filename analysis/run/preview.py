"""What a run would read and ask, worked out on a copy of the database so that nothing is recorded."""

import shutil
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from analysis.find.judge.batches import plan
from analysis.llm.asking import Question
from analysis.llm.budget import tokens_in
from analysis.run.analyse import guarded, read
from analysis.run.forecast import Forecast, RehearsalForecast
from analysis.run.options import Options
from store.files.folder import StateFolder
from store.sqlite.database import Database
from store.sqlite.runs import Run

_USUAL_REPLY_TOKENS = 1000


@dataclass(frozen=True)
class Preview:
    run: Run
    digest_bytes: int  # of the whole window, judged or not
    judging: list[Question]
    patching: list[Question]
    prompt_tokens: int  # of those prompts
    tokens: int  # the most that the run would spend, with replies and the questions that they lead to
    rehearsing: RehearsalForecast

    def likely_tokens(self, tries: int) -> int:
        """A rough guess at what the run will spend, where `tokens` is its limit. `tries` is a rehearsal's."""
        known = self.prompt_tokens + (len(self.judging) + len(self.patching)) * _USUAL_REPLY_TOKENS
        likely = 2 * known  # an answer mostly leads to one more question, which compares a pattern or checks a patch
        if prompts := self.rehearsing.prompts:
            a_try = sum(map(tokens_in, prompts)) // len(prompts) + _USUAL_REPLY_TOKENS
            likely += self.rehearsing.findings * 2 * tries * a_try  # without the patch, and with it
        return min(likely, self.tokens)


async def preview(database: Path, options: Options, *, again: bool = False) -> Preview:
    """Work out what a run would read and ask. With `again`, include the prompts for what was judged before."""
    run, forecast, digest_bytes = Run(time.time(), options.window_start), Forecast(), 0
    rehearsing = RehearsalForecast()
    async with scratch_copy(database) as copy:
        for workspace in options.workspaces:
            with guarded(run.troubles, workspace.name):
                await read(copy, workspace, run)
                whole = await plan(copy, workspace, run.window_start, options.context_tokens, again=True)
                digest_bytes += sum(len(batch.text.encode()) for batch in whole)
                await forecast.add(copy, workspace, options, run.window_start, again=again)
                if options.rehearsal:
                    await rehearsing.add(copy, workspace, options.rehearsal)
    most = forecast.most_tokens(options.context_tokens) + rehearsing.most_tokens
    return Preview(run, digest_bytes, forecast.judging, forecast.patching, forecast.prompt_tokens, most, rehearsing)


@asynccontextmanager
async def scratch_copy(database: Path | None) -> AsyncIterator[Database]:
    """Open a temporary copy of the database, or an empty one if there is none."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "copy.db")
        if database and database.exists():
            async with Database.open(database) as db:
                await db.copy_to(path)
            with suppress(OSError):  # there is none until a log gives a secret away
                shutil.copy(StateFolder(database.parent).secrets_key, folder)
        async with Database.open(path) as copy:
            yield copy
