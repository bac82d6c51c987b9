"""What the owner is shown, in terms that know no front end."""

from enum import StrEnum

from msgspec import Struct

from bot.words.blocks import Block, paragraph
from bot.words.catalogue import Catalogue
from store.text.clean import fingerprint


class Act(StrEnum):
    """What a button does."""

    # On the card under review, whose token the button carries.
    APPLY = "apply"
    ADOPT = "adopt"  # makes a patch of a suggestion
    EDIT = "edit"
    DESCRIBE = "describe"
    FILES = "files"
    MOVE = "move"
    DISCARD = "discard"
    REHEARSE = "rehearse"
    EVIDENCE = "evidence"
    TREND = "trend"
    SKIP = "skip"
    LATER = "later"
    REJECT = "reject"
    HANDLED = "handled"
    LEAVE_OUT = "leave-out"
    GOOD_ENOUGH = "good-enough"
    SAME = "same"
    DIFFERENT = "different"
    PAUSE = "pause"
    HANDOVER = "handover"
    BACK = "back"
    STOP = "stop"
    # At any time.
    REVIEW = "review"
    UNDO = "undo"
    REVERT = "revert"
    HISTORY = "history"
    CHART = "chart"
    OPEN = "open"
    LIST = "list"
    JOBS = "jobs"
    STATUS = "status"
    NOTE = "note"
    SUMMARY = "summary"  # switches the weekly summary on or off
    TEACH = "teach"
    REJECT_TOO = "reject-too"  # after a revert
    RESTORE = "restore"  # this and the next are on the push about an overwritten fix
    ABANDON = "abandon"


class Action(Struct, frozen=True):
    act: Act
    token: str = ""
    value: str = ""


class Button(Struct, frozen=True):
    label: str
    action: Action
    copies: str = ""  # where a front end can, it puts this on the clipboard instead of acting


class Attachment(Struct, frozen=True):
    name: str
    data: bytes
    caption: str = ""


class Card(Struct, frozen=True):
    blocks: list[Block]
    buttons: list[list[Button]] = []  # an empty row is not shown
    attachment: Attachment | None = None
    overflow: Attachment | None = None  # the diff as a file, for where it is too long to show
    token: str = ""  # of the card under review, on it and on the questions about it
    replaces: str = ""  # it is shown in the message of the card with this token
    aside: bool = False  # a remark, after which a typed decision still counts
    settles: str = ""  # it is what remains of the card with this token
    decision: str = ""  # what was done about that card
    wording: str | None = None  # the text that an edit starts from


def button(say: Catalogue, act: Act, token: str = "", value: str = "") -> Button:
    return Button(say(f"button-{act}"), Action(act, token, value))


def note(*lines: str) -> Card:
    return Card(paragraph(*lines))


def key_of(name: str) -> str:
    """Stands for a path or a job's id on a button, which has no room for a long one."""
    return fingerprint(name)
