"""`reflect init`: writes the configuration, or adds a workspace to one that exists."""

import os
from pathlib import Path
from typing import Any

import tomlkit

from bot.app.config import ConfigFile, UsageProblem
from bot.app.config.schema import Schedule, Settings
from bot.cli.commands.init import workspaces
from bot.cli.commands.init.extend import add_workspaces
from bot.cli.commands.init.interview import Flags, Interview, Table
from bot.cli.commands.init.models import choose_models
from bot.cli.commands.init.token import choose_token
from bot.terminal.screen import tell
from bot.words.catalogue import LANGUAGES, Catalogue, plain
from store.files.folder import write_private


async def main(config_file: ConfigFile, **given: Any) -> bool:
    flags = Flags(config_file.path, **given)
    interview = Interview(flags)
    if flags.force or not flags.config.exists():
        await _write_configuration(interview)
    elif flags.workspace:
        await add_workspaces(interview)
    else:
        raise UsageProblem("init-exists", file=str(flags.config))
    return True


async def _write_configuration(interview: Interview) -> None:
    """Find the agents, ask a few questions, and write a new file."""
    flags, table = interview.flags, interview.table
    _choose_language(interview)
    table["workspace"] = workspaces.choose(interview)
    table["timezone"] = str(interview.config().zone)
    table["schedule"] = {"analysis": Schedule().analysis}
    if flags.state_dir:
        table["state_dir"] = str(Path(os.path.expanduser(flags.state_dir)).absolute())
    await choose_token(interview)
    workspaces.ask_about_test_sessions(interview, table["workspace"])
    await choose_models(interview)
    workspaces.ask_about_deploys(interview, table["workspace"])
    config = interview.config()
    write_private(flags.config, _commented(table, interview.say))
    tell("", interview.say("init-written", file=str(flags.config)))
    await workspaces.offer_import(interview, config, config.workspaces)
    tell(interview.say("init-next" if config.telegram.token else "init-next-no-token"))


def _choose_language(interview: Interview) -> None:
    language, usual = interview.flags.language, interview.say.language
    while language not in LANGUAGES:
        language = interview.ask("init-language", choices="/".join(LANGUAGES), default=usual).lower() or usual
    interview.say = Catalogue(language)
    interview.table["language"] = language


def _commented(table: Table, say: Catalogue) -> str:
    parts = []
    for key in Settings.__struct_fields__:
        if key in table:
            comment = "".join(f"# {line}\n" for line in plain(say(f"comment-{key}")).split("\n"))
            parts.append(comment + tomlkit.dumps({key: table[key]}))
    return "\n".join(parts)
