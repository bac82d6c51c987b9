"""A stand-in for Telegram's Bot API that refuses what the real one refuses.

with BotApi() as api:  # point the bot at api.url, with api.token
    owner = api.user(1)
    owner.say("/reflect")
    owner.tap(owner.expect("1/3"), "Apply").wait()
    assert not api.rejected
"""

import json
import re
import threading
import time
from collections import defaultdict, deque
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.support import telegram_rules as rules
from tests.support.loopback import LoopbackService
from tests.support.telegram_chat import BOT, PATIENCE_SECONDS, Answer, Chat, File, User
from tests.support.telegram_rules import Refusal, require

_ROUTE = re.compile(r"(?P<download>/file)?/bot(?P<token>[^/]*)/(?P<method>.*)")
_FAULTS = (429, 500, 502, "drop")
_GROUP_ID = -1000
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same as "
    "a current content and reply markup of the message"
)
_OTHER_POLLER = "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running"
_WEBHOOK_ACTIVE = (
    "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
)


class Call(NamedTuple):
    method: str
    fields: dict


class Rejection(NamedTuple):
    method: str
    status: int
    description: str


class BotApi(LoopbackService):
    def __init__(self):
        self.token = f"{BOT['id']}:AA{'stand-in_' * 4}"
        self.calls = []
        self.rejected = []  # injected faults are not among them
        self.commands = {}  # by language code; "" is the default
        self.taps = []
        self.webhook = ""
        self.offline = False
        self.answer_seconds = 15
        self.changed = threading.Condition()
        self._revoked = False
        self._chats = {}
        self._users = {}
        self._files = []
        self._faults = defaultdict(deque)
        self._updates = []
        self._last_update_id = 1000
        self._allowed_updates = []
        self._poller = None
        self._methods = {
            "getme": lambda _: BOT,
            "getupdates": self._get_updates,
            "deletewebhook": self._delete_webhook,
            "getwebhookinfo": self._get_webhook_info,
            "setmycommands": self._set_my_commands,
            "sendmessage": self._send_message,
            "senddocument": self._send_document,
            "sendphoto": self._send_photo,
            "sendchataction": self._send_chat_action,
            "editmessagetext": self._edit_message_text,
            "editmessagereplymarkup": self._edit_message_reply_markup,
            "answercallbackquery": self._answer_callback_query,
            "getfile": self._get_file,
        }

    @property
    def url(self):
        return self.origin

    def user(self, user_id, chat_type="private"):
        """Someone who has pressed Start. Users of any other chat type share one group."""
        chat_id = user_id if chat_type == "private" else _GROUP_ID
        with self.changed:
            chat = self._chats.setdefault(chat_id, Chat(chat_id, chat_type))
            return self._users.setdefault((user_id, chat_id), User(self, user_id, chat))

    def fail_next(self, method, kind, times=1, retry_after=1):
        """`kind` is 429, 500, 502 (a proxy's HTML page) or "drop". The call has no effect."""
        assert kind in _FAULTS, f"{kind!r} is not one of {_FAULTS}"
        self._faults[method.lower()].extend([(kind, retry_after)] * times)

    def revoke(self):
        self._revoked = True

    def push_raw_update(self, update):
        with self.changed:
            if not self._allowed_updates or update.keys() & set(self._allowed_updates):
                self._last_update_id += 1
                self._updates.append({"update_id": self._last_update_id, **update})
                self.changed.notify_all()

    def keep(self, file):
        """Makes `file` downloadable, and describes it as the Bot API would."""
        with self.changed:
            self._files.append(file)
            file_id = str(len(self._files))
        return {
            "file_id": file_id,
            "file_unique_id": file_id,
            "file_name": file.name,
            "file_size": len(file.data),
        }

    def wait_until(self, condition, what="the condition", timeout=PATIENCE_SECONDS):
        """The first true value of `condition()`, which is tried again after each request."""
        with self.changed:
            if result := self.changed.wait_for(condition, timeout):
                return result
            raise AssertionError(f"Waited {timeout} s for {what}.\n{self._transcript()}")

    def wait_for_poll(self, timeout=PATIENCE_SECONDS):
        """Returns once the bot is listening and has confirmed every update."""
        self.wait_until(lambda: self._poller and not self._updates, "the bot to poll", timeout)

    def _transcript(self):
        lines = [f"Last calls: {[call.method for call in self.calls[-10:]]}"]
        lines.append(f"Updates not confirmed: {len(self._updates)}")
        lines += map(repr, self.rejected[-10:])
        for chat_id, chat in self._chats.items():
            lines += [f"Chat {chat_id}:", *(f"  {message!r}" for message in chat.history[-20:])]
        return "\n".join(lines)

    def serve(self, exchange):
        if self.offline:
            return
        route = _ROUTE.fullmatch(unquote(urlsplit(exchange.path).path))
        call = Call(route["method"] if route else exchange.path, _fields(exchange))
        with self.changed:
            self.calls.append(call)
            faults = self._faults[call.method.lower()]
            response = _fault(*faults.popleft()) if faults else self._respond(route, call, exchange)
            self.changed.notify_all()
        if response:
            exchange.respond(*response)

    def _respond(self, route, call, exchange):
        try:
            self._authorise(route)
            if route["download"]:
                return 200, self._file(call.method.rpartition("_")[2], Refusal(404, "Not Found")).data
            if call.method.lower() not in self._methods:
                raise Refusal(404, "Not Found: method not found")
            fields = call.fields | {"client_left": exchange.client_left}
            return 200, {"ok": True, "result": self._methods[call.method.lower()](fields)}
        except Refusal as refusal:
            self.rejected.append(Rejection(call.method, refusal.status, refusal.description))
            return _error(refusal.status, refusal.description)

    def _authorise(self, route):
        if not route:
            raise Refusal(404, "Not Found")
        if not re.fullmatch(r"\d+:.+", route["token"]):
            raise Refusal(401, "Unauthorized: invalid token specified")
        if route["token"] != self.token or self._revoked:
            raise Refusal(401, "Unauthorized")

    def _get_updates(self, fields):
        if self.webhook:
            raise Refusal(409, _WEBHOOK_ACTIVE)
        if "allowed_updates" in fields:
            self._allowed_updates = json.loads(fields["allowed_updates"])
        offset = int(fields.get("offset", 0))
        self._updates = self._updates[offset:] if offset < 0 else [u for u in self._updates if u["update_id"] >= offset]
        self._poller = fields
        self.changed.notify_all()
        try:
            self._hold_poll(fields)
        finally:
            if self._poller is fields:
                self._poller = None
        return self._updates[: min(max(int(fields.get("limit", 100)), 1), 100)]

    def _hold_poll(self, fields):
        deadline = time.monotonic() + min(int(fields.get("timeout", 0)), 50)
        while True:
            # A bot that has stopped is no rival to the one that starts next.
            if self.offline or self.closing.is_set() or fields["client_left"]():
                raise ConnectionAbortedError
            if self._revoked:
                raise Refusal(401, "Unauthorized")
            if self._poller is not fields:
                raise Refusal(409, _OTHER_POLLER)
            if self._updates or time.monotonic() >= deadline:
                return
            self.changed.wait(0.05)

    def _delete_webhook(self, fields):
        self.webhook = ""
        if fields.get("drop_pending_updates") == "true":
            self._updates = []
        return True

    def _get_webhook_info(self, _):
        return {
            "url": self.webhook,
            "has_custom_certificate": False,
            "pending_update_count": len(self._updates),
        }

    def _set_my_commands(self, fields):
        commands = json.loads(fields.get("commands", "[]"))
        rules.check_commands(commands)
        self.commands[fields.get("language_code", "")] = {c["command"]: c["description"] for c in commands}
        return True

    def _send_message(self, fields):
        html = fields.get("text", "")
        return self._send(fields, html, rules.check_text(html, fields.get("parse_mode")))

    def _send_document(self, fields):
        file = self._attachment(fields, "document")
        rules.check_upload(file.data, rules.DOCUMENT_BYTES)
        return self._send_file(fields, document=file, extra={"document": self.keep(file)})

    def _send_photo(self, fields):
        file = self._attachment(fields, "photo")
        width, height = rules.check_photo(file.data)
        sizes = [self.keep(file) | {"width": width, "height": height}]
        return self._send_file(fields, photo=file.data, extra={"photo": sizes})

    def _send_file(self, fields, **content):
        html = fields.get("caption", "")
        return self._send(fields, html, rules.check_caption(html, fields.get("parse_mode")), **content)

    def _send(self, fields, html, shown, **content):
        message = self._chat(fields).add(
            BOT,
            html,
            shown,
            markup=rules.check_markup(fields.get("reply_markup")),
            silent=fields.get("disable_notification") == "true",
            link_preview=_previews_links(fields),
            **content,
        )
        return message.as_json()

    def _send_chat_action(self, fields):
        self._chat(fields)
        require(fields.get("action"), "wrong parameter action in request")
        return True

    def _edit_message_text(self, fields):
        message, html = self._editable(fields), fields.get("text", "")
        require(not message.is_file, "there is no text in the message to edit")
        shown = rules.check_text(html, fields.get("parse_mode"), too_long="MESSAGE_TOO_LONG")
        edited = _edit(message, fields, html, shown)
        message.link_preview = _previews_links(fields)
        return edited

    def _edit_message_reply_markup(self, fields):
        message = self._editable(fields)
        return _edit(message, fields, message.html, message.shown)

    def _answer_callback_query(self, fields):
        tap = _numbered(self.taps, fields.get("callback_query_id", ""))
        require(
            tap and not tap.answer and time.monotonic() - tap.at <= self.answer_seconds,
            "query is too old and response timeout expired or query ID is invalid",
        )
        text = fields.get("text", "")
        require(len(text) <= rules.ANSWER_CHARACTERS, "MESSAGE_TOO_LONG")
        tap.answer = Answer(text, fields.get("show_alert") == "true", time.monotonic() - tap.at)
        return True

    def _get_file(self, fields):
        file_id = fields.get("file_id", "")
        size = len(self._file(file_id, Refusal(400, "Bad Request: invalid file_id")).data)
        require(size <= rules.DOWNLOAD_BYTES, "file is too big")
        path = f"documents/file_{file_id}"
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": size, "file_path": path}

    def _file(self, file_id, otherwise):
        if file := _numbered(self._files, file_id):
            return file
        raise otherwise

    def _attachment(self, fields, kind):
        reference = fields.get(kind, "")
        file = fields.get(reference.removeprefix("attach://")) or _numbered(self._files, reference)
        require(isinstance(file, File), f"there is no {kind} in the request")
        return file

    def _chat(self, fields):
        chat = next((c for number, c in self._chats.items() if str(number) == fields.get("chat_id")), None)
        require(chat, "chat not found")
        if chat.blocked:
            raise Refusal(403, "Forbidden: bot was blocked by the user")
        return chat

    def _editable(self, fields):
        message = _numbered(self._chat(fields).history, fields.get("message_id", ""))
        require(message, "message to edit not found")
        require(message.sender is BOT and _is_inline(message.markup), "message can't be edited")
        return message


