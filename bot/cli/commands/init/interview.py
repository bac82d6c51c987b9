"""Putting questions to the owner. A question that a flag has answered is not asked."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.app import config as configs
from bot.app.config import Config, ConfigFile
from bot.terminal.screen import read_line
from bot.words.catalogue import Catalogue, plain
from store.text.clean import folded

Table = dict[str, Any]


@dataclass(frozen=True)
class Flags:
    """What the command line says. None or an empty tuple leaves the question to be asked."""

    config: Path
    language: str | None = None
    workspace: tuple[str, ...] = ()
    token: str | None = None
    api_base: str | None = None
    user: tuple[int, ...] = ()
    state_dir: str | None = None
    model: bool | None = None
    exclude_cli: bool | None = None
    take_over: bool | None = None
    yes: bool = False
    force: bool = False


class Interview:
    """The flags that were given, and the configuration's table as the answers build it up."""

    def __init__(self, flags: Flags) -> None:
        self.flags = flags
        self.say = Catalogue(flags.language or ConfigFile(flags.config).language)
        self.table: Table = {}

    def config(self, **sections: object) -> Config:
        """Check the answers so far, with `sections` in place of their own."""
        return configs.validate(self.table | sections, self.flags.config)

    def confirm(self, key: str, *, flag: bool | None = None, default: bool, **values: str) -> bool:
        """Ask for a yes or a no, until the answer is one of them or empty."""
        if flag is not None:
            return flag
        hint = self.say("init-yes" if default else "init-no")
        while answer := folded(self.ask(key, hidden=False, hint=hint, **values)):
            if answer in folded(self.say("init-yes-words")).split():
                return True
            if answer in folded(self.say("init-no-words")).split():
                return False
        return default

    def ask(self, key: str, *, hidden: bool = False, **values: str) -> str:
        """Read one answer. It is empty where the default is wanted, or nobody is there."""
        if self.flags.yes:
            return ""
        try:
            return read_line(f"{plain(self.say(key, **values))} ", hidden=hidden).strip()
        except (EOFError, OSError):  # under nohup, standard input cannot be read at all
            print()
            return ""
