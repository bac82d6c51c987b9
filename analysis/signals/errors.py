"""Reads a call's output: which line says what went wrong, and what in it is the same each time."""

import re
from dataclasses import dataclass

from analysis.signals import paths
from store.event import Event, Role
from store.finding import Mistake
from store.text import one_line

LINE_LENGTH = 400  # every pattern sees one line of at most this length, which bounds its time
NO_SUCH_PATH = re.compile(
    r"(?i)no such file|(?:file|path|directory|folder) (?:was )?not found|(?:file|path|directory) does not exist"
    r"|can(?:no|')t (?:open|access|stat|cd)|\bENOENT\b|cannot find the (?:file|path)|^\S+ does not exist"
    r"|cannot find module '[./]|neexistuje|není souborem"
)
COMPLAINT = re.compile(
    r"(?i)\b(?:\w*error|\w*exception|fatal|failed|denied|refused|cannot|can't|could not|unable|invalid|unknown"
    r"|not (?:found|permitted|allowed|set|available|installed|configured)"
    r"|required|exceeded|expired|unauthori[sz]ed|forbidden|aborted"
    r"|no such|missing|chyba|nelze)\b"
)
CODE_REPORT = re.compile(
    r"^(?!at ).*?\.\w+(?::\d+:|\(\d+,\d+\))|^\s*(?:-+ )?(?:FAIL|not ok)|^error\[|AssertionError|SyntaxError"
    r"|^CONFLICT "
)
_OUTAGE = re.compile(
    r"(?i)(?<!_)timed? ?out(?![_/])|connect(?:ion)? ?(?:refused|reset|error|failed)"
    r"|(?:failed|unable) to connect|error connecting|resolve host|name resolution|no such host|unreachable"
    r"|rate.?limit|too many requests|temporar|overloaded"
)
_HTTP_STATUS = re.compile(
    r"(?i)(?:error|status|http(?:/[\d.]+)?|code|returned)\W{1,4}([45]\d\d)\b|\b([45]\d\d) (?:client|server) error"
)
_HOST = re.compile(r"(?i)(?:://|host(?:name)?:? |connect(?:ing)? to |lookup )([\w.-]+\w)")
_STILL_GOING = re.compile(r"(?i)\b(?:pending|running|in[ _]progress|queued|waiting)\b")
_VARIABLE = re.compile(r"\?\S+|(?:/tmp|/var/folders)/\S+|\b(?=[a-f-]*\d)[0-9a-f-]{7,}\b|\d+")


@dataclass(frozen=True)
class Fault:
    mistake: Mistake
    line: str
    subject: str = ""
    detail: str = ""  # what tells this cause from others of its kind
    doubtful: bool = False  # it counts only with more evidence: the same rescue, or a known failure


def error_line(call: Event) -> str:
    """The line of a failed call's output that says the most."""
    lines = lines_in(call.text)
    if not lines:
        return f"exit {call.exit_code}" if call.exit_code else ""
    if call.exit_code is None:  # the tool's own words come first, and a colon announces their second line
        return " ".join(lines[:2]) if lines[0].endswith(":") else lines[0]
    if any(line.startswith("Traceback") for line in lines):
        return lines[-1]
    return next((line for line in lines if COMPLAINT.search(line) or CODE_REPORT.search(line)), lines[-1])


def is_still_going(call: Event) -> bool:
    """Asking again is polling, then."""
    return _STILL_GOING.search(call.text) is not None


def gist(line: str) -> str:
    """An error without what differs from one time to the next."""
    return one_line(_VARIABLE.sub("#", paths.without_home(line[:LINE_LENGTH])).lower(), 100)


def http_status(line: str) -> str:
    match = _HTTP_STATUS.search(line[:LINE_LENGTH])
    return (match[1] or match[2]) if match else ""


def remote_fault(call: Event, line: str, subject: str) -> Fault | None:
    status = http_status(line)
    # Where the call chose the address, each address is a cause of its own.
    chosen = _HOST.search(f"{call.target} {call.arguments}"[:LINE_LENGTH])
    if status.startswith("5") or status in ("401", "408", "429") or (not status and _OUTAGE.search(line)):
        host = chosen or (_HOST.search(line) if call.role is Role.SHELL else None)
        return Fault(Mistake.OUTAGE, line, host[1] if host else subject)
    return (
        Fault(Mistake.FAILING_CALL, line, subject, f"{status} {chosen[1] if chosen else ''}".strip())
        if status
        else None
    )


def lines_in(text: str) -> list[str]:
    return [line for raw in text.split("\n") if (line := raw.strip()[:LINE_LENGTH]) and line != "…"]
