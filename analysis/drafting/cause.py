"""Finds the instruction behind a mistake: a line that is wrong, or one that is there and ignored."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from analysis.drafting.wording import is_negated, rule_pattern
from analysis.instructions import Instructions, Source
from analysis.signals import paths, shell
from analysis.signals.shell import Command
from store.finding import Blame, Cause, Clues, Mistake, Way
from store.redact import redact
from store.text import one_line

_START, _END = r"(?<![\w./-])", r"(?![\w-]|\.\w)"
_AS_COMMAND = r"(?:(?<=`)|(?<=^)|(?<=\$ )|(?<=  )|(?<=&& ))"
_DIRECTIVE = re.compile(r"(?i)\b(?:use|always|must|only|používej|použij|vždy)\b")
_ANY_HOME = r"(?:~|\$HOME|/root|/home/[^/\s]+|/Users/[^/\s]+)"


@dataclass(frozen=True)
class Needle:
    """How an instruction would spell the thing that fails, and what it should say instead."""

    pattern: re.Pattern[str]
    replacement: str = ""
    beside: tuple[str, ...] = ()  # words that the line must have too, or it is about another command


def find_cause(clues: Clues, instructions: Instructions) -> Cause | None:
    sources = instructions.loaded_in(clues.context)
    spellings = needles(clues, instructions.workspace.path)
    for source in sources:
        if wrong := wrong_lines(source, spellings):
            return _cause(Blame.WRONG, source, min(wrong))
    rescue = clues.rescue and clues.rescue.way in (Way.PATH, Way.COMMAND) and clues.rescue.new
    habit_rule = rule_pattern(clues.mistake)
    for source in sources:
        for index, line in enumerate(source.text.split("\n")):
            warns = any(needle.pattern.search(line) for needle in spellings) and is_negated(line)
            prescribes = rescue and _names(line, rescue) and ("/" in rescue or _DIRECTIVE.search(line))
            if warns or prescribes or habit_rule.search(line.lower()):
                return _cause(Blame.IGNORED, source, index)
    return None


def wrong_lines(source: Source, spellings: list[Needle]) -> dict[int, str]:
    """By index, each line that tells the agent to do the failing thing, as corrected if we know how."""
    wrong = {}
    for index, line in enumerate(source.text.split("\n") if spellings else ()):
        for needle in spellings:
            match = needle.pattern.search(line) if all(word in line for word in needle.beside) else None
            if match and not _warns(line, match, needle):
                wrong[index] = needle.pattern.sub(needle.replacement.replace("\\", r"\\") or r"\g<0>", line)
                break
    return wrong


def needles(clues: Clues, root: Path) -> list[Needle]:
    spellings = [Needle(re.compile(pattern), new) for pattern, new in _spellings(clues, root)] if clues.subject else []
    rescue = clues.rescue
    if rescue is None or rescue.way is not Way.COMMAND:
        return spellings
    pattern = re.compile((_AS_COMMAND if rescue.old.isalnum() else _START) + re.escape(rescue.old) + _END)
    if clues.mistake is Mistake.MISSING_COMMAND:  # wrong wherever it is run
        return [Needle(pattern, rescue.new), *spellings]
    command = next((c for c in shell.working(clues.example) if set(rescue.old.split()) & set(c.words)), None)
    # What is merely added may be right for this one target alone.
    operands = _operands(command) if command and set(rescue.old.split()) <= set(rescue.new.split()) else []
    found = [Needle(pattern, rescue.new, (*command.name.split(), *operands) if command else ())]
    old, new = rescue.old.split()[-1], rescue.new.rpartition(" ")[2]
    if old != new and "/" in old and "/" in new:  # an address or a branch is wrong in prose too
        found.append(Needle(re.compile(_START + re.escape(old) + _END), new))
    return found + spellings


def _operands(command: Command) -> list[str]:
    return [word for word in command.arguments if not word.startswith("-")][:2]


def _spellings(clues: Clues, root: Path) -> Iterator[tuple[str, str]]:
    rescue, subject = clues.rescue, clues.subject
    if clues.mistake is Mistake.MISSING_PATH:
        yield from _path_spellings(subject, rescue.new if rescue and rescue.way is Way.PATH else "", root)
    elif clues.mistake is Mistake.MISSING_COMMAND:
        yield _AS_COMMAND + re.escape(subject) + r"(?=[ `])", ""
    elif clues.mistake in (Mistake.UNKNOWN_TOOL, Mistake.BROKEN_TOOL):
        # Instructions often name a server's tool without the prefix that the agent gives it.
        for name in (subject, re.sub(r"^mcp_+[^_]+_+", "", subject)):
            yield rf"(?<![\w-]){re.escape(name)}(?=[`(])", rescue.new if rescue and rescue.way is Way.TOOL else ""
    elif clues.mistake in (Mistake.BLOCKED, Mistake.FAILING_CALL):
        for command in shell.working(clues.example)[:1]:
            if operands := _operands(command):
                yield _START + r"\b.{1,40}?".join(map(re.escape, [command.program, *operands])), ""


def _path_spellings(missing: str, found: str, root: Path) -> Iterator[tuple[str, str]]:
    if missing.startswith("~/"):
        yield _START + _ANY_HOME + re.escape(missing[1:]) + _END, found
    for ending in paths.endings(missing):
        dropped = missing.removesuffix(ending)
        is_bare_word = "/" not in ending and "." not in ending
        start = r"(?<=`)" if is_bare_word else rf"(?:{_START}|(?<={_START}\./)|(?<={re.escape(root.name)}/))"
        yield start + re.escape(ending) + _END, found.removeprefix(dropped)


def _warns(line: str, match: re.Match[str], needle: Needle) -> bool:
    """Whether the line names the failing thing only to steer the agent away from it."""
    rest = line[: match.start()] + line[match.end() :]
    if len(needle.replacement) > 1 and _names(line if match[0] in needle.replacement else rest, needle.replacement):
        return True
    clause = re.split(r"[.;:,] ", line[: match.start()])[-1]
    sequel = re.split(r"[.;,] ", line[match.end() :])[0]
    return is_negated(clause) or is_negated(" ".join(sequel.split()[:3]))


def _names(line: str, text: str) -> bool:
    return re.search(_START + re.escape(text) + _END, line) is not None


def _cause(blame: Blame, source: Source, index: int) -> Cause:
    return Cause(blame, source.file, index + 1, one_line(redact(source.text.split("\n")[index])))
