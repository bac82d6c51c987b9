"""Draws one chart: JSON on standard input, a PNG on standard output.

It is a process of its own because matplotlib never gives back its memory.
"""

import sys

import msgspec

_BAR, _FIX, _FAINT = "#c2410c", "#047857", "#6b7280"
_NARROWEST = 4  # weeks, so that a single bar does not fill the picture


class Chart(msgspec.Struct):
    """What to draw: one bar for each week. All its text is in the owner's language already."""

    title: str
    subtitle: str
    rates: list[float]  # the height of each bar, from 0 to 1
    counts: list[str]  # above each bar
    days: list[str]  # under each bar
    fixes: list[float]  # in bars from the left edge
    fix_label: str
    overwrites: list[float]  # the same, for when a fix was found overwritten
    overwrite_label: str


def draw(chart: Chart) -> None:
    """Write the chart to standard output."""
    # The bot imports this module for `Chart`, and must not load matplotlib.
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine
    from matplotlib.ticker import PercentFormatter

    weeks = len(chart.rates)
    figure = Figure(figsize=(6, 4.8), dpi=180, layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.1))
    axes = figure.subplots()
    bars = axes.bar([n + 0.5 for n in range(weeks)], chart.rates, width=0.8, color=_BAR)
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    axes.bar_label(bars, chart.counts, padding=3, fontsize=13 if weeks < 9 else 10, bbox=backing)
    top = max(*chart.rates, 0.1) * 1.25  # with room for the labels
    for place in chart.fixes:
        axes.axvline(place, color=_FIX, linewidth=2.5, linestyle="--")
        axes.text(place, top * 0.99, f" {chart.fix_label}", color=_FIX, fontsize=14, fontweight="bold", va="top")
    for place in chart.overwrites:
        axes.axvline(place, color=_FAINT, linewidth=2.5, linestyle=":")
        axes.text(place, top * 0.91, f"{chart.overwrite_label} ", color=_FAINT, fontsize=14, va="top", ha="right")
    step = 1 + weeks // 6  # only five or six dates fit
    axes.set_xticks([n + 0.5 for n in range(0, weeks, step)], chart.days[::step])
    last_mark = max(chart.fixes + chart.overwrites, default=0)
    right = max(weeks, _NARROWEST, last_mark + 0.5)  # a fix may be newer than the last session
    axes.set(xlim=(0, right), ylim=(0, top))
    axes.set_yticks([tick for tick in axes.get_yticks() if tick <= min(top, 1)])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(labelsize=12)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(chart.subtitle, loc="left", fontsize=13, color=_FAINT)
    figure.suptitle(chart.title, x=0.02, ha="left", fontsize=15, fontweight="bold", parse_math=False)
    figure.savefig(sys.stdout.buffer, format="png")


if __name__ == "__main__":
    draw(msgspec.json.decode(sys.stdin.buffer.read(), type=Chart))
