from dataclasses import replace
from datetime import date
from xml.etree.ElementTree import fromstring

import pytest

from bot.cards import plot
from bot.cards.chart import draw_trend
from bot.words.catalogue import Catalogue
from store.records.finding import Share

CHART = plot.Chart(["Title"], "Share", [0.5, 0.25], ["1/2", "1/4"], ["2 Mar", "9 Mar"], [1.0], "fix", [], "lost")


def shapes(chart, tag):
    return fromstring(plot.as_svg(chart)).findall(f"{{*}}{tag}")


def test_bars_are_as_high_as_their_rates_and_a_fix_stands_between_its_weeks():
    first, second = shapes(CHART, "rect")
    [fix] = [line for line in shapes(CHART, "line") if line.get("stroke-dasharray")]
    assert float(first.get("height")) == pytest.approx(2 * float(second.get("height")))
    assert float(first.get("x")) + float(first.get("width")) < float(fix.get("x1")) < float(second.get("x"))


def test_a_title_stays_text():
    title = '<image href="a.png"/> & \x00$5'
    assert shapes(replace(CHART, title=[title]), "text")[0].text == title.replace("\x00", " ")


def test_czech_letters_are_drawn():
    weeks = {date(2026, 3, 2): Share(0, 2)}
    pictures = {draw_trend(letter, weeks, [1772700000], [1772790000], Catalogue("cs")) for letter in "řůě"}
    assert [picture[1:4] for picture in pictures] == [b"PNG"] * 3  # with no such letters, all would be alike
