"""The analysis that an upgrade of the database calls for."""

import math
import time
from contextlib import suppress
from dataclasses import replace

from bot.app import nightly
from bot.app.application import App, options_of
from store.files.folder import Busy
from store.seconds import DAY
from store.sqlite.cases import WINDOW_START
from store.sqlite.database import UPGRADED


async def rebuild_findings(app: App) -> None:
    """Work out anew what a migration dropped, so that a finding that was open is open when it is first shown.

    It looks as far back as the last analysis did, and leaves the model for the night.
    """
    if not await app.db.recall(UPGRADED, bool):
        return
    window_start = await app.db.recall(WINDOW_START, float)
    if window_start is not None:  # or nothing was ever analysed
        days = max(math.ceil((time.time() - window_start) / DAY), 1) if window_start else 0
        with suppress(Busy):  # another process is doing the same work
            options = options_of(app.config, window_days=days)
            await nightly.run_analysis(app, replace(options, model=None, rehearsal=None))
    await app.db.forget(UPGRADED)
