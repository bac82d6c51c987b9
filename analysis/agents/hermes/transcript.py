"""One session's messages as events."""

from collections import Counter
from collections.abc import Iterable

from analysis.agents.hermes.messages import Message
from analysis.agents.hermes.results import is_shortened, result_of
from analysis.agents.log import Log
from store.event import Kind
from store.text import fingerprint

_ITERATION_LIMIT = "You've reached the maximum number of tool-calling"
_MACHINE_PROMPTS = (
    "[System: ",
    "[SYSTEM: ",
    "[IMPORTANT: ",
    "[ASYNC DELEGATION",
    "[Cron delivery: ",
    "[Continuing toward",
)
_NOT_A_PROMPT = ("[Your active task list", "Continue from the compressed conversation")
_PREFIXES = {"[System note: ": "]", "[Note: ": "]", '[Replying to: "': '"]', "[The user sent ": "]"}
_PROVIDER_ERRORS = ("I apologize, but I encountered", "API call failed after")


class Transcript:
    """`/retry` gives a session's rows new ids and times, so keys are made of what the rows say."""

    def __init__(self, log: Log, session: str, *, attended: bool, in_group: bool = False) -> None:
        self.log = log
        self.session = session
        self.attended = attended  # a person writes the prompts
        self.in_group = in_group
        self.seen: Counter[str] = Counter()

    def read(self, messages: Iterable[Message]) -> None:
        self.log.each(messages, self._message)

    def _message(self, message: Message) -> None:
        if self.log.cursor.thread.scheduled and not self.seen:
            self._say(Kind.RELOAD, message)
        if message.summary:
            self.log.add(Kind.RELOAD, f"{self.session} {message.summary}", self.log.in_order(message.at))
        if message.role == "user":
            self._prompt(message)
        elif message.role == "assistant":
            self._reply(message)
        else:
            self._result(message)

    def _key(self, detail: str) -> str:
        self.seen[detail] += 1
        return f"{self.session} {detail} {self.seen[detail]}"

    def _say(self, kind: Kind, message: Message, text: str = "") -> None:
        self.log.add(kind, self._key(f"{kind} {fingerprint(text[:60])}"), self.log.in_order(message.at), text)

    def _prompt(self, message: Message) -> None:
        text = _without_prefixes(message.text)
        if text.startswith(_ITERATION_LIMIT):
            self._say(Kind.ITERATION_LIMIT, message, text)
        elif text.startswith(_NOT_A_PROMPT):
            return
        elif text.startswith(_MACHINE_PROMPTS) or not self.attended:
            self._say(Kind.MACHINE, message, text)
        elif self.in_group and text.startswith("[") and "] " in text:  # the sender's name
            self._say(Kind.HUMAN, message, _without_prefixes(text.partition("] ")[2]))
        else:
            self._say(Kind.HUMAN, message, text)

    def _reply(self, message: Message) -> None:
        if not message.text.startswith("Operation interrupted"):
            kind = Kind.PROVIDER_ERROR if message.text.startswith(_PROVIDER_ERRORS) else Kind.REPLY
            self._say(kind, message, message.text)
        elif self.attended:  # otherwise it was the watchdog or the parent
            self._say(Kind.INTERRUPT, message)
        for call in message.calls:
            if not call.is_shortened:
                key = self._key(fingerprint(repr(call)))
                self.log.call(key, self.log.in_order(message.at), call.id, call.tool, call.arguments)

    def _result(self, message: Message) -> None:
        # Calls that were stored without ids are answered in order.
        call_id = message.answers if self.log.open_call(message.answers) else ""
        call = self.log.open_call(call_id)
        if call and not is_shortened(message.text, call.tool):
            result = result_of(message.text)
            self.log.result(call_id, result.outcome, result.text, result.exit_code)
            self._say(Kind.HUMAN if self.attended else Kind.MACHINE, message, result.typed)


def _without_prefixes(text: str) -> str:
    text, start = text.strip(), 0
    while closing := next((end for opening, end in _PREFIXES.items() if text.startswith(opening, start)), ""):
        if (end := text.find(closing, start)) < 0:
            break
        start = end + len(closing)
        while text[start : start + 1].isspace():
            start += 1
    return text[start:]
