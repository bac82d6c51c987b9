"""The Trend picture: the weekly share of sessions with the mistake, with the fixes marked."""

import io
import textwrap
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta

from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import PercentFormatter

from bot.catalogue import CODE, Catalogue
from store.finding import Share

_WEEKS = 12  # more bars than these cannot be labelled at a phone's width
_BAR, _FIX, _FAINT = "#c2410c", "#047857", "#6b7280"


def draw_trend(title: str, weeks: Mapping[date, Share], fixes: Sequence[float], say: Catalogue) -> bytes:
    """A PNG. It takes about a second, so call it off the event loop."""
    first = max(min(weeks), max(weeks) - timedelta(weeks=_WEEKS - 1))
    mondays = [first + timedelta(weeks=n) for n in range((max(weeks) - first).days // 7 + 1)]
    starts = [datetime.combine(monday, time(), say.zone).timestamp() for monday in mondays]
    shares = [weeks.get(monday, Share()) for monday in mondays]
    rates = [share.hits / share.sessions if share.sessions else 0 for share in shares]

    figure = Figure(figsize=(6, 4.8), dpi=180, layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.1))
    axes = figure.subplots()
    bars = axes.bar([n + 0.5 for n in range(len(rates))], rates, width=0.8, color=_BAR)
    counts = [f"{share.hits}/{share.sessions}" if share.sessions else "–" for share in shares]
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    axes.bar_label(bars, counts, padding=3, fontsize=13 if len(rates) < 9 else 10, bbox=backing)
    top = max(*rates, 0.1) * 1.25
    places = [place for at in fixes if (place := (at - starts[0]) / timedelta(weeks=1).total_seconds()) >= 0]
    for place in places:
        axes.axvline(place, color=_FIX, linewidth=2.5, linestyle="--")
        axes.text(place, top * 0.99, f" {say('chart-fix')}", color=_FIX, fontsize=14, fontweight="bold", va="top")
    step = 1 + len(starts) // 6
    axes.set_xticks([n + 0.5 for n in range(0, len(starts), step)], [say.day(start) for start in starts[::step]])
    axes.set(xlim=(0, max([len(starts), 4, *(place + 0.5 for place in places)])), ylim=(0, top))
    axes.set_yticks([tick for tick in axes.get_yticks() if tick <= min(top, 1)])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(labelsize=12)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(say("chart-subtitle"), loc="left", fontsize=13, color=_FAINT)
    wrapped = textwrap.fill(title.replace(CODE, ""), 42, max_lines=2)
    figure.suptitle(wrapped, x=0.02, ha="left", fontsize=15, fontweight="bold", parse_math=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
