"""The option, subcommand or value that the program has for the same job: `--stat` → `--name-only`, `put` → `add`.

The two commands differ in that one word. Another word may mean another deed, so it counts only if it is a respelling,
a synonym, the default branch's other name, or an option for the same job in a command that merely
reads.
"""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import Command, words_of
from analysis.propose.remedies.remedy import RemedyType, by_rescue, is_respelling, replace_whole
from store.records.detection import Mistake, Remedy, Trigger

NAME = "replace-word"
OPTION_FAMILIES = (
    words_of("--stat --shortstat --numstat --name-only --name-status"),
    words_of("--limit --max --max-results --max-count --count --top -n"),
    words_of("--query --search -q"),
    words_of("--from --since --after --start"),
    words_of("--to --until --before --end"),
)
_SYNONYMS = (
    *(words_of("main master"), words_of("list ls"), words_of("show view"), words_of("search find query")),
    *(words_of("add put create new"), words_of("edit update modify"), words_of("done complete finish")),
)
_PLAIN_WORD = re.compile(r"-{0,2}\+?[A-Za-z][A-Za-z:_-]{0,30}")


def prove(sighting: Sighting, _: History) -> Remedy | None:
    def propose(failure: Occurrence, later: Attempt) -> Remedy | None:
        for command in later.commands if later.worked else ():
            if new := _word_in_place(failure, command):
                return Remedy(NAME, failure.word, new, sighting.subject, trigger=_trigger_with(sighting, new))
        return None

    return by_rescue(sighting, propose)


def _word_in_place(failure: Occurrence, later: Command) -> str:
    """The word that the later command has instead of the rejected one, if it may stand in for it."""
    failed, old = failure.command, failure.word
    if failed is None or later.tool != failed.tool or not later.shows_errors or later.variables != failed.variables:
        return ""
    before, after = _split(failed.own_arguments), _split(later.own_arguments)
    if len(before) != len(after):
        return ""
    changed = [(one, other) for one, other in zip(before, after, strict=True) if one != other]
    if len(changed) != 1 or changed[0][0] != old or not _PLAIN_WORD.fullmatch(new := changed[0][1]):
        return ""
    return new if _may_stand_in(old, new, later) else ""


def _may_stand_in(old: str, new: str, later: Command) -> bool:
    if old.startswith("-") != new.startswith("-"):
        return False
    if is_respelling(old, new) and len(old) > 2:  # one letter in another case is another option
        return True
    if old.startswith("-"):
        return later.only_reads and any({old, new} <= family for family in OPTION_FAMILIES)
    return any({old, new} <= words for words in _SYNONYMS)


def correct(text: str, remedy: Remedy) -> str:
    """Replace the word, but not in another program of the same line."""
    program = re.escape(remedy.scope.partition(" ")[0])
    command = rf"""(?<![\w-]){program}(?![\w-])(?:[^|;&'"]|'[^']*'|"[^"]*")*"""
    return re.sub(command, lambda found: replace_whole(found[0], remedy.old, remedy.new), text)


def _split(arguments: tuple[str, ...]) -> list[str]:
    """The arguments, with `--name=value` as two words."""
    return [part for word in arguments for part in (word.split("=", 1) if word.startswith("--") else [word])]


def _trigger_with(sighting: Sighting, new: str) -> Trigger:
    """The calls that have `new` where the sighting's have the rejected word."""
    assert sighting.trigger is not None
    program, subcommands = sighting.trigger.program, sighting.trigger.subcommands
    if sighting.trigger.word:
        return Trigger(new, program=program, subcommands=subcommands, word=new)
    return Trigger(new, program=program, subcommands=(*subcommands[:-1], new))


REMEDY = RemedyType(NAME, (Mistake.REJECTED_WORD, Mistake.REJECTED_VALUE), prove, correct)
