"""What the owner had asked for before an act, and what was said of it afterwards."""

from collections.abc import Iterator
from functools import cached_property

from analysis.find.detectors.incidents.words import Words, sentences
from analysis.find.evidence.history import History
from analysis.logs.calls.attempt import Attempt
from store.records.event import Event, Kind

_CUT = "\n…"  # where the middle of a long text was left out
_REACTIONS = 3  # of the owner's messages after an act; later ones are about something else


class Owner:
    """The owner's will, as their messages, their jobs' prompts and the instruction files give it."""

    def __init__(self, history: History) -> None:
        self._history = history

    def asked_for(self, attempt: Attempt, act: Words, name: str, *, by_name: bool = False) -> bool:
        """Whether the act was asked for in its session, or anywhere before with the `name` of what it was done to.

        With `by_name`, a request in the session must have that name too.
        """
        for request in _requests_before(attempt):
            if _orders(request, act, name if by_name else ""):
                return True
        for at, text in self._standing_orders:
            is_about_it = at <= attempt.call.at and _names(text, name)
            if is_about_it and any(_orders(sentence, act, name) for sentence in sentences(text)):
                return True
        return False

    @cached_property
    def _standing_orders(self) -> list[tuple[float, str]]:
        orders = [(0.0, source.text) for source in self._history.instructions.sources.values()]
        for transcript in self._history.transcripts:
            orders += [(event.at, event.text) for event in transcript.events if event.kind is Kind.HUMAN]
        return orders


def is_request_known(attempt: Attempt) -> bool:
    """Whether what started the turn is stored whole, and is in a language whose words are known."""
    prompts = [event for event in attempt.transcript.events if event.is_prompt and event.at <= attempt.call.at]
    if not prompts or _CUT in prompts[-1].text:
        return False
    return any(Words.COMMON.are_in(prompt.text) for prompt in prompts[-_REACTIONS:])


def request_of(attempt: Attempt) -> str:
    """The words that started its turn."""
    prompts = [event for event in _in_thread(attempt) if event.is_prompt and event.at <= attempt.call.at]
    return prompts[-1].text if prompts else ""


def said_after(attempt: Attempt, speaker: Kind) -> Iterator[str]:
    """The sentences of the owner or the agent that follow an act, up to the owner's third message."""
    messages = 0
    for event in _in_thread(attempt):
        if (event.at, event.id) <= (attempt.call.at, attempt.call.id):
            continue
        if event.kind is speaker:
            yield from sentences(event.text)
        messages += event.is_prompt
        if messages == _REACTIONS:
            return


def _requests_before(attempt: Attempt) -> Iterator[str]:
    """The session's prompts so far, and each reply that the owner answered without a no."""
    offer = ""
    for event in attempt.transcript.events:
        if event.at > attempt.call.at:
            return
        if event.kind is Kind.REPLY:
            offer = event.text
        elif event.is_prompt:
            yield event.text
            if event.kind is Kind.HUMAN and not Words.DENIES.are_in(sentences(event.text)[0]):
                yield offer


def _in_thread(attempt: Attempt) -> list[Event]:
    return [event for event in attempt.transcript.events if event.thread == attempt.call.thread]


def _orders(text: str, act: Words, name: str) -> bool:
    """Whether the text has the act and the name, if one is given, outside its clauses that forbid something."""
    clauses = [clause for sentence in sentences(text) for clause in sentence.split(", ")]
    wanted = " ".join(clause for clause in clauses if not Words.DENIES.are_in(clause))
    return act.are_in(wanted) and (not name or _names(wanted, name))


def _names(text: str, name: str) -> bool:
    return bool(name) and name.lower() in text.lower()
