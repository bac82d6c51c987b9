"""The person's side of the stand-in Bot API: a chat, its messages, and taps on their buttons."""

import copy
import re
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.support.telegram_html import Shown, parse_plain

PATIENCE_SECONDS = 30  # a bot in a subprocess first has to import aiogram
BOT = {"id": 424242, "is_bot": True, "first_name": "reflect", "username": "reflect_test_bot"}

_COMMAND = re.compile(r"/\w{1,64}(?:@\w+)?(?![\w/])", re.ASCII)
_FILE_NAME_LIKE_A_HOST = re.compile(r"(?<![\w./-])[\w-]+\.(?:md|py|sh|rs|pl|zip)\b")


class File(NamedTuple):
    name: str
    data: bytes


class Button(NamedTuple):
    label: str
    data: str | None
    style: str | None
    url: str | None
    copy_text: str | None


@dataclass(eq=False, repr=False)
class Message:
    """Follows the bot's edits. `snapshot()` is the copy that a second device might still show."""

    id: int
    chat: dict
    sender: dict
    html: str
    shown: Shown
    markup: dict = field(default_factory=dict)
    silent: bool = False
    link_preview: bool = True
    document: File | None = None
    photo: bytes | None = None
    edits: int = 0
    extra: dict = field(default_factory=dict)  # further fields of the Bot API's Message
    date: int = field(default_factory=lambda: int(time.time()))

    @property
    def text(self):
        """The text or the caption, as displayed."""
        return self.shown.text

    @property
    def buttons(self):
        return [
            Button(b["text"], *map(b.get, ("callback_data", "style", "url")), b.get("copy_text", {}).get("text"))
            for row in self.markup.get("inline_keyboard", ())
            for b in row
        ]

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    @property
    def accidental_links(self):
        """File names outside `code` and `pre`, which Telegram turns into web links."""
        protected = [span for span in self.shown.spans if span.type in ("code", "pre", "text_link")]
        names = _FILE_NAME_LIKE_A_HOST.finditer(self.text)
        return [name[0] for name in names if not any(s.start <= name.start() < s.end for s in protected)]

    @property
    def is_file(self):
        return bool(self.document or self.photo)

    def snapshot(self):
        return copy.copy(self)

    def as_json(self):
        fields = {"message_id": self.id, "date": self.date, "chat": self.chat, "from": self.sender}
        if self.text:
            fields["caption" if self.is_file else "text"] = self.text
        if self.buttons:
            fields["reply_markup"] = self.markup
        return fields | self.extra

    def __repr__(self):
        who = "bot" if self.sender is BOT else "user"
        attached = [self.document.name] if self.document else ["photo"] if self.photo else []
        return f"#{self.id} {who}: {self.text!r}" + "".join(f" [{name}]" for name in attached + self.labels)


class Answer(NamedTuple):
    text: str
    alert: bool
    latency: float  # seconds from the tap


class Tap:
    def __init__(self, api):
        self._api = api
        self.at = time.monotonic()
        self.answer = None

    def wait(self, timeout=PATIENCE_SECONDS):
        """The bot's `Answer`, which stops the button's spinner."""
        return self._api.wait_until(lambda: self.answer, "an answer to the tap", timeout)


class Chat:
    def __init__(self, chat_id, chat_type):
        self.json = {"id": chat_id, "type": chat_type}
        self.history = []
        self.blocked = False

    def add(self, sender, html, shown, **fields):
        self.history.append(Message(len(self.history) + 1, self.json, sender, html, shown, **fields))
        return self.history[-1]


class User:
    """Every wait blocks: beside a bot on the same event loop, call it through `asyncio.to_thread`."""

    def __init__(self, api, user_id, chat):
        self._api = api
        self._consumed = set()
        self.id = user_id
        self.chat = chat
        self.chat_id = chat.json["id"]
        self.json = {"id": user_id, "is_bot": False, "first_name": f"User {user_id}"}

    @property
    def messages(self):
        """What the bot has sent to this chat, oldest first."""
        return [message for message in self.chat.history if message.sender is BOT]

    def say(self, text, entities=None, reply_to=None):
        shown, entities = parse_plain(text), list(entities or ())
        if command := _COMMAND.match(shown.text):
            entities.insert(0, {"type": "bot_command", "offset": 0, "length": command.end()})
        extra = {"entities": entities} if entities else {}
        if reply_to:
            extra["reply_to_message"] = reply_to.as_json()
        return self._send(text, shown, extra=extra)

    def send(self, **fields):
        """Sends a message with no text: `fields` are the Bot API's, such as `photo`, `caption` or `rich_message`."""
        return self._send("", Shown("", ()), extra=fields)

    def upload(self, name, data, caption=""):
        file = File(name, data)
        extra = {"document": self._api.keep(file)}
        return self._send(caption, parse_plain(caption), document=file, extra=extra)

    def tap(self, message, label):
        """`message` may be a snapshot, whose buttons an edit has since removed."""
        buttons = [button for button in message.buttons if label in button.label and button.data]
        assert buttons, f"No callback button with {label!r} on {message!r}"
        return self.tap_data(message, buttons[0].data)

    def tap_data(self, message, data):
        with self._api.changed:
            tap = Tap(self._api)
            self._api.taps.append(tap)
            query = {
                "id": str(len(self._api.taps)),
                "from": self.json,
                "chat_instance": str(self.chat_id),
                "message": self.chat.history[message.id - 1].as_json(),
                "data": data,
            }
            self._api.push_raw_update({"callback_query": query})
            return tap

    def expect(self, substring="", timeout=PATIENCE_SECONDS):
        """The oldest bot message that contains `substring` and was not yet returned with this text."""

        def take():
            for message in self.messages:
                if substring in message.text and (message.id, message.text) not in self._consumed:
                    self._consumed.add((message.id, message.text))
                    return message
            return None

        return self._api.wait_until(take, f"a message with {substring!r} in chat {self.chat_id}", timeout)

    def block(self):
        self.chat.blocked = True

    def unblock(self):
        self.chat.blocked = False

    def _send(self, html, shown, **fields):
        with self._api.changed:
            message = self.chat.add(self.json, html, shown, **fields)
            self._api.push_raw_update({"message": message.as_json()})
            return message
