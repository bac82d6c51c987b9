"""Tells what a line of prose does, such as forbid or hedge, in any language that `languages/` has words for."""

import re
from functools import cache

from store.text.languages import any_of

_SEARCHED = 1000  # characters of a line


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(any_of(name), re.IGNORECASE)


def has(name: str, line: str) -> bool:
    """Whether the line has any entry of the list with this name."""
    return pattern(name).search(line[:_SEARCHED]) is not None
