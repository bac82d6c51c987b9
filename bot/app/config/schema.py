"""The keys that the configuration file may hold, and the checks that name a wrong one."""

import os
import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from analysis.llm.settings import ModelSettings
from store.seconds import DAY
from store.text.problem import Problem
from store.text.redact import protect

# msgspec words an error as "Expected `int`, got `str` - at `$.analysis.keep_days`".
_FAULT = re.compile(r"(?P<cause>.*?)(?: - at `\$\.?(?P<key>.*)`)?", re.DOTALL)


class UsageProblem(Problem):
    """Wrong usage or configuration: exit status 2."""


class Telegram(Struct, frozen=True):
    token: str = ""
    allowed_users: tuple[int, ...] = ()
    api_base: str = "https://api.telegram.org"
    proxy: str = ""


class Schedule(Struct, frozen=True):
    analysis: str = "03:30"
    collect_seconds: Annotated[float, Meta(gt=0, le=DAY)] = 60
    summary: str = ""


class Analysis(Struct, frozen=True):
    window_days: Annotated[int, Meta(ge=0)] = 21
    deadline_minutes: Annotated[float, Meta(ge=0)] = 20
    keep_days: Annotated[int, Meta(ge=1)] = 180


class RehearsalEntry(Struct, frozen=True):
    tries: Annotated[int, Meta(ge=0, le=50)] = 6
    base_url: str = ""
    name: str = ""
    api_key: str = ""


class WorkspaceEntry(Struct, frozen=True):
    path: str
    name: str = ""
    agent: str = "nanobot"
    sessions: str = ""
    exclude: tuple[str, ...] = ()
    known_lessons: tuple[Annotated[str, Meta(pattern="^[^/]")], ...] = ()
    deployed: tuple[str, ...] = ()


class Settings(Struct, frozen=True):
    """The file, key for key."""

    language: str = "en"
    timezone: str = ""
    state_dir: str = ""
    telegram: Telegram = Telegram()
    schedule: Schedule = Schedule()
    analysis: Analysis = Analysis()
    model: ModelSettings | None = None
    rehearsal: RehearsalEntry = RehearsalEntry()
    workspace: tuple[WorkspaceEntry, ...] = ()


SECTIONS: dict[str, type[Struct]] = {
    "": Settings,
    "telegram": Telegram,
    "schedule": Schedule,
    "analysis": Analysis,
    "model": ModelSettings,
    "rehearsal": RehearsalEntry,
    "workspace": WorkspaceEntry,
}


def settings_of(table: dict[str, Any], path: Path) -> Settings:
    """Check every key and the type of its value."""
    _refuse_unknown_keys(table, "", path)
    if isinstance(table.get("workspace"), dict):
        raise UsageProblem("config-single-brackets", file=str(path))
    try:
        return msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        fault = _FAULT.fullmatch(str(error))
        assert fault is not None
        raise UsageProblem("config-value", file=str(path), key=fault["key"] or "", cause=fault["cause"]) from None


def secret(variable: str, stated: str) -> str:
    """Take a secret from the environment or else the file, and have it redacted from now on."""
    value = (os.environ.get(variable) or stated).strip()
    protect(value)
    protect(stated.strip())  # one that the environment overrides may still be valid
    return value


def path_of(text: str, config: Path) -> Path:
    """Resolve a path of the configuration. A relative one starts at that file's folder, wherever the command is run."""
    if "\0" in text:
        raise UsageProblem("config-path", file=str(config), value=text.replace("\0", r"\u0000"))
    return Path(os.path.normpath(config.parent / os.path.expanduser(text)))


def _refuse_unknown_keys(table: dict[str, Any], section: str, path: Path) -> None:
    """Raise for the first key that this section, or a section in it, does not have. "" is the top level."""
    for key, value in table.items():
        if key not in SECTIONS[section].__struct_fields__:
            raise _unknown_key(key, section, path)
        if not section and key in SECTIONS:
            for inner in value if isinstance(value, list) else [value]:
                if isinstance(inner, dict):
                    _refuse_unknown_keys(inner, key, path)


def _unknown_key(key: str, section: str, path: Path) -> UsageProblem:
    """The problem, with what was probably meant. The right key in the wrong section is likelier than a typo."""
    written = _dotted(section, key)
    right_sections = [name for name, kind in SECTIONS.items() if key in kind.__struct_fields__]
    if right_sections == [""]:
        return UsageProblem("config-misplaced-key", file=str(path), key=written, nearest=key)
    if right_sections:
        nearest = _dotted(right_sections[0], key)
    else:
        nearest = _dotted(section, _nearest(key, SECTIONS[section].__struct_fields__))
    return UsageProblem("config-unknown-key", file=str(path), key=written, nearest=nearest)


def require_choice(value: str, choices: Iterable[str], key: str, path: Path) -> None:
    """Raise unless the value is one of the choices, and suggest the nearest."""
    if value not in choices:
        raise UsageProblem("config-choice", file=str(path), key=key, value=value, nearest=_nearest(value, choices))


def _nearest(word: str, choices: Iterable[str]) -> str:
    return max(choices, key=lambda choice: SequenceMatcher(None, word.lower(), choice.lower()).ratio())


def _dotted(section: str, key: str) -> str:
    return f"{section}.{key}" if section else key
