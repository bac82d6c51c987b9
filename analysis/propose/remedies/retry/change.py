"""How the agent changed a failed call, and whether the changed call can be doing another job."""

import posixpath
import re
from dataclasses import dataclass
from functools import cached_property

from analysis.find.evidence.meant_path import OTHER_COPY
from analysis.find.sighting import Occurrence
from analysis.logs.calls import paths, shell, sql
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import FETCHERS, Command, words_of
from analysis.logs.calls.lookups import lookup_in
from analysis.logs.calls.output import is_transient
from analysis.logs.calls.safeguards import override_in
from analysis.propose.remedies.retry.spelling import spelled, tokens_in
from analysis.propose.remedies.working_form import meaning
from analysis.propose.remedies.working_form.usage import usage_of, usages_in
from store.records.event import Role
from store.text import prose
from store.text.redact import MASK

_KEPT = 0.5  # of a failed call's words; a call that has fewer is about something else
_MOST_NEW_WORDS = 8  # in each line
_NOT_EXECUTABLE = 126
# With these a call answers with less than it was asked for, or hides its failure.
_NARROWING = words_of("limit max first top head tail since only exclude except try catch default empty null true false")
_PRESENTING = words_of("encoding delimiter sep no-pager")
_STARTING = words_of("cd sh bash m py")  # as in `cd tools`, `bash a.sh` and `python -m a`
_NUMBER_OR_DATE = re.compile(rf"\d+$|{paths.DATE_PLACEHOLDER}")
_SENDS = re.compile(r"-[A-Za-z]*[dFTX]|--(?:data|json|form|request|post|upload|method)")
_NO_SUCH_ADDRESS = re.compile(r"(?i)refused|resolve|no such host|failed to connect")


@dataclass(frozen=True, eq=False)
class Change:
    failed: Attempt
    later: Attempt
    error: str
    old: str
    new: str

    @cached_property
    def lost(self) -> set[str]:
        return tokens_in(self.old) - tokens_in(self.new)

    @cached_property
    def gained(self) -> set[str]:
        return tokens_in(self.new) - tokens_in(self.old)

    @property
    def is_script(self) -> bool:
        return "\n" in self.old or "\n" in self.new

    @property
    def keeps_the_job(self) -> bool:
        """Whether it is only started otherwise, or is a reading that only says more exactly how or where."""
        if self.is_script:  # a rule could show only a part of it
            return False
        is_restart = self.lost | self.gained <= _STARTING and _runs_the_same(self.failed, self.later)
        return is_restart or self._is_fuller_reading or self._drops_doubled_folder

    @property
    def is_worth_showing(self) -> bool:
        """Whether it answers a slip in the call itself, reaches no further, and was not dictated.

        After a refusal, a limit or a fault, whatever worked next has only got round that.
        """
        if is_transient(self.error):  # only another address mends that. With any other change, it just passed
            is_a_slip = bool(self.lost) and bool(_NO_SUCH_ADDRESS.search(self.error))
        elif prose.has("refusal", self.error):
            is_a_slip = self._is_not_executable
        else:
            is_a_slip = self._is_misuse or self.keeps_the_job
        return is_a_slip and not self._reaches_further and not meaning.was_dictated(self.gained, self.later)

    @property
    def _is_not_executable(self) -> bool:
        """Whether the shell could not start a script, which then ran in its interpreter."""
        return self.failed.call.exit_code == _NOT_EXECUTABLE and _runs_the_same(self.failed, self.later)

    @property
    def _is_misuse(self) -> bool:
        asks_for_it = any(len(word) > 3 and meaning.is_named(word, self.error) for word in self.gained)
        return asks_for_it or self.failed.complaint is not None or prose.has("misuse", self.failed.call.text)

    @property
    def _is_fuller_reading(self) -> bool:
        if not self._is_misuse or self.lost or _programs(self.failed) != _programs(self.later):
            return False
        if meaning.may_be_outdated(self.old, self.new):
            return False
        has_a_value = len(self.gained) > 1 and self.gained.isdisjoint(_PRESENTING)  # it may be private, or a filter
        if has_a_value or meaning.words_in(*self.gained) & _NARROWING or any(map(_NUMBER_OR_DATE.match, self.gained)):
            return False
        return _only_reads(self.failed) and not sends(self.later) and bool(self.later.call.text.strip())

    @property
    def _drops_doubled_folder(self) -> bool:
        """Whether it reads the same path without the name of the folder that paths start from."""
        folder, _, rest = self.failed.call.target.partition("/")
        root = self.failed.transcript.root_of(self.failed.call)
        is_doubled = folder == posixpath.basename(root) and rest == self.later.call.target
        return is_doubled and self.later.call.role is Role.READ

    @property
    def _has_new_host(self) -> bool:
        old, new = (set(meaning.HOST.findall(line)) for line in (self.old, self.new))
        return bool(new - old or self.later.hosts - self.failed.hosts)

    @property
    def _reaches_further(self) -> bool:
        if override_in(self.new) or MASK in self.new or "`" in self.new or self._has_new_host:
            return True
        if not meaning.is_harmless(*self.gained) or meaning.words_in(*self.gained) & {"all", *OTHER_COPY}:
            return True
        has_more_steps = len(shell.working(self.later.commands)) > max(len(shell.working(self.failed.commands)), 1)
        return has_more_steps or (meaning.changes_things(self.new) and not meaning.changes_things(self.old))


