"""What a tool's result says. There is no error flag, and older versions cut results short."""

import re
from typing import NamedTuple

from analysis.logs.agents.values import arguments_of, without_ending
from store.records.event import Outcome, Role

_RETRY_HINT = "[Analyze the error above and try a different approach.]"
_EXIT_CODE = re.compile(r"Exit code: (-?\d{1,10})(?:\nElapsed: [\d.]+s)?$")
_CUT = re.compile(r"\.\.\. \(truncated(?:, \d+ more chars)?\)$")
_STANDARD_ERROR = "STDERR:\n"
_STOPPED = "Session terminated."  # at the agent's own request
_FAILED = ("Error", "Warning: old_text appears", "(MCP tool call failed", "(MCP tool call timed out")
_CANCELLED = ("Error: Task interrupted before", "(MCP tool call was cancelled)", "[Tool result unavailable")
# These tell of a failure even where standard error was sent to the output.
_PLAIN_FAILURE = re.compile(
    r"^(?:Traceback \(most recent call last\):|fatal: |(?:Error: )?unknown (?:flag|option))|: command not found$",
    re.MULTILINE,
)
# Standard error also carries progress and warnings, which prove nothing.
_COMPLAINT = re.compile(
    r"^(?:\S+: )?(?:fatal|\w*[Ee]rror|ERROR|E)[: ]|^\S+: (?:cannot|can't) "
    r"|not found$|No such file or directory|Permission denied|[Ss]yntax error|^curl: \(\d+\)",
    re.MULTILINE,
)


class Result(NamedTuple):
    outcome: Outcome
    text: str
    exit_code: int | None = None


def result_of(content: str, role: Role) -> Result:
    body = content.rstrip().removesuffix(_RETRY_HINT).rstrip()
    if body.startswith(_CANCELLED):
        return Result(Outcome.CANCELLED, body)
    failed = content.rstrip().endswith(_RETRY_HINT) or body.startswith(_FAILED)
    if role in (Role.SHELL, Role.POLL):
        output, code = without_ending(body, _EXIT_CODE)
        plain = output.replace(_STANDARD_ERROR, "", 1).strip()
        if code is not None:
            return Result(Outcome.FAILED if code and not output.endswith(_STOPPED) else Outcome.OK, plain, code)
        lost_its_code = _CUT.search(body[-50:])
        if lost_its_code and (_PLAIN_FAILURE.search(body) or _COMPLAINT.search(body.partition(_STANDARD_ERROR)[2])):
            return Result(Outcome.FAILED, plain)
    elif role is Role.OTHER and body.startswith('{"error": "'):  # as `web_fetch` says it
        return Result(Outcome.FAILED, str(arguments_of(body).get("error") or body))
    return Result(Outcome.FAILED if failed else Outcome.OK, body)
