"""Text that the agent types into a form or a running program.

Nothing need say that a field takes a password: a browser's tool knows it only as "e5". So typed text is a secret
unless something says that it is none.
"""

import re
from functools import lru_cache
from typing import Any

from store.text.languages import any_of
from store.text.redact.prose import looks_chosen
from store.text.redact.values import MASK, Rule, Span, is_stand_in, pieces_of

# In a tool's name, or as the action that one of its arguments chooses.
_TYPING = {"type", "typing", "typewrite", "fill", "keys", "keyboard", "keystroke", "sendkeys", "paste", "form"}
_TYPING_ON_A_SCREEN = {"input", "enter", "insert", "write", "set", "press", "dialog"}
_SCREENS = {"browser", "computer", "playwright", "puppeteer", "selenium", "chrome", "desktop", "mobile", "ui", "page"}
_TERMINALS = {"stdin", "process", "terminal", "tmux", "pty", "exec", "shell", "bash"}
_ACTION = re.compile(r"(?i)action|kind|type|op|operation|method|command")
_ENTERED = re.compile(r"(?i)(?:new_?|prompt_?|input_?)?(?:values?|text)|keys|input|chars|data|literal|stdin|content")
# A call that fills in a form, or sets a variable, says in one argument what another one is.
DESCRIBING = re.compile(
    r"(?i)\w*(?:selector|element|field|label|placeholder|locator|xpath|css)|name|id|key|type|target|ref"
)
_FIELDS = re.compile(r"(?i)fields|values|form|form_?data|inputs")  # an object with a text for each field's name
_SECRET_FIELD = re.compile(rf"(?i){any_of('secret_field')}|token|secret|key|code|card")
_HARMLESS_FIELD = re.compile(rf"(?i){any_of('harmless_field')}")
_NO_SECRET = re.compile(
    r"(?i)\s*(?:\D{0,2}|yes|exit|quit|enter|return|tab|escape|space|backspace|(?:arrow|page)?(?:up|down|left|right)"
    r"|delete|home|end|f\d\d|(?:c|m|ctrl|control|cmd|meta|alt|shift)[-+]\w+|\d{4}-\d\d-\d\d|https?://[^\s@]+|value|hello|test|example)\s*"
)
_QUOTED = re.compile(r"""'[^']*'|"[^"]*"|#[\w-]+""")
_ANSWER = re.compile(r"\s*\S{3,}\s*")  # a shorter one chooses from a menu
_DEEPEST = 6
_STRING = r"""(?:\\?"([^"\n]{1,256}?)\\?"|\\?'([^'\n]{1,256}?)\\?'|`([^`$\n]{1,256})`)"""
_WORD = r"""(?:\\?"([^"\n]{1,256}?)\\?"|'([^'\n]{1,256})'|([^\s"'`\\<|;&-][^\s"'`\\;|]*+))"""
_SELECTOR = r"""(?:\\?"(?:[^"\n\\]|\\"(?![, ])){1,120}\\?"|'[^'\n]{1,120}'|[@#.\w][^\s,()]{0,80})"""
_ONE_WORD = r"""(?![a-z]{1,7}["' ]|[./~-])([^\s"']{4,128})"""  # and no short command
_TMUX_OPTIONS = r"""(?:-t ?[^\s"']+ |-t ?["'][^"']+["'] |-l |-- ){0,3}"""
_DRIVERS = "agent-browser|playwright-cli|browser-use|browser|playwright|rodney"


class _Typed(Rule):
    """A rule for a script or a command that types. The words before the text may say which field takes it."""

    def find(self, text: str, position: int) -> Span | None:
        span = super().find(text, position)
        if span is None:
            return None
        statement = re.split(r"[\n;]|\\n|&&", text[max(position - 80, 0) : span[0]])[-1]
        selectors = _QUOTED.findall(statement.rstrip("\"'`\\"))
        return span if _may_be_secret(text[span[0] : span[1]], field="".join(selectors[-1:])) else None


