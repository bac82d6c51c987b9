"""How the time of two steps grows with their input: a revert, and grouping the owner's corrections.

uv run python benchmarks/growth.py
"""

import asyncio
import random
import time
from collections.abc import Callable
from functools import partial

from analysis.find.detectors.corrections import grouped
from store.apply.undo import undo
from store.files.patching import Document

_VOCABULARY = [f"word{number}" for number in range(5000)]


def revert(paragraphs: int) -> Callable[[], object]:
    """A rule is taken out of a file that has been edited elsewhere since."""
    text = "".join(f"Paragraph {number}.\n\n" for number in range(paragraphs))
    before, after, now = (Document.of(v.encode()) for v in (text, f"{text}A rule.\n", f"New.\n{text}A rule.\n"))
    return lambda: asyncio.run(undo("AGENTS.md", before, after, now))


def corrections(count: int) -> Callable[[], object]:
    """The owner's corrections, which all begin alike, are grouped."""
    chance = random.Random(0)
    return partial(grouped, [{"told", "you", *chance.sample(_VOCABULARY, 6)} for _ in range(count)])


if __name__ == "__main__":
    for step in (revert, corrections):
        for size in (2000, 8000, 32_000):
            work, start = step(size), time.process_time()
            work()
            print(f"{step.__name__} of {size}: {time.process_time() - start:.2f} s")
