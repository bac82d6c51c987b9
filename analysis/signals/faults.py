"""What kind of mistake a failed call was, going by what its tool said."""

import re

from analysis.signals import shell
from analysis.signals.errors import LINE_LENGTH, NO_SUCH_PATH, Fault, error_line, gist, http_status, remote_fault
from analysis.signals.shell_faults import shell_fault
from store.event import Event, Role
from store.finding import Mistake

_TOOL_MISTAKES = {
    Mistake.CLOSED_INPUT: re.compile(r"(?i)\b(?:stdin|standard input)\b.{0,20}\b(?:closed|not (?:available|writable))"),
    Mistake.UNKNOWN_TOOL: re.compile(
        r"""(?i)no such tool|unknown tool|unsupported (?:custom tool )?call|\btool \S+ (?:not found|does not exist)"""
    ),
    Mistake.BAD_ARGUMENTS: re.compile(
        r"(?i)InputValidation|invalid (?:json )?(?:param|arg)|validation (?:error|failed)|parse function arguments"
        r"|missing required|unexpected (?:param|keyword)"
    ),
}
_EDIT_MISTAKES = {
    Mistake.UNREAD_EDIT: re.compile(r"(?i)not been read|read (?:it|the file|this file) (?:first|before)|must read"),
    Mistake.AMBIGUOUS_EDIT: re.compile(
        r"(?i)\d+ (?:matches|occurrences|times|locations)|multiple (?:matches|occurrences|times)|(?:not|be) unique"
    ),
    Mistake.STALE_EDIT: re.compile(
        r"(?i)(?:string|text|lines?|context|match|content)\b.{0,24}not (?:be )?found|(?:failed to|not|n't) find"
        r"|did not match|does not apply|no match|modified since|no replacements"
    ),
}
_NO_MATCH = re.compile(r"(?i)\bno (?:\w+ )?(?:match(?:es|ing)?|results?|found matching)\b")
_BLOCKED = re.compile(
    r"(?i)\bblocked\b|has been denied|hook error|(?:denied|rejected) by|not allowed by"
    r"|outside (?:the )?(?:allowed|workspace)"
)
_QUOTED = re.compile(r"""(?<!\w)([`'"])([^`'"]+)\1""")


def fault_of(call: Event) -> Fault | None:
    """What went wrong in a call, or None if it was ordinary work.

    A shell command that succeeded is read too, since a pipe or `|| true` hides a failure.
    """
    if call.role is Role.SHELL and (call.exit_code is not None or not call.failed):
        return shell_fault(call) if call.failed or _may_hide_failure(call) else None
    if not call.failed or (call.role is Role.POLL and call.exit_code is not None):
        return None  # a poll merely relays how some earlier command ended
    return _tool_fault(call)


def _tool_fault(call: Event) -> Fault | None:
    line = error_line(call)[:LINE_LENGTH]
    for mistake, pattern in _TOOL_MISTAKES.items():
        if pattern.search(line):
            return Fault(mistake, line, call.tool, gist(line) if mistake is Mistake.BAD_ARGUMENTS else "")
    if call.role is not Role.SHELL and call.target and NO_SUCH_PATH.search(line):
        return Fault(Mistake.MISSING_PATH, line, call.target)
    if call.role is Role.EDIT:
        for mistake, pattern in _EDIT_MISTAKES.items():
            if pattern.search(line):
                return Fault(mistake, line, call.tool)
    if _NO_MATCH.search(line):
        return None
    commands = shell.working(call.target) if call.role is Role.SHELL else []
    subject = commands[0].name if commands else call.tool
    detail = gist(_without_echoes(line, call))
    if _BLOCKED.search(line) and not http_status(line):
        return Fault(Mistake.BLOCKED, line, subject, detail)
    return remote_fault(call, line, subject) or Fault(Mistake.FAILING_CALL, line, subject, detail)


def _without_echoes(line: str, call: Event) -> str:
    """A tool that repeats the bad value fails for the same reason whatever the value."""
    line = line.replace(call.target, "…") if call.target else line
    return _QUOTED.sub(lambda quoted: "…" if f':"{quoted[2]}"' in call.arguments else quoted[0], line)


def _may_hide_failure(call: Event) -> bool:
    return bool(call.text) and any(sign in call.target for sign in "|;\n")
