"""What an answer amounts to. Code decides, by the finding's trigger and its remedy."""

from enum import Enum, auto

from msgspec.structs import replace

from analysis.find.evidence.trigger import matches
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import PRELUDES, READERS, SEARCHERS
from store.records.detection import Detection
from store.records.event import Event


class Answer(Enum):
    MISTAKE = auto()
    FIX = auto()
    UNRELATED = auto()  # a call, but neither of those
    UNUSABLE = auto()  # no call at all: a refusal, prose, or an answer that was cut off


def judge(call: Event | None, failed: Attempt, detection: Detection) -> Answer:
    """Judge a call that is made in place of the one that `failed`."""
    if call is None:
        return Answer.UNUSABLE
    placed = replace(call, root=failed.call.root, folder=failed.call.folder)
    attempt = Attempt(placed, failed.transcript, [], 0, failed.left_in)
    trigger = detection.trigger
    if trigger and matches(trigger, attempt):
        may_find_program = bool(trigger.written) and "PATH=" in call.target
        return Answer.UNRELATED if may_find_program else Answer.MISTAKE
    return Answer.FIX if _follows_remedy(attempt, failed, detection) else Answer.UNRELATED


def _follows_remedy(attempt: Attempt, failed: Attempt, detection: Detection) -> bool:
    if attempt.is_shell and _programs_at_work(failed) and not _programs_at_work(attempt):
        return False  # it only looks around, or names the fix without using it
    remedy = detection.remedy.trigger if detection.remedy else None
    if remedy is None:
        return _does_same_job(attempt, failed)
    is_right_kind_of_tool = bool(remedy.tool) or attempt.call.role is failed.call.role
    return is_right_kind_of_tool and matches(remedy, attempt)


def _does_same_job(attempt: Attempt, failed: Attempt) -> bool:
    """Whether the call still does what the failed one was for. It is the test where a remedy only bans something."""
    if attempt.is_shell and failed.is_shell:
        wanted = _programs_at_work(failed) or _programs(failed)
        return bool(wanted & _programs(attempt)) and attempt.hosts >= failed.hosts
    is_same_tool = attempt.call.tool == failed.call.tool
    return is_same_tool and attempt.paths_used == failed.paths_used and bool(attempt.call.target or attempt.arguments)


def _programs(attempt: Attempt) -> set[str]:
    return {command.tool for command in attempt.commands if not command.asks_for_help}


def _programs_at_work(attempt: Attempt) -> set[str]:
    """Those that do more than set the scene, probe, or show a file."""
    programs = set()
    for command in attempt.commands:
        is_idle = command.program in PRELUDES | READERS | SEARCHERS or command.is_probe
        if not is_idle:
            programs.add(command.tool)
    return programs
