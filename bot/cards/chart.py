"""The Trend picture: the weekly share of sessions with the mistake, with the fixes marked."""

import textwrap
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta

from bot.cards import plot
from bot.words.catalogue import CODE, Catalogue
from store.records.finding import Share
from store.seconds import WEEK

_WEEKS = 12  # more bars than these cannot be labelled at a phone's width
_TITLE_COLUMNS = 46


def draw_trend(
    title: str, weeks: Mapping[date, Share], fixes: Sequence[float], overwrites: Sequence[float], say: Catalogue
) -> bytes:
    """Draw the last weeks as a PNG. It reads fonts from the disk, so call it off the event loop.

    `weeks` is keyed by Mondays, and must not be empty. `fixes` and `overwrites` are the times to mark.
    """
    last = max(weeks)
    first = max(min(weeks), last - timedelta(weeks=_WEEKS - 1))
    mondays = [first + timedelta(weeks=n) for n in range((last - first).days // 7 + 1)]
    starts = [datetime.combine(monday, time(), say.zone).timestamp() for monday in mondays]
    shares = [weeks.get(monday, Share()) for monday in mondays]
    chart = plot.Chart(
        title=textwrap.wrap(title.replace(CODE, ""), _TITLE_COLUMNS, max_lines=2, placeholder=" …"),
        subtitle=say("chart-subtitle"),
        rates=[share.hits / share.sessions if share.sessions else 0 for share in shares],
        counts=[f"{share.hits}/{share.sessions}" if share.sessions else "–" for share in shares],
        days=[say.day(start) for start in starts],
        fixes=_places(fixes, starts[0]),
        fix_label=say("chart-fix"),
        overwrites=_places(overwrites, starts[0]),
        overwrite_label=say("chart-overwritten"),
    )
    return plot.as_png(chart)


def _places(times: Sequence[float], left_edge: float) -> list[float]:
    """Where each time lies on the chart, in weeks from its left edge. Earlier times are left out."""
    return [(at - left_edge) / WEEK for at in times if at >= left_edge]
