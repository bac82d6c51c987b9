"""However a client packs the owner's words, they are read."""

import pytest
from aiogram.types import Message

from bot.telegram.retyped import words_in
from tests.bot.telegram.test_service import first_card, owner, running  # noqa: F401
from tests.support.world import SKILL, SKILL_TEXT

PHOTO = [{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}]


def paragraph(*text):
    return {"type": "paragraph", "text": list(text)}


def rich(*blocks):
    return {"rich_message": {"blocks": list(blocks)}}


def item(*blocks, **fields):
    return {"label": "•", "blocks": list(blocks), **fields}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (rich(paragraph("Run ", {"type": "code", "text": "ls —all"}, ".")), "Run `ls --all`."),
        (rich({"type": "pre", "text": "a — **b**"}), "a — **b**"),
        (
            rich({"type": "heading", "size": 2, "text": "Rules"}, {"type": "pre", "text": "ls"}),
            "## Rules\n\n```\nls\n```",
        ),
        (rich({"type": "list", "items": [item(paragraph("a")), item(paragraph("b"), value=2)]}), "- a\n2. b"),
        (rich(paragraph({"type": "url", "text": "docs", "url": "https://a.example/"})), "[docs](https://a.example/)"),
        (rich(paragraph({"type": "url", "text": "SOUL.md", "url": "http://SOUL.md/"})), "SOUL.md"),
        (rich({"type": "photo", "photo": PHOTO, "caption": {"text": "it lied"}}), "it lied"),
        (
            {"photo": PHOTO, "caption": "use ls", "caption_entities": [{"type": "code", "offset": 4, "length": 2}]},
            "use `ls`",
        ),
        ({"photo": PHOTO}, ""),
    ],
)
def test_the_words_of_a_message(fields, words):
    message = Message.model_validate({"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}, **fields})
    assert words_in(message) == words


def test_a_tap_and_a_text_that_arrive_together_keep_their_order(world, api, owner):  # noqa: F811
    with running(world):
        card = first_card(owner)
        with api.changed:
            owner.tap(card, "Edit")
            owner.say("Water them first.")
        owner.expect("+ Water them first.")


def test_pasted_text_captions_and_wordless_messages_are_answered(world, owner):  # noqa: F811
    with running(world):
        card = first_card(owner)
        owner.send(photo=PHOTO, caption="ok")
        card = owner.expect("1/2")
        assert world.read(SKILL) == SKILL_TEXT  # that "ok" was about the picture
        owner.tap(card, "Edit")
        owner.send(**rich(paragraph("Run ", {"type": "code", "text": "water due"}, " first.")))
        owner.expect("Run `water due` first.")
        for command, words in (("/note", "it lied"), ("/reflect note", "it guessed")):
            owner.send(photo=PHOTO, caption=f"{command} {words}")
            owner.expect(f"+ • {words}")
        owner.send(photo=PHOTO)
        owner.expect("only read text")
