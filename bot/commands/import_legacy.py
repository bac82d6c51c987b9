"""`reflect import FILE`: take over the earlier script's findings."""

from argparse import Namespace
from pathlib import Path

from analysis.legacy.importing import import_findings
from analysis.workspace import Workspace
from bot.app import App
from bot.commands import configuration
from bot.config import UsageProblem
from bot.terminal.screen import tell


async def main(arguments: Namespace) -> bool:
    config, path = configuration(arguments), Path(arguments.file).expanduser().absolute()
    if arguments.workspace:
        chosen = [workspace for workspace in config.workspaces if workspace.name == arguments.workspace]
    else:
        chosen = [w for w in config.workspaces if len(config.workspaces) == 1 or w.holds(str(path))]
    if len(chosen) != 1:
        raise UsageProblem("import-which", names=", ".join(workspace.name for workspace in config.workspaces))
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
