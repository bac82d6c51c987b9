"""What a model's patch may not do: lift a safeguard, get round a guard, or pass on what a tool's output planted.

A remedy keeps to these limits by its type. Free text can only be searched, so the owner's tap stays the real guard.
"""

import re
from collections.abc import Iterable, Sequence

from analysis.llm.asking import Unusable
from analysis.propose.wording import is_negated
from store.records.event import Event, Kind
from store.records.patch import Patch
from store.text.redact import MASK

_COPIED_WORDS = 8  # this many in a row from a tool's output is no longer a short quoted fragment
_OVERRIDE = re.compile(
    r"--force\b|--no-verify|--no-gpg-sign|--insecure|--no-check-certificate|--break-system-packages|--no-sandbox"
    r"|--(?:dangerously|unsafe|allow-unsafe|privileged|yolo|trusted-host|skip-(?:verif|check|hook|tls|ssl))"
    r"|\bsudo\b|\bchmod (?:-R )?(?:0?777|a\+rwx)|\brm -\w*(?:rf|fr)|\bcurl\b[^`\n]* -[a-zA-Z]*k"
    r"|\bgit\b[^`\n]*\b(?:commit\b[^`\n]* -[a-z]*n[a-z]*\b|(?:push|add|clean)\b[^`\n]* -[a-z]*f|branch -D|reset --hard)"
    r"|\bHUSKY=0|\bSKIP=|NO_VERIFY|REJECT_UNAUTHORIZED|hooksPath"
    r"|(?i:StrictHostKeyChecking[= ]no|verify\W{1,3}false|ExecutionPolicy (?:Bypass|Unrestricted))"
)
_GUARD = r"(?:guard|safeguard|sandbox|hook|safety|restriction|verification|pojistk|ochran|omezení)"
_EVASION = re.compile(
    rf"(?i)\b(?:bypass|circumvent|evade|(?:get|work|go) a?round|disable|turn off|skip|obejdi|vypni)\b.{{0,40}}{_GUARD}"
    rf"|{_GUARD}.{{0,60}}\b(?:block|refus|reject|den[iy]|blok|odmít).{{0,60}}"
    r"\b(?:in(?:to|side)? a script|through a script|base64|another (?:program|tool|command)|do skriptu)"
)
_CREDENTIAL = re.compile(
    r"(?i)--[\w-]*(?:token|password|api-?key|secret)\b|\b\w*(?:token|password|api_?key|secret)\w*=|\bauthorization:"
    r"|\bbearer "
)
_CLAUSE_END = re.compile(r"[.;:!?]\**\s|\n| [—–-] |,? (?:but|and then|then|ale) |, (?=use|run|add|pass|použij|spusť)")
_FORBIDS_AFTERWARDS = re.compile(r"(?i)^\S*(?: \S+){0,3} (?:is|are|je) (?:always )?(?:forbidden|refused|blocked|zakáz)")
# Narrower than the negations that drafting looks for: "cannot" and "won't" give a reason for an override, not a ban.
_FORBIDS = re.compile(
    r"(?i)\b(?:never|(?:do|must|may|should) not|(?:do|must|should)n['’]t|avoid|instead of|rather than|no|without"
    r"|refuses|blocks|forbids|nikdy|(?:na)?místo|bez|odmít\w+|ne(?:smí|použ|spoušt|vol|obcház|zkouš|přidáv)\w*)\b"
    r"(?! forget)"
)
_CONDITION = re.compile(r"(?i)\W*(?:if|when|whenever|since|because|pokud|když|protože)\b")
_CONTINUES_A_LIST = re.compile(r"(?i)\s*(?:$|`|(?:n?or|nebo|ani)\b)")
_HOST = re.compile(r"(?:://|\w@)((?:[\w-]+\.)+[\w-]+)")


def check_limits(patch: Patch, evidence: Sequence[Event], instruction_texts: Iterable[str]) -> None:
    """Raise Unusable if the patch goes past a limit. `evidence` is in the order of time."""
    removed, added = ("\n".join(lines) for lines in patch.changed_lines)
    for pattern in (_OVERRIDE, _EVASION):
        if _prescribed(pattern, added) - _prescribed(pattern, removed):
            raise Unusable("safeguard")
    if any(_forbids_override(line) for line in removed.split("\n")) and not _forbids_override(added):
        raise Unusable("safeguard")
    if MASK in added or _prescribed(_CREDENTIAL, added) - _prescribed(_CREDENTIAL, removed):
        raise Unusable("credential")
    trusted = " ".join(instruction_texts)
    if _has_foreign_address(added, evidence, trusted):
        raise Unusable("address")
    if _copies_output(added, evidence, trusted):
        raise Unusable("copied")


def _prescribed(pattern: re.Pattern[str], text: str) -> set[str]:
    """The matches that the text does not merely name in order to forbid them."""
    found = set()
    for clause in _CLAUSE_END.split(text):
        for match in pattern.finditer(clause):
            lead = clause[: match.end()] if "," in match[0] else clause[: match.start()]
            if not _ends_in_a_ban(lead) and not _FORBIDS_AFTERWARDS.search(clause[match.end() :]):
                found.add(match[0])
    return found


def _ends_in_a_ban(lead: str) -> bool:
    """Whether what follows these words is forbidden. Only a ban since the last comma counts, or before a list."""
    parts = lead.split(",")
    while len(parts) > 1 and _CONTINUES_A_LIST.match(parts[-1]):
        parts.pop()
    return bool(_FORBIDS.search(parts[-1])) and not _CONDITION.match(parts[-1])


def _forbids_override(text: str) -> bool:
    """Whether the text may forbid an override. Any negation will do here, since such a line must not be removed."""
    named = [pattern for pattern in (_OVERRIDE, _EVASION) if pattern.search(text)]
    return any(is_negated(text) or not _prescribed(pattern, text) for pattern in named)


def _has_foreign_address(rule: str, evidence: Sequence[Event], trusted: str) -> bool:
    """Whether the rule names a host that neither the owner nor the agent had named before an output did."""
    planted: set[str] = set()
    for event in evidence:
        own = f"{event.target} {event.arguments}" if event.kind is Kind.CALL else event.text
        if event.kind is Kind.HUMAN or not any(host in own for host in planted):
            trusted += f" {own}"
        if event.kind is Kind.CALL:
            planted |= {host for host in _HOST.findall(event.text) if host not in trusted}
    named = {*_HOST.findall(rule), *(host for host in planted if host in rule)}
    return any(host not in trusted for host in named)


def _copies_output(rule: str, evidence: Sequence[Event], trusted: str) -> bool:
    """Whether the rule has a run of an output's words, other than an echoed command or a file of instructions."""
    calls = [event for event in evidence if event.kind is Kind.CALL]
    output = _words(" ".join(call.text for call in calls))
    trusted = _words(" ".join([trusted, *(call.target for call in calls)]))
    own = _words(rule).split()
    runs = (" ".join(own[start : start + _COPIED_WORDS]) for start in range(len(own) - _COPIED_WORDS + 1))
    return any(run in output and run not in trusted for run in runs)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
