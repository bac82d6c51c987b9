"""The questions that a run will ask, as far as they are known before it starts, and the most that it may spend."""

from dataclasses import dataclass, field

from analysis.find.judge.batches import Batch, plan, question_for
from analysis.find.judge.opinion import can_be_asked_about, wants_opinion
from analysis.llm.asking import Question, reply_tokens
from analysis.llm.budget import CHARACTERS_PER_TOKEN, tokens_in
from analysis.llm.client import Messages
from analysis.llm.settings import RehearsalSettings
from analysis.logs.workspace import Workspace
from analysis.propose.model.evidence import evidence_of
from analysis.propose.model.question import patch_question, patch_room
from analysis.propose.proposals import as_drafted
from analysis.propose.rehearsal.due import due_in
from analysis.propose.rehearsal.trial import longest_answer, prompts
from analysis.run.options import Options
from analysis.workspace.instructions import Instructions
from store.sqlite.cases import live_cases
from store.sqlite.database import Database

# Room for what only the answers will show: comparing patterns, a patch for each new one, and asking again.
_SPARE_QUESTIONS = 8
_SPARE_QUESTIONS_PER_BATCH = 1


@dataclass
class Forecast:
    batches: list[Batch] = field(default_factory=list)
    judging: list[Question] = field(default_factory=list)
    patching: list[Question] = field(default_factory=list)

    @property
    def prompt_tokens(self) -> int:
        return sum(question.tokens for question in (*self.judging, *self.patching))

    def most_tokens(self, context_tokens: int) -> int:
        """The limit that `stats` promises and the run keeps to."""
        known = len(self.judging) + 2 * len(self.patching)  # each patch is put to a second question
        follow_ups = len(self.patching)  # with the answers to the model's own questions
        spare = _SPARE_QUESTIONS + _SPARE_QUESTIONS_PER_BATCH * len(self.judging) + follow_ups
        spare_prompts = spare * round(patch_room(context_tokens) / CHARACTERS_PER_TOKEN)
        return self.prompt_tokens + spare_prompts + (known + spare) * reply_tokens(context_tokens)

    async def add(
        self, db: Database, workspace: Workspace, options: Options, since: float, *, again: bool = False
    ) -> None:
        """Add a workspace's questions. With `again`, also those that were answered before."""
        context, instructions = options.context_tokens, Instructions(workspace)
        for listed in await live_cases(db, workspace.name):
            if wants_opinion(listed) or (again and can_be_asked_about(listed)):
                own = instructions.for_finding(listed.finding.detection)
                case = as_drafted(listed, own)
                evidence = await evidence_of(db, case)
                self.patching.append(await patch_question(db, case, evidence, own, context, options.voice))
        batches = await plan(db, workspace, since, context, again=again)
        self.batches += batches
        for batch in batches:
            self.judging.append(await question_for(db, batch, instructions, context, options.voice))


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
