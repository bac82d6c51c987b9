"""Putting a question to the model: the prompt's size, its data marked as data, and retries of a bad reply."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, TypeVar

from analysis.model.client import Model
from analysis.model.reply import parse_reply
from store.phrase import Problem
from store.redact import redact
from store.text import one_line

Answer = TypeVar("Answer")
Item = dict[str, Any]

CHARACTERS_PER_TOKEN = 1.2  # what Czech logs measure; English needs about a third of the tokens
_RETRIES = 2
_RETRY_ROOM = 400
_LONGEST_REPLY = 16_384
_TAGS = ("log", "known", "lessons", "new", "finding", "evidence", "file", "draft", "tried", "wish")


class Unusable(Exception):
    """Nothing in a reply survived the checks. The text tells the model why."""


@dataclass(frozen=True)
class Question:
    name: str  # of the prompt file
    language: str
    data: str

    @property
    def messages(self) -> list[dict[str, str]]:
        system = prompt(self.name).safe_substitute(language=self.language)
        return [{"role": "system", "content": system}, {"role": "user", "content": self.data}]

    @property
    def tokens(self) -> int:
        return round(sum(len(message["content"]) for message in self.messages) / CHARACTERS_PER_TOKEN)


def reply_tokens(context_tokens: int) -> int:
    return min(context_tokens // 4, _LONGEST_REPLY)


def room_for_data(name: str, context_tokens: int) -> int:
    """In characters."""
    whole = (context_tokens - reply_tokens(context_tokens)) * CHARACTERS_PER_TOKEN
    return int(whole) - len(prompt(name).template) - _RETRY_ROOM


def tagged(tag: str, text: str, attributes: str = "") -> str:
    """Text that cannot close its own tag, or open another."""
    for known in _TAGS:
        text = text.replace(f"</{known}>", f"</ {known}>").replace(f"<{known}>", f"< {known}>")
    return f"<{tag}{attributes}>\n{text}\n</{tag}>\n" if text else ""


def words(item: Item, key: str, limit: int) -> str:
    value = item.get(key)
    return one_line(redact(value), limit) if isinstance(value, str) else ""


async def ask(client: Model, question: Question, key: str, check: Callable[[list[Item]], Awaitable[Answer]]) -> Answer:
    """`check` keeps what is valid in a reply, and raises Unusable where nothing is."""
    messages = question.messages
    for _ in range(1 + _RETRIES):
        completion = await client.complete(messages, max_tokens=reply_tokens(client.settings.context_tokens))
        parsed = parse_reply(completion.text, key)
        try:
            if parsed.fault and not parsed.items:
                raise Unusable(parsed.fault)
            return await check(parsed.items)
        except Unusable as unusable:
            fault = one_line(redact(parsed.fault or str(unusable)), _RETRY_ROOM - 100)
        system, user = question.messages
        messages = [system, user | {"content": f"{user['content']}\n{prompt('retry').substitute(fault=fault)}"}]
    raise Problem("model-unusable", detail=fault)


@cache
def prompt(name: str) -> Template:
    return Template((Path(__file__).with_name("prompts") / f"{name}.md").read_text(encoding="utf-8"))
