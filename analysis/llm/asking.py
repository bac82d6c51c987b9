"""Putting a question to the model: the prompt's size, its data marked as data, and retries of a bad reply."""

import re
import tomllib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, TypeVar

from analysis.llm.budget import CHARACTERS_PER_TOKEN, Budget, tokens_in
from analysis.llm.reply import parse_reply
from store.text.clean import one_line
from store.text.phrase import Phrase, phrase
from store.text.problem import Problem
from store.text.redact import redact

Answer = TypeVar("Answer")
Item = dict[str, Any]

_PROMPTS = Path(__file__).parents[1] / "prompts"
_PROMPT_FILE_CHARACTERS_PER_TOKEN = 3  # those are in English, whatever the logs are in
_RETRIES = 2
_RETRY_ROOM = 400
_LONGEST_REPLY = 16_384
_TAGS = (
    *("log", "known", "lessons", "new", "finding", "evidence", "file", "draft", "tried", "wish", "tools", "change"),
    *("job", "written", "answers"),
)
_TAG = re.compile(rf"<(/?(?:{'|'.join(_TAGS)})(?: \w+=[^<>\n]{{0,400}})?)>")
_ALTERED_TAG = re.compile(rf"‹(/?(?:{'|'.join(_TAGS)}))›")  # a patch may copy one, such as a command's `<file>`


class Unusable(Problem):
    """Nothing in a reply survived the checks. `fault` is one of the names in `prompts/faults.toml`."""

    def __init__(self, fault: str, detail: str = "") -> None:
        super().__init__("reply-unusable", fault=fault)
        self.for_model = one_line(redact(faults()[fault].format(detail=detail)), _RETRY_ROOM - 100)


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
        return tokens_in(self.messages)


def reply_tokens(context_tokens: int) -> int:
    """The most tokens that a reply may take."""
    return min(context_tokens // 4, _LONGEST_REPLY)


def room_for_data(name: str, context_tokens: int) -> int:
    """How many characters of data fit beside the prompt file `name` and the longest reply."""
    taken = reply_tokens(context_tokens) + len(prompt(name).template) / _PROMPT_FILE_CHARACTERS_PER_TOKEN
    return int((context_tokens - taken) * CHARACTERS_PER_TOKEN) - _RETRY_ROOM


def tagged(tag: str, text: str, attributes: str = "") -> str:
    """`text` inside a tag, altered so that it cannot close that tag or open another. Nothing for no text."""
    text = _TAG.sub(r"‹\1›", text)
    return f"<{tag}{attributes}>\n{text}\n</{tag}>\n" if text else ""


def text_field(item: Item, key: str, limit: int) -> str:
    """A text field of the model's answer, redacted and on one line. Nothing if it is no text."""
    value = item.get(key)
    return one_line(redact(value), limit) if isinstance(value, str) else ""


async def ask(
    model: Budget,
    question: Question,
    key: str,
    check: Callable[[list[Item]], Awaitable[Answer]],
    on_refusal: Callable[[Phrase], None] = lambda _: None,
) -> Answer:
    """Ask until a reply can be used. `check` keeps what is valid in one, and raises Unusable where nothing is."""
    messages, retries = question.messages, _RETRIES
    while True:
        longest = reply_tokens(model.settings.context_tokens)
        reply = await model.complete(messages, max_tokens=longest, as_json=True)
        parsed = parse_reply(_ALTERED_TAG.sub(r"<\1>", reply), key)
        try:
            if parsed.fault and not parsed.items:
                raise Unusable("json", parsed.fault)
            answer = await check(parsed.items)
        except Unusable as unusable:
            on_refusal(unusable.phrase)
            if not retries:
                raise
            retries -= 1
            fault = Unusable("json", parsed.fault) if parsed.fault else unusable
            system, user = question.messages
            retry = prompt("retry").substitute(fault=fault.for_model)
            messages = [system, user | {"content": f"{user['content']}\n{retry}"}]
        else:
            if parsed.fault:
                on_refusal(phrase("remark-broken-part"))
            return answer


@cache
def faults() -> dict[str, str]:
    return tomllib.loads((_PROMPTS / "faults.toml").read_text(encoding="utf-8"))


@cache
def prompt(name: str) -> Template:
    return Template((_PROMPTS / f"{name}.md").read_text(encoding="utf-8"))
