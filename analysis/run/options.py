"""What an analysis is asked to do."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from analysis.find.judge.voice import Voice
from analysis.llm.settings import DEFAULT_CONTEXT_TOKENS, ModelSettings, RehearsalSettings
from analysis.logs.workspace import Workspace
from store.seconds import DAY
from store.sqlite import events
from store.sqlite.database import Database
from store.text.phrase import Phrase

Progress = Callable[[Phrase, int, int], None]  # the step, and how many of how many are done
_FIRST_RUN_FACTOR = 6  # it has three weeks to read, so twenty minutes become two hours


@dataclass(frozen=True)
class Options:
    workspaces: Sequence[Workspace]
    window_days: int = 21  # 0: everything
    deadline_minutes: float = 20
    first_run_is_longer: bool = True
    keep_days: int = 180
    model: ModelSettings | None = None
    voice: Voice = field(default_factory=Voice)
    rehearsal: RehearsalSettings | None = None

    @property
    def context_tokens(self) -> int:
        return self.model.context_tokens if self.model else DEFAULT_CONTEXT_TOKENS

    @property
    def window_start(self) -> float:
        return max(time.time() - self.window_days * DAY, 0.0) if self.window_days else 0.0


async def seconds_allowed(db: Database, options: Options) -> float:
    """The time that a run gives to all its questions, rehearsals included."""
    is_first = options.model is not None and options.first_run_is_longer and not await events.any_judged(db)
    return options.deadline_minutes * 60 * (_FIRST_RUN_FACTOR if is_first else 1)
