"""The configuration: where it is, what it may hold, and what is wrong with it."""

import os
import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, tzinfo
from difflib import SequenceMatcher
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from analysis.agents import AGENTS
from analysis.agents.files import read_small
from analysis.model.settings import ModelSettings, RehearsalSettings
from analysis.workspace import Workspace
from bot.catalogue import LANGUAGES
from store.folder import StateFolder
from store.phrase import Problem
from store.redact import protect
from store.text import decode

TOKEN_SHAPE = re.compile(r"\d+:\S+")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_OUR_KEYS = re.compile(r"\[\[ *work|\[(?:telegram|analysis|schedule)\]|state_dir")
_FAULT = re.compile(r"(?P<cause>.*?)(?: - at `\$\.?(?P<key>.*)`)?", re.DOTALL)


class UsageProblem(Problem):
    """Wrong usage or configuration: exit status 2."""


class Telegram(Struct, frozen=True):
    token: str = ""
    allowed_users: tuple[int, ...] = ()
    api_base: Annotated[str, Meta(pattern="^https?://")] = "https://api.telegram.org"
    proxy: str = ""


class Schedule(Struct, frozen=True):
    analysis: str = "03:30"
    collect_seconds: Annotated[float, Meta(gt=0, le=86_400)] = 60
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


@dataclass(frozen=True)
class WeeklyTime:
    weekday: int  # Monday is 0, as in `date.weekday`
    at: time


@dataclass(frozen=True)
class Config:
    path: Path
    language: str
    zone: tzinfo
    folder: StateFolder
    telegram: Telegram
    nightly_at: time
    collect_seconds: float
    analysis: Analysis
    model: ModelSettings | None
    workspaces: Sequence[Workspace]
    summary_at: WeeklyTime | None
    rehearsal: RehearsalSettings | None


def locate(given: str | None) -> Path:
    if named := given or os.environ.get("REFLECT_CONFIG"):
        return Path(named).expanduser().absolute()
    if _is_ours(Path("config.toml")):
        return Path("config.toml").absolute()
    import platformdirs

    return platformdirs.user_config_path("reflect") / "config.toml"


def language_of(path: Path) -> str:
    """The owner's language, even where the file is broken or absent."""
    try:
        stated = re.search(r"""(?m)^\s*language\s*=\s*["'](\w+)""", decode(read_small(path)))
        language = stated[1] if stated else "en"
    except (OSError, Problem):
        language = (os.environ.get("LC_ALL") or os.environ.get("LANG", ""))[:2]
    return language if language in LANGUAGES else "en"


def load(path: Path) -> Config:
    try:
        table = tomllib.loads(decode(read_small(path), errors="strict"))
    except FileNotFoundError:
        raise UsageProblem("config-missing", file=str(path)) from None
    except UnicodeError:
        raise UsageProblem("config-encoding", file=str(path)) from None
    except (OSError, ValueError, RecursionError) as error:
        raise UsageProblem("config-unreadable", file=str(path), cause=str(error)) from None
    except Problem as problem:
        raise UsageProblem(problem.phrase.key, **problem.phrase.values) from None
    return validate(table, path)


def validate(table: dict[str, Any], path: Path) -> Config:
    _refuse_unknown_keys(table, "", path)
    try:
        settings = msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        fault = _FAULT.fullmatch(str(error))
        assert fault is not None
        raise UsageProblem("config-value", file=str(path), key=fault["key"] or "", cause=fault["cause"]) from None
    _choose(settings.language, LANGUAGES, "language", path)
    zone = _zone(settings.timezone, path)
    telegram = replace(settings.telegram, token=_secret("REFLECT_TELEGRAM_TOKEN", settings.telegram.token))
    if telegram.proxy and not is_proxy_url(telegram.proxy):
        raise UsageProblem("config-proxy", place=f"{path}: telegram.proxy")
    protect(unquote(urlsplit(telegram.proxy).password or ""))
    model = _model(settings.model, path)
    return Config(
        path,
        settings.language,
        zone,
        StateFolder(_path(settings.state_dir, path) if settings.state_dir else _usual_state_folder()),
        telegram,
        _nightly_time(settings.schedule.analysis, path),
        settings.schedule.collect_seconds,
        settings.analysis,
        model,
        _workspaces(settings.workspace, zone, path),
        _weekly_time(settings.schedule.summary, path),
        _rehearsal(settings.rehearsal, model, path),
    )


def usual_name(agent: str, path: Path) -> str:
    return agent if path.name == "workspace" or path.name.startswith(".") or not path.name else path.name


def is_proxy_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        has_port = url.port is not None
    except ValueError:
        return False
    is_socks = url.scheme in ("socks4", "socks5", "socks5h")
    return bool(url.hostname) and (url.scheme in ("http", "https") or (is_socks and has_port))


