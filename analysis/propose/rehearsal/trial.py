"""Asks the model for its calls without a patch and with it, and counts them."""

import asyncio
import time
from dataclasses import dataclass, field

from analysis.llm.budget import Budget, Spent
from analysis.llm.client import Messages
from analysis.llm.errors import ContextOverflow, CutOff
from analysis.propose.rehearsal.calls import read_call
from analysis.propose.rehearsal.judging import Answer, judge
from analysis.propose.rehearsal.stage import Stage
from store.files.patching import Change
from store.records.patch import Patch
from store.records.rehearsal import Rehearsal, subject_of

# A call is short, but a model with a large context may think first.
_CONTEXT_PER_ANSWER_TOKEN = 32
_LONGEST_ANSWER = 4096
_TIMES_TO_REPRODUCE = 2  # once may be chance


@dataclass
class Trial:
    """One finding's rehearsals. Try number n is the same moment on every side."""

    budget: Budget
    stage: Stage
    tries: int
    _answers: dict[tuple[int, str], Answer] = field(default_factory=dict)

    async def is_reproduced(self) -> bool:
        return self._is_enough((await self.answers(None)).count(Answer.MISTAKE))

    async def rehearse(self, patch: Patch) -> Rehearsal | None:
        """The counts for a patch, or None where they would show nothing."""
        if not await self.is_reproduced():
            return None
        change = self.stage.instructions.check(patch)
        pairs = []
        for without, with_patch in zip(await self.answers(None), await self.answers(change), strict=True):
            # Both sides lose the try together. Else a patch that derails the model would seem to end the mistake.
            if without is not Answer.UNUSABLE and with_patch in (Answer.MISTAKE, Answer.FIX):
                pairs.append((without, with_patch))
        mistakes_without = sum(without is Answer.MISTAKE for without, _ in pairs)
        mistakes_with = sum(with_patch is Answer.MISTAKE for _, with_patch in pairs)
        if len(pairs) * 2 < self.tries or not self._is_enough(mistakes_without):
            return None
        subject = subject_of(patch, change.before.text)
        return Rehearsal(len(pairs), mistakes_without, mistakes_with, self.budget.settings.label, subject)

    async def answers(self, change: Change | None) -> list[Answer]:
        """An answer for each try. A prompt that the change does not reach keeps the answer that it had without it."""
        answers = {}
        for number, messages in prompts(self.stage, self.tries, change).items():
            key = (number, repr(messages))
            if key not in self._answers:
                self._answers[key] = await self._ask(number, messages)
            answers[number] = self._answers[key]
        return [answers[number] for number in range(self.tries)]

    async def _ask(self, number: int, messages: Messages) -> Answer:
        try:
            # Nothing depends on a rehearsal, so even an answer under way ends with the deadline.
            async with asyncio.timeout(self.budget.deadline - time.monotonic()):
                reply = await self.budget.complete(messages, max_tokens=longest_answer(self.stage))
        except TimeoutError:
            raise Spent from None
        except (CutOff, ContextOverflow):
            return Answer.UNUSABLE
        moment = self.stage.moments[number % len(self.stage.moments)]
        return judge(read_call(reply, self.stage.roles), moment.failed, self.stage.detection)

    def _is_enough(self, mistakes: int) -> bool:
        return mistakes >= min(_TIMES_TO_REPRODUCE, self.tries)


def longest_answer(stage: Stage) -> int:
    return min(stage.context_tokens // _CONTEXT_PER_ANSWER_TOKEN, _LONGEST_ANSWER)


def prompts(stage: Stage, tries: int, change: Change | None) -> dict[int, Messages]:
    """Each try's messages by its number, with like ones next to each other for the sake of the prefix cache."""
    numbered = {number: stage.messages(stage.moments[number % len(stage.moments)], change) for number in range(tries)}
    return dict(sorted(numbered.items(), key=lambda item: repr(item[1])))
