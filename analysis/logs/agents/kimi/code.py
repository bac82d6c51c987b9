"""Kimi Code's dialect: `{"type": "context.append_message", …, "time"}`."""

from analysis.logs.agents.files import Record
from analysis.logs.agents.kimi.results import add_result, without_reminders
from analysis.logs.agents.log import Log
from analysis.logs.agents.values import object_at, text_of
from store.records.event import Kind
from store.text.clean import fingerprint

# By the part of the type before the dot. `agent` and `human` are a second journal of the same messages.
_BOOKKEEPING = frozenset(
    {
        *("agent", "config", "context", "cron", "file_history", "forked", "full_compaction", "goal", "human"),
        *("interaction", "llm", "mcp", "micro_compaction", "permission", "plan", "plan_mode", "plugin", "profile"),
        *("prompt", "runtime", "skill", "subagent", "swarm_mode", "task", "token_counting", "tools", "tower"),
        *("tower_mode", "turn", "usage"),
    }
)
_NOT_A_PROMPT = ("injection", "compaction_summary", "shell_command", "skill_activation")


def read(log: Log, record: Record) -> None:
    kind, when = record["type"], record.get("time")
    match kind:
        case "turn.prompt":  # its text is logged again as a message
            log.memory["in_import"] = False
        case "context.append_message" if not log.memory["in_import"]:
            _message(log, record["message"], when)
        case "context.append_loop_event":
            _loop_event(log, record["event"], when)
        case "permission.record_approval_result":
            _say(log, Kind.HUMAN, when, text_of(record["result"].get("feedback")))
        case "context.apply_compaction":
            _say(log, Kind.RELOAD, when)
        case "llm.request":
            log.answered_by(record.get("model"))
        case "profile.bind" | "config.update":  # older logs name the model only here
            log.answered_by(record.get("modelAlias"))
        case "context.clear":
            _say(log, Kind.RESET, when)
        case "turn.cancel" if record.get("reason") != "aborted" and not log.memory["subagent"]:
            _say(log, Kind.INTERRUPT, when)
        case "turn.ended" if record.get("reason") == "failed":
            error = object_at(record, "error")
            ran_away = "max_steps" in str(error.get("code"))
            text = text_of(error.get("message") or error.get("code"))
            _say(log, Kind.ITERATION_LIMIT if ran_away else Kind.PROVIDER_ERROR, when, text)
        case _ if kind.partition(".")[0] not in _BOOKKEEPING:
            log.skip()


def _message(log: Log, message: Record, when: object) -> None:
    text = text_of(message.get("content"))
    match message["role"]:
        case "user":
            _prompt(log, object_at(message, "origin"), when, text)
        case "assistant":  # imported sessions hold these
            _say(log, Kind.REPLY, when, text)
            for call in message.get("toolCalls") or ():
                function, key = call.get("function") or call, _key(log, when, call["id"])
                log.call(key, log.in_order(when), call["id"], function["name"], function.get("arguments"))
        case "tool":
            add_result(log, message["toolCallId"], text, is_error=message.get("isError") is True)
        case other if other != "system":
            log.skip()


def _prompt(log: Log, origin: Record, when: object, text: str) -> None:
    source = origin.get("kind", "user")
    if source == "skill_activation" and origin.get("trigger") == "user-slash":
        _say(log, Kind.HUMAN, when, f"/{origin.get('skillName')} {text_of(origin.get('skillArgs'))}")
        log.loaded_with_prompt([text_of(origin.get("skillName"))])
    elif source == "cron_job":
        prompt = text.partition("<prompt>")[2].rpartition("</prompt>")[0] or text
        key = _key(log, when, f"{Kind.MACHINE} {fingerprint(without_reminders(text))}")
        log.job_prompt(key, log.in_order(when), text_of(origin.get("jobId")) or "cron", prompt)
    elif source not in _NOT_A_PROMPT:
        _say(log, Kind.HUMAN if source == "user" else Kind.MACHINE, when, without_reminders(text))


def _loop_event(log: Log, event: Record, when: object) -> None:
    match event["type"]:
        case "content.part":
            _say(log, Kind.REPLY, when, text_of(event["part"]))
        case "tool.call":
            key = _key(log, when, f"{event.get('stepUuid')} {event['toolCallId']}")
            log.call(key, log.in_order(when), event["toolCallId"], event["name"], event.get("args"))
        case "tool.result":
            result = event["result"]
            text = text_of(result.get("output"))
            add_result(log, event["toolCallId"], text, is_error=result.get("isError") is True)
        case other if not other.startswith("step."):
            log.skip()


def _say(log: Log, kind: Kind, when: object, text: str = "") -> None:
    log.add(kind, _key(log, when, f"{kind} {fingerprint(text)}"), log.in_order(when), text)


def _key(log: Log, when: object, detail: str) -> str:
    """An event's key: its time, which a fork keeps, and its place among the events of that time.

    Ids will not do: `Bash_0` is in every session. Nor will the time alone: an import has only one.
    """
    memory, moment = log.memory, fingerprint(str(when))
    memory["nth"] = memory["nth"] + 1 if memory.get("moment") == moment else 0
    memory["moment"] = moment
    origin = memory.get("created") or ("" if when else log.cursor.thread.name)
    return f"{origin} {when} {memory['nth']} {detail}"
