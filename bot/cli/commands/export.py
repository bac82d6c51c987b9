"""`reflect export`: print the applied fixes as one patch for `git apply`, for the source that a deploy copies."""

import os
import sys
from pathlib import Path

from bot.app.application import App
from bot.app.config import ConfigFile, UsageProblem
from bot.app.export import export
from bot.terminal.screen import tell
from store.sqlite.cases import live_cases


async def main(config_file: ConfigFile, *, workspace: str | None, against: str | None) -> bool:
    source = Path(os.path.expanduser(against)) if against else None
    if source and not source.is_dir():
        raise UsageProblem("export-no-folder", folder=str(source))
    async with App.open(config_file.load_or_discover(), only=workspace) as app:
        fixed = [case for case in app.configured(await live_cases(app.db)) if case.fixes]
        names = sorted({case.finding.workspace for case in fixed})
        if len(names) > 1:
            raise UsageProblem("import-which", names=", ".join(names))
        if not fixed:
            tell(app.say("export-empty"), error=True)
            return True
        result = await export(fixed, app.workspace_of(fixed[0]).path, source)
        sys.stdout.buffer.write(result.diff)
        left_out = [app.say("export-misfit", sha=entry.sha[:7], file=entry.file) for entry in result.misfits]
        left_out += [app.say("export-no-file", sha=entry.sha[:7], file=entry.file) for entry in result.absent]
        tell(*left_out, error=True)
        if not (result.diff or left_out):
            tell(app.say("export-empty"), error=True)
        return not left_out