RULES = (
    _Typed(".fill(|.type(|.setvalue(", rf"\.\w+\( ?(?:{_SELECTOR}, ?)?{_STRING} ?(?:\)|, ?(?:\{{|delay))"),
    _Typed(
        ".send_keys(|.sendkeys(|.presssequentially(|.inserttext(|.insert_text(|.press_sequentially(|.typewrite("
        "|pyautogui.write(|keyboard.write(|.val(|type_text(|typetext(|fill_input(",
        rf"[\w.]+\( ?(?:{_SELECTOR}, ?)?{_STRING}",
    ),
    _Typed(".value", rf"\.value ?= ?{_STRING}"),
    _Typed("setattribute(", rf"""\w+\(\\?["']value\\?["'], ?{_STRING}"""),
    _Typed("etter.call(|set.call(|value.call(", rf"[\w.]+\([^,\n]{{1,80}}, ?{_STRING}"),  # the way round React's inputs
    _Typed(
        _DRIVERS, rf"(?:{_DRIVERS})(?: --?[\w-]+(?:[ =][\w.:/-]+)??){{0,4}} (?:fill|type|input) {_SELECTOR} +{_WORD}"
    ),
    _Typed(_DRIVERS, rf"(?:{_DRIVERS})(?: keyboard)? type {_STRING}"),
    _Typed("dotool type|wtype |input text ", rf"(?:\w+ ){{1,2}}(?:--?\w+ (?:\d+ )?){{0,3}}{_WORD}"),
    _Typed("inserttext", rf"""\w+\\?["'], ?\w+, ?{_STRING}"""),
    _Typed("cliclick ", rf"cliclick (?:\S+ ){{0,4}}?t:{_WORD}"),
    # An order in words to a browser's own agent, and a field as a browser's snapshot shows it.
    _Typed(
        "type |enter ",
        rf"""(?<!\w)(?i:type|enter) (?!(?:it|this|that|them|text|something) ){_WORD}"""
        r" into the (?:\w+ ){0,3}(?:field|box|input)",
    ),
    Rule(
        "textbox ",
        rf"""textbox \\?"[^"\n]{{0,40}}(?i:{any_of("secret_field")})[^"\n]{{0,40}}\""""
        r"(?: \[[^]\n]{1,30}\])*: ([^\n\\]{3,128})",
    ),
    _Typed("keystroke |sendwait(", rf"\w+[ (]{_STRING}"),
    # One word for a terminal. More are a command.
    _Typed("send-keys ", rf"""send-keys {_TMUX_OPTIONS}["']?{_ONE_WORD}["']? (?:Enter|C-m)"""),
    _Typed(".sendline(", rf"""\.sendline\(["']{_ONE_WORD}["']\)"""),
)


def mask_typed(tool: str, arguments: dict[str, Any], found: set[str]) -> dict[str, Any]:
    """A call's arguments with a mask for each text that it types, which is added to `found`."""
    words = _words_of(tool)
    if (words & _TERMINALS or "stdin" in arguments) and not words & _SCREENS:
        return _mask_terminal_input(arguments, found)
    masked: dict[str, Any] = _mask_fields(arguments, words, found, _DEEPEST)
    return masked


def _mask_fields(value: Any, words: frozenset[str], found: set[str], depth: int) -> Any:
    """`words` are those of the tool's name and of the actions around `value`."""
    if depth and isinstance(value, list):
        return [_mask_fields(item, words, found, depth - 1) for item in value]
    if not depth or not isinstance(value, dict):
        return value
    field = ""
    for name, item in value.items():
        if isinstance(item, str) and _ACTION.fullmatch(name) and " " not in item[:40]:
            words |= _words_of(item[:40])
        if isinstance(item, str) and DESCRIBING.fullmatch(name):
            field += f" {item[:200]}"
    types = bool(words & _TYPING or (words & _SCREENS and words & _TYPING_ON_A_SCREEN))
    masked = {}
    for name, item in value.items():
        if types and isinstance(item, dict) and _FIELDS.fullmatch(name):
            masked[name] = {label: _masked(text, label, found) for label, text in item.items()}
        elif types and (_ENTERED.fullmatch(name) or (name == "key" and "press" in words)):
            masked[name] = _masked(item, field, found)
        else:
            masked[name] = _mask_fields(item, words, found, depth - 1)
    return masked


def _masked(entered: Any, field: str, found: set[str]) -> Any:
    if isinstance(entered, list):
        if entered and all(isinstance(key, str) and len(key) == 1 for key in entered):  # key by key
            return [_masked("".join(entered), field, found)]
        return [_masked(item, field, found) for item in entered[:100]]
    if type(entered) not in (str, int) or not _may_be_secret(str(entered), field):
        return entered
    found.add(str(entered).strip())
    return MASK


def _mask_terminal_input(arguments: dict[str, Any], found: set[str]) -> dict[str, Any]:
    """A line of one word may answer a prompt for a password. A longer one is a command, and is redacted as one."""
    masked = dict(arguments)
    for name, entered in arguments.items():
        if not _ENTERED.fullmatch(name):
            continue
        if isinstance(entered, list):
            masked[name] = _masked(entered, "", found)
        elif isinstance(entered, str) and entered.count("\n") <= 3:
            lines = [_masked(line, "", found) if _ANSWER.fullmatch(line) else line for line in entered.split("\n")]
            masked[name] = "\n".join(lines)
    return masked


def _may_be_secret(entered: str, field: str) -> bool:
    if entered == MASK or is_stand_in(entered) or _NO_SECRET.fullmatch(entered):
        return False
    return bool(_SECRET_FIELD.search(field)) or looks_chosen(entered) or not _HARMLESS_FIELD.search(field)


@lru_cache(maxsize=512)
def _words_of(name: str) -> frozenset[str]:
    return frozenset(word.lower() for word in pieces_of(name))
