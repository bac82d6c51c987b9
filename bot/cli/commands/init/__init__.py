"""`reflect init`: writes the configuration, or adds a workspace to one that exists."""

from typing import Any

from bot.app.config import ConfigFile, UsageProblem
from bot.cli.commands.init.extend import add_workspaces
from bot.cli.commands.init.fresh import write_configuration
from bot.cli.commands.init.interview import Flags, Interview


async def main(config_file: ConfigFile, **given: Any) -> bool:
    flags = Flags(config_file.path, **given)
    interview = Interview(flags)
    if flags.force or not flags.config.exists():
        await write_configuration(interview)
    elif flags.workspace:
        await add_workspaces(interview)
    else:
        raise UsageProblem("init-exists", file=str(flags.config))
    return True
