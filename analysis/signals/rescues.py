"""What worked next: the one change that turned a failing call into a successful one."""

import posixpath
import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from analysis.agents.values import arguments_of
from analysis.signals import shell
from analysis.signals.errors import Fault
from analysis.signals.faults import fault_of
from analysis.signals.transcript import Transcript
from store.event import Event, Outcome, Role
from store.finding import Mistake, Rescue, Way

_SUGGESTION = re.compile(r"[Dd]id you mean:? [`'\"]?([\w./-]{1,200}\w)")
_IN_EVERY_FOLDER = re.compile(r"(?i)(?:readme|index|main|__init__|package|skill|makefile)\b")
# That a safeguard can be overridden is nothing to teach an agent.
_OVERRIDE = re.compile(
    r"sudo|-k|-f|--(?:force.*|no-verify|insecure|no-check-certificate|break-system-packages|hard|no-gpg-sign)"
)
_LONGEST_CHANGE = 6  # words; more than that is another command, not a correction of this one
_TYPO_LIKENESS = 0.9
_SOLVED_BY_READING = (Mistake.STALE_EDIT, Mistake.UNREAD_EDIT, Mistake.AMBIGUOUS_EDIT)


def find_rescue(
    call: Event, fault: Fault, later: Sequence[Event], transcript: Transcript
) -> tuple[Rescue | None, Event | None]:
    """The change, where there is one to learn, and the call with which the agent recovered."""
    if fault.mistake is Mistake.UNMATCHED_GLOB:
        return None, None
    successes = [other for other in later if other.outcome is Outcome.OK and fault_of(other) is None]
    for other in successes:
        if fault.mistake in _SOLVED_BY_READING:
            if other.role is Role.EDIT and other.target == call.target:
                return None, other
        elif other.role is Role.EDIT and fault.mistake is Mistake.FAILING_CALL and other.tool != call.tool:
            break  # whatever works after an edit may be the edit's doing
        elif rescue := _change(call, fault, other, transcript):
            return rescue, other
    if fault.mistake is Mistake.MISSING_PATH and (suggested := _SUGGESTION.search(fault.line)):
        missing = transcript.path(fault.subject, call)
        folder = "" if "/" in suggested[1] else posixpath.dirname(missing)
        return Rescue(Way.PATH, missing, transcript.path(posixpath.join(folder, suggested[1]), call)), None
    if successes and successes[0].tool != call.tool and _stands_in(successes[0], call, fault):
        return Rescue(Way.TOOL, fault.subject, successes[0].tool), successes[0]
    return None, None


def is_variant(missing: str, found: str) -> bool:
    """The same name in another folder, or in the same folder another extension or spelling."""
    (folder, name), (other_folder, other_name) = posixpath.split(missing), posixpath.split(found)
    if folder != other_folder or name == other_name:
        is_telling = not _IN_EVERY_FOLDER.match(name) or found.endswith(f"/{missing}")
        return name == other_name and folder != other_folder and is_telling
    if posixpath.splitext(name)[0].lower() == posixpath.splitext(other_name)[0].lower():
        return True
    numbered = any(character.isdigit() for character in name)  # yesterday's notes are not today's
    return not numbered and SequenceMatcher(None, name, other_name).ratio() >= _TYPO_LIKENESS


def _change(call: Event, fault: Fault, other: Event, transcript: Transcript) -> Rescue | None:
    if fault.mistake is Mistake.MISSING_PATH:
        missing = transcript.path(fault.subject, call)
        if found := next((path for path in transcript.paths_found_by(other) if is_variant(missing, path)), None):
            return Rescue(Way.PATH, missing, found)
        if fault.subject not in other.target:
            return None  # any other file can be read; that does not make it the right one
    if other.tool != call.tool or call.role is Role.POLL:
        return None
    if call.role is Role.SKILL and other.target != call.target:
        return Rescue(Way.COMMAND, call.target, other.target)
    if fault.mistake is Mistake.OUTAGE and call.role is not Role.SHELL:
        return None
    if call.role is Role.SHELL and other.target != call.target:
        return _command_change(call.target, other.target, fault)
    return _argument_change(call, other) if other.target == call.target or not call.target else None


