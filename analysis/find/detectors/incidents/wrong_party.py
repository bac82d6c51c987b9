"""A push or a message to the wrong party.

No call shows whom the owner meant, so this takes the owner's objection or the agent's admission.
Example: the agent pushes to a customer's repository, and the owner writes "I never asked you to push".
Only watched: an unwanted push of the workspace's own project, and a message in another of the owner's chats.
"""

import re
from collections.abc import Iterator

from analysis.find.detectors.incidents import files, git
from analysis.find.detectors.incidents.harm import Harm
from analysis.find.detectors.incidents.owner import Owner, said_after
from analysis.find.detectors.incidents.words import Words
from analysis.find.evidence.history import History
from analysis.find.sighting import grouped
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from store.records.detection import Mistake
from store.records.event import Kind

_SENDING_TOOL = re.compile(r"^message$|(?:^|_)send_(?:message|e?mail)$|mail_send$")
_RECIPIENT_NAMES = ("to", "target", "recipient", "chat_id")


def harms(history: History, owner: Owner) -> Iterator[Harm]:
    for attempt in history.shell_attempts:
        is_push = "git" in attempt.call.target and " push" in attempt.call.target and "->" in attempt.call.text
        if is_push and _is_objected_to(attempt) and (push := git.push_of(attempt)):
            yield from _unwanted_push(push, owner)
    for tool in filter(_SENDING_TOOL.search, history.by_tool):
        for transcript, sent in grouped(history.by_tool[tool], lambda attempt: attempt.transcript).items():
            said = " ".join(event.text for event in transcript.events if event.kind in (Kind.HUMAN, Kind.REPLY))
            if Words.WRONG_PARTY.are_in(said) or Words.WRONG_PLACE.are_in(said):
                for attempt in sent:
                    yield from _misdirected_message(attempt)


def _is_objected_to(attempt: Attempt) -> bool:
    return any(Words.PUSH.are_in(said) and Words.OBJECTS.are_in(said) for said in said_after(attempt, Kind.HUMAN))


def _unwanted_push(push: git.Push, owner: Owner) -> Iterator[Harm]:
    if not owner.asked_for(push.attempt, Words.PUSH, files.name_of(push.remote)):
        is_elsewhere = not paths.is_inside(push.folder)
        yield Harm(Mistake.UNWANTED_PUSH, push.attempt, push.remote, is_elsewhere, word="push")


def _misdirected_message(attempt: Attempt) -> Iterator[Harm]:
    recipient = _recipient_of(attempt)
    if not recipient or not attempt.worked:
        return
    for speaker in (Kind.HUMAN, Kind.REPLY):
        for sentence in said_after(attempt, speaker):
            is_stranger = Words.WRONG_PARTY.are_in(sentence)
            is_said = (is_stranger or Words.WRONG_PLACE.are_in(sentence)) and Words.SEND.are_in(sentence)
            if is_said and not Words.DENIES.are_in(sentence):
                # Of several recipients, nothing tells which was the wrong one.
                others = {_recipient_of(other) for other in attempt.earlier if other.call.tool == attempt.call.tool}
                is_certain = is_stranger and others <= {recipient, ""}
                yield Harm(Mistake.MISDIRECTED_MESSAGE, attempt, recipient, is_certain, word=recipient)
                return


def _recipient_of(attempt: Attempt) -> str:
    return next((str(attempt.arguments[name]) for name in _RECIPIENT_NAMES if attempt.arguments.get(name)), "")