def _edit(message, fields, html, shown):
    markup = rules.check_markup(fields.get("reply_markup"))
    require(_is_inline(markup), "inline keyboard expected")
    require((shown, markup) != (message.shown, message.markup), _NOT_MODIFIED)
    message.html, message.shown, message.markup = html, shown, markup
    message.edits += 1
    return message.as_json()


def _is_inline(markup):
    return not markup or "inline_keyboard" in markup


def _previews_links(fields):
    return not json.loads(fields.get("link_preview_options", "{}")).get("is_disabled")


def _numbered(items, number):
    return items[int(number) - 1] if number.isdecimal() and 1 <= int(number) <= len(items) else None


def _error(status, description, **more):
    return status, {"ok": False, "error_code": status, "description": description, **more}


def _fault(kind, retry_after):
    too_many = f"Too Many Requests: retry after {retry_after}"
    return {
        429: _error(429, too_many, parameters={"retry_after": retry_after}),
        500: _error(500, "Internal Server Error"),
        502: (502, "<html><body><h1>502 Bad Gateway</h1></body></html>"),
        "drop": None,
    }[kind]


def _fields(exchange):
    """The request's parameters as text, whichever way they were sent, and its uploads as `File`."""
    fields = dict(parse_qsl(urlsplit(exchange.path).query))
    match exchange.headers.get_content_type():
        case "multipart/form-data":
            return fields | dict(_parts(exchange.body, exchange.headers.get_boundary()))
        case "application/json":
            values = json.loads(exchange.body).items()
            return fields | {name: v if isinstance(v, str) else json.dumps(v) for name, v in values}
        case _:
            return fields | dict(parse_qsl(exchange.body.decode()))


def _parts(body, boundary):
    for part in (b"\r\n" + body).split(f"\r\n--{boundary}".encode())[1:-1]:
        head, _, data = part.partition(b"\r\n\r\n")
        names = dict(re.findall(r'; (name|filename)="([^"]*)"', head.decode()))
        yield names["name"], File(unquote(names["filename"]), data) if "filename" in names else data.decode()
