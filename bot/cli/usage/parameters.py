"""What each command takes. Every parameter becomes a keyword argument of the command's `main`."""

import math
from typing import Any

from click import Argument, Choice, Context, FloatRange, IntRange, Option, Parameter

from bot.words.catalogue import LANGUAGES
from store.records.status import Status


class _Minutes(FloatRange):
    """A range that also refuses "nan", which passes every comparison with a limit."""

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> float:
        minutes: float = super().convert(value, param, ctx)
        if math.isnan(minutes):
            self.fail("not a number", param, ctx)
        return minutes


# The help of `--name` is the message `flag-name`, unless `help` gives another key.
CONFIG = Option(["--config"], metavar="FILE")
VERSION = Option(["--version"], is_flag=True)
HELP = Option(["--help", "-h"], is_flag=True, expose_value=False)

_WINDOW = Option(["--window-days"], type=IntRange(min=0), metavar="N")
_WORKSPACE = Option(["--workspace"], metavar="NAME", help="flag-workspace-name")
_LANGUAGE = Option(["--language"], type=Choice(LANGUAGES))
_JSON = Option(["--json"], is_flag=True)

COMMANDS: dict[str, list[Parameter]] = {
    "run": [],
    "analyze": [
        _WINDOW,
        _WORKSPACE,
        Option(["--deadline-minutes"], type=_Minutes(min=0), metavar="N"),
        Option(["--dry-run"], is_flag=True),
        Option(["--all", "again"], is_flag=True),
    ],
    "findings": [_WORKSPACE, Option(["--status"], type=Choice([status.value for status in Status])), _JSON],
    "jobs": [_WORKSPACE, _JSON],
    "stats": [_WINDOW, _JSON],
    "review": [Argument(["finding_id"], required=False, metavar="[ID]"), _WORKSPACE],
    "note": [Argument(["words"], nargs=-1, required=True, metavar="TEXT"), _WORKSPACE],
    "history": [],
    "revert": [Argument(["sha"], metavar="SHA"), Option(["--reject"], is_flag=True)],
    "export": [_WORKSPACE, Option(["--against"], metavar="FOLDER")],
    "init": [
        _LANGUAGE,
        Option(["--workspace"], multiple=True, metavar="[AGENT:]PATH"),
        Option(["--token"], metavar="TOKEN"),
        Option(["--api-base"], metavar="URL"),
        Option(["--user"], multiple=True, type=int, metavar="ID"),
        Option(["--state-dir"], metavar="PATH"),
        Option(["--model/--no-model"], default=None),
        Option(["--exclude-cli/--no-exclude-cli"], default=None),
        Option(["--import/--no-import", "take_over"], default=None),
        Option(["--yes"], is_flag=True),
        Option(["--force"], is_flag=True),
    ],
    "doctor": [],
    "demo": [_LANGUAGE],
    "import": [Argument(["file"], metavar="FILE"), _WORKSPACE],
}
