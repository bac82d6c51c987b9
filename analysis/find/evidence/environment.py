"""Whether a command ran inside a project's own environment, and through which launcher."""

import re

from analysis.find.sighting import Occurrence
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import Command

_PYTHON_PROGRAM = re.compile(r"python[\d.]*|pip3?|pytest|ruff|mypy")
_VENV_LAUNCHERS = ("uv run", "poetry run", "pipenv run", "pdm run")
_OTHER_LAUNCHERS = ("pnpm exec", "bundle exec", "mise exec", "python3 -m", "python -m")
_DOWNLOADERS = ("npx", "bunx")  # for a name that the project lacks, they fetch a stranger's package
_ADDS_PACKAGES = re.compile(r"--with\b|\b(?:npx|bunx)(?: -\S+)* (?:-p |--package|@)")
_VENV_FOLDER = re.compile(r"(?<![^\s\"'])((?:[^\s\"']*/)?\.?venv)/bin/")


def is_bare_python(command: Command) -> bool:
    """Whether it runs Python or one of its tools from the PATH, and not from a project's environment."""
    launchers = [launcher for launcher in command.launchers if launcher not in ("timeout", "time", "env")]
    first = next(iter(launchers), command.written).removesuffix(" -m")
    return _PYTHON_PROGRAM.fullmatch(first) is not None


def venv_launcher(failure: Occurrence, later: Attempt) -> str:
    """How a later call did the same Python work inside the project's environment, if it did."""
    failed = failure.command
    if failed is None:
        return ""
    for command in later.commands:
        is_same_work = command.tool == failed.tool or (command.is_inline_script and failed.is_inline_script)
        if is_same_work and not command.asks_for_help:
            return _environment_of(command, later, _VENV_LAUNCHERS)
    return ""


def launcher_of(program: str, later: Attempt) -> str:
    for command in later.commands:
        if command.program == program and command.shows_errors:
            for_checks = _DOWNLOADERS if command.is_check else ()
            return _environment_of(command, later, _VENV_LAUNCHERS + _OTHER_LAUNCHERS + for_checks)
    return ""


def _environment_of(command: Command, attempt: Attempt, launchers: tuple[str, ...]) -> str:
    """The launcher or the `bin/` folder through which the command reached the project's environment, if any."""
    if folder := _VENV_FOLDER.search(attempt.call.target):  # by its path, or by activating it
        found = attempt.path(folder[1], command)
        # An environment elsewhere belongs to something else, and is no home for all of this project's Python.
        return f"{found}/bin/" if "/" not in found else ""
    if _ADDS_PACKAGES.search(attempt.call.target):  # then the packages that it names were the fix
        return ""
    used = next((used for used in command.launchers if used.endswith(launchers)), "")
    used = paths.without_home(used)
    # A launcher that is off the PATH keeps its path, if that is where a home's programs are.
    return used if used.startswith(("~/.local/bin/", "~/.cargo/bin/")) else used.rpartition("/")[2]
