"""Reads a call's output: which lines may be its error, and what in them is the same each time."""

import re
from functools import lru_cache

from analysis.logs.calls import paths
from store.records.event import Event
from store.text.clean import one_line

LINE_LENGTH = 400  # every pattern sees one line of at most this length, which bounds its time
CODE_REPORT = re.compile(
    r"^(?!at |zsh|\S*sh:).{0,200}?\.\w+(?::\d+:|\(\d+,\d+\))|^\s*(?:-+ )?(?:FAIL|not ok)|^error\[|AssertionError"
    r"|^CONFLICT |^E  "
)
_COMPLAINS = re.compile(
    r"(?i)\b(?:\w*error|\w*exception|fatal|failed|denied|refused|cannot|can't|could not|unable|invalid|unknown"
    r"|not (?:found|permitted|allowed|set|available|installed|configured|supported)|blocked|timed out"
    r"|required|exceeded|expired|unauthori[sz]ed|forbidden|aborted|no such|missing|chyba|nelze|neexistuje|nenalezen)\b"
)
# A brace, an echoed command, a stack frame, a usage text, a hint or a warning.
_NEVER_THE_ERROR = re.compile(
    r"(?i)^\W*$|^[$>+] |^at |^File \"|^Traceback|^usage\b|^hint:|^\W*warn(?:ing)?\b|^\(?command exited|^exit code"
    r"|^\"?(?:ok|success|tool)\"?: |^\"?status\"?: (?!timeout)|^\"\w+\": [\[{]$|^script (?:failed|error)\W*$|^wall time"
)
_HTTP_STATUS = re.compile(
    r"(?i)(?:error|status|http(?:/[\d.]+)?|code|returned|failed)\W{1,4}([45]\d\d)\b"
    r"|\b([45]\d\d) (?:client|server) error|^([45]\d\d)\b"
)
_TRANSIENT = re.compile(
    r"(?i)\btimed out\b|\btimeout\W*$|\bETIMEDOUT|ECONNRESET|EAI_AGAIN|connection (?:refused|reset|error|failed|closed)"
    r"|(?:failed|unable) to connect|error connecting|resolve host|name resolution|no such host|unreachable"
    r"|rate.?limit|too many requests|temporarily|try again|overloaded|fetch failed|already being held|is locked"
)
_EXPECTED_TYPE = re.compile(
    r"(?i)(?:expected(?: as)?|must be|should be)\W{1,4}(?:an? )?(string|number|integer|boolean|array|object)\b"
)
_NOTHING_FOUND = re.compile(
    r"(?i)\bno (?!api|key|token|credential)(?:\w+ ){0,2}(?:match(?:es|ing)?|results?|found)\b|\bnot found\b"
)
_JSON_MESSAGE = re.compile(r'"message": ?"([^"{]{8,})')
_STILL_GOING = re.compile(r"(?i)\b(?:pending|(?<!by )(?<!try )running|in[ _]progress|queued|waiting)\b")
_VARIABLE = re.compile(
    r"""https?://\S+|(?<!\w)(['"`‘])[^'"`’]{1,200}['"`’](?!:)|(?:[A-Za-z]:)?[\w.~-]*[/\\][\w./\\-]+"""
    r"|\b[\w-]*\d[\w.:-]*"
)
_CURL_CODES = {6: "could not resolve host", 7: "failed to connect", 28: "timed out"}
_TERSE_LINES = 3
# How programs say that they failed, whatever their exit status. A log line begins with its time, and is none of these.
_STATED_ERROR = re.compile(
    r"(?m)^(?:[\w.-]{1,40}: )?(?:(?i:\[?(?:error|fatal|chyba)\]?)(?: \(?\d+\)?)?:|[\w.]+(?:Error|Exception): "
    r"|❌|Failed to |Error (?:while )?\w+ing ).{3,}|\A[\w.-]{1,40}: [^\n:]{1,40} (?:blocked|denied|refused)\b.*"
    r"|\A[45]\d\d:? (?:Bad Request|Unauthorized|Forbidden|Not Found|Method Not Allowed)\s*\Z"
)
_ERROR_IN_JSON = re.compile(
    r'"(?:ok|success)": ?false|"(?:status|object|type)": ?"(?:error|failed)"|"errors?": ?(?:true|"[^"]|\{\s*"|\[\s*\{)'
    # The whole answer of a web framework that turns a request away.
    r'|^\{\s*"(?:error_?[mM]essages?": ?\[?"|status(?:Code)?": ?[45]\d\d\b'
    r'|detail": ?(?:"[^"]*"\s*\}|\[\s*\{\s*"(?:type|loc)"))'
)
_ENDS_WELL = re.compile(r"(?i)\b(?:done|ok|success\w*|saved|completed?|finished)\b")
_SUCCESS_IN_JSON = re.compile(r'"(?:ok|success)": ?true|": ?\[\s*\{(?<!errors": \[\{)(?<!errors":\[\{)')
_STATING_BYTES = 1500  # a longer output has done something, whatever it complains of


