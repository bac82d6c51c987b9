"""What an analysis is asked to do."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from analysis.model.settings import ModelSettings
from analysis.workspace import Workspace
from store.phrase import Phrase

Progress = Callable[[Phrase, int, int], None]  # the step, and how many of how many are done

DAY = 86_400


@dataclass(frozen=True)
class Options:
    workspaces: Sequence[Workspace]
    window_days: int = 21  # 0: everything
    deadline_minutes: float = 20
    first_run_is_longer: bool = True
    keep_days: int = 180
    model: ModelSettings | None = None
    language: str = "English"  # the owner's, as a model would name it

    @property
    def window_start(self) -> float:
        return max(time.time() - self.window_days * DAY, 0.0) if self.window_days else 0.0