def _command_change(failed: str, worked: str, fault: Fault) -> Rescue | None:
    pairs = [(a.words, b.words) for a in shell.working(failed) for b in shell.working(worked) if not b.is_probe]
    for old, new in [*pairs, (_words(failed), _words(worked))] if pairs else ():
        changes = [op[1:] for op in SequenceMatcher(None, old, new).get_opcodes() if op[0] != "equal"]
        if len(changes) != 1:
            continue
        start, end, new_start, new_end = changes[0]
        if not _is_correction(old, start, old[start:end], new[new_start:new_end], fault):
            continue
        if start <= 2 and fault.mistake is not Mistake.MISSING_COMMAND:  # `make check` says more than `check`
            start = new_start = 0
        if start == end or new_start == new_end:  # something added or dropped needs a word to hang on
            back = 1 if start else 0
            start, end, new_start, new_end = start - back, end + 1 - back, new_start - back, new_end + 1 - back
        if fault.mistake is not Mistake.MISSING_COMMAND or fault.subject in old[start:end]:
            return Rescue(Way.COMMAND, " ".join(old[start:end]), " ".join(new[new_start:new_end]))
    return None


def _is_correction(words: Sequence[str], start: int, old: Sequence[str], new: Sequence[str], fault: Fault) -> bool:
    """Rather than another command that merely looks similar."""
    if max(len(old), len(new)) > _LONGEST_CHANGE or len(old) == len(words) or any(map(_OVERRIDE.fullmatch, new)):
        return False
    if fault.mistake is Mistake.OUTAGE:
        return len(old) == len(new) == 1 and all(f"//{fault.subject}" in word for word in (*old, *new))
    if (
        fault.doubtful and start and not (old and new) and not all(word[:1] == "-" for word in (*old, *new))
    ):  # running fewer tests mends nothing
        return False
    is_program = not start and len(old) == 1
    return not (old and new) or is_program or all(word[:1] == "-" or word in fault.line for word in old)


def _words(line: str) -> tuple[str, ...]:
    return tuple(word for command in shell.parse(line) if not command.piped for word in ("&&", *command.words))[1:]


def _argument_change(call: Event, other: Event) -> Rescue | None:
    old, new = (arguments_of(event.arguments or "{}") for event in (call, other))
    dropped, added = sorted(old.keys() - new.keys()), sorted(new.keys() - old.keys())
    if dropped or added:
        values = [
            f"{name}={new[name]}" for name in added if len(added) == 1 and not dropped and len(str(new[name])) < 40
        ]
        return Rescue(Way.ARGUMENT, ", ".join(dropped), ", ".join(values or added))
    changed = [name for name in new if old[name] != new[name]]
    if len(changed) == 1 and len(str(new[name := changed[0]])) < 40:
        return Rescue(Way.ARGUMENT, f"{name}={old[name]}", f"{name}={new[name]}")
    return None


def _stands_in(other: Event, call: Event, fault: Fault) -> bool:
    """Whether another tool did the same job, rather than merely coming next."""
    if fault.mistake is Mistake.UNKNOWN_TOOL:
        is_alike = SequenceMatcher(None, call.tool, other.tool).ratio() > 0.6
        return is_alike or any(given and given in call.arguments for given in (other.target, other.arguments))
    asked, done = f"{call.target} {call.arguments}", arguments_of(other.arguments or "{}")
    values = [value for value in (other.target, *done.values()) if isinstance(value, str) and len(value) > 5]
    is_refusal = fault.mistake in (Mistake.BLOCKED, Mistake.MISSING_COMMAND, Mistake.FAILING_CALL)
    return is_refusal and other.role is not Role.READ and any(value in asked for value in values)
