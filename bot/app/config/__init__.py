"""The configuration: where it is, what it may hold, and what is wrong with it."""

import os
import re
import tomllib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import time, tzinfo
from itertools import chain, count
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from msgspec.structs import replace

from analysis.llm.settings import ModelSettings, RehearsalSettings
from analysis.logs.agents import AGENTS
from analysis.logs.agents.files import read_small
from analysis.logs.workspace import Workspace
from bot.app.config.models import model_of, rehearsal_of
from bot.app.config.schema import (
    Analysis,
    Telegram,
    WorkspaceEntry,
    path_of,
    require_choice,
    secret,
    settings_of,
)
from bot.app.config.schema import UsageProblem as UsageProblem
from bot.app.config.times import WeeklyTime, nightly_time, weekly_time, zone_of
from bot.words.catalogue import LANGUAGES, Catalogue
from store.files.folder import StateFolder
from store.text.clean import decode
from store.text.problem import Problem
from store.text.redact import protect

_HTTP_SCHEMES = ("http", "https")
_SOCKS_SCHEMES = ("socks4", "socks5", "socks5h")
_OUR_KEYS = re.compile(r"\[\[ *work|\[(?:telegram|analysis|schedule)\]|state_dir")


@dataclass(frozen=True)
class Config:
    """The configuration, checked, with its paths, times and secrets resolved."""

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
    rehearsal: RehearsalSettings | None  # with every analysis, which is costly and so needs a section of its own
    rehearsal_on_tap: RehearsalSettings | None

    @property
    def say(self) -> Catalogue:
        return Catalogue(self.language, self.zone)


@dataclass(frozen=True)
class ConfigFile:
    """Where the configuration is, or would be. It has not been loaded, and may not exist."""

    path: Path
    is_named: bool = False  # by the owner, so its absence is an error

    @classmethod
    def find(cls, given: str | None) -> "ConfigFile":
        """The file that the owner named, else ours in the current folder, else the platform's usual one."""
        if named := given or os.environ.get("REFLECT_CONFIG"):
            path = Path(os.path.expanduser(named))  # `Path.expanduser` raises on an unknown `~user`
            return cls(path.absolute(), is_named=True)
        if _is_ours(Path("config.toml")):
            return cls(Path("config.toml").absolute())
        import platformdirs

        return cls(platformdirs.user_config_path("reflect") / "config.toml")

    @property
    def language(self) -> str:
        """The language that the file states, even if it is broken. With no file, it is the environment's."""
        try:
            stated = re.search(r"""(?m)^\s*language\s*=\s*["'](\w+)""", decode(read_small(self.path)))
            language = stated[1] if stated else "en"
        except (OSError, Problem):
            language = (os.environ.get("LC_ALL") or os.environ.get("LANG", ""))[:2]
        return language if language in LANGUAGES else "en"

    def load_or_discover(self) -> Config:
        """Load the file. Where there is none, configure the agents that are found on this machine."""
        if self.is_named or self.path.exists():
            return load(self.path)
        if not (found := find_workspaces()):
            raise UsageProblem("nothing-found")
        return validate({"language": self.language, "workspace": found}, self.path)


def load(path: Path) -> Config:
    return validate(read(path), path)


def read(path: Path) -> dict[str, Any]:
    """Parse the file, without looking at its keys."""
    try:
        return tomllib.loads(decode(read_small(path), errors="strict"))
    except FileNotFoundError:
        raise UsageProblem("config-missing", file=str(path)) from None
    except UnicodeError:
        raise UsageProblem("config-encoding", file=str(path)) from None
    except (OSError, ValueError, RecursionError) as error:
        raise UsageProblem("config-unreadable", file=str(path), cause=str(error)) from None
    except Problem as problem:
        raise UsageProblem(problem.phrase.key, **problem.phrase.values) from None


