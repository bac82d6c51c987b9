"""`reflect init`: finds the agents, asks a few questions, and writes the configuration."""

from argparse import Namespace
from math import ceil
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import tomlkit

from analysis.agents import AGENTS
from analysis.legacy.importing import USUAL_PLACE
from analysis.preview import preview
from bot import config as configs
from bot import discovery
from bot.app import App, options_of
from bot.catalogue import LANGUAGES, Catalogue, plain
from bot.commands.take_over import take_over
from bot.config import Config, UsageProblem
from bot.terminal.screen import read_line, tell
from store.folder import write_private
from store.phrase import Problem
from store.text import folded

_TOKEN_TRIES = 3
_MINUTES_PER_BATCH = 2  # a home server's model; a hosted one is several times faster
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


async def main(arguments: Namespace) -> bool:
    if arguments.config.exists() and not arguments.force:
        raise UsageProblem("init-exists", file=str(arguments.config))
    await _Interview(arguments).run()
    return True


class _Interview:
    """Builds up the configuration's table. A question that a flag has answered is not asked."""

    def __init__(self, arguments: Namespace) -> None:
        self._given = arguments
        self._say = Catalogue(arguments.language or configs.language_of(arguments.config))
        self._table: dict[str, Any] = {}

    async def run(self) -> None:
        given = self._given
        self._choose_language()
        self._table["workspace"] = self._choose_workspaces()
        self._table["timezone"] = str(self._config().zone)
        if given.state_dir:
            self._table["state_dir"] = str(Path(given.state_dir).expanduser().absolute())
        await self._choose_token()
        nanobots = [entry for entry in self._table["workspace"] if entry["agent"] == "nanobot"]
        if nanobots and self._confirm(given.exclude_cli, "init-exclude-cli", default=False):
            for entry in nanobots:
                entry["exclude"] = ["cli:*"]
        await self._choose_model()
        config = self._config()
        write_private(given.config, _commented(self._table, self._say))
        tell("", self._say("init-written", file=str(given.config)))
        for workspace in config.workspaces:
            earlier = workspace.path / USUAL_PLACE
            if earlier.is_file() and self._confirm(given.take_over, "init-import", file=str(earlier)):
                async with App.open(config) as app:
                    await take_over(app, workspace, earlier)
        tell(self._say("init-next" if config.telegram.token else "init-next-no-token"))

    def _choose_language(self) -> None:
        language = self._given.language
        while language not in LANGUAGES:
            usual = self._say.language
            language = self._ask("init-language", choices="/".join(LANGUAGES), default=usual).lower() or usual
        self._say = Catalogue(language)
        self._table["language"] = self._say.language

    def _choose_workspaces(self) -> list[dict[str, Any]]:
        if self._given.workspace:
            return discovery.named([_place(text) for text in self._given.workspace])
        if found := discovery.find_workspaces():
            tell(self._say("init-found"), *(f"  {n}. {e['agent']}: {e['path']}" for n, e in enumerate(found, 1)))
            numbers = self._ask("init-which").replace(",", " ").split() if len(found) > 1 else []
            return [entry for number, entry in enumerate(found, 1) if str(number) in numbers] or found
        if typed := self._ask("init-none-found"):
            return discovery.named([_place(typed)])
        raise UsageProblem("nothing-found")

    async def _choose_token(self) -> None:
        given = self._given
        stated = {"api_base": given.api_base, "allowed_users": given.user}
        section = self._table["telegram"] = {key: value for key, value in stated.items() if value}
        from_environment = self._config().telegram.token
        for tries_left in reversed(range(_TOKEN_TRIES)):
            if token := given.token or ("" if from_environment else self._ask("init-token", hidden=True)):
                section["token"] = token
            if not self._config().telegram.token:
                return
            try:
                await self._check_token(self._config())
                return
            except Problem as problem:
                if given.token or from_environment or not tries_left:
                    raise UsageProblem(problem.phrase.key, **problem.phrase.values) from None
                tell(self._say.phrase(problem.phrase))
                del section["token"]

    async def _check_token(self, config: Config) -> None:
        if file := discovery.agent_file_with(config.telegram.token, config.workspaces):
            raise Problem("telegram-token-shared", file=str(file))
        from bot.telegram.client import username_of  # aiogram takes seconds to load

        try:
            tell(self._say("init-token-works", name=await username_of(config.telegram)))
        except Problem as problem:
            if problem.phrase.key != "telegram-unreachable":
                raise
            tell(self._say("init-token-unchecked"))

    async def _choose_model(self) -> None:
        if self._given.model is False or (model := discovery.nanobot_model()) is None:
            tell(self._say("init-no-model"))
            return
        self._table["model"] = model
        config, host = self._config(), urlsplit(model["base_url"]).hostname or ""
        assert config.model is not None
        seen = await preview(config.folder.database, options_of(config))
        minutes = len(seen.judging) * _MINUTES_PER_BATCH
        nights = max(ceil(seen.tokens / config.model.nightly_tokens), 1 + ceil(max(minutes - 120, 0) / 20))
        tell("", self._say("init-model", name=model["name"], host=host))
        tell(
            self._say("init-catching-up", batches=len(seen.judging), tokens=seen.tokens, minutes=minutes, nights=nights)
        )
        # Logs leave this machine only on an explicit yes.
        if not self._confirm(self._given.model, "init-use-model", default=host in _THIS_MACHINE):
            del self._table["model"]

    def _config(self) -> Config:
        return configs.validate(self._table, self._given.config)

    def _confirm(self, flag: bool | None, key: str, *, default: bool = True, file: str = "") -> bool:
        if flag is not None:
            return flag
        answers = {
            folded(word): agrees
            for agrees in (True, False)
            for word in self._say("init-yes-words" if agrees else "init-no-words").split()
        }
        while answer := folded(self._ask(key, hint=self._say("init-yes" if default else "init-no"), file=file)):
            if answer in answers:
                return answers[answer]
        return default

    def _ask(self, key: str, *, hidden: bool = False, **values: str) -> str:
        """Nothing, where the default is wanted or nobody is there to answer."""
        if self._given.yes:
            return ""
        try:
            return read_line(f"{plain(self._say(key, **values))} ", hidden=hidden).strip()
        except EOFError:
            print()
            return ""


def _place(text: str) -> tuple[str, Path]:
    agent, _, rest = text.partition(":")
    agent, written = (agent, rest) if agent in AGENTS else ("nanobot", text)
    if not (path := Path(written).expanduser().absolute()).is_dir():
        raise UsageProblem("workspace-missing", path=str(path))
    return agent, path


def _commented(table: dict[str, Any], say: Catalogue) -> str:
    table = table | {"schedule": {"analysis": configs.Schedule().analysis}}
    parts = []
    for key in configs.Settings.__struct_fields__:
        if key in table:
            comment = "".join(f"# {line}\n" for line in plain(say(f"comment-{key}")).split("\n"))
            parts.append(comment + tomlkit.dumps({key: table[key]}))
    return "\n".join(parts)
