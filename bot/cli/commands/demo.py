"""`reflect demo`: the real analysis and the real review, on sample logs in a scratch folder."""

import os
import sys
import tempfile
from pathlib import Path

import tomlkit

from analysis.workspace.instructions import Instructions
from bot.app import config as configs
from bot.app.application import App, options_of
from bot.app.config import ConfigFile
from bot.app.nightly import run_analysis
from bot.app.report import summary
from bot.cards.card import Act, Action
from bot.cards.finding_card import finding_card
from bot.cli.sample import write_sample
from bot.terminal.review import TerminalReview
from bot.terminal.screen import print_blocks, tell
from store.files.folder import write_private
from store.sqlite.cases import open_cases


async def main(config_file: ConfigFile, *, language: str | None) -> bool:
    folder = Path(tempfile.mkdtemp(prefix="reflect-demo-"))
    table = {
        "language": language or config_file.language,
        "state_dir": "state",
        "workspace": [{"name": "demo", "agent": "nanobot", "path": "workspace"}],
    }
    write_private(folder / "config.toml", tomlkit.dumps(table))
    config = configs.load(folder / "config.toml")
    async with App.open(config) as app:
        write_sample(config.workspaces[0], app.say)
        tell(app.say("demo-intro", path=str(folder)))
        run, _ = await run_analysis(app, options_of(config))
        tell("", *summary(run, app.say), *map(app.say.trouble, run.troubles))
        if sys.stdin.isatty() and sys.stdout.isatty():
            await TerminalReview(app).run(Action(Act.REVIEW))
        else:
            cases, instructions = await open_cases(app.db), Instructions(config.workspaces[0])
            for number, case in enumerate(cases, 1):
                card, _ = await finding_card(app, case, instructions, f"{number}/{len(cases)}", "")
                print_blocks(card.blocks)
        is_in_clone = "UV" in os.environ and Path(sys.prefix).is_relative_to(Path.cwd())
        command = "uv run reflect" if is_in_clone else "reflect"
        tell("", app.say("demo-next", command=command, config=str(config.path)))
    return not run.failed