def _is_ours(path: Path) -> bool:
    """Many programs have a config.toml, and `init --force` must not overwrite one of theirs."""
    try:
        return _OUR_KEYS.search(decode(read_small(path))) is not None
    except (OSError, Problem):
        return False


def _workspaces(entries: Sequence[WorkspaceEntry], zone: tzinfo, path: Path) -> list[Workspace]:
    if not entries:
        raise UsageProblem("config-no-workspace", file=str(path))
    workspaces: dict[str, Workspace] = {}
    for entry in entries:
        _choose(entry.agent, AGENTS, "workspace.agent", path)
        root, sessions = _path(entry.path, path), _path(entry.sessions, path) if entry.sessions else None
        name = entry.name or usual_name(entry.agent, root)
        if name in workspaces:
            raise UsageProblem("config-same-name", file=str(path), name=name)
        workspaces[name] = Workspace(
            name, entry.agent, root, sessions, entry.exclude, entry.known_lessons, entry.deployed, zone
        )
    return list(workspaces.values())


def _refuse_unknown_keys(table: dict[str, Any], section: str, path: Path) -> None:
    own = SECTIONS[section].__struct_fields__
    for key, value in table.items():
        if key not in own:
            # The right key in the wrong section is a likelier slip than a far-fetched typo.
            homes = [name for name, kind in SECTIONS.items() if key in kind.__struct_fields__]
            nearest = _dotted(homes[0], key) if homes else _dotted(section, _nearest(key, own))
            key_name = "config-misplaced-key" if homes == [""] else "config-unknown-key"
            raise UsageProblem(key_name, file=str(path), key=_dotted(section, key), nearest=nearest)
        for inner in value if isinstance(value, list) else [value]:
            if not section and key in SECTIONS and isinstance(inner, dict):
                _refuse_unknown_keys(inner, key, path)


def _choose(value: str, choices: Iterable[str], key: str, path: Path) -> None:
    if value not in choices:
        raise UsageProblem("config-choice", file=str(path), key=key, value=value, nearest=_nearest(value, choices))


def _zone(name: str, path: Path) -> tzinfo:
    try:
        if name:
            return ZoneInfo(name)
        import tzlocal

        return tzlocal.get_localzone()
    except (LookupError, ValueError, OSError):
        if name:
            _choose(name, available_timezones(), "timezone", path)
        return UTC


def _nightly_time(text: str, path: Path) -> time:
    try:
        return _time_of_day(text)
    except ValueError:
        raise UsageProblem("config-time", file=str(path), value=text) from None


def _weekly_time(text: str, path: Path) -> WeeklyTime | None:
    if not text:
        return None
    try:
        day, clock = text.lower().split()
        [weekday] = [number for number, name in enumerate(WEEKDAYS) if day in (name, name[:3])]
        return WeeklyTime(weekday, _time_of_day(clock))
    except ValueError:
        raise UsageProblem("config-weekly-time", file=str(path), value=text) from None


def _time_of_day(text: str) -> time:
    return datetime.strptime(text.strip(), "%H:%M").time()  # noqa: DTZ007 (the zone is a key of its own)


def _model(stated: ModelSettings | None, path: Path) -> ModelSettings | None:
    if stated is None:
        return None
    if stated.program and stated.base_url:
        raise UsageProblem("config-model-both", file=str(path))
    if not stated.program and not (stated.base_url and stated.name):
        raise UsageProblem("config-model-incomplete", file=str(path))
    return replace(stated, api_key=_secret("REFLECT_MODEL_API_KEY", stated.api_key))


def _rehearsal(stated: RehearsalEntry, model: ModelSettings | None, path: Path) -> RehearsalSettings | None:
    """Choose the model that stands in for the agent. It keeps the clocks and limits of `[model]`."""
    api_key = _secret("REFLECT_REHEARSAL_API_KEY", stated.api_key)
    if not stated.tries:
        return None
    if stated.base_url:
        if not stated.name:
            raise UsageProblem("config-rehearsal-name", file=str(path))
        # The key of `[model]` must not go to another address.
        model = replace(model or ModelSettings(), program="", base_url=stated.base_url, api_key=api_key)
    if model is None:
        return None
    # The tries must vary as the agent's own answers do, so the server chooses the temperature.
    model = replace(model, name=stated.name or model.name, api_key=api_key or model.api_key, temperature=None)
    return RehearsalSettings(stated.tries, model)


def _secret(variable: str, stated: str) -> str:
    secret = (os.environ.get(variable) or stated).strip()
    protect(secret)
    return secret


def _path(text: str, config: Path) -> Path:
    """A relative one starts at the configuration's folder, wherever the command is run."""
    return Path(os.path.normpath(config.parent / os.path.expanduser(text)))


def _usual_state_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("reflect")


def _nearest(word: str, choices: Iterable[str]) -> str:
    return max(choices, key=lambda choice: SequenceMatcher(None, word.lower(), choice.lower()).ratio())


def _dotted(section: str, key: str) -> str:
    return f"{section}.{key}" if section else key
