"""Masks the secrets that take more than one text to see: one that a call's result echoes, or that answers a question.

It works on events as they are stored, so the same code serves a fresh reading and an upgrade.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from store.records.event import Event, Kind, Outcome, Role
from store.text.redact.answers import (
    Expectation,
    expectation_after,
    is_aside,
    names_what_came_before,
    secrets_in_answer,
    secrets_in_output,
)
from store.text.redact.known import KnownSecrets, may_be_repeated
from store.text.redact.topics import guesses_in_message, secrets_in_call, secrets_in_message

# Events on each side in which a plain word or a short code is still taken for the secret: a login's few steps.
_REACH = 8
_NAME_IN_COMMAND = re.compile(r"""(?i)(?: -[udh] |(?:user|name|db|database|host)[ =]|://)["']?(\w+)""")
_TOOL_THAT_ASKS = re.compile(r"(?i)(?<!t)ask|clarify|question|message|user_input")


def mask_in_context(
    events: Sequence[Event], given: Mapping[str, set[str]], expected: Expectation = Expectation.NONE
) -> tuple[set[str], Expectation]:
    """Mask the events in place. Returns the secrets, and what the last thread's next message is expected to hold.

    `given` has, by its key, the secrets that were masked in an event's own words or arguments. `expected` is what
    the reading before this one returned.
    """
    threads = defaultdict(list)
    for event in events:
        threads[event.thread].append(event)
    found: set[str] = set()
    for number, thread in enumerate(threads.values()):
        expected = Expectation.NONE if number else expected
        for index, event in enumerate(thread):
            secrets = _secrets_by_context(thread, index, expected) | given.get(event.key, set())
            found |= secrets
            secrets |= _guesses_in(event)  # these stay within their few steps
            if secrets:
                _mask_around(thread, index, secrets)
            expected = _expectation_after(event, expected)
    return found, expected


def mask_event(event: Event, known: KnownSecrets) -> None:
    if known.found_in(f"{event.text}\n{event.target}\n{event.arguments}"):
        event.text, event.target = known.mask(event.text), known.mask(event.target)
        event.arguments = mask_json(event.arguments, known.mask)


def mask_json(body: str, mask: Callable[[str], str]) -> str:
    """A call's arguments with each value masked, so that they still parse."""
    try:
        value = json.loads(body)
    except ValueError:
        return mask(body)
    masked = _mask_values(value, mask)
    return body if masked == value else as_json(masked)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _mask_values(value: Any, mask: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {name: _mask_values(item, mask) for name, item in value.items()}
    if isinstance(value, list):
        return [_mask_values(item, mask) for item in value]
    if isinstance(value, str | int) and (masked := mask(str(value))) != str(value):
        return masked
    return value


def _secrets_by_context(thread: list[Event], index: int, expected: Expectation) -> set[str]:
    event = thread[index]
    if event.kind is Kind.HUMAN:
        if _is_named_afterwards(thread, index):
            expected |= Expectation.PASSWORD
        return secrets_in_answer(event.text, expected) | secrets_in_message(event.text, is_owners=True)
    answers_owner = Expectation.ASKED in expected and (Expectation.PASSWORD in expected or len(event.text) < 120)
    if event.kind is Kind.REPLY and answers_owner:
        return secrets_in_answer(event.text, expected) | secrets_in_message(event.text, is_owners=False)
    if event.kind is Kind.REPLY or event.kind is Kind.MACHINE:
        return secrets_in_message(event.text, is_owners=False)
    if event.role is Role.SHELL and event.outcome is Outcome.OK:
        return secrets_in_output(event.target, event.text)
    if _asks_owner(event):
        return secrets_in_answer(_answer_in(event), expectation_after(event.arguments))
    return set()


def _guesses_in(event: Event) -> set[str]:
    if event.kind is Kind.CALL:
        return secrets_in_call(event.tool, event.target, event.arguments)
    if event.kind is Kind.HUMAN or event.kind is Kind.REPLY:
        return guesses_in_message(event.text, is_owners=event.kind is Kind.HUMAN)
    return set()


def _is_named_afterwards(thread: list[Event], index: int) -> bool:
    """Whether one of the next two messages says that this one, of a single word, was a password."""
    if " " in thread[index].text:
        return False
    following = thread[index + 1 : index + 3]
    return any(later.kind is Kind.HUMAN and names_what_came_before(later.text) for later in following)


def _answer_in(call: Event) -> str:
    """The owner's answer in the result of a tool that asks. It comes last, in quotes if the question is repeated."""
    if "message" in call.tool.lower() or call.outcome is not Outcome.OK:  # it only sends
        return ""
    quoted = re.findall(r'[=:] ?\[?"([^"\n]*)"', call.text)
    return quoted[-1] if quoted else call.text


def _expectation_after(event: Event, before: Expectation) -> Expectation:
    if event.kind is Kind.HUMAN or event.kind is Kind.REPLY:
        own = expectation_after(event.text)
        return own | before if before and is_aside(event.text) else own
    return before | expectation_after(event.arguments) if _asks_owner(event) else before


def _asks_owner(event: Event) -> bool:
    return event.role is Role.OTHER and bool(_TOOL_THAT_ASKS.search(event.tool))


def _mask_around(thread: list[Event], index: int, secrets: set[str]) -> None:
    event = thread[index]
    # A password may be the name of its user or its database, which an error must still show.
    names = {secret for secret in secrets.intersection(_NAME_IN_COMMAND.findall(event.target)) if secret.isalpha()}
    mask_event(event, KnownSecrets(secret for secret in secrets - names if len(secret) >= 3))
    if repeated := KnownSecrets(filter(may_be_repeated, secrets - names)):
        for near in thread[max(index - _REACH, 0) : index + _REACH + 1]:
            mask_event(near, repeated)