def change_after(failure: Occurrence) -> Change | None:
    """The change that mended the call. Of the calls that worked soon after, the most alike counts."""
    failed = failure.attempt
    old = spelled(failed) if failed else ""
    if failed is None or not old:
        return None
    changes = []
    for later in failed.later:
        change = Change(failed, later, failure.line, old, spelled(later))
        if _is_retry(change):
            changes.append(change)
        if later.changes_things:  # what works from here on may work for that reason
            break
    best = min(changes, key=lambda change: (len(change.lost), len(change.gained)), default=None)
    return best if best and best.is_worth_showing and (best.gained or best.keeps_the_job) else None


def _is_retry(change: Change) -> bool:
    later, kept = change.later, len(tokens_in(change.old) & tokens_in(change.new))
    is_too_new = len(change.gained) > _MOST_NEW_WORDS * len(change.new.splitlines())
    if not later.worked or kept < _KEPT * len(tokens_in(change.old)) or is_too_new:
        return False
    if later.call.role in (Role.SEARCH, Role.EDIT) or lookup_in(later) or not later.shows_errors:
        return False
    others = [command for command in later.commands if command.program not in _programs(change.failed)]
    only_looks = any(command.is_probe or command.shows_text or command.program == "head" for command in others)
    is_check = any(command.is_check for command in later.commands)  # another check passes for other reasons
    return not only_looks and (not is_check or change.keeps_the_job)


def _programs(attempt: Attempt) -> list[str]:
    commands = [command for command in attempt.commands if command.program not in ("cd", "head", "tail")]
    return [command.program for command in commands] or [attempt.call.tool]


def _runs_the_same(failed: Attempt, later: Attempt) -> bool:
    """Whether the same script gets the same arguments, be it from another folder or as a module."""
    before, after = shell.working(failed.commands), shell.working(later.commands)
    if len(before) != 1 or len(after) != 1 or not before[0].script:
        return False
    [old], [new] = before, after
    is_same_script = _script_of(failed, old) == _script_of(later, new)
    return is_same_script and (old.own_arguments, old.variables) == (new.own_arguments, new.variables)


def _script_of(attempt: Attempt, command: Command) -> str:
    if command.script:
        return posixpath.splitext(attempt.path(command.script, command))[0]
    return attempt.path(command.written.replace(".", "/"), command)


def sends(attempt: Attempt) -> bool:
    fetches = [command for command in attempt.commands if command.program in FETCHERS]
    return any(_SENDS.match(flag) for command in fetches for flag in command.flags)


def _only_reads(attempt: Attempt) -> bool:
    if not attempt.is_shell:
        return attempt.call.role is Role.OTHER and meaning.effect_of(usage_of(attempt, None)) is meaning.Effect.READS
    if sql.tables_in(attempt.code) or any(command.changes_things for command in attempt.commands):
        return False  # any word that is added to a query changes its answer
    for usage in usages_in(attempt):
        command = usage.command
        assert command is not None
        if command.program in FETCHERS:
            reads = not sends(attempt)
        elif command.program.startswith("python") and command.is_inline_script:
            reads = not meaning.changes_things(re.sub(r"\b(?:import|open)\b", "", attempt.code))
        else:
            reads = meaning.effect_of(usage) is meaning.Effect.READS
        if not reads:
            return False
    return True