def lines_in(text: str) -> list[str]:
    lines = (line.strip()[:LINE_LENGTH] for line in text.split("\n"))
    return [line for line in lines if line and line != "…"]


def error_candidates(call: Event) -> list[str]:
    """The lines of a failed call's output that may be its error, the likeliest first."""
    lines = [line for line in lines_in(call.text) if not _NEVER_THE_ERROR.search(line)]
    complaints = [line for line in lines if complains(line)]
    if "Traceback (most recent call last)" in call.text:
        return complaints[::-1]
    if call.exit_code is None and lines and not lines[0].startswith('"'):  # a tool's own words come first
        return [" ".join(lines[:2]) if lines[0].endswith(":") else lines[0], *complaints]
    return complaints or (lines[-1:] if len(lines) <= _TERSE_LINES else [])


def stated_error(call: Event) -> str:
    """The error with which a call that counts as a success ended, if it did."""
    text = call.text.lstrip()
    if call.size > _STATING_BYTES:
        return ""
    if text.startswith("{"):
        error = _ERROR_IN_JSON.search(text, 0, 300)
        return message_in(text)[:LINE_LENGTH] if error and not _SUCCESS_IN_JSON.search(text, 0, error.start()) else ""
    error = _STATED_ERROR.search(text)
    is_at_an_end = error is not None and (error.start() == 0 or text.count("\n", error.end()) <= _TERSE_LINES)
    return error[0][:LINE_LENGTH] if error and is_at_an_end and not _ENDS_WELL.search(text, error.end()) else ""


def script_error(call: Event, script: str) -> str:
    """The error that a shell reports from a line of the script, which then runs on and may well end with 0."""
    found = re.search(rf"(?m)^\S*{re.escape(script)}: line \d+: .*", call.text)
    return found[0][:LINE_LENGTH] if found else ""


def silent_curl_error(call: Event) -> str:
    """What `curl -s` would have said, going by its exit status."""
    reason = "" if call.text.strip() else _CURL_CODES.get(call.exit_code or 0, "")
    return reason and f"curl: ({call.exit_code}) {reason}"


def complains(line: str) -> bool:
    return _COMPLAINS.search(line) is not None


def error_line(call: Event) -> str:
    """The likeliest error of a failed call, going by that call alone."""
    lines = error_candidates(call) or lines_in(call.text)[-1:]
    if lines:
        return lines[0]
    return f"exit {call.exit_code}" if call.exit_code else ""


def message_in(error: str) -> str:
    """The line of an error that says what went wrong. Of JSON, however often it was wrapped, that is its message."""
    unwrapped = error.replace("\\n", " ").replace('\\"', '"')
    # A notice, such as that of a new version, has a message too, and may stand before the error or after it.
    messages = _JSON_MESSAGE.findall(unwrapped, max(unwrapped.rfind('"error": {'), unwrapped.rfind('"error":{'), 0))
    if messages and ('"error"' in unwrapped or complains(messages[0])):
        status = http_status(error)
        return one_line(messages[0] if status in messages[0] else f"{status} {messages[0]}")
    complaints = [line for line in lines_in(error) if complains(line) and not _NEVER_THE_ERROR.search(line)]
    if not complaints or "\n" not in error:
        return one_line(error)
    return one_line(complaints[-1 if "Traceback (most recent call last)" in error else 0])


@lru_cache(maxsize=4096)  # each failure is compared with the same successes
def masked(line: str) -> str:
    """A line without the names, numbers, addresses and paths that differ from one time to the next."""
    status = http_status(line)
    text = one_line(_VARIABLE.sub("#", paths.without_home(line[:LINE_LENGTH])).lower(), 80)
    return f"{status} {text}" if status else text


def http_status(line: str) -> str:
    match = _HTTP_STATUS.search(line[:LINE_LENGTH])
    return next(group for group in match.groups() if group) if match else ""


def expected_type(line: str) -> str:
    """The JSON type that a validator's complaint asks for, if it is about a type."""
    match = _EXPECTED_TYPE.search(line)
    return match[1].lower() if match else ""


def is_transient(line: str) -> bool:
    """Whether the error is of a kind that passes by itself."""
    status = http_status(line)
    return status.startswith("5") or status in ("408", "429") or (not status and bool(_TRANSIENT.search(line)))


def finds_nothing(line: str) -> bool:
    """Whether a tool's error only says that there is no such thing as it was asked for."""
    return http_status(line) == "404" or _NOTHING_FOUND.search(line) is not None


def is_still_going(call: Event) -> bool:
    """Whether the output says that something is under way, so that asking again is polling."""
    return _STILL_GOING.search(call.text) is not None and not re.search(r"(?i)\bnot? (?:\w+ )?running", call.text)
