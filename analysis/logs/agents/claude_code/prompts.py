"""Who wrote a message that is logged in the user's role."""

from analysis.logs.agents.claude_code.tasks import between, read_notifications
from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.values import object_at, text_of, without_blocks
from store.records.event import Kind

INTERRUPTED = "[Request interrupted by user"

# Blocks that Claude Code, an editor or a front end puts beside the typed text.
_NOTICES = ("system-reminder", "system_instruction", "ide_opened_file", "ide_selection", "ide_diagnostics")
_NOT_A_PROMPT = (
    *("<local-command-", "<bash-", "<user-prompt-submit-hook>", "Base directory for this skill:"),
    *("This session is being continued", "Caveat: The messages below", "Tool loaded.", "Unknown skill: "),
)
_MACHINE_PROMPTS = (
    *("<task-notification>", "<tick>", "<teammate-message", "<agent-message", "<cross-session-message"),
    *("Another Claude session sent a message", "A peer session sent a message"),
    *("Stop hook feedback:", "Implement the following plan:"),
)
_PLAN_FEEDBACK = "\n\nUser feedback on this plan:"


def add_prompt(log: Log, record: Record, key: str) -> None:
    text = text_of(record["message"].get("content"))
    if not text:  # most such messages only carry a tool's result
        return
    read_notifications(log, text)
    when, text = record.get("timestamp"), without_notices(text)
    if text and log.memory.pop("job_is_due", False):  # such a job has no name but its prompt
        log.job_prompt(key, when, text.partition("\n")[0], text)
    elif record.get("isMeta") or record.get("isCompactSummary") or record.get("isVisibleInTranscriptOnly"):
        return
    elif text.startswith(INTERRUPTED):
        log.add(Kind.INTERRUPT, key, when)
    elif text.startswith(("<command-name>", "<command-message>")):
        command = between(text, "command-name")
        log.add(_speaker(record, text), key, when, f"{command} {between(text, 'command-args')}")
        if text.startswith("<command-message>"):  # a built-in command, which loads no file, has its name first
            log.loaded_with_prompt([command.removeprefix("/")])
    elif not text.startswith(_NOT_A_PROMPT):
        log.add(Kind.MACHINE if _is_brief(log, record) else _speaker(record, text), key, when, text)
        if text.startswith(_MACHINE_PROMPTS):
            log.add(Kind.HUMAN, f"{key} feedback", when, text.partition(_PLAN_FEEDBACK)[2])


def add_queued_prompt(log: Log, record: Record, key: str) -> None:
    """A message that arrived while the agent was working."""
    queued = record["attachment"]
    text = without_notices(text_of(queued.get("prompt")))
    read_notifications(log, text)
    is_prompt = queued.get("commandMode") == "prompt" and not queued.get("isMeta")
    log.add(_speaker(record | queued, text) if is_prompt else Kind.MACHINE, key, record.get("timestamp"), text)


def without_notices(text: str) -> str:
    for name in _NOTICES:
        text = without_blocks(text, f"<{name}>", f"</{name}>")
    return text


def _is_brief(log: Log, record: Record) -> bool:
    """Whether this starts a `claude -p` run, as a script would. Later prompts may be a person's, through a bridge."""
    if log.memory.get("has_answered"):
        return False
    entrypoint = record.get("entrypoint", "cli")
    # Where the entry point does not tell: only such a run queues a bare text before all else.
    looks_headless = log.memory.get("began_queued", False) and isinstance(record["message"].get("content"), str)
    return bool(entrypoint == "sdk-cli" or (entrypoint == "cli" and looks_headless))


def _speaker(record: Record, text: str) -> Kind:
    from_person = object_at(record, "origin").get("kind", "human") in ("human", "channel")
    typed = from_person and not record.get("isSidechain") and not text.startswith(_MACHINE_PROMPTS)
    return Kind.HUMAN if typed else Kind.MACHINE