def validate(table: dict[str, Any], path: Path) -> Config:
    """Check the parsed file, and resolve its values. Raises a UsageProblem that names the first fault."""
    settings = settings_of(table, path)
    require_choice(settings.language, LANGUAGES, "language", path)
    zone = zone_of(settings.timezone, path)
    telegram = _telegram(settings.telegram, path)
    model = model_of(settings.model, path, has_name="name" in (table.get("model") or ()))
    rehearsal = rehearsal_of(settings.rehearsal, model, path)
    state_dir = path_of(settings.state_dir, path) if settings.state_dir else _usual_state_folder()
    return Config(
        path=path,
        language=settings.language,
        zone=zone,
        folder=StateFolder(state_dir),
        telegram=telegram,
        nightly_at=nightly_time(settings.schedule.analysis, path),
        collect_seconds=settings.schedule.collect_seconds,
        analysis=settings.analysis,
        model=model,
        workspaces=_workspaces(settings.workspace, zone, path),
        summary_at=weekly_time(settings.schedule.summary, path),
        rehearsal=rehearsal if "rehearsal" in table else None,
        rehearsal_on_tap=rehearsal,
    )


def find_workspaces() -> list[dict[str, Any]]:
    """Find the agents' workspaces on this machine, as `[[workspace]]` entries."""
    return named_entries([(name, path) for name, agent in AGENTS.items() for path in agent.find_workspaces()])


def named_entries(places: Sequence[tuple[str, Path]], taken: Collection[str] = ()) -> list[dict[str, Any]]:
    """Make a `[[workspace]]` entry for each agent and folder, under a name that is still free."""
    entries: dict[str, dict[str, Any]] = {}
    for agent, path in dict.fromkeys(places):
        usual = _usual_name(agent, path)
        names = chain((usual, f"{usual}-{agent}"), (f"{usual}-{number}" for number in count(max(len(entries), 2))))
        name = next(name for name in names if name not in entries and name not in taken)
        entries[name] = {"name": name, "agent": agent, "path": str(path)}
    return list(entries.values())


def _usual_name(agent: str, path: Path) -> str:
    """The name of a workspace that was given none: its folder's, or the agent's if that says nothing."""
    says_nothing = path.name in ("", "workspace") or path.name.startswith(".")
    return agent if says_nothing else path.name


def is_proxy_url(text: str) -> bool:
    """Whether it is the address of an HTTP proxy, or of a SOCKS proxy with its port."""
    url = _address(text)
    if url is None:
        return False
    return url.scheme in _HTTP_SCHEMES or (url.scheme in _SOCKS_SCHEMES and url.port is not None)


def _address(text: str) -> SplitResult | None:
    """The parts of a URL, if it has a host, and a usable port or none."""
    try:
        url = urlsplit(text)
        port = url.port  # raises if it is no number, or out of range
    except ValueError:
        return None
    return url if url.hostname and port != 0 else None


def _telegram(stated: Telegram, path: Path) -> Telegram:
    """Check the section's addresses, and take the token from the environment if it is there."""
    token = secret("REFLECT_TELEGRAM_TOKEN", stated.token)
    server = _address(stated.api_base)
    if server is None or server.scheme not in _HTTP_SCHEMES:
        raise UsageProblem("config-api-base", file=str(path))
    if stated.proxy and not is_proxy_url(stated.proxy):
        raise UsageProblem("config-proxy", place=f"{path}: telegram.proxy")
    protect(unquote(urlsplit(stated.proxy).password or ""))
    return replace(stated, token=token)


def _is_ours(path: Path) -> bool:
    """Whether the file has any of our keys. `init --force` must not overwrite another program's config.toml."""
    try:
        return _OUR_KEYS.search(decode(read_small(path))) is not None
    except (OSError, Problem):
        return False


def _workspaces(entries: Sequence[WorkspaceEntry], zone: tzinfo, path: Path) -> list[Workspace]:
    if not entries:
        raise UsageProblem("config-no-workspace", file=str(path))
    workspaces: dict[str, Workspace] = {}
    for entry in entries:
        require_choice(entry.agent, AGENTS, "workspace.agent", path)
        root = path_of(entry.path, path)
        sessions = path_of(entry.sessions, path) if entry.sessions else None
        name = entry.name or _usual_name(entry.agent, root)
        if name in workspaces:
            raise UsageProblem("config-same-name", file=str(path), name=name)
        workspaces[name] = Workspace(
            name, entry.agent, root, sessions, entry.exclude, entry.known_lessons, entry.deployed, zone
        )
    return list(workspaces.values())


def _usual_state_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("reflect")
