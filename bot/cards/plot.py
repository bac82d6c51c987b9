"""Draws a bar chart as SVG, and makes a PNG of it. It is laid out to be read on a phone."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

_BAR, _FIX, _INK, _FAINT, _GRID = "#c2410c", "#047857", "#111827", "#6b7280", "#e5e7eb"
_WIDTH, _HEIGHT = 1080, 864
_MARGIN = 40
_LEFT, _RIGHT, _BOTTOM = 132, _WIDTH - _MARGIN, _HEIGHT - 84  # of the area with the bars
_NARROWEST = 4  # weeks, so that a single bar does not fill the picture
_TICK_PERCENTS = (5, 10, 20, 25)  # the first that needs at most five lines is used
_DATES = 6  # no more fit side by side


@dataclass(frozen=True)
class Chart:
    """What to draw: one bar for each week. All its text is in the owner's language already."""

    title: list[str]  # its lines
    subtitle: str
    rates: list[float]  # the height of each bar, from 0 to 1
    counts: list[str]  # above each bar
    days: list[str]  # under each bar
    fixes: list[float]  # in bars from the left edge
    fix_label: str
    overwrites: list[float]  # the same, for when a fix was found overwritten
    overwrite_label: str


def as_png(chart: Chart) -> bytes:
    import font_roboto
    import resvg_py

    # The machine may have no fonts at all. If it has, they supply the letters that this one lacks.
    return resvg_py.svg_to_bytes(as_svg(chart), background="white", font_dirs=[font_roboto.font_directory])


def as_svg(chart: Chart) -> str:
    drawing = _Drawing(chart)
    drawing.add_heading()
    drawing.add_grid()
    drawing.add_bars()
    drawing.add_marks(chart.overwrites, chart.overwrite_label, _FAINT, dashes="4 8", row=1)
    drawing.add_marks(chart.fixes, chart.fix_label, _FIX, dashes="16 10", row=0)
    drawing.add_counts()
    return tostring(drawing.svg, encoding="unicode")


class _Drawing:
    def __init__(self, chart: Chart) -> None:
        self.svg = Element("svg", xmlns="http://www.w3.org/2000/svg", width=str(_WIDTH), height=str(_HEIGHT))
        self._chart = chart
        self._heading_end = _MARGIN + 52 * len(chart.title) + 44
        label_rows = 2 if chart.overwrites else len(chart.fixes[:1])
        self._top = self._heading_end + 40 * label_rows + 76  # under the marks' labels and the highest count
        last_mark = max(chart.fixes + chart.overwrites, default=0)  # a fix may be newer than the last session
        self._weeks = max(len(chart.rates), _NARROWEST, last_mark + 0.5)
        highest = max(*chart.rates, 0.1) * 100
        step = next(percent for percent in _TICK_PERCENTS if highest <= percent * 4)
        self._ticks = [percent for percent in range(0, 101, step) if percent < highest + step]

    def add_heading(self) -> None:
        for index, line in enumerate(self._chart.title):
            self._text(line, _MARGIN, _MARGIN + 36 + 52 * index, 40, _INK, anchor="start", font_weight="bold")
        self._text(self._chart.subtitle, _MARGIN, self._heading_end - 12, 32, _FAINT, anchor="start")

    def add_grid(self) -> None:
        for percent in self._ticks:
            y = self._y(percent / 100)
            self._add("line", x1=_LEFT, x2=_RIGHT, y1=y, y2=y, stroke=_GRID if percent else _FAINT, stroke_width=2)
            self._text(f"{percent}%", _LEFT - 16, y + 10, 28, _FAINT, anchor="end")
        days = self._chart.days
        step = 1 + int(self._weeks - 1) // _DATES
        for week in range(0, len(days), step):
            self._text(days[week], self._x(week + 0.5), _BOTTOM + 46, 28, _INK)

    def add_bars(self) -> None:
        width = self._x(0.76) - _LEFT
        for week, rate in enumerate(self._chart.rates):
            y = self._y(rate)
            self._add("rect", x=self._x(week + 0.12), y=y, width=width, height=_BOTTOM - y, rx=4, fill=_BAR)

    def add_counts(self) -> None:
        """Each has a white edge, which keeps it legible where a line crosses it."""
        longest = max(map(len, self._chart.counts))
        size = min(32, 1.8 * (self._x(1) - _LEFT) / longest)  # a digit is a little over half as wide as it is high
        for week, (rate, count) in enumerate(zip(self._chart.rates, self._chart.counts, strict=True)):
            x, y = self._x(week + 0.5), self._y(rate) - 14
            self._text(count, x, y, size, _INK, stroke="white", stroke_width=10, paint_order="stroke")

    def add_marks(self, places: list[float], label: str, colour: str, *, dashes: str, row: int) -> None:
        """A line at each place. Only the last has the label, on the side where there is room."""
        y = self._heading_end + 40 * (row + 1)
        for x in map(self._x, places):
            self._add("line", x1=x, x2=x, y1=y - 26, y2=_BOTTOM, stroke=colour, stroke_width=5, stroke_dasharray=dashes)
        if places:
            x = self._x(max(places))
            x, anchor = (x + 14, "start") if x < _WIDTH * 0.75 else (x - 14, "end")
            edge = {"stroke": "white", "stroke_width": 10, "paint_order": "stroke"}
            self._text(label, x, y, 32, colour, anchor=anchor, font_weight="bold", **edge)

    def _x(self, weeks: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * weeks / self._weeks

    def _y(self, rate: float) -> float:
        return _BOTTOM - (_BOTTOM - self._top) * rate * 100 / self._ticks[-1]

    def _text(
        self, text: str, x: float, y: float, size: float, colour: str, *, anchor: str = "middle", **more: object
    ) -> None:
        element = self._add(
            "text", x=x, y=y, font_family="Roboto", font_size=size, fill=colour, text_anchor=anchor, **more
        )
        element.text = "".join(letter if letter.isprintable() else " " for letter in text)  # XML forbids some

    def _add(self, tag: str, **attributes: object) -> Element:
        return SubElement(self.svg, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
