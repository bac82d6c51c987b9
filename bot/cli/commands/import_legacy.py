"""`reflect import FILE`: take over the findings of the stand-alone script that came before the bot."""

import os
from pathlib import Path

from analysis.find.legacy.importing import import_findings
from analysis.logs.workspace import Workspace
from bot.app.application import App
from bot.app.config import ConfigFile, UsageProblem
from bot.terminal.screen import tell


async def main(config_file: ConfigFile, *, file: str, workspace: str | None) -> bool:
    config, path = config_file.load_or_discover(), Path(os.path.expanduser(file)).absolute()
    if workspace:
        chosen = [other for other in config.workspaces if other.name == workspace]
    elif len(config.workspaces) == 1:
        chosen = list(config.workspaces)
    else:
        chosen = [other for other in config.workspaces if other.holds(str(path))]
    if len(chosen) != 1:
        raise UsageProblem("import-which", names=", ".join(other.name for other in config.workspaces))
    async with App.open(config) as app:
        await take_over(app, chosen[0], path)
    return True


async def take_over(app: App, workspace: Workspace, path: Path) -> None:
    done = await import_findings(app.db, workspace, path)
    await app.recover()
    if done.bad_lines:
        lines = ", ".join(map(str, done.bad_lines[:20]))
        tell(app.say("import-bad-lines", file=str(path), count=len(done.bad_lines), lines=lines), error=True)
    tell(app.say("import-done", patterns=done.patterns, new=done.new, rejected=done.rejected, applied=done.applied))
    if done.opened:
        tell(app.say("import-open", count=done.opened))
    tell(app.say("import-cron"))
