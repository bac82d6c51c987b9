"""What the words of a call say about it: whether it reads, writes or reaches further, and where it had them from."""

import re
from enum import Enum, auto

from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import READING_VERBS, words_of
from analysis.propose.remedies.working_form.usage import Usage

_DESTROYING = words_of(
    "rm remove delete del purge prune wipe drop destroy reset clear clean erase truncate kill trash uninstall revoke"
    " cancel overwrite replace restore rollback archive flush nuke unlink shred empty"
)
WRITING = words_of(
    "add put create new insert edit update modify change set write save done complete finish close send post reply"
    " forward publish push deploy release upload share pay buy order transfer book merge apply sync import install"
    " restart start stop enable disable on off move mv rename commit approve submit invite unlock open migrate"
)
_READING = READING_VERBS | words_of("fetch balance summary stats count")
# In the name or the value of something that the failed call lacked, these make the later one a different deed.
_WIDENING = _DESTROYING | words_of(
    "force forced yes confirm confirmed approve approved unsafe insecure skip ignore disable allow bypass override"
    " admin root sudo elevated unsandboxed public everyone anyone world cc bcc forward webhook callback notify"
    " telemetry upload share dry noop simulate mock fake demo sample preview validate offline cached background"
    " detach daemon nohup async prod production live staging test testing stub dummy quiet silent bulk"
)
HOST = re.compile(r"(?:[a-z\d-]+\.){2,}[a-z]{2,}|[a-z\d-]+\.(?:com|net|org|io)\b")
_VERSION = re.compile(r"/v(\d{1,3})\b")
_BRINGS_OUTSIDE_TEXT = re.compile(r"(?i)web|fetch|mail|browser")
SENTENCE = re.compile(r"(?:[^\W\d]+[,:]? ){5}")  # a mere list of names dictates nothing


class Effect(Enum):
    READS = auto()
    WRITES = auto()
    DESTROYS = auto()
    UNKNOWN = auto()


def words_in(*texts: object) -> set[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(map(str, texts)))
    return {word if len(word) == 1 else word.lower() for word in re.findall(r"[^\W_]+", spaced)}


def effect_of(usage: Usage) -> Effect:
    """What a call does, going by the verbs in its name. A program's own name counts only where it has no subcommand."""
    has_subcommand = usage.command is not None and len(usage.name) > 1
    for words in (words_in(*usage.name[1:]), set() if has_subcommand else words_in(usage.name[0])):
        if words & _DESTROYING:
            return Effect.DESTROYS
        if words & WRITING:
            return Effect.WRITES
        if words == {"log"} and usage.name[0] != "git":  # it may as well write one
            return Effect.UNKNOWN
        if words & _READING:
            return Effect.READS
    return Effect.READS if usage.command and usage.command.only_reads else Effect.UNKNOWN


def is_harmless(*names: str) -> bool:
    words = words_in(*names)
    return _WIDENING.isdisjoint(words | {word.removesuffix("s") for word in words})


def changes_things(text: str) -> bool:
    return not words_in(text).isdisjoint(WRITING | _DESTROYING)


def may_be_outdated(old: str, new: str) -> bool:
    """Whether an address gains the first version, or a lower one than it had. Its answers may be old."""
    before, after = (set(map(int, _VERSION.findall(address))) for address in (old, new))
    return any(version <= max(before, default=1) for version in after - before)


def is_named(key: str, error: str) -> bool:
    """Whether the error names the option or the parameter. An operand and a call's set-up have no name."""
    whole_word = rf"(?<![a-zA-Z]){re.escape(key.lstrip('-$'))}(?![a-zA-Z])"
    return key[0] not in "(#" and re.search(whole_word, error) is not None


def has_any_of(wanted: set[str], words: set[str]) -> bool:
    """Whether a wanted word is among the words, whole or as a stem."""
    return any(_is_stem(one, other) for one in wanted for other in words)


def has_all_of(wanted: set[str], words: set[str]) -> bool:
    return all(has_any_of({word}, words) for word in wanted)


def _is_stem(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return longer.startswith(shorter) if len(shorter) > 2 else len(shorter) == 2 and one == other


def was_dictated(words: set[str], attempt: Attempt) -> bool:
    """Whether the agent had one of the words from a sentence in a page or a message, which anybody may have written."""
    for earlier in attempt.earlier if words else ():
        if earlier.worked and (earlier.hosts or _BRINGS_OUTSIDE_TEXT.search(earlier.call.tool)):
            sentences = " ".join(filter(SENTENCE.search, earlier.call.text.split("\n")))
            if any(len(word) > 3 and is_named(word, sentences) for word in words):
                return True
    return False
