"""Finds, by contrast with the calls that worked, a failure's error line and what brings it about."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import as_json, nearly_always_fails, short_flags
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import Command
from analysis.logs.calls.output import error_candidates, lines_in, masked
from store.records.detection import Trigger

_NECESSARY = 0.8  # of the failures must match; the rest may have come about otherwise
_DEPTH = 2  # of subcommands; further words are mostly operands
_SUCCESSES_COMPARED = 40
_PLAIN_VALUE = re.compile(r"[\w*.:/-]{1,40}")
_QUERY_KEY = re.compile(r"[?&](\w{2,20}=)")
_SHAPE_STARTS = {"string": '"', "boolean": "[tf]", "object": r"\{", "array": r"\[", "number": r"[\d-]"}
_LOCAL_ADDRESS = r"\b(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b"


def telling_line(failure: Attempt, successes: Sequence[Attempt]) -> str:
    """The line that tells this failure from the successes of the same command. It may have none."""
    candidates = error_candidates(failure.call)
    if not candidates:
        return ""
    harmless = {masked(line) for success in successes[-_SUCCESSES_COMPARED:] for line in lines_in(success.call.text)}
    return next((line for line in candidates if masked(line) not in harmless), "")


def necessary_and_sufficient(
    failures: Sequence[Attempt], candidates: Iterable[Trigger], history: History
) -> Iterator[Trigger]:
    """The candidates that nearly all of the failures match, and that nearly always fail so."""
    for trigger, count in Counter(candidates).items():
        if count >= _NECESSARY * len(failures) and nearly_always_fails(history.matching(trigger).tally(failures)):
            yield trigger


def command_trigger(command: Command, depth: int) -> Trigger:
    """Matches the command's program with its first subcommands."""
    subcommands = command.subcommands[:depth]
    return Trigger(" ".join((command.tool, *subcommands)), program=command.tool, subcommands=subcommands)


def shared_trigger(commands: Sequence[Command]) -> Trigger:
    """Matches one program with the subcommands that all of these have. Where they part, operands begin."""
    depth = 0
    while depth < _DEPTH and len({command.subcommands[: depth + 1] for command in commands}) == 1:
        depth += 1
    return command_trigger(commands[0], depth)


def with_word(base: Trigger, word: str) -> Trigger:
    return Trigger(f"{base.text} {word}", program=base.program, subcommands=base.subcommands, word=word)


def command_features(command: Command) -> list[Trigger]:
    """What a command could be refused for, the most general first."""
    features = list(dict.fromkeys(command_trigger(command, depth) for depth in range(_DEPTH + 1)))
    base = features[-1]
    flags = [f"-{letter}" for letter in short_flags(command)] + [flag for flag in command.flags if flag[1] == "-"]
    features += [with_word(base, flag) for flag in dict.fromkeys(flags)]
    line = " ".join(command.arguments)
    for key in dict.fromkeys(_QUERY_KEY.findall(line)):
        features.append(Trigger(f"{command.tool} … {key}", program=command.tool, pattern=rf"[?&]{key}"))
    if re.search(_LOCAL_ADDRESS, line):  # first, because a guard against that says nothing of the program
        features.insert(0, Trigger(f"{command.tool} localhost", program=command.tool, pattern=_LOCAL_ADDRESS))
    return features


def parameter_features(attempt: Attempt) -> Iterator[Trigger]:
    """Each parameter of a tool's call, and each short value."""
    tool = attempt.call.tool
    for name, value in attempt.arguments.items():
        yield Trigger(f"{tool}({name})", tool=tool, word=name)
        if isinstance(value, bool) or (isinstance(value, str) and _PLAIN_VALUE.fullmatch(value)):
            yield Trigger(f"{tool}({name}: {as_json(value)})", tool=tool, word=name, value=as_json(value))


def shape_of(value: object) -> str:
    """The JSON type of a value."""
    shapes: dict[type, str] = {str: "string", bool: "boolean", dict: "object", list: "array"}
    return shapes.get(type(value), "number")


def with_shape(base: Trigger, name: str, value: object) -> Trigger:
    """Narrow a trigger to the calls in which a parameter has the JSON type of `value`."""
    shape = shape_of(value)
    text = f"{base.text.removesuffix(')')}, {name}: {shape})" if base.value else f"{base.tool}({name}: {shape})"
    return replace(base, text=text, pattern=f'"{re.escape(name)}":{_SHAPE_STARTS[shape]}')


def shaped_parameter(trigger: Trigger) -> str:
    """The name of the parameter whose type the trigger asks for, if any."""
    return trigger.pattern.partition('":')[0].removeprefix('"').replace("\\", "")
