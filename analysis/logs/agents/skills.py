"""Skills that come with a prompt, as after a slash command, so that no call shows them being loaded."""

from collections.abc import Iterable

from analysis.logs.agents.log import Log
from store.text.clean import one_line
from store.text.redact import redact_name


def loaded_with_prompt(log: Log, names: Iterable[str]) -> None:
    """Say that the prompt which was just recorded brought these skills. They become its `target`."""
    listed = one_line(redact_name(" ".join(names)))
    if listed and log.events and log.events[-1].is_prompt:
        prompt = log.events[-1]
        prompt.target = f"{prompt.target} {listed}".strip()
