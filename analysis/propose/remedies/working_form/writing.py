"""Writes uses of one program or tool as a form. What varies, is personal or is the task's own becomes a placeholder."""

import re
from collections.abc import Sequence

from analysis.find.evidence.trigger import as_json
from analysis.find.sighting import most_usual
from analysis.logs.calls.command import words_of
from analysis.propose.remedies.working_form.form import recurs
from analysis.propose.remedies.working_form.meaning import Effect, effect_of, words_in
from analysis.propose.remedies.working_form.usage import FOLDER, RUNNER, SOURCE, Usage, is_set_up, shape_of

Pairs = Sequence[tuple[Usage | None, Usage]]  # each failed use, if there is one, with the one that worked after it

_PLAIN_WORD = re.compile(r"[A-Za-z][A-Za-z_:.+-]{0,24}\d?(?:-\d)?")
_PLAIN_PATH = re.compile(r"[\w~.$/][\w./@+ -]{0,100}")
_PLAIN_KEY = re.compile(r"[$#(-]{0,2}[\w-]{1,30}\)?")
# However steady their values, these name a person, a place or a sum.
_PARTICULAR = words_of(
    "to from account user username login recipient target contact chat channel name email phone address city location"
    " host server env stage namespace context bucket branch amount price title text message subject body"
    " query room device"
)
_MODES = words_of("as format output lang encoding")
CREDENTIALS = words_of("token key apikey secret password pass pin auth authorization cookie")
_TELLING_SHAPES = ("<e-mail address>", "<phone number>", "<url>", "<date>", "<time>", "[…]", "{…}")
_DATE_AND_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:[\d.]+(?=(?:Z|[+-]\d\d:\d\d)?$)")
_MOST_PARTS = 7


def written(pairs: Pairs, worked: Sequence[Usage]) -> str | None:
    """The form of the rescues, with only the parts that have worked in several sessions. None if it cannot be told."""
    if not pairs:
        return None
    layout = most_usual(tuple(later.parts) for _, later in pairs)
    model = next(later for _, later in pairs if tuple(later.parts) == layout)
    shown = {}
    for key in layout:
        is_usual = sum(key in later.parts for _, later in pairs) * 2 > len(pairs)
        is_steady = _is_steady(worked, [use for use in worked if key in use.parts])
        if not is_usual:
            continue
        value = _value(key, model, pairs, worked) if is_steady and _PLAIN_KEY.fullmatch(key) else None
        if value is not None:
            shown[key] = value
        elif key == RUNNER or _may_be_the_fix(key, pairs):
            return None
    if len([key for key in shown if not is_set_up(key)]) > _MOST_PARTS:
        return None
    if model.command is None:
        return f"{model.name[0]}({', '.join(f'{key}: {value}' for key, value in shown.items())})"
    words = [with_set_up(shown), *model.name[1:]]
    for key, value in shown.items():
        if not is_set_up(key):
            words += [_as_one_word(value)] if key.startswith("#") else [key, _as_one_word(value)]
    return " ".join(filter(None, words))


def _may_be_the_fix(key: str, pairs: Pairs) -> bool:
    """Whether a failed call lacked the part, and no call has worked without it."""
    was_lacking = any(failed and key not in failed.parts for failed, _ in pairs)
    return was_lacking and all(key in later.parts for _, later in pairs)


def _is_steady(worked: Sequence[Usage], alike: Sequence[Usage]) -> bool:
    """Whether several sessions have this part, unless there is only one to go by."""
    return recurs(use.attempt for use in alike) or not recurs(use.attempt for use in worked)


def with_set_up(shown: dict[str, str]) -> str:
    """The start of a command line, up to its program."""
    steps = [f"{verb} {_as_one_word(shown[key])}" for verb, key in (("cd", FOLDER), ("source", SOURCE)) if key in shown]
    variables = [f"{key[1:]}={_as_one_word(value)}" for key, value in shown.items() if key.startswith("$")]
    return " && ".join([*steps, " ".join([*variables, shown[RUNNER]])])


def _as_one_word(value: str) -> str:
    return value if value.startswith("<") else value.replace(" ", "\\ ")


def _value(key: str, model: Usage, pairs: Pairs, worked: Sequence[Usage]) -> str | None:
    value = model.parts[key]
    alike = [use for use in worked if use.parts.get(key) == value]
    if key.startswith("("):
        return str(value) if _is_steady(worked, alike) and _PLAIN_PATH.fullmatch(str(value)) else None
    if value is True and model.command:
        return ""
    name = key.lstrip("-$").lower()
    if words_in(name) & CREDENTIALS or shape_of(value) == "<secret>":
        # The agent has it from somewhere, and only a variable's name can say where.
        return str(value) if re.fullmatch(r"\$\{?[A-Z_]+\}?", str(value)) else None
    is_steady = recurs(use.attempt for use in alike)
    is_constant = is_steady and all(later.parts.get(key, value) == value for _, later in pairs)
    if str(value) in model.name or (is_constant and _is_part_of_the_form(key, value, pairs)):
        return as_json(value) if model.command is None else str(value)
    is_added = all(failed and key not in failed.parts for failed, _ in pairs) and not key.startswith("#")
    is_about_usage = all(failed and failed.attempt.complaint for failed, _ in pairs)  # then any value may do
    is_a_setting = not is_about_usage or key.startswith("$") or _PLAIN_WORD.fullmatch(str(value)) is not None
    if is_constant and is_added and is_a_setting and not words_in(key) & _PARTICULAR:
        return None  # a placeholder would hide the fix, and only the owner can tell whether the value is right
    shape = most_usual(shape_of(later.parts[key]) for _, later in pairs if key in later.parts)
    if shape == "<time>" and _DATE_AND_TIME.match(str(value)):  # whether it has a zone is often what matters
        zone = re.sub(r"\d\d:\d\d$", "hh:mm", _DATE_AND_TIME.sub("", str(value)))
        return f"<YYYY-MM-DDThh:mm:ss{zone}>"
    if key.startswith("#") or len(name) == 1 or shape in _TELLING_SHAPES or ":" in shape:
        return shape
    return f"<{name}>"


def _is_part_of_the_form(key: str, value: object, pairs: Pairs) -> bool:
    """Whether a value that has always been the same must be, and is not just the same task for a while."""
    failed, later = pairs[0]
    if not isinstance(value, str) or words_in(key) & _PARTICULAR:
        return False
    if failed and value in failed.name:
        return True
    if all(earlier and value in earlier.values for earlier, _ in pairs) or (failed is None and key.startswith("#")):
        return False
    if effect_of(later) is Effect.READS and "/" in value and later.attempt.transcript.workspace.has(value):
        return _PLAIN_PATH.fullmatch(value) is not None
    is_offered = failed is not None and (key in failed.parts or value in failed.attempt.call.text)
    is_check = later.command is not None and later.command.is_check
    shapes_output = bool(words_in(key) & _MODES) and effect_of(later) is not Effect.WRITES
    is_a_mode = is_check if key.startswith("#") else is_offered or shapes_output
    return is_a_mode and _PLAIN_WORD.fullmatch(value) is not None
