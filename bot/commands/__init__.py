"""One module for each subcommand. Its `main` returns whether the work was done."""

from argparse import Namespace

from bot import config, discovery
from bot.config import Config, UsageProblem


def configuration(arguments: Namespace) -> Config:
    """The file's, or with no file the agents that this machine has."""
    if arguments.config_is_named or arguments.config.exists():
        return config.load(arguments.config)
    if not (found := discovery.find_workspaces()):
        raise UsageProblem("nothing-found")
    return config.validate({"language": config.language_of(arguments.config), "workspace": found}, arguments.config)
