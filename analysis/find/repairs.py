"""The advice that fits an error which no detector knows more about. Each cause has its words in the catalogues."""

import re
from collections.abc import Sequence

from store.records.event import Event, Role
from store.text.phrase import Phrase, phrase

# The first that fits counts.
_CAUSES = {
    "unlinked": r"no active .{0,30}listener|not (?:linked|paired)|not configured for channel"
    r"|(?:channel|platform).{0,30}(?:disabled|not (?:connected|configured|enabled))",
    "recipient": r"chat not found|no such chat|requires (?:a )?target|channel is required|no delivery target"
    r"|bot was (?:blocked|kicked)|unknown (?:channel|target)|delivery_rejected|session_replaced",
    "login": r"\b401\b|unauthori[sz]ed|invalid_grant|authentication|not (?:logged|signed) in"
    r"|(?:token|key|credentials?)\b.{0,30}(?:expired|invalid)|token refresh failed"
    r"|(?:missing|needs an?).{0,20}api.?key|no api.?key",
    "hook": r"\bhook\b.{0,40}(?:denied|blocked)",
    "disabled": r"is disabled|not enabled|to enable\b|not (?:allowed|available) (?:in|from)|from within",
    "model": r"\bmodel\b.{0,60}(?:no longer available|not found|does not exist|deprecated|decommissioned)",
    "limit": r"\b429\b|rate.?limit|too many requests|quota",
    "disk": r"no space left|disk (?:is )?full",
    "module": r"ModuleNotFoundError|ImportError|Cannot find module",
    "program": r"command not found|: not found$|is not recognized as",
    "path": r"no such file|FileNotFoundError|ENOENT|(?:file|script) not found",
    "permission": r"permission denied|EACCES|read-only file system",
    "push": r"failed to push|non-fast-forward",
    "slow": r"timed? ?out",
    "network": r"connection (?:refused|reset|error|closed)|ECONN|resolve host|name resolution|unreachable|fetch failed",
    "server": r"(?:http|status|error)\W{1,4}5\d\d\b|service unavailable|bad gateway",
    "request": r"(?:http|status|error)\W{1,4}4\d\d\b|bad request|forbidden",
    "code": r"\b(?:Key|Name|Type|Value|Index|Attribute|Syntax|Reference|ZeroDivision|JSONDecode)Error\b"
    r"|\.sh: line \d+: ",
    "name": r"\bno \w+ found(?: with \w+)?: ",
}
CAUSES = {cause: re.compile(wording, re.IGNORECASE) for cause, wording in _CAUSES.items()}


def repair_for(error: str, subject: str) -> Phrase:
    """What to do about the job, script or tool that ends in this error."""
    cause = next((cause for cause, wording in CAUSES.items() if wording.search(error)), "unknown")
    return phrase("repair-for", cause=cause, subject=subject)


def repair_for_tool(error: str, tool: str) -> Phrase:
    """The same for one of the agent's own tools, whose code and requests are not the owner's to change."""
    repair = repair_for(error, tool)
    is_owners = repair.values["cause"] in ("unlinked", "login", "model", "limit", "disk", "module", "network")
    return repair if is_owners else phrase("repair-tool", tool=tool)


def repair_for_calls(calls: Sequence[Event], error: str, subject: str) -> Phrase:
    """The same for calls that keep ending in one error."""
    repair = repair_for(error, subject)
    if calls[-1].role is not Role.OTHER:
        return repair
    if repair.values["cause"] == "slow":  # a tool has no steps to trim
        return phrase("repair-for", cause="waits", subject=subject)
    hits_several_tools = len({call.tool for call in calls}) > 1  # so the fault is in the service that they share
    return phrase("repair-tool", tool=subject) if hits_several_tools and repair.values["cause"] == "unknown" else repair


def repair_for_arguments(error: str, call: str) -> Phrase:
    """The same for a call that a tool rejects. What the error asks for may not be what the agent was after."""
    repair = repair_for(error, call)
    return repair if repair.values["cause"] in ("disabled", "name") else phrase("repair-arguments", call=call)


def repair_for_refusal(error: str, subject: str) -> Phrase:
    return phrase("repair-for", cause="hook" if CAUSES["hook"].search(error) else "disabled", subject=subject)
