"""Czech prepositions before a number, which follow how the number is spoken: "v 5 ze 46", but "ve 4 z 58"."""

from collections.abc import Callable
from typing import Any


def _first_spoken(number: int) -> int:
    """What its name begins with: 4 for 4, 14, 46 and 400, and 100 for "sto"."""
    if 100 <= number < 200:
        return 100
    return number - 10 if 11 < number < 20 else int(str(number)[0])


def _in(number: int) -> str:
    return "ve" if _first_spoken(number) in (2, 3, 4, 100) else "v"


def _of(number: int) -> str:
    return "ze" if _first_spoken(number) in (2, 3, 4, 6, 7, 100) else "z"


FUNCTIONS: dict[str, Callable[..., Any]] = {"V": _in, "Z": _of}
