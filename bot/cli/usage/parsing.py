"""Reads a command line with click, and turns click's English errors into problems that can be translated."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import click

from bot.app.config import UsageProblem
from bot.cli.usage.parameters import COMMANDS, CONFIG, HELP, VERSION

_END_OF_FLAGS = "--"
# A negative number is no flag, nor is a sentence that starts with a dash, as a note may.
_FLAG = re.compile(r"--[^\s=]+(=.*)?|-[^\s\d.]\S*", re.DOTALL)


class HelpWanted(Exception):
    """The command line asks for help, so the rest of it need not be valid."""


def take_global_flags(words: Sequence[str]) -> tuple[str | None, bool, list[str]]:
    """Return the values of `--config` and `--version`, which may stand anywhere, and the other words."""
    end = words.index(_END_OF_FLAGS) if _END_OF_FLAGS in words else len(words)
    context = _parse([CONFIG, VERSION], words[:end], ignore_unknown_options=True)
    named_file = context.params["config"]
    if named_file and _FLAG.fullmatch(named_file):
        raise UsageProblem("usage-needs-value", flag="--config")
    return named_file, context.params["version"], [*context.args, *words[end:]]


def command_of(words: Sequence[str]) -> str:
    """Return the first word, which must name a command."""
    if not words:
        raise UsageProblem("usage-no-command", commands=", ".join(COMMANDS))
    if words[0] in HELP.opts:
        raise HelpWanted
    if words[0] not in COMMANDS:
        raise UsageProblem("usage-unknown-command", word=words[0], commands=", ".join(COMMANDS))
    return words[0]


def values_of(command: str, words: Sequence[str]) -> dict[str, Any]:
    """Read the words after a command into the keyword arguments of its `main`."""
    parameters = [*COMMANDS[command], HELP]
    context = _parse(parameters, _spelled_out(words, _options_by_flag(parameters)))
    if context.args:
        raise UsageProblem("usage-extra", words=" ".join(context.args))
    return context.params


def _parse(parameters: list[click.Parameter], words: Sequence[str], **settings: Any) -> click.Context:
    command = click.Command("reflect", params=parameters, add_help_option=False)
    try:
        return command.make_context("reflect", list(words), allow_extra_args=True, **settings)
    except click.NoSuchOption as error:
        raise UsageProblem("usage-unknown-flag", flag=error.option_name) from None
    except click.BadOptionUsage as error:
        if _options_by_flag(parameters)[error.option_name].is_flag:
            raise UsageProblem("usage-takes-no-value", flag=error.option_name) from None
        raise UsageProblem("usage-needs-value", flag=error.option_name) from None
    except click.BadParameter as error:
        raise _bad_value(error) from None


def _bad_value(error: click.BadParameter) -> UsageProblem:
    assert error.param is not None
    if isinstance(error, click.MissingParameter):
        return UsageProblem("usage-missing", name=error.param.human_readable_name)
    flag, kind = error.param.opts[0], error.param.type
    if isinstance(kind, click.Choice):
        return UsageProblem("usage-needs-choice", flag=flag, choices=", ".join(kind.choices))
    if isinstance(kind, click.FloatRange):
        return UsageProblem("usage-needs-amount", flag=flag)
    if isinstance(kind, click.IntRange):
        return UsageProblem("usage-needs-count", flag=flag)
    return UsageProblem("usage-needs-integer", flag=flag)


def _options_by_flag(parameters: Iterable[click.Parameter]) -> dict[str, click.Option]:
    options: dict[str, click.Option] = {}
    for parameter in parameters:
        if isinstance(parameter, click.Option):
            options |= dict.fromkeys([*parameter.opts, *parameter.secondary_opts], parameter)
    return options


def _spelled_out(words: Sequence[str], options: dict[str, click.Option]) -> list[str]:
    """Write each flag in full, and put the arguments after `--`.

    By itself click knows no abbreviations, takes any word with a dash for a flag, and takes a flag for a missing value.
    """
    flags: list[str] = []
    arguments: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if word == _END_OF_FLAGS:
            arguments.extend(remaining)
        elif not _FLAG.fullmatch(word):
            arguments.append(word)
        else:
            typed, equals, value = word.partition("=")
            flag = _completed(typed, options)
            if flag in HELP.opts:
                raise HelpWanted
            flags.append(flag + equals + value)
            if flag in options and not options[flag].is_flag and not equals:
                flags.append(_value_after(flag, next(remaining, None)))
    return [*flags, _END_OF_FLAGS, *arguments]


def _completed(typed: str, flags: Iterable[str]) -> str:
    """Return the one flag that starts with `typed`. An unknown one is left for click to refuse."""
    matches = [flag for flag in flags if flag.startswith(typed)]
    if typed in matches or not matches:
        return typed
    if len(matches) > 1:
        raise UsageProblem("usage-ambiguous", flag=typed, flags=", ".join(matches))
    return matches[0]


def _value_after(flag: str, word: str | None) -> str:
    if word is None or _FLAG.fullmatch(word):
        raise UsageProblem("usage-needs-value", flag=flag)
    return word
