import pytest
from aiogram.types import MessageEntity
from hypothesis import given
from hypothesis import strategies as st

from bot.telegram import render
from bot.telegram.retyped import as_typed
from bot.words.blocks import Block, Style
from tests.support.telegram_html import parse_html
from tests.support.telegram_rules import check_caption, check_text

NASTY = st.sampled_from(["<b>", "</pre>", "&lt;", "&", "\x02", "😀", "\n", " a.md ", "\u202e", "\ud800", " ", "\x1b["])
TEXT = st.builds(
    lambda parts, times: "".join(parts) * times, st.lists(NASTY | st.text()), st.sampled_from([1, 40, 1500])
)


@given(st.lists(st.builds(Block, st.sampled_from(Style), TEXT, st.booleans()), max_size=30))
def test_any_text_renders_to_a_message_that_telegram_accepts(blocks):
    assert check_text(render.to_html(blocks)).text
    assert check_caption(render.to_html(blocks, render.CAPTION_UNITS), "HTML").text


@pytest.mark.parametrize("style", Style)
def test_markup_stays_text(style):
    text = '</pre><a href="x">a && b</a> &lt;'
    text = f"+ {text}" if style is Style.DIFF else text
    assert parse_html(render.to_html([Block(style, text.replace("+ ", "+"))])).text == text


@pytest.mark.parametrize(
    ("text", "entities", "typed"),
    [
        ("😀 Run ls —all now", [("code", 7, 7)], "😀 Run `ls --all` now"),
        ("Never touch init.py", [("bold", 0, 5), ("italic", 12, 4)], "**Never** touch __init__.py"),
        ("Pass —force — always", [], "Pass --force — always"),
        ("Say „ano“: echo “hi”", [("code", 11, 9)], 'Say „ano“: `echo "hi"`'),
        ("a `b` —c", [("pre", 0, 8)], "a `b` —c"),
        ("edit: exact **text**", [("pre", 6, 14)], "edit: exact **text**"),
        ("Run:\nls\nfirst", [("pre", 5, 2)], "Run:\n```\nls\n```\nfirst"),
        ("/note Say **no**", [("bot_command", 0, 5), ("pre", 6, 10)], "/note Say **no**"),
        ("/reflect note Say **no**", [("pre", 14, 10)], "/reflect note Say **no**"),
        ("Avoid ` — say „ne“", [], "Avoid ` — say „ne“"),
        ("Run:\nls —all\n— first", [("pre", 5, 7)], "Run:\n```\nls --all\n```\n— first"),
        ("Never run", [("bold", 0, 9), ("code", 6, 3)], "**Never `run`**"),
        ("see SOUL.md", [("url", 4, 7)], "see SOUL.md"),
    ],
)
def test_what_the_owner_typed_is_rebuilt(text, entities, typed):
    assert as_typed(text, [MessageEntity(type=kind, offset=at, length=size) for kind, at, size in entities]) == typed
