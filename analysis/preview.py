"""What a run would read and ask, worked out on a copy of the database so that nothing is recorded."""

import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from analysis.drafting.draft import draft
from analysis.instructions import Instructions
from analysis.model.asking import Question
from analysis.model.batches import plan, question_for
from analysis.model.patch_question import evidence_of, patch_question
from analysis.model.settings import DEFAULT_CONTEXT_TOKENS
from analysis.options import Options
from analysis.run import guarded, read
from analysis.workspace import Workspace
from store.case import open_cases
from store.database import Database
from store.runs import Run


@dataclass
class Preview:
    run: Run
    digest_bytes: int = 0  # of the whole window, judged or not
    judging: list[Question] = field(default_factory=list)
    patching: list[Question] = field(default_factory=list)

    @property
    def tokens(self) -> int:
        return sum(question.tokens for question in self.judging)


async def preview(database: Path, options: Options, *, again: bool = False) -> Preview:
    """With `again`, also the prompts for what was judged before."""
    seen = Preview(Run(time.time(), options.window_start))
    context = options.model.context_tokens if options.model else DEFAULT_CONTEXT_TOKENS
    async with scratch_copy(database) as copy:
        for workspace in options.workspaces:
            with guarded(seen.run.troubles, workspace.name):
                await read(copy, workspace, seen.run)
                whole = await plan(copy, workspace, seen.run.window_start, context, again=True)
                seen.digest_bytes += sum(len(batch.text.encode()) for batch in whole)
                for batch in whole if again else await plan(copy, workspace, seen.run.window_start, context):
                    seen.judging.append(await question_for(copy, batch, context, options.language))
                seen.patching += await _patch_questions(copy, workspace, context, options.language, again)
    return seen


async def _patch_questions(
    db: Database, workspace: Workspace, context: int, language: str, again: bool
) -> list[Question]:
    instructions = Instructions(workspace)
    return [
        patch_question(
            await draft(db, case, instructions), await evidence_of(db, case), instructions, context, language
        )
        for case in await open_cases(db, workspace.name)
        if not case.finding.detection.needs_repair and (again or not case.finding.consulted_at)
    ]


@asynccontextmanager
async def scratch_copy(database: Path | None) -> AsyncIterator[Database]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "copy.db")
        if database and database.exists():
            async with Database.open(database) as db:
                await db.copy_to(path)
        async with Database.open(path) as copy:
            yield copy
