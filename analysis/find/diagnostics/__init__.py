"""Known diagnostics: errors of widely used tools, each with its real message, cause, rule and examples.

They are the TOML files in this folder. docs/reference/architecture.md says how to add one.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from analysis.logs.calls.output import complains, lines_in
from analysis.logs.calls.transcript import excerpt


class Example(Struct, frozen=True):
    command: str
    output: str
    exit_code: int = 1
    tool: str = ""  # if it is not the shell; `command` is then the file that it is given, if any


class Found(NamedTuple):
    line: str
    word: str  # the part of the command that is to blame
    subject: str


class Sign(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """One way in which a diagnostic shows."""

    name: str
    says: tuple[str, ...]  # the tool's real words; any of them, in one line
    command: str  # a pattern that the command line must have, or it cannot be the cause
    example: Example
    unless: str = ""  # a pattern of command lines that follow the rule already
    output: str = ""  # a pattern that the output must have too. Its group `subject` makes separate findings
    trigger: str = ""  # set where `command` fails every time; then the logs are checked for that
    needs_failure: bool = False  # otherwise it also counts where a pipe made the exit status 0
    any_tool: bool = False  # otherwise only the shell's calls count
    rule: dict[str, str] = {}  # by language; follows the diagnostic's rule where this sign was seen

    def applies_to(self, command: str) -> bool:
        return bool(re.search(self.command, command)) and not (self.unless and re.search(self.unless, command))

    def find(self, command: str, output: str, *, failed: bool) -> Found | None:
        """Where this sign shows in a call, or None if it does not."""
        words = next((words for words in self.says if words in output), None)
        if words is None:
            return None
        detail = re.search(self.output, output)
        if detail is None or not self.applies_to(command) or (self.needs_failure and not failed):
            return None
        lines = lines_in(output)
        line = next((line for line in lines if words in line), words)
        if not complains(line) and detail[0].strip():  # it only echoes the command, and the error stands elsewhere
            line = next((other for other in lines if detail[0] in other and complains(other)), line)
        blamed = re.search(self.command, command)
        word = blamed[0][-40:] if blamed else ""
        return Found(excerpt(line, 150, words), word, detail.groupdict().get("subject") or "")


class Diagnostic(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    cause: str  # for whoever reads the file; the owner's words are in the catalogues
    signs: tuple[Sign, ...]
    lookalikes: tuple[Example, ...]  # that must yield nothing
    rule: dict[str, str] = {}  # by language
    repair: bool = False  # the catalogues say what to mend
    said: str = ""  # a pattern for a line, in lower case, that gives the rule already
    sessions: int = 2  # it takes to open; more where the slip is cheap and common


@cache
def diagnostics() -> dict[str, Diagnostic]:
    """All the known diagnostics, by name."""
    found: dict[str, Diagnostic] = {}
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        entries = msgspec.toml.decode(path.read_bytes(), type=dict[str, list[Diagnostic]])["diagnostic"]
        found |= {entry.name: entry for entry in entries}
    return found
