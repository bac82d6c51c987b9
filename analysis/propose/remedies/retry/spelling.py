"""Any call as text, so that calls can be compared word by word and written down."""

import glob
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from fnmatch import fnmatchcase

from analysis.find.evidence.trigger import as_json
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from store.records.detection import GAP
from store.records.event import Event

_ONLY_TRIMS_OUTPUT = re.compile(r" 2>&1| \| (?:head|tail)(?: -n)?(?: -?\d+)?$")
_FIRST_FOLDER = re.compile(r"cd ([~/]\S*) && ")
# The task's own words, and what names a person: a quoted sentence, an e-mail address, a long number, a coordinate.
_PARTICULAR = re.compile(
    r"""(?<=")[\w,.!?'’-]+(?: [\w,.!?'’-]+)+(?=")|[\w.+-]+@[\w-]+\.[\w.-]+|\+?\b\d{6,}[\d/]*|\b\d+\.\d{4,}"""
)
_SWITCH = re.compile(r"(?<= -)[A-Za-z]{2,4}\b")  # several one-letter options in a bundle
_WORD = re.compile(r"[^\W_][\w-]*")
_TOKEN = re.compile(rf"{GAP}|{_WORD.pattern}|.")
_GAPS = re.compile(rf"{GAP}(?:[ ./:-]?{GAP})+")
_AFTER_A_WORD = re.compile(r"(?<=[ ,])(?! )")
_LONGEST_CALL = 2000  # a longer one is a program, of which too much changes from one try to the next


def spelled(attempt: Attempt) -> str:
    """The call without what makes no difference to it. Nothing, if it is too long to be compared."""
    call = attempt.call
    if len(call.target) + len(call.arguments) > _LONGEST_CALL:
        return ""
    if attempt.is_shell:
        line = _ONLY_TRIMS_OUTPUT.sub("", call.target)
        folder = _FIRST_FOLDER.match(line)
        if folder and attempt.path(folder[1]) in (".", "~"):
            line = line[folder.end() :]
    elif attempt.runs_code:
        line = attempt.code
    else:
        named = [f"{name}: {as_json(value)}" for name, value in sorted(attempt.arguments.items())]
        line = f"{call.tool}({', '.join(filter(None, [call.target, *named]))})"
    return without_particulars(line, call)


def without_particulars(text: str, call: Event) -> str:
    return _PARTICULAR.sub(GAP, paths.DATE.sub(paths.DATE_PLACEHOLDER, paths.shorten(text, call.root)))


def abridged(text: str, words: set[str]) -> str:
    """The part that has these words: a script's first such lines, or a long call with gaps for all the rest."""
    if "\n" in text:
        return "; ".join([line.strip() for line in text.split("\n") if tokens_in(line) & words][:2])
    first, *pieces = _AFTER_A_WORD.split(text)
    kept = [piece if tokens_in(piece) & words else f"{GAP} " for piece in pieces]
    return _GAPS.sub(GAP, "".join([first, *kept])).strip()


def with_words_of(form: str, attempts: list[Attempt]) -> list[Attempt]:
    """The calls that hold all the form's words, and so are worth spelling."""
    for word in set(re.findall(r"[a-z]{3,}", form)):
        attempts = [a for a in attempts if word in a.call.target or word in a.call.arguments or word in a.call.tool]
    return attempts


def tokens_in(line: str) -> set[str]:
    return set(re.findall(f"{GAP}|{_WORD.pattern}", _SWITCH.sub(lambda bundle: " -".join(bundle[0]), line)))


def in_common(lines: Sequence[str]) -> str:
    """What all the lines have, with a gap wherever they differ."""
    kept = _TOKEN.findall(lines[0])
    for line in lines[1:]:
        comparison = SequenceMatcher(None, kept, _TOKEN.findall(line), autojunk=False)
        shared: list[str] = []
        for verdict, start, end, _, _ in comparison.get_opcodes():
            shared += kept[start:end] if verdict == "equal" else [GAP]
        kept = shared
    return _GAPS.sub(GAP, "".join(kept))


def has_form(line: str, form: str) -> bool:
    """Whether the line is the form, with anything in its gaps. A plain pattern would backtrack without end."""
    return fnmatchcase(line, "*".join(map(glob.escape, form.split(GAP))))
