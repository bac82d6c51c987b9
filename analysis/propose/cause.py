"""Finds the instruction behind a mistake: a line that is wrong, or one that is there and ignored.

A line is blamed only if it spells the very thing that fails, or is the only one that prescribes it.
"""

import re
from collections.abc import Iterable

from analysis.find.evidence.trigger import command_matches
from analysis.logs.calls import paths, shell
from analysis.propose.remedies import REMEDIES, drop_wrapper, locate_program, retry
from analysis.propose.wording import said_pattern, word_rule
from analysis.workspace import setting
from analysis.workspace.instructions import Instructions, Source
from analysis.workspace.markdown import Outline, outline
from store.records.detection import Detection, Mistake
from store.records.patch import Patch, PatchKind, only_in
from store.records.proposal import Blame, Cause
from store.text import prose
from store.text.clean import one_line
from store.text.languages import any_of
from store.text.redact import redacted_lines

_START, _END = r"(?<![\w./-])", r"(?![\w-]|\.\w)"
_NOT_RELATIVE = r"(?<!\]\()(?<!── )(?<![|`]-- )"  # a link's target and a leaf of a drawn tree start from somewhere else
_ANY_HOME = r"(?:~|\$HOME|/root|/home/[^/\s]+|/Users/[^/\s]+)"
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|\n")
_CLAUSE_END = re.compile(rf"[.;:,?!] |[。，；：]|{any_of('clause_start')}")
_ARGUMENT = r" (?:[-~/.$]|\S+[./]\w)"  # after a program's name, it tells a command from an ordinary word
_NAMED_TOOLS = (Mistake.UNKNOWN_TOOL, Mistake.BROKEN_TOOL)
_NAMED_PATHS = (Mistake.MISSING_PATH, Mistake.MISNAMED_NOTE)


def find_cause(detection: Detection, instructions: Instructions) -> Cause | None:
    """The loaded line that asks for the mistake, or else one that forbids it and is ignored."""
    sources = instructions.loaded_in(detection.context)
    wrong = [(source, lines) for source in sources if (lines := wrong_lines(detection, source))]
    if wrong:
        source, lines = wrong[0]
        if len(wrong) == 1 or source.job or corrections(detection, source):
            return _cause(Blame.WRONG, source, min(lines), lines[min(lines)][0])
    prescribing = _lines_matching(drop_wrapper.prescription(detection.remedy), sources)
    if len(prescribing) == 1:
        return _cause(Blame.WRONG, *prescribing[0])
    ignored = _lines_matching(said_pattern(detection), sources) or _lines_with_remedy(detection, sources)
    ignored = ignored or _warnings(detection, sources) or _lines_with_rule(detection, sources)
    return _cause(Blame.IGNORED, *ignored[0]) if ignored and not wrong else None


def locate(cause: Cause | None, instructions: Instructions) -> Cause | None:
    """The cause with the line that holds its words now, if exactly one wording in its file does."""
    if cause is None or not cause.text or cause.file not in instructions.sources:
        return None
    source, quote = instructions.sources[cause.file], cause.text.removesuffix("…")
    lines = [" ".join(line.split()) for line in redacted_lines(source.text)]
    found = {quote} if quote in lines else {line for line in lines if quote in line}
    return _cause(cause.blame, source, lines.index(found.pop()), quote) if len(found) == 1 else None


def wrong_lines(detection: Detection, source: Source) -> dict[int, list[str]]:
    """By index, each line that tells the agent to do the failing thing, with the parts of it that spell that."""
    wrong = {}
    for index, parts in _mentions(detection, source).items():
        file = outline(source.text)
        if is_order(file, index, parts[0], detection) and not _gives_the_rule(file.lines[index], detection, source):
            wrong[index] = parts
    return _asking_sentences(detection, source) | wrong if _is_prompt_of_its_job(source, detection) else wrong


def _gives_the_rule(line: str, detection: Detection, source: Source) -> bool:
    """Whether the line is reflect's own rule, which names the failing thing only to end it."""
    rule = word_rule(detection, source.language)
    return rule is not None and rule.partition(". ")[0] in line


def is_order(file: Outline, index: int, part: str, detection: Detection) -> bool:
    """Whether a line that spells the failing thing, as `part`, tells the agent to do it here."""
    return not _warns(file.lines[index], part, detection) and not _may_be_right(file, index, part, detection)


def corrections(detection: Detection, source: Source) -> dict[int, str]:
    """By index, each wrong line as it should be. Only the parts that spell the mistake change."""
    is_right_elsewhere = detection.mistake is Mistake.REJECTED_VALUE and detection.tally.worked
    if is_right_elsewhere and not _is_prompt_of_its_job(source, detection):
        return {}
    corrected = {}
    for index, parts in wrong_lines(detection, source).items():
        line = original = outline(source.text).lines[index]
        for part in dict.fromkeys(parts):
            replacement = _corrected(part, detection).replace("\\", r"\\")
            line = re.sub(rf"{_NOT_RELATIVE}(?<![\w/-]){re.escape(part)}{_END}", replacement, line)
        if line != original:
            corrected[index] = line
    return corrected


