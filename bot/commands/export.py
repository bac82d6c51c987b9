"""`reflect export`: print the applied fixes as a patch for `git apply`."""

import sys
from argparse import Namespace
from pathlib import Path

from bot.app import App
from bot.commands import configuration
from bot.config import UsageProblem
from bot.export import export
from bot.terminal.screen import tell
from store.sqlite.cases import live_cases


async def main(arguments: Namespace) -> bool:
    against = Path(arguments.against).expanduser() if arguments.against else None
    async with App.open(configuration(arguments), only=arguments.workspace) as app:
        fixed = [case for case in app.configured(await live_cases(app.db)) if case.fixes]
        names = sorted({case.finding.workspace for case in fixed})
        if len(names) > 1:
            raise UsageProblem("import-which", names=", ".join(names))
        if not fixed:
            tell(app.say("export-empty"), error=True)
            return True
        result = await export(fixed, app.workspace_of(fixed[0]).path, against)
        sys.stdout.buffer.write(result.diff)
        tell(*(app.say("export-misfit", sha=entry.sha[:7], file=entry.file) for entry in result.misfits), error=True)
        if not (result.diff or result.misfits):
            tell(app.say("export-empty"), error=True)
        return not result.misfits
