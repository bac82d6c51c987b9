"""What a tool's result says. There is no error flag, and older versions cut results short."""

import re
from typing import NamedTuple

from analysis.logs.agents.values import arguments_of, without_ending
from store.records.event import Outcome, Role

# One of these follows the result of a tool that failed.
_HINTS = (
    "[Analyze the error above and try a different approach.]",
    "[Consider this result in the context of the user's goal and decide whether and how to proceed.]",
)
_EXIT_CODE = re.compile(r"Exit code: (-?\d{1,10})(?:\nElapsed: [\d.]+s)?$")
_RUNNING = re.compile(
    r"^Process (?:running|stopping)\. session_id: (\w+)"
    r"(?:\n(?:Output silent for|Runtime remaining:|Elapsed:|Initial wait|Wait timed out) .*)*\Z",
    re.MULTILINE,
)
_STATE_CHARACTERS = 500  # at the end of a result, which say whether its command still runs
_NOT_OBSERVED = re.compile(r"\nWait target not observed: .*")
_STOPPED = re.compile(
    r"^Session terminated\.(?: Reason: \w+\.)?(?:\nOutput collection .*)?(?:\nStdin closed\.)?\Z", re.MULTILINE
)
_SAVED = "[tool output persisted]\n"  # a long result goes to a file, and only its ends are shown
_SAVED_ENDINGS = (
    "\nResult truncated. Read the saved file if you need the complete output.",
    "\n...\nPreview is also truncated.",
    "\n...\n(Read the saved file if you need the full output.)",
)
_CUT = re.compile(r"\.\.\. \(truncated(?:, \d+ more chars)?\)$")
_STANDARD_ERROR = "STDERR:\n"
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
    running: str = ""  # the id of the command, if it has not ended

    @property
    def is_commands(self) -> bool:
        """Whether it tells how a command is doing, and not that the tool failed to find out."""
        return bool(self.running) or self.exit_code is not None

    @property
    def was_stopped(self) -> bool:
        return self.outcome is Outcome.CANCELLED and self.exit_code is not None


def result_of(content: str, role: Role) -> Result:
    shown = _preview(content) if content.startswith(_SAVED) else content
    body, hinted = _without_hint(shown.rstrip())
    if body.startswith(_CANCELLED):
        return Result(Outcome.CANCELLED, body)
    if role in (Role.SHELL, Role.POLL):
        if result := _of_command(body, is_cut=content.startswith(_SAVED) or bool(_CUT.search(body[-50:]))):
            return result
        if content.startswith(_SAVED):  # up to 0.3.5 only the beginning is shown, so how it ended is unknown
            return Result(Outcome.PENDING, _plain(body))
    elif role is Role.OTHER and body.startswith('{"error": "'):  # as `web_fetch` says it
        report = arguments_of(body.partition("\n")[0])
        return Result(Outcome.FAILED, str(report.get("error") or body))
    return Result(Outcome.FAILED if hinted or body.startswith(_FAILED) else Outcome.OK, body)


def _of_command(body: str, *, is_cut: bool) -> Result | None:
    """How the command ended or that it still runs, if the result says."""
    body = body[:-_STATE_CHARACTERS] + _NOT_OBSERVED.sub("", body[-_STATE_CHARACTERS:])
    output, code = without_ending(body, _EXIT_CODE)
    if code is not None:
        if _STOPPED.search(output, max(0, len(output) - _STATE_CHARACTERS)):
            return Result(Outcome.CANCELLED, _plain(output), code)
        return Result(Outcome.FAILED if code else Outcome.OK, _plain(output), code)
    if running := _RUNNING.search(body, max(0, len(body) - _STATE_CHARACTERS)):
        return Result(Outcome.PENDING, _plain(body[: running.start()]), running=running[1])
    if is_cut and (_PLAIN_FAILURE.search(body) or _COMPLAINT.search(body.partition(_STANDARD_ERROR)[2])):
        return Result(Outcome.FAILED, _plain(body))
    return None


def _plain(output: str) -> str:
    return output.replace(_STANDARD_ERROR, "", 1).strip()


def _preview(content: str) -> str:
    preview = content.partition("\nPreview:\n")[2].rstrip()
    for ending in _SAVED_ENDINGS:
        preview = preview.removesuffix(ending)
    return preview or content


def _without_hint(text: str) -> tuple[str, bool]:
    for hint in _HINTS:
        if text.endswith(hint):
            return text.removesuffix(hint).rstrip(), True
    return text, False
