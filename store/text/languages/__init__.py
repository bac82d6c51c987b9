"""The words by which secrets and personal details are recognised. Each language has a file beside this one.

Text may be in any of them, whatever the owner's language, so a list is always that of all the files together.
"""

import tomllib
from functools import cache
from pathlib import Path


def _entries(name: str) -> list[str]:
    """The list of this name, from every language that has one."""
    found = []
    for language in _languages():
        found += language.get(name, [])
    if not found:
        raise KeyError(name)
    return found


def any_of(name: str) -> str:
    """A regular expression that matches what any entry of the list does."""
    return f"(?:{'|'.join(_entries(name))})"


def hints(*names: str) -> str:
    """The hints of these lists, as a `Rule` takes them: with `|` between them."""
    return "|".join(hint for name in names for hint in _entries(name))


@cache
def _languages() -> list[dict[str, list[str]]]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return [tomllib.loads(file.read_text(encoding="utf-8")) for file in files]
