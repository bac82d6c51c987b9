"""One session's messages as events."""

import re
from collections import Counter
from collections.abc import Iterable

from analysis.logs.agents.hermes import processes, prompts
from analysis.logs.agents.hermes.messages import Call, Message
from analysis.logs.agents.hermes.results import is_shortened, result_of
from analysis.logs.agents.log import Log
from store.records.event import Kind
from store.text.clean import fingerprint

LOCAL_SOURCES = ("cli", "tui", "desktop", "acp", "api_server", "tool")  # any other is a messenger

# Hermes stores these as if the model had said them.
_PROVIDER_ERROR = re.compile(
    r"I apologize, but I encountered|API call failed|Invalid API response after|Billing or credits exhausted: "
    r"|The request failed: .*\nTry again or use /reset|Context length exceeded[: ]|Request payload too large[: ]"
    r"|Rate limited after \d+ retries|Error code: \d{3} - |HTTP (?:40[0-3]|429|5\d\d): [^\n]*\Z"
    r"|⚠️ (?:No reply: |Provider authentication failed|Session too large for|Processing (?:stopped: |completed but no))"
    r"|\S{1,2} The model provider (?:rejected|failed|is rate-limiting)"
)
_NO_RESPONSE = ("(empty)", "(No response generated)")


class Transcript:
    """Turns messages into events. `/retry` gives rows new ids and times, so keys are made of what the rows say."""

    def __init__(self, log: Log, session: str, *, attended: bool, names_senders: bool = False, job: str = "") -> None:
        self.log = log
        self.session = session
        self.attended = attended  # a person writes the prompts
        self.names_senders = names_senders
        self.job = job  # the name of the job whose run this is
        self.seen: Counter[str] = Counter()
        self.call_ids: set[str] = set()
        self.polled: dict[str, str] = {}  # the process that each call named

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

    def _key_of_words(self, kind: Kind, text: str) -> str:
        return self._key(f"{kind} {fingerprint(text[:60])}")

    def _say(self, kind: Kind, message: Message, text: str = "") -> None:
        self.log.add(kind, self._key_of_words(kind, text), self.log.in_order(message.at), text)

    def _prompt(self, message: Message) -> None:
        self.log.answered_by(prompts.model_switched_to(message.text))
        text = prompts.without_notes(message.text)
        processes.read_notices(self.log, text)
        if self.names_senders and not prompts.is_by_machine(text) and not prompts.is_no_prompt(text):
            text = prompts.without_sender(text)
        if prompts.is_no_prompt(text) or not text:
            return
        if text.startswith(prompts.ITERATION_LIMIT):
            self._say(Kind.ITERATION_LIMIT, message, text)
        elif self.job and not self.log.cursor.job:
            key = self._key_of_words(Kind.MACHINE, text)
            self.log.job_prompt(key, self.log.in_order(message.at), self.job, prompts.job_prompt_in(text))
        elif not self.attended:
            self._say(Kind.MACHINE, message, text)
        elif prompts.is_by_machine(text):
            self._say(Kind.MACHINE, message, text)
            if typed := prompts.typed_with_skill(text):
                self._say(Kind.HUMAN, message, typed)
        else:
            self._say(Kind.HUMAN, message, text)
        self.log.loaded_with_prompt(prompts.skills_in(text))

    def _reply(self, message: Message) -> None:
        if message.text.startswith("Operation interrupted"):
            if self.attended:  # otherwise it was the watchdog or the parent
                self._say(Kind.INTERRUPT, message)
        elif not message.calls and _PROVIDER_ERROR.match(message.text):
            self._say(Kind.PROVIDER_ERROR, message, message.text)
        elif message.text.strip() not in _NO_RESPONSE:
            self._say(Kind.REPLY, message, message.text)
        elif not message.calls:
            self._say(Kind.PROVIDER_ERROR, message, message.text)
        for call in message.calls:
            # Compaction shortens the calls that it copies. One whose id is new is all that is left of its call.
            if not call.is_shortened or (call.has_unique_id and call.id not in self.call_ids):
                self._call(call, message)

    def _call(self, stored: Call, message: Message) -> None:
        call = stored.unwrapped()
        self.call_ids.add(call.id)
        self.polled[call.id] = str(call.arguments.get("session_id"))
        key = self._key(fingerprint(repr(stored)))
        self.log.call(key, self.log.in_order(message.at), call.id, call.tool, call.arguments)

    def _result(self, message: Message) -> None:
        # Calls that were stored without ids are answered in order.
        call_id = message.answers if self.log.open_call(message.answers) else ""
        call = self.log.open_call(call_id)
        if call and not is_shortened(message.text, call.tool):
            result = result_of(message.text)
            processes.add_result(self.log, call_id, result, self.polled.get(call_id, ""))
            self._say(Kind.HUMAN if self.attended else Kind.MACHINE, message, result.typed)
