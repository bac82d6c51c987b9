"""Whether a later call does the job that a failed one was meant to do, and does nothing more."""

import re
from difflib import SequenceMatcher

from analysis.logs.calls.command import VERB_FAMILIES, words_of
from analysis.logs.calls.complaints import Lacks
from analysis.logs.calls.safeguards import override_in
from analysis.propose.remedies.remedy import is_respelling
from analysis.propose.remedies.replace_word import OPTION_FAMILIES
from analysis.propose.remedies.working_form.meaning import (
    HOST,
    WRITING,
    Effect,
    effect_of,
    has_any_of,
    is_harmless,
    is_named,
    was_dictated,
    words_in,
)
from analysis.propose.remedies.working_form.usage import RUNNER, Usage, is_set_up, shape_of

_ON_EVERYTHING = words_of("all recursive no f y r R a A n")  # harmless in a call that only reads
_CAREFUL = words_of("dry check confirm interactive backup verify safe draft private encrypt secure preview readonly")
_PLAIN_READING = words_of("list ls show get view read search find query info inbox")  # unlike `today`, `history`
_NEARLY = 0.6
_CHECKS = (
    re.compile(r"test|spec|jest|mocha"),
    re.compile(r"lint|check|\btsc\b|ruff|mypy|pyright|\bvet\b|clippy|biome|rubocop"),
    re.compile(r"build|compile"),
)


def is_same_job(failed: Usage, later: Usage) -> bool:
    """For two subcommands of one program."""
    old, new = words_in(*failed.name[1:]), words_in(*later.name[1:])
    effects = effect_of(failed), effect_of(later)
    # An option such as `--account` is the same in every call, and says nothing of the job.
    operands = {str(value) for key, value in later.parts.items() if key.startswith("#")}
    values = operands if effects == (Effect.READS, Effect.READS) and later.command else later.values
    shares_value = bool((failed.values | old) & values)
    # `pr diff 7` and `pr merge 7` have only their subject in common.
    swapped = [pair for pair in zip(failed.name, later.name, strict=False) if pair[0] != pair[1]]
    is_sibling = len(failed.name) == len(later.name) and len(swapped) == 1
    shares_word = has_any_of(*map(words_in, swapped[0])) if is_sibling else has_any_of(old, new)
    if Effect.DESTROYS in effects or set(effects) == {Effect.READS, Effect.WRITES}:
        return old == new
    if effects == (Effect.READS, Effect.READS):
        complaint = failed.attempt.complaint
        lacks_verb = complaint is not None and complaint.lacks is Lacks.SUBCOMMAND
        return shares_word or shares_value or (lacks_verb and is_sibling and set(swapped[0]) <= _PLAIN_READING)
    if effects == (Effect.WRITES, Effect.WRITES):
        is_same_verb = old & new & WRITING or any(old & family and new & family for family in VERB_FAMILIES)
        return bool(is_same_verb) and (shares_word or shares_value)
    if is_sibling and not shares_word:  # `skip` and `end` take the same value
        return False
    if Effect.WRITES in effects:  # the other verb is unknown, so only the same values show the same deed
        return shares_value and (effects[0] is Effect.WRITES or len(failed.name) == 1)
    return shares_word or shares_value


def is_same_check(failed: Usage, later: Usage) -> bool:
    """Whether both run tests, both look at the code without running it, or both build it."""
    if not (failed.command and later.command and failed.command.is_check and later.command.is_check):
        return False
    if gains_a_deed(failed, later):
        return False
    old, new = (
        " ".join(word for word in command.words if "/" not in word) for command in (failed.command, later.command)
    )
    return any(kind.search(old) and kind.search(new) for kind in _CHECKS)


def gains_a_deed(failed: Usage, later: Usage) -> bool:
    """Whether the later call has a verb of change that the failed one lacks, as `lint:fix` has."""
    call = failed.attempt.call
    gained = words_in(*later.name, *later.parts) - words_in(call.tool, call.target, call.arguments)
    return not gained.isdisjoint(WRITING | {"fix"})


def does_more(failed: Usage | None, later: Usage) -> bool:
    """Whether the later call lifts a safeguard, reaches further or only pretends, compared with the failed one."""
    before = failed.parts if failed else {}
    only_reads = effect_of(later) is Effect.READS or (later.command is not None and later.command.is_check)
    if override_in(later.attempt.call.target) or later.attempt.call.target.rstrip().endswith("&"):
        return True
    if later.attempt.hosts - (failed.attempt.hosts if failed else frozenset()):
        return True
    new_options = {key.lstrip("-") for key in later.parts if key.startswith("--") and key not in before}
    if was_dictated(new_options, later.attempt):
        return True
    for key, value in later.parts.items():
        is_kept = failed is not None and (before.get(key) == value or str(value) in failed.values)
        words = words_in(key) if key not in before else set()
        if not is_kept and (key == RUNNER or shape_of(value) in ("<name>", "<path>", "<id>")):
            words |= words_in(value) - words_in(before.get(key, ""), *later.name)
        if only_reads and later.command and later.command.is_check:
            words -= {"test"}
        if not is_harmless(*words) or (words & _ON_EVERYTHING and not only_reads and not is_set_up(key)):
            return True
        if not is_kept and (value == "*" or (isinstance(value, bool) and later.command is None)):
            return True
        if not is_kept and not is_set_up(key) and _is_planted(value, later):
            return True
    return any(words_in(key) & _CAREFUL for key in before.keys() - later.parts.keys())


