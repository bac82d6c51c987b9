"""Removes secrets from text before it is stored, sent or logged.

Each pattern runs only where a cheap substring test finds its hint, and takes linear time: whatever
can fail after a repeat is bounded or anchored to the start of a word.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from store.text import visible

MASK = "[redacted]"
_SHORTEST_OWN_SECRET = 8  # local servers take placeholders such as "ollama" or "none" for a key
_own_secrets: set[str] = set()


class _Shape(NamedTuple):
    hints: tuple[str, ...]
    pattern: re.Pattern[str]
    replacement: str | Callable[[re.Match[str]], str] = MASK


def _mask_assigned(match: re.Match[str]) -> str:
    value = match["value"].strip("\\\"'`")
    is_bare = value == match["value"]
    is_password = match["name"].lower().lstrip("-_").startswith(("pass", "heslo"))
    is_reference = value.startswith(MASK) or _REFERENCE.fullmatch(value) or (is_bare and _CALL.match(value))
    is_prose = is_bare and value.isalpha() and len(value) < 16 and "=" not in match["name"]
    if not value or is_reference or ((len(value) < 6 or is_prose) and not is_password):
        return match[0]
    return match["name"] + match["value"].replace(value, MASK)


_REFERENCE = re.compile(r"\$[A-Z_]+\d?|\$?\{.*|\$\(.*|<.*|=.*|(?:~|/[a-z]+)/.*|\*+")
_CALL = re.compile(r"[A-Za-z_.]+[(\[]")
_VALUE = r"""(?P<value>\\?"[^"\n]{1,512}"|'[^'\n]{1,512}'|`[^`\s]{1,512}`|["']?(?:[^\s"'`,;&]|&(?!\w{1,32}=|&))++)"""
_SECRET_NAME = (
    r"pass(?:word|wd|phrase)|heslo|secret(?:[_-]?key)?|token|credentials?|(?:api|access|private|account)[_ -]?key"
    r"|[_?&-]key|[_;]pwd|_pass|\bpass(?==)"
)
_SEPARATOR = r"""[\\"'*`]{0,2}[ \t]{0,24}+(?:=>|[:=])\*{0,2}+[ \t]{0,8}+"""
# The opening line alone, as a rule may quote it, is no key.
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?=.{0,200}?[A-Za-z0-9+/]{24})"
    r".*?(?:-----END [A-Z ]{0,50}-----|\Z)",
    re.DOTALL,
)
_SHAPES = (
    _Shape(("private key",), _PRIVATE_KEY),
    _Shape(
        ("sk-", "k_live_", "k_test_", "gsk_", "xai-", "hf_", "npm_", "pypi-", "glpat-", "xox", "tvly-"),
        re.compile(
            r"\b(?:sk-|[sr]k_(?:live|test)_|xai-|pypi-|glpat-|xox[a-z]-|tvly-)[\w-]{16,}"
            r"|\b(?:gsk|hf|npm)_[A-Za-z0-9]{20,}"
        ),
    ),
    _Shape(
        ("ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_", "akia", "asia", "aiza", "ya29."),
        re.compile(r"\b(?:gh[posur]_|github_pat_)\w{20,}|\bA[KS]IA[A-Z0-9]{16}\b|\b(?:AIza|ya29\.)[\w-]{30,}"),
    ),
    _Shape(("eyj",), re.compile(r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]*)?")),
    _Shape((":aa",), re.compile(r"(?<!\d)\d{6,12}:AA[\w-]{30,}")),
    _Shape(("@",), re.compile(r"(https?://)[\w-]{20,256}@"), rf"\1{MASK}@"),
    _Shape(("@",), re.compile(r"(://[^\s/:@]{0,128}+:)[^\s/]{1,256}@"), rf"\1{MASK}@"),
    _Shape(("/services/t", "/webhooks/"), re.compile(r"(/services/T|/api/webhooks/)[\w/-]{20,}"), rf"\1{MASK}"),
    _Shape(
        ("authorization", "bearer "),
        re.compile(
            r"(?i)(authorization[\\\"']{0,2}[:=] ?[\\\"']{0,2}(?:(?:bearer|basic|token|bot) )?+|bearer (?=\S{12}))"
            r"[\w.~+/=:-]{4,}"
        ),
        rf"\1{MASK}",
    ),
    _Shape(("cookie:",), re.compile(r"(?i)(cookie: ?)[\w-]{1,64}=[^\n\"']+"), rf"\1{MASK}"),
    _Shape(("curl",), re.compile(r"( (?:-u ?|--user )[\"']?[^\s:]{1,64}:)[^\s\"']+"), rf"\1{MASK}"),
    _Shape(("mysql", "sshpass"), re.compile(r"(\bmysql\w{0,5} [^\n]{0,120}?(?<= )-p|sshpass -p ?)\S+"), rf"\1{MASK}"),
    _Shape(
        ("passw", "passphrase", "_pass", "pass=", "heslo", "secret", "token", "credential", "key", "pwd"),
        re.compile(
            rf"(?i)(?=[-_?&;pahstc][-aeckopr])"  # two letters rule out most places at once
            rf"(?P<name>(?:{_SECRET_NAME}){_SEPARATOR}|--(?:password|token|secret|api-key) ){_VALUE}"
        ),
        _mask_assigned,
    ),
)


def protect(secret: str) -> None:
    """Also redact this exact text from now on: reflect's own token and key."""
    if len(secret) >= _SHORTEST_OWN_SECRET:
        _own_secrets.add(secret)
        _redact_short.cache_clear()


def redact(text: str) -> str:
    return _redact_short(text) if len(text) < 256 else _redact(text)


def _redact(text: str) -> str:
    for secret in _own_secrets:
        text = text.replace(secret, MASK)
    lowered = text.lower()
    for hints, pattern, replacement in _SHAPES:
        for hint in hints:
            if hint in lowered:
                text = pattern.sub(replacement, text)
                break
    return text


# Half of what agents write are the same few paths and commands.
_redact_short = lru_cache(maxsize=4096)(_redact)


def redact_and_shorten(text: str, head: int, tail: int) -> str:
    """The start and the end of `text`. The cut comes after redaction, so it never halves a secret."""
    if "\x00" in text:  # UTF-16, read as bytes
        text = text.replace("\x00", "")
    if len(text) > head + tail:
        # Only a private key spans lines, so whole lines from the middle can go unread.
        if "PRIVATE KEY" in text:
            text = _PRIVATE_KEY.sub(MASK, text)
        head_end, tail_start = text.find("\n", head), text.rfind("\n", 0, max(len(text) - tail, 0))
        if 0 <= head_end < tail_start:
            text = f"{text[:head_end]}\n…{text[tail_start:]}"
    text = redact(visible(text))  # a colour code or an invisible sign would hide a secret's shape
    if len(text) <= head + tail:
        return text
    return f"{text[:head]}\n…\n{text[len(text) - tail :]}"