def leaves_job_order(patch: Patch, cause: Cause | None, instructions: Instructions) -> bool:
    """Whether a job's prompt asks for the mistake, and the patch would only set a rule against it."""
    if cause is None or not cause.job or cause.blame is not Blame.WRONG or patch.kind is PatchKind.REMOVAL:
        return False
    source = instructions.sources.get(patch.file)
    return source is None or not sentences_changed(patch, source)[0]


def sentences_changed(patch: Patch, source: Source) -> tuple[list[str], list[str]]:
    """The sentences that the patch takes out of a job's prompt and puts into it, redacted."""
    changed = source.text.replace(patch.old_text, patch.new_text) if patch.old_text else source.text + patch.new_text
    before, after = (_SENTENCE_END.split("\n".join(redacted_lines(text))) for text in (source.text, changed))
    return only_in(before, after), only_in(after, before)


def _is_prompt_of_its_job(source: Source, detection: Detection) -> bool:
    """Whether it is the prompt of a job in whose runs the mistake happens."""
    return source.job is not None and any(job.name == source.job.name for job in detection.jobs)


def _asking_sentences(detection: Detection, source: Source) -> dict[int, list[str]]:
    """By line, the sentences of a job's prompt that ask for the failing thing. It is prose, so this goes by words."""
    if detection.remedy and detection.remedy.kind == locate_program.NAME:
        return {}
    asking: dict[int, list[str]] = {}
    for index, line in enumerate(source.text.split("\n")):
        for sentence in [] if _gives_the_rule(line, detection, source) else _SENTENCE_END.split(line):
            word = _failing_word_in(sentence, detection)
            if word and not _warns(sentence, word, detection):
                asking.setdefault(index, []).append(sentence.strip())
    return asking


def _failing_word_in(sentence: str, detection: Detection) -> str:
    """A word of the failing call, if the sentence has all its key words, or spells it as a command."""
    program = detection.trigger.written or detection.trigger.program if detection.trigger else ""
    command = re.search(rf"(?<![\w-]){re.escape(program)}{_ARGUMENT}.*", sentence) if program else None
    if command and _is_failing_command(command[0], detection):
        return program
    words = _key_words(detection)
    if not words or (words == [program] and program.isalnum() and not command):  # it may be an ordinary word
        return ""
    return words[-1] if all(re.search(rf"(?<![\w-]){re.escape(word)}{_END}", sentence) for word in words) else ""


def _key_words(detection: Detection) -> list[str]:
    """The words that a sentence must all have to be asking for the trigger's call."""
    trigger = detection.trigger
    if trigger is None or trigger.pattern or trigger.without or detection.mistake is Mistake.UNEXPLAINED:
        return []
    words = [trigger.written or trigger.program, *trigger.subcommands, trigger.word, trigger.host, trigger.path]
    return [word for word in words if word] or [trigger.tool]


def _mentions(detection: Detection, source: Source) -> dict[int, list[str]]:
    """By index, the parts of each line that spell the failing path, tool or command."""
    if detection.remedy and detection.remedy.kind == retry.NAME and detection.remedy.old:
        spelling, lines = re.compile(retry.spelling_of(detection.remedy)), enumerate(source.text.split("\n"))
        if found := {index: [match[0]] for index, line in lines if (match := spelling.search(line))}:
            return found
    if detection.mistake in _NAMED_PATHS:
        return _found(_path_pattern(detection.subject), detection.subject.rpartition("/")[2], source)
    if detection.mistake is Mistake.DEAD_ADDRESS and "/" in detection.subject:  # a bare host may be a base for paths
        return _found(rf"https?://(?:www\.)?{re.escape(detection.subject)}(?!/){_END}", detection.subject, source)
    if detection.mistake in _NAMED_TOOLS:
        # Instructions often name a server's tool without the prefix that the agent gives it.
        short = re.sub(r"^mcp_+[^_]+_+", "", detection.subject)
        return _found(rf"(?<=`)(?:{re.escape(detection.subject)}|{re.escape(short)})(?=[`(])", short, source)
    is_off_path = detection.remedy and detection.remedy.kind == locate_program.NAME  # then the lines are right
    if is_off_path or not any(example.split()[0] in source.text for example in detection.examples):
        return {}
    mentions = {}
    for index, snippets in outline(source.text).code.items():
        if failing := [snippet for snippet in snippets if _is_failing_command(snippet, detection)]:
            mentions[index] = failing
    return mentions


def _is_failing_command(snippet: str, detection: Detection) -> bool:
    trigger = detection.trigger
    if trigger is None or trigger.tool or detection.mistake is Mistake.UNEXPLAINED:
        return False
    if not any(example.split()[0] in snippet for example in detection.examples):
        return False
    if trigger.host not in snippet or not re.search(trigger.pattern, snippet):
        return False
    commands = shell.parse(re.sub(r"<([\w .-]+)>", r"\1", snippet))  # a placeholder is no redirection
    return any(command_matches(trigger, command) and _is_example(command.name, detection) for command in commands)