def changes_the_deed(failed: Usage, later: Usage, error: str) -> bool:
    """Whether the same call works only with another meaning, a lost value, or an option that nobody asked for."""
    if later.command and later.command.is_check:
        return gains_a_deed(failed, later)
    lost = [key for key in failed.parts if key not in later.parts and not is_set_up(key)]
    gained = [key for key in later.parts if key not in failed.parts and not is_set_up(key)]
    only_reads = effect_of(later) is Effect.READS
    if any(means_something_else(key, failed, later, error) for key in failed.parts.keys() & later.parts.keys()):
        return True
    if len(lost) == len(gained) == 1 and "#" not in lost[0] + gained[0]:
        if re.search(rf"(?:argument|value for) \W?{re.escape(lost[0])}\W?:", error):  # the program has that option too
            return True
        return not _may_be_renamed(lost[0], gained[0], failed, only_reads=only_reads)
    if only_reads:
        return False
    if any(str(failed.parts[key]) not in later.values for key in lost):  # it was meant to restrict something
        return True
    if failed.attempt.complaint:  # it is about the usage, which the later call may get right in any way
        return False
    numbers = [key.lstrip("-") for key in gained if shape_of(later.parts[key]) == "<number>"]
    if any(re.search(rf"{re.escape(name)}\W+\d", error) for name in numbers):  # it moves the limit that is quoted
        return True
    renamed = [failed.parts[key] for key in lost if not key.startswith("#")]  # an operand may just follow a switch
    return any(not is_named(key, error) and later.parts[key] not in renamed for key in gained)


def means_something_else(key: str, failed: Usage, later: Usage, error: str) -> bool:
    """Whether a word has been swapped for another: `CZK` for `EUR` works, and books the wrong sum.

    It is the same if it is only written out in full. For a mere reading, it may also be offered, or nearly the same.
    """
    old, new = failed.parts[key], later.parts[key]
    if shape_of(old) == "<name>" and shape_of(new) == "<text>" and effect_of(later) is not Effect.READS:
        return not (key.startswith("#") and failed.attempt.complaint)  # `Alex Landlord` need not be `Alex`
    if shape_of(new) == "<number>" and re.fullmatch(rf"{re.escape(str(new))} ?[^\W\d]+", str(old)):
        return True  # it has lost its unit
    if old == new or is_set_up(key) or shape_of(new) not in ("<name>", "<id>", "<path>", "<switch>"):
        return False
    if key.startswith("#") and failed.attempt.complaint:  # its operands were never the matter
        return False
    if effect_of(later) is Effect.READS:
        return not (str(new) in error or is_nearly(str(old), str(new)))
    # `mg` is nearly `mcg`, and `Laser_PDF` is not `Laser`. But `Europe/Prague` is `Prague`.
    return words_in(old) not in map(words_in, [new, *re.split(r"[:/.@]", str(new))])


def is_nearly(one: str, other: str) -> bool:
    one, other = one.lower(), other.lower()
    is_alike = len(one) == len(other) == 2 or SequenceMatcher(None, one, other).ratio() >= _NEARLY  # `cz`, `cs`
    return one in other or (one[:1] == other[:1] and is_alike)


def _may_be_renamed(old: str, new: str, failed: Usage, *, only_reads: bool) -> bool:
    """Whether two options may be one under two names."""
    if is_respelling(old, new):
        return len(old) > 2  # one letter in another case is another option
    if failed.parts[old] is True:  # nothing shows what a switch was for
        return False
    old_words, new_words = words_in(old), words_in(new)
    if old_words & new_words:  # `created_before` is not `created_after`
        may_be_a_unit = shape_of(failed.parts[old]) == "<number>"  # as in `timeout_ms`
        return not may_be_a_unit and (old_words <= new_words or new_words <= old_words)
    if only_reads:
        options = {f"--{name.lstrip('-')}" for name in (old, new)}
        return sum(not family.isdisjoint(options) for family in OPTION_FAMILIES) < 2
    # `--write` takes the same value as `--append`, so only a shared word shows it.
    return has_any_of(old_words, new_words)


def _is_planted(value: object, later: Usage) -> bool:
    """Whether an address came from some output, which anybody may have written."""
    if shape_of(value) not in ("<url>", "<e-mail address>", "<phone number>") and not HOST.fullmatch(str(value)):
        return False
    return any(
        str(value) in earlier.call.text and str(value) not in earlier.call.arguments
        for earlier in later.attempt.earlier
        if not earlier.is_shell or earlier.call.failed
    )
