"""The `reflect` command. Each subcommand is a module in `commands/`, loaded only when it is run."""

import argparse
import asyncio
import gc
import io
import logging
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from bot import config
from bot.catalogue import LANGUAGES, Catalogue, plain
from bot.logs import start_logging
from bot.terminal.screen import tell
from store.records.status import Status
from store.text.problem import Problem

Flags = dict[str, dict[str, Any]]

DONE, FAILED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130


def _not_negative(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not (value := kind(text)) >= 0:
            raise ValueError(text)
        return value

    return number


_SWITCH: dict[str, Any] = {"action": "store_true"}
_YES_OR_NO: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
_WINDOW: Flags = {"--window-days": {"type": _not_negative(int), "metavar": "N"}}
_WORKSPACE: Flags = {"--workspace": {"metavar": "NAME"}}
_LANGUAGE: Flags = {"--language": {"choices": LANGUAGES}}

COMMANDS: dict[str, Flags] = {
    "run": {},
    "analyze": _WINDOW
    | _WORKSPACE
    | {"--deadline-minutes": {"type": _not_negative(float), "metavar": "N"}, "--dry-run": _SWITCH, "--all": _SWITCH},
    "findings": _WORKSPACE | {"--status": {"choices": [status.value for status in Status]}, "--json": _SWITCH},
    "stats": _WINDOW | {"--json": _SWITCH},
    "review": {"id": {"metavar": "ID", "nargs": "?"}} | _WORKSPACE,
    "note": {"text": {"metavar": "TEXT", "nargs": "+"}} | _WORKSPACE,
    "history": {},
    "revert": {"sha": {"metavar": "SHA"}, "--reject": _SWITCH},
    "export": {**_WORKSPACE, "--against": {"metavar": "FOLDER"}},
    "init": _LANGUAGE
    | {
        "--workspace": {"action": "append", "metavar": "[AGENT:]PATH"},
        "--token": {},
        "--api-base": {"metavar": "URL"},
        "--user": {"action": "append", "type": int, "metavar": "ID"},
        "--state-dir": {"metavar": "PATH"},
        "--model": _YES_OR_NO,
        "--exclude-cli": _YES_OR_NO,
        "--import": {**_YES_OR_NO, "dest": "take_over"},
        "--yes": _SWITCH,
        "--force": _SWITCH,
    },
    "doctor": {},
    "demo": _LANGUAGE,
    "import": {"file": {"metavar": "FILE"}, "--workspace": {"metavar": "NAME"}},
}


def script() -> int:
    """`main`, as a process of its own."""
    gc.set_threshold(50_000)  # events and parsed lines hold no cycles, so looking for them often is wasted
    status = main()
    gc.freeze()  # nor need every module be taken apart on the way out
    return status


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal that lacks a letter is no reason to fail
        sys.stdout.reconfigure(errors="replace")
    early = argparse.ArgumentParser(prog="reflect", add_help=False, allow_abbrev=False)
    early.add_argument("--config")
    early.add_argument("--version", action="store_true")
    known, rest = early.parse_known_args(argv)
    if known.version:
        from importlib.metadata import version

        print(f"reflect {version('reflect-bot')}")
        return DONE
    path = config.locate(known.config)
    say = Catalogue(config.language_of(path))
    arguments = parser(say, rest).parse_args(rest)
    arguments.config, arguments.config_is_named = path, bool(known.config or os.environ.get("REFLECT_CONFIG"))
    start_logging(with_time=arguments.command == "run")
    return _run(arguments, say)


def parser(say: Catalogue, words: Sequence[str] = ("--help",)) -> argparse.ArgumentParser:
    """The help texts are worded only where `words` asks for help."""

    def text(key: str) -> str:
        return plain(say(key)).replace("%", "%%") if {"-h", "--help"} & set(words) else ""

    root = argparse.ArgumentParser(prog="reflect", description=text("cli-about"))
    root.add_argument("--config", metavar="FILE", help=text("flag-config"))
    root.add_argument("--version", action="store_true", help=text("flag-version"))
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, flags in COMMANDS.items():
        command = commands.add_parser(name, help=text(f"cli-{name}"), description=text(f"cli-{name}"))
        for flag, options in flags.items():
            own = "-name" if flag == "--workspace" and name != "init" else ""
            command.add_argument(flag, help=text(f"flag-{flag.lstrip('-')}{own}"), **options)
    return root


def _run(arguments: argparse.Namespace, say: Catalogue) -> int:
    module = import_module(f"bot.commands.{'import_legacy' if arguments.command == 'import' else arguments.command}")
    try:
        return DONE if asyncio.run(module.main(arguments)) else FAILED
    except Problem as problem:
        tell(say.phrase(problem.phrase), error=True)
        return WRONG_USAGE if isinstance(problem, config.UsageProblem) else FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except Exception:
        logging.getLogger(__name__).exception("Unexpected failure")  # the log redacts its traceback
        return FAILED
