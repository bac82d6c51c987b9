"""`reflect init`: writes the configuration, or adds a workspace to one that exists."""

from argparse import Namespace

from bot.commands.init.extend import add_workspaces
from bot.commands.init.fresh import write_configuration
from bot.commands.init.interview import Interview
from bot.config import UsageProblem


async def main(arguments: Namespace) -> bool:
    interview = Interview(arguments)
    if arguments.force or not arguments.config.exists():
        await write_configuration(interview)
    elif arguments.workspace:
        await add_workspaces(interview)
    else:
        raise UsageProblem("init-exists", file=str(arguments.config))
    return True
