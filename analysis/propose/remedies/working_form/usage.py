"""One use of a program or a tool, taken apart so that uses can be compared and written as a form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from analysis.llm.privacy import Placeholders
from analysis.logs.calls import paths, shell
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import Command
from store.records.event import Role
from store.text.redact import MASK

# The keys of what comes before a command. A variable's key is `$NAME`, and an operand's `#0`.
FOLDER, SOURCE, RUNNER = "(cd)", "(source)", "(runner)"
_SELECTORS = ("action", "command", "operation", "subagent_type")  # they say which of a tool's jobs is meant
_IRRELEVANT_LAUNCHERS = ("timeout", "time", "env", "nice")
_SWITCHES = ("--json", "--verbose", "--quiet", "--plain", "--raw", "--all", "--noEmit")
_SHAPES = {
    "<url>": re.compile(r"\w+://.*", re.DOTALL),
    "<time>": re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:.*|\d\d?:\d\d"),
    "<date>": re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}"),
    "<number>": re.compile(r"-?[\d.]{1,12}"),
    "<text>": re.compile(r".*\s.*", re.DOTALL),
    "<path>": re.compile(r".*/.*|.*\.[a-z]{1,5}"),
    "<id>": re.compile(r"\$.*|(?=.*\d)[\w-]{4,}"),
}
_PREFIXED = re.compile(r"([a-z]{2,12}:)(?=.*\d{3})[\w:-]+")


@dataclass(frozen=True, eq=False)
class Usage:
    attempt: Attempt
    command: Command | None  # None for a tool's call
    name: tuple[str, ...]  # the program with its subcommands, or the tool with its action
    parts: dict[str, object]  # its set-up, options and operands, or its arguments, in their order

    @cached_property
    def features(self) -> frozenset[tuple[str, str]]:
        """Each part by its key alone, with its value, and with its value's shape."""
        features = set()
        for key, value in self.parts.items():
            features |= {(key, ""), (key, f"={value}"), (key, shape_of(value))}
        return frozenset(features)

    @cached_property
    def values(self) -> set[str]:
        return {str(value) for key, value in self.parts.items() if not is_set_up(key) and not isinstance(value, bool)}


def is_set_up(key: str) -> bool:
    return key.startswith(("(", "$"))


def usages_in(attempt: Attempt) -> Iterator[Usage]:
    if attempt.is_shell:
        for command in shell.working(attempt.commands):
            yield usage_of(attempt, command)
    elif attempt.call.role in (Role.OTHER, Role.SKILL):
        yield usage_of(attempt, None)


def usage_of(attempt: Attempt, command: Command | None, depth: int | None = None) -> Usage:
    """`depth` says how many of the command's plain words are subcommands. By default all are."""
    if command is None:
        parts = {key: value for key, value in attempt.arguments.items() if key and value not in (None, "")}
        selected = [str(parts[key]) for key in _SELECTORS if re.fullmatch(r"[\w:-]{1,40}", str(parts.get(key, "")))]
        return Usage(attempt, None, (attempt.call.tool, *selected[:1]), parts)
    subcommands = command.subcommands[:depth]
    parts = set_up_of(attempt, command) | _arguments(command.own_arguments[len(subcommands) :])
    return Usage(attempt, command, (command.tool, *subcommands), parts)


def set_up_of(attempt: Attempt, command: Command) -> dict[str, object]:
    """Where and how the command is started: its folder, what is sourced or set for it, and its launcher."""
    parts: dict[str, object] = {}
    if command.folder and (folder := attempt.path(".", command)) != ".":
        parts[FOLDER] = folder
    if command.arguments[:1] == ("-C",) and command.arguments[1:] and command.own_arguments != command.arguments:
        parts[FOLDER] = attempt.path(command.arguments[1], command)
    before = attempt.commands[: attempt.commands.index(command)]
    for earlier in before:
        if earlier.program in ("source", ".") and earlier.operands:
            parts[SOURCE] = paths.shorten(earlier.operands[0], attempt.call.root)
    for name in [name for other in (*before, command) for name in other.variables]:
        value = re.search(rf"""\b{re.escape(name)}=("[^"]*"|'[^']*'|[^\s;]*)""", attempt.call.target)
        parts[f"${name}"] = value[1].strip("\"'") if value else ""
    words = [launcher for launcher in command.launchers if launcher not in _IRRELEVANT_LAUNCHERS]
    words += dict.fromkeys(filter(None, (command.written, command.script)))
    parts[RUNNER] = " ".join(
        attempt.transcript.path(word, attempt.call) if word[0] in "/~" else word for word in words if word
    )
    return parts


def _arguments(words: tuple[str, ...]) -> dict[str, object]:
    """An option takes the word after it, unless that is an option too."""
    parts: dict[str, object] = {}
    option, operands = "", 0
    for word in words:
        if re.match(r"--?[A-Za-z]", word):
            name, has_value, value = word.partition("=")
            parts[name] = value if has_value else True
            option = "" if has_value else name
        elif option and (option not in _SWITCHES or "," in word):
            parts[option], option = word, ""
        else:
            parts[f"#{operands}"], option = word, ""
            operands += 1
    return parts


def shape_of(value: object) -> str:
    """A placeholder that says what kind of value this is, and nothing of the value itself."""
    if not isinstance(value, str):
        return {bool: "<switch>", list: "[…]", dict: "{…}"}.get(type(value), "<number>")
    hidden = Placeholders().hide(value)
    if hidden != value and re.fullmatch(r"\[\w+-\w+\]", hidden):
        return "<e-mail address>" if "@" in value else "<phone number>"
    if MASK in value:
        return "<secret>"
    if prefixed := _PREFIXED.fullmatch(value):
        return f"{prefixed[1]}<id>"
    return next((shape for shape, pattern in _SHAPES.items() if pattern.fullmatch(value)), "<name>")
