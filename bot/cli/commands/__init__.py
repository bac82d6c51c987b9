"""One module for each subcommand. Its `main` returns whether the work was done."""

from bot.app import config
from bot.app.config import Config, ConfigFile, UsageProblem


def configuration(config_file: ConfigFile) -> Config:
    """Load the configuration file. Where there is none, configure the agents that are found on this machine."""
    if config_file.is_named or config_file.path.exists():
        return config.load(config_file.path)
    from bot.cli.discovery import find_workspaces  # it loads the agents' readers

    if not (found := find_workspaces()):
        raise UsageProblem("nothing-found")
    return config.validate({"language": config_file.language, "workspace": found}, config_file.path)
