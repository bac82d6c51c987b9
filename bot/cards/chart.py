"""The Trend picture: the weekly share of sessions with the mistake, with the fixes marked."""

import subprocess
import sys
import textwrap
import threading
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta

import msgspec

from bot.cards import plot
from bot.words.catalogue import CODE, Catalogue
from store.records.finding import Share
from store.seconds import WEEK
from store.text.problem import Problem

_WEEKS = 12  # more bars than these cannot be labelled at a phone's width
_TITLE_COLUMNS = 42
_DRAWING_SECONDS = 120  # the first chart also builds matplotlib's list of fonts
_one_at_a_time = threading.Lock()


def draw_trend(
    title: str, weeks: Mapping[date, Share], fixes: Sequence[float], overwrites: Sequence[float], say: Catalogue
) -> bytes:
    """Draw the last weeks as a PNG. It takes about a second, so call it off the event loop.

    `weeks` is keyed by Mondays, and must not be empty. `fixes` and `overwrites` are the times to mark.
    """
    last = max(weeks)
    first = max(min(weeks), last - timedelta(weeks=_WEEKS - 1))
    mondays = [first + timedelta(weeks=n) for n in range((last - first).days // 7 + 1)]
    starts = [datetime.combine(monday, time(), say.zone).timestamp() for monday in mondays]
    shares = [weeks.get(monday, Share()) for monday in mondays]
    chart = plot.Chart(
        title=textwrap.fill(title.replace(CODE, ""), _TITLE_COLUMNS, max_lines=2),
        subtitle=say("chart-subtitle"),
        rates=[share.hits / share.sessions if share.sessions else 0 for share in shares],
        counts=[f"{share.hits}/{share.sessions}" if share.sessions else "–" for share in shares],
        days=[say.day(start) for start in starts],
        fixes=_places(fixes, starts[0]),
        fix_label=say("chart-fix"),
        overwrites=_places(overwrites, starts[0]),
        overwrite_label=say("chart-overwritten"),
    )
    return _drawn(chart)


def _places(times: Sequence[float], left_edge: float) -> list[float]:
    """Where each time lies on the chart, in weeks from its left edge. Earlier times are left out."""
    return [(at - left_edge) / WEEK for at in times if at >= left_edge]


def _drawn(chart: plot.Chart) -> bytes:
    """Run `plot.py` in a process of its own, and return its PNG."""
    command = [sys.executable, "-P", plot.__file__]  # -P: its neighbours must not shadow the libraries
    try:
        with _one_at_a_time:
            done = subprocess.run(
                command, input=msgspec.json.encode(chart), capture_output=True, timeout=_DRAWING_SECONDS
            )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Problem("chart-failed", cause=str(error)) from error
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Problem("chart-failed", cause=last_line or str(done.returncode))
    return done.stdout
