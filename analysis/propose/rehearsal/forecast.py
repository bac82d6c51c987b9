"""What a run's rehearsals would ask and cost, for `stats` and a dry run."""

from dataclasses import dataclass, field

from analysis.llm.budget import tokens_in
from analysis.llm.client import Messages
from analysis.llm.settings import RehearsalSettings
from analysis.logs.workspace import Workspace
from analysis.propose.rehearsal.due import due_in
from analysis.propose.rehearsal.trial import longest_answer, prompts
from store.sqlite.database import Database


@dataclass
class RehearsalForecast:
    findings: int = 0
    prompts: list[Messages] = field(default_factory=list)  # each once, without code's first patch and with it
    most_tokens: int = 0  # if every mistake is reproduced, and survives every rival

    async def add(self, db: Database, workspace: Workspace, settings: RehearsalSettings) -> None:
        async for due in due_in(db, workspace, settings):
            stage = due.stage
            without = list(prompts(stage, settings.tries, None).values())
            patched = list(prompts(stage, settings.tries, stage.instructions.check(due.patch)).values())
            self.findings += 1
            for messages in without + patched:
                if messages not in self.prompts:
                    self.prompts.append(messages)
            sides = 3 + len(due.rivals)  # also without a patch, with this one, and with the model's
            self.most_tokens += sides * sum(tokens_in(messages) + longest_answer(stage) for messages in patched)
