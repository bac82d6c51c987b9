"""Patterns that are compiled on first use. Compiling all of them would slow the start of every command."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property


class LazyPattern:
    """Has the methods of `re.Pattern` that find something."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def match(self) -> Callable[..., re.Match[str] | None]:
        return re.compile(self._source).match

    @cached_property
    def fullmatch(self) -> Callable[..., re.Match[str] | None]:
        return re.compile(self._source).fullmatch

    @cached_property
    def search(self) -> Callable[..., re.Match[str] | None]:
        return re.compile(self._source).search

    @cached_property
    def finditer(self) -> Callable[..., Iterator[re.Match[str]]]:
        return re.compile(self._source).finditer

    @cached_property
    def findall(self) -> Callable[..., list[str]]:
        return re.compile(self._source).findall
