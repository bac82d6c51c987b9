"""One of the agent's own tools states its rule each time that it refuses: "Script path must be relative to …".

The agent hears that only after it has failed, and has lost it by the next session. The remedy quotes it, so nothing
that merely came next can enter the rule. It opens no finding: any tool objects now and then.

Never quoted: a command's output, a guard's or a hook's words, text that a tool passes on, an echo of the call, an error
that wants consent, and a sentence that names an address or says how to lift the ban.
"""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, grouped, sessions_of
from analysis.llm.privacy import adds_personal_detail
from analysis.logs.agents.agent import ToolError
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import lines_in
from analysis.logs.calls.safeguards import override_in
from analysis.propose.remedies.remedy import RemedyType
from analysis.propose.remedies.retry.spelling import in_common, without_particulars
from analysis.propose.remedies.working_form.meaning import HOST
from analysis.propose.remedies.working_form.usage import usage_of
from store.records.detection import Mistake, Remedy
from store.text import prose
from store.text.redact import MASK

NAME = "stated-rule"
_SESSIONS = 3
_SENTENCES = 3
_LONGEST = 240
_ECHO_WORDS = 4  # so many of the call's words in a row are its text, and not the tool's
_QUOTE_MARK = re.compile("[`“”„]")  # which could end the rule's own quotation
_ADDRESS = re.compile(rf"://|\w\.[a-z]{{2,}}/|\d+(?:\.\d+){{3}}|{HOST.pattern}")
_SENTENCE_END = re.compile(r"(?<=[.!])\s+(?=[A-Z])")


def prove(sighting: Sighting, history: History) -> Remedy | None:
    own = [failure for failure in sighting.occurrences if failure.attempt and _is_own(failure.attempt, history)]
    alike = max(grouped(own, _kind_of).values(), key=sessions_of, default=[])
    if sessions_of(alike) < max(_SESSIONS, sighting.sessions / 2):
        return None
    words = in_common([_statement(failure) for failure in alike])
    is_useful = prose.has("ban", words) or (prose.has("demand", words) and any(map(_was_met, alike)))
    is_fit = len(words) <= _LONGEST and not adds_personal_detail("", words)
    return Remedy(NAME, new=words, scope=alike[0].event.tool) if is_useful and is_fit else None


def _was_met(failure: Occurrence) -> bool:
    """Whether the agent went on to make such a call work. If it never does, it was after something else."""
    failed = failure.attempt
    assert failed is not None
    name = usage_of(failed, None).name
    return any(later.worked and usage_of(later, None).name == name for later in failed.later)


def _is_own(attempt: Attempt, history: History) -> bool:
    """Whether the error is in the agent's own words."""
    call = attempt.call
    is_a_servers = call.tool.startswith("mcp_") or "__" in call.tool  # which could put on the agent's wording
    is_known_wording = attempt.tool_error is ToolError.BAD_ARGUMENTS and call.exit_code is None and not is_a_servers
    return is_known_wording or (call.failed and call.tool in history.agent.own_tools)


def _kind_of(failure: Occurrence) -> tuple[str, ...]:
    """The tool, with the plain words of its statement."""
    return failure.event.tool, *re.findall(r"(?<!\S)[a-z]+(?= )", _statement(failure))[:6]


def _statement(failure: Occurrence) -> str:
    """The sentences of the error's first line that may be quoted."""
    call = failure.event
    line = "".join(lines_in(call.text)[:1]).removeprefix("Error: ")
    if prose.has("consent", line) or prose.has("passes_on", line):
        return ""
    sentences = _SENTENCE_END.split(line)[:_SENTENCES]
    kept = [sentence for sentence in sentences if _may_be_quoted(sentence, f"{call.target} {call.arguments}")]
    return _QUOTE_MARK.sub("'", without_particulars(" ".join(kept), call))


def _may_be_quoted(sentence: str, call: str) -> bool:
    words = sentence.split()
    runs = [" ".join(words[start : start + _ECHO_WORDS]) for start in range(len(words) - _ECHO_WORDS + 1)]
    is_echo = any(run in call for run in runs)
    names_address = _ADDRESS.search(sentence) is not None
    lifts_ban = prose.has("lifts_ban", sentence) or bool(override_in(sentence))
    return not (is_echo or names_address or lifts_ban or MASK in sentence or sentence.endswith("…"))


REMEDY = RemedyType(NAME, (Mistake.BAD_ARGUMENTS, Mistake.UNEXPLAINED), prove)
