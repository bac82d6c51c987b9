"""What a run's rehearsals would ask and cost, for `stats` and a dry run."""

from dataclasses import dataclass, field

from analysis.llm.asking import tokens_in
from analysis.llm.settings import RehearsalSettings
from analysis.logs.workspace import Workspace
from analysis.propose.draft import draft
from analysis.propose.rehearsal.candidates import rivals
from analysis.propose.rehearsal.due import due_in
from analysis.propose.rehearsal.stage import Messages
from analysis.propose.rehearsal.trial import longest_answer, prompts
from analysis.workspace.instructions import Instructions
from store.sqlite.cases import open_cases
from store.sqlite.database import Database


@dataclass
class RehearsalForecast:
    findings: int = 0
    prompts: list[Messages] = field(default_factory=list)  # each once, without code's first patch and with it
    most_tokens: int = 0  # if every mistake is reproduced, and survives every rival

    async def add(self, db: Database, workspace: Workspace, settings: RehearsalSettings) -> None:
        """Add a workspace's rehearsals. It drafts the patches, so `db` should be a copy."""
        instructions = Instructions(workspace)
        for case in await open_cases(db, workspace.name):
            await draft(db, case, instructions)
        async for case, stage in due_in(db, workspace, settings):
            assert case.patch is not None
            without = list(prompts(stage, settings.tries, None).values())
            patched = list(prompts(stage, settings.tries, stage.instructions.check(case.patch)).values())
            self.findings += 1
            for messages in without + patched:
                if messages not in self.prompts:
                    self.prompts.append(messages)
            sides = 3 + len(rivals(case, stage))  # also without a patch, with this one, and with the model's
            self.most_tokens += sides * sum(tokens_in(messages) + longest_answer(stage) for messages in patched)
