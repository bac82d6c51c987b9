"""The `reflect` command. Each subcommand is a module in `commands/`, loaded only when it is run."""

import asyncio
import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import FrameType
from typing import Any

from bot.app.config import ConfigFile, UsageProblem
from bot.cli.usage import parsing
from bot.cli.usage.help import help_text
from bot.terminal.screen import tell
from bot.words.catalogue import Catalogue
from store.text.clean import visible
from store.text.problem import Problem
from store.text.redact import redact

DONE, FAILED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130
_BY_SIGNAL = 128  # plus its number, as shells report it


def script() -> int:
    """Run the process's own command line. The launcher calls this."""
    # These two spare the garbage collector work that costs a first analysis a tenth of its time.
    gc.set_threshold(50_000)  # parsed lines hold no cycles
    termination = _Termination()
    status = main(sys.argv[1:])
    gc.freeze()  # the modules need not be taken apart on the way out
    if status == INTERRUPTED and termination.received:
        return _BY_SIGNAL + termination.received
    return status


def main(words: Sequence[str]) -> int:
    """Do what a command line asks, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal that lacks a letter is no reason to fail
        sys.stdout.reconfigure(errors="replace")
    try:
        named_file, wants_version, rest = parsing.take_global_flags(words)
    except UsageProblem as problem:
        return _refuse(problem, "", Catalogue(ConfigFile.find(None).language))
    if wants_version:
        from importlib.metadata import version

        print(f"reflect {version('reflect-bot')}")
        return DONE
    config_file = ConfigFile.find(named_file)
    say = Catalogue(config_file.language)
    command = ""
    try:
        command = parsing.command_of(rest)
        values = parsing.values_of(command, rest[1:])
    except parsing.HelpWanted:
        tell(help_text(command, say))
        return DONE
    except UsageProblem as problem:
        return _refuse(problem, command, say)
    _start_logging(with_time=command == "run")
    return _run(command, config_file, values, say)


def _refuse(problem: UsageProblem, command: str, say: Catalogue) -> int:
    """Say what is wrong with the command line, and where its help is."""
    tell(say.phrase(problem.phrase), say("usage-see-help", command=f"reflect {command}".strip()), error=True)
    return WRONG_USAGE


def _run(command: str, config_file: ConfigFile, values: dict[str, Any], say: Catalogue) -> int:
    module = import_module(f"bot.cli.commands.{'import_legacy' if command == 'import' else command}")
    try:
        return DONE if asyncio.run(module.main(config_file, **values)) else FAILED
    except Problem as problem:
        tell(say.phrase(problem.phrase), error=True)
        return WRONG_USAGE if isinstance(problem, UsageProblem) else FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except Exception:
        logging.getLogger(__name__).exception("Unexpected failure")  # the log redacts its traceback
        return FAILED


class _Redacting(logging.Formatter):
    """Keeps secrets and control characters out of the log."""

    def format(self, record: logging.LogRecord) -> str:
        return visible(redact(super().format(record)))


def _start_logging(*, with_time: bool) -> None:
    """Log the bot's own news, and only the warnings of everything else."""
    handler = logging.StreamHandler()
    pattern = "%(asctime)s %(levelname)s %(message)s" if with_time else "%(message)s"
    handler.setFormatter(_Redacting(pattern, "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)


class _Termination:
    """Makes SIGTERM and SIGHUP end a command as Ctrl-C does, so that it stops its programs and removes its files."""

    def __init__(self) -> None:
        self.received: int | None = None  # the signal that came
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:  # under `nohup` one is ignored, and stays so
                signal.signal(number, self._interrupt)

    def _interrupt(self, number: int, _: FrameType | None) -> None:
        self.received = number
        if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:  # as in a script's background job
            raise KeyboardInterrupt
        signal.raise_signal(signal.SIGINT)
