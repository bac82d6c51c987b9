"""The working form of an import: the module's real names, and the Python and the folder in which it is found."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from analysis.find.detectors.guessed_code import module_in
from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, most_usual
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.safeguards import override_in
from analysis.propose.remedies.working_form.form import Form, reached, recurs, rescues
from analysis.propose.remedies.working_form.meaning import has_any_of, is_harmless, words_in
from analysis.propose.remedies.working_form.same_job import does_more
from analysis.propose.remedies.working_form.usage import RUNNER, Usage, set_up_of, usage_of
from analysis.propose.remedies.working_form.writing import with_set_up

_FINDS_MODULES = ("$PYTHON", "$VIRTUAL_ENV")
_PLAIN = re.compile(r"[\w~./=: -]{1,120}")
# The import works in these only because something was installed, or its failure was caught.
_PROVES_NOTHING = re.compile(r"\binstall\b|--with\b|except \(?(?:Import|ModuleNotFound)Error|sys\.path")
_LACKING_NAME = re.compile(r"cannot import name '(\w+)'")


class _Import(NamedTuple):
    module: str
    start: str  # the command line up to the interpreter; nothing for a tool that runs code
    statement: str


def forms(sighting: Sighting, history: History) -> Iterator[Form]:
    groups = rescues(sighting, _imports_reached, key=lambda found: (found.module, found.start))
    taught = set()  # modules; a second way to start Python would only leave the agent to choose
    for group in sorted(groups, key=reached, reverse=True):
        module, start, _ = group[0].found
        uses = [use for use in history.attempts if use.worked and module in use.code and _statement(use, module)]
        if module in taught:
            continue
        if recurs([*(use for use in uses if _start(use) == start), *(rescue.later for rescue in group)]):
            taught.add(module)
            statement = most_usual(rescue.found.statement for rescue in group)
            yield Form(f'{start} -c "{statement}"' if start else statement, reached(group))


def _imports_reached(occurrence: Occurrence, later: Attempt) -> list[_Import]:
    failed, module = occurrence.attempt, module_in(occurrence.line)
    assert failed is not None
    start = _start(later)
    if not module or not later.worked or start is None or _PROVES_NOTHING.search(later.code) or override_in(later.code):
        return []
    statement = _statement(later, module)
    if occurrence.command and occurrence.command.script:
        same = [command for command in later.commands if command.tool == occurrence.command.tool]
        if not same or does_more(usage_of(failed, occurrence.command), usage_of(later, same[0])):
            return []
        statement = f"import {module}" if start != _start(failed) else ""
    is_changed = (start, statement) != (_start(failed), _statement(failed, module))
    is_installed = any("install" in other.code for other in failed.rest[: failed.rest.index(later)])
    is_same_thing = is_harmless(*(words_in(statement) - words_in(failed.code)))
    if lacking := _LACKING_NAME.search(occurrence.line):  # a name that shares no word with it is another thing
        is_same_thing &= has_any_of(words_in(lacking[1]), words_in(statement))
        is_same_thing &= _is_on_one_branch(_statement(failed, module), statement)
    return (
        [_Import(module, start, statement)] if statement and is_changed and is_same_thing and not is_installed else []
    )


def _is_on_one_branch(failed: str, later: str) -> bool:
    """Whether one statement's module lies within the other's. A name from another branch may be a namesake."""
    paths = [statement.split(" ")[1].split(".") for statement in (failed, later) if statement]
    return all(len(set(parts)) == 1 for parts in zip(*paths, strict=False))


def _start(attempt: Attempt) -> str | None:
    """How the call starts its Python. None if that cannot be written plainly."""
    for command in attempt.commands:
        if command.program.startswith("python"):
            parts = {key: str(value) for key, value in set_up_of(attempt, command).items()}
            parts[RUNNER] = parts[RUNNER].split(" ")[0] if command.script and not command.launchers else parts[RUNNER]
            parts[RUNNER] = parts[RUNNER].removesuffix(f" {command.script}")
            is_safe = not does_more(None, Usage(attempt, command, (command.program,), dict(parts)))
            # Another variable has no part in an import, and may hold anything.
            parts = {key: value for key, value in parts.items() if key[0] != "$" or key.startswith(_FINDS_MODULES)}
            return with_set_up(parts) if is_safe and all(map(_PLAIN.fullmatch, parts.values())) else None
    return None if attempt.is_shell else ""


def _statement(attempt: Attempt, module: str) -> str:
    """What the code takes from the module, as one import statement."""
    name = re.escape(module)
    if found := re.search(rf"\bfrom ({name}[\w.]*) import (\w+(?:, *\w+)*)", attempt.code):
        return f"from {found[1]} import {found[2]}"
    if not re.search(rf"\bimport (?:[\w.]+, *)*{name}\b", attempt.code):
        return ""
    used = sorted(set(re.findall(rf"(?<![\w./]){name}\.([A-Za-z_]\w*)(?=\()", attempt.code)))
    return f"from {module} import {', '.join(used[:4])}" if used else f"import {module}"