def _is_example(name: str, detection: Detection) -> bool:
    """Whether a command that failed begins like this one. A rejected word fails whatever follows it."""
    return detection.mistake in (Mistake.REJECTED_WORD, Mistake.REJECTED_VALUE) or name in detection.examples


def _found(pattern: str, hint: str, source: Source) -> dict[int, list[str]]:
    """By index, the pattern's matches in each line. A file without the text `hint` is not searched."""
    lines = source.text.split("\n") if hint in source.text else []
    return {index: parts for index, line in enumerate(lines) if hint in line and (parts := re.findall(pattern, line))}


def _path_pattern(missing: str) -> str:
    """A regular expression for the ways in which an instruction may spell the path."""
    spellings = [_ANY_HOME + re.escape(missing[1:])] if missing.startswith("~/") else []
    spellings += [rf"(?:\./)?{re.escape(ending)}" for ending in paths.endings(missing)]
    is_bare_word = "/" not in missing and "." not in missing
    return _NOT_RELATIVE + ("(?<=`)" if is_bare_word else _START) + f"(?:{'|'.join(spellings)})" + _END


def _corrected(text: str, detection: Detection) -> str:
    """`text` as the remedy would correct it, if its type can correct text."""
    remedy = detection.remedy
    kind = REMEDIES.get(remedy.kind) if remedy else None
    return kind.correct(text, remedy) if remedy and kind and kind.correct else text


def _may_be_right(file: Outline, index: int, part: str, detection: Detection) -> bool:
    """Whether the line, read in its setting, asks for something other than the call that failed."""
    if setting.is_no_order(file, index):
        return True
    if detection.mistake is Mistake.MISSING_PATH:
        is_any_such_file = prose.has("any_such", file.lines[index].partition(part)[0])
        is_from_the_root = part.removeprefix("./") == detection.subject
        return is_any_such_file or (is_from_the_root and setting.starts_in_another_folder(file, index))
    if detection.mistake is Mistake.REJECTED_WORD and not detection.detail.startswith("-"):  # each folder has its tasks
        if detection.folder:
            return f"cd {detection.folder} " not in file.lines[index]
        return setting.starts_in_another_folder(file, index)
    return detection.mistake in (Mistake.MISSING_PROGRAM, Mistake.KNOWN) and setting.is_for_another_system(file, index)


def _warns(line: str, part: str, detection: Detection) -> bool:
    """Whether the line names the failing thing only to steer the agent away from it, or as a mere possibility."""
    before, _, after = line.partition(part)
    new = detection.remedy.new if detection.remedy else ""
    if new and re.search(rf"`[^`]*{_START}{re.escape(new)}{_END}", before + after):
        return True
    clause, sequel = _CLAUSE_END.split(before)[-1], re.split(r"[.;,] ", after)[0]
    if detection.mistake is Mistake.MISSING_PATH and not detection.remedy and prose.has("condition", line):
        return True
    return prose.has("negation", clause) or prose.has("negation", " ".join(sequel.split()[:3]))


def _lines_with_remedy(detection: Detection, sources: Iterable[Source]) -> list[tuple[Source, int]]:
    """The lines that give the right path already."""
    if detection.mistake is not Mistake.MISSING_PATH or detection.remedy is None or detection.remedy.forms:
        return []
    right = detection.remedy.new
    return [(source, index) for source in sources for index in _found(_START + re.escape(right) + _END, right, source)]


def _lines_with_rule(detection: Detection, sources: Iterable[Source]) -> list[tuple[Source, int]]:
    found = []
    for source in sources:
        if rule := word_rule(detection, source.language):
            found += [(source, index) for index, line in enumerate(source.text.split("\n")) if rule in line]
    return found


def _warnings(detection: Detection, sources: Iterable[Source]) -> list[tuple[Source, int]]:
    """The lines that name the failing thing and forbid it."""
    if detection.trigger is None or detection.remedy is None:
        return []
    program, warnings = detection.trigger.text, []
    for source in sources:
        for index, line in enumerate(source.text.split("\n")):
            before, named, _ = line.partition(f"`{program}`")
            if named and prose.has("negation", _CLAUSE_END.split(before)[-1]):
                warnings.append((source, index))
    return warnings


def _lines_matching(pattern: re.Pattern[str] | None, sources: Iterable[Source]) -> list[tuple[Source, int]]:
    if pattern is None:
        return []
    return [
        (source, index)
        for source in sources
        for index, line in enumerate(source.text.lower().split("\n"))
        if len(line) > 10 and pattern.search(line[:1000])
    ]


def _cause(blame: Blame, source: Source, index: int, part: str = "") -> Cause:
    """A job's prompt is often one long line, so of that only the sentence with `part` is quoted."""
    text = redacted_lines(source.text)[index]
    if source.job is None:
        return Cause(blame, source.file, index + 1, one_line(text))
    sentences = [sentence for sentence in _SENTENCE_END.split(text) if part and part in sentence]
    return Cause(blame, source.file, index + 1, one_line(next(iter(sentences), text)), source.job.name)
