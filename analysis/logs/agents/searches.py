"""Tells a search that found nothing from a command that failed. Both exit with 1."""

import re

from store.records.event import Event, Role

_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'""", re.DOTALL)
_BETWEEN_STATEMENTS = re.compile(r"(;|(?<![\\|`])\n|&&|\|\|)")
_SEARCH = re.compile(r"\s*(?:xargs (?:-\S+ )*)?(?:[ef]?grep|rg|ag|findstr|git (?:-C \S+ )?grep)(?:\.exe)?\s")
_CMDLET = re.compile(r"\s*[A-Z][a-z]+-[A-Z]")  # leaves the exit code of the program before it
_MAY_END_EARLY = re.compile(r"\bset -\w*e|\bexit\b|pipefail|ErrorActionPreference|\bthrow\b")
_COMPLAINT = re.compile(
    r"(?m)^(?:[\w/.-]*(?:sh|rg|grep|xargs)(?:\.exe)? ?:|\(eval\):|fatal: )"
    r"|FullyQualifiedErrorId|ParserError|No such file|not found|not recognized|ermission denied"
)


def found_nothing(call: Event | None, output: str, exit_code: int | None) -> bool:
    """Whether the exit code is that of a closing search, and nothing complained."""
    if call is None or call.role is not Role.SHELL or exit_code != 1:
        return False
    bare = _QUOTED.sub("''", call.target).strip().rstrip(";")
    *earlier, last = _BETWEEN_STATEMENTS.split(bare)
    may_not_have_run = earlier[-1:] == ["&&"] or _MAY_END_EARLY.search(bare)
    if may_not_have_run and output.strip():
        return False
    programs = [stage for stage in last.split("|") if not _CMDLET.match(stage)]
    return bool(programs and _SEARCH.match(programs[-1]) and not _COMPLAINT.search(output))
