"""The limits that the Bot API puts on a request, with its own words for each refusal."""

import io
import json
import re

from PIL import Image

from tests.support.telegram_html import BadHtml, parse_html, parse_plain

TEXT_CHARACTERS = 4096
RAW_TEXT_BYTES = 32_768
CAPTION_CHARACTERS = 1024
EFFECTIVE_ENTITIES = 100
ENTITY_BYTES = 9500
CALLBACK_DATA_BYTES = 64
ANSWER_CHARACTERS = 200
COPY_TEXT_CHARACTERS = 256
PLACEHOLDER_CHARACTERS = 64
DOCUMENT_BYTES = 50 * 1024 * 1024
PHOTO_BYTES = 10 * 1024 * 1024
DOWNLOAD_BYTES = 20 * 1024 * 1024

_BUTTON_STYLES = (None, "success", "danger", "primary")
_BUTTON_ACTIONS = {"callback_data", "url", "copy_text", "web_app", "switch_inline_query", "disabled"}


class Refusal(Exception):
    def __init__(self, status, description):
        super().__init__(description)
        self.status = status
        self.description = description


def require(condition, description):
    if not condition:
        raise Refusal(400, f"Bad Request: {description}")


def check_text(raw, parse_mode="HTML", too_long="message is too long"):
    """The text as shown, or the `Refusal` that sending it would meet."""
    require(raw, "message text is empty")
    shown = _parse(raw, parse_mode)
    require(shown.text.strip(), "text must be non-empty")
    require(len(shown.text) <= TEXT_CHARACTERS, too_long)
    return shown


def check_caption(raw, parse_mode):
    shown = _parse(raw, parse_mode)
    require(len(shown.text) <= CAPTION_CHARACTERS, "message caption is too long")
    return shown


def check_markup(raw):
    markup = json.loads(raw or "{}")
    placeholder = markup.get("input_field_placeholder", "")
    require(len(placeholder) <= PLACEHOLDER_CHARACTERS, "REPLY_MARKUP_INVALID")
    for row in markup.get("inline_keyboard", ()):
        for button in row:
            _check_button(button)
    return {} if "inline_keyboard" in markup and not any(markup["inline_keyboard"]) else markup


def check_commands(commands):
    require(len(commands) <= 100, "BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        require(re.fullmatch(r"/?[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
        require(1 <= len(command["description"].strip()) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")


def check_upload(data, limit):
    require(data, "file must be non-empty")
    if len(data) > limit:
        raise Refusal(413, "Request Entity Too Large")


def check_photo(data):
    """The photo's width and height."""
    check_upload(data, PHOTO_BYTES)
    try:
        with Image.open(io.BytesIO(data)) as image:
            size = image.size
    except OSError:
        raise Refusal(400, "Bad Request: IMAGE_PROCESS_FAILED") from None
    require(sum(size) <= 10_000 and max(size) <= 20 * min(size), "PHOTO_INVALID_DIMENSIONS")
    return size


def _parse(raw, parse_mode):
    require(len(raw.encode()) <= RAW_TEXT_BYTES, "text is too long")
    require((parse_mode or "HTML").upper() == "HTML", "unsupported parse_mode")
    try:
        shown = parse_html(raw) if parse_mode else parse_plain(raw)
    except BadHtml as error:
        raise Refusal(400, f"Bad Request: {error}") from None
    spans = shown.spans[:EFFECTIVE_ENTITIES]
    entity_bytes = sum(12 + len(span.attributes.get("href", "").encode()) for span in spans)
    require(entity_bytes <= ENTITY_BYTES, "ENTITIES_TOO_LONG")
    return shown._replace(spans=spans)


def _check_button(button):
    unparsable = "can't parse inline keyboard button:"
    require(button.get("text"), f'{unparsable} Field "text" must be non-empty')
    require(_BUTTON_ACTIONS & button.keys(), f"{unparsable} Text buttons are unallowed in the inline keyboard")
    require(button.get("style") in _BUTTON_STYLES, f"{unparsable} Invalid button style specified")
    if "callback_data" in button:
        require(1 <= len(button["callback_data"].encode()) <= CALLBACK_DATA_BYTES, "BUTTON_DATA_INVALID")
    if "copy_text" in button:
        require(1 <= len(button["copy_text"]["text"]) <= COPY_TEXT_CHARACTERS, "BUTTON_COPY_TEXT_INVALID")
