"""kimi-cli's dialect: `{"timestamp", "message": {"type", "payload"}}`. A fork copies lines unchanged."""

from collections import Counter
from typing import NamedTuple

from analysis.logs.agents.files import Record
from analysis.logs.agents.kimi.results import add_result, end_task
from analysis.logs.agents.log import Log
from analysis.logs.agents.values import arguments_of, object_at, text_of
from store.records.event import Kind, Thread
from store.text.clean import fingerprint

_BOOKKEEPING = (
    *("Approval", "Btw", "Compaction", "Hook", "MCPLoading", "PlanDisplay", "Question"),
    *("StatusUpdate", "Step", "ToolCallRequest", "TurnEnd"),
)


class _Call(NamedTuple):
    id: str
    tool: str
    when: object
    pieces: list[str]  # of the arguments


class CliDialect:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.seen: Counter[str] = Counter()
        self.latest: dict[Thread, _Call] = {}  # held back, since more of its arguments may follow

    def read(self, message: Record, when: object, *, in_subagent: bool = False) -> None:
        kind, payload = message["type"], message["payload"]
        match kind:
            case "TurnBegin" | "SteerInput":
                text = text_of(payload.get("user_input"))
                speaker = Kind.MACHINE if in_subagent or text.startswith("<system") else Kind.HUMAN
                self._say(Kind.RESET if text.strip() in ("/clear", "/reset") else speaker, when, text)
                if text.startswith("/skill:"):
                    self.log.loaded_with_prompt(text.removeprefix("/skill:").split()[:1])
            case "ContentPart":
                self._say(Kind.REPLY, when, text_of(payload))
            case "ApprovalResponse":
                self._say(Kind.HUMAN, when, text_of(payload.get("feedback")))
            case "StepInterrupted" if not in_subagent:
                self._say(Kind.INTERRUPT, when)
            case "ToolCall":
                self._release()
                function = payload["function"]
                call = _Call(payload["id"], function["name"], when, [text_of(function.get("arguments"))])
                self.latest[self.log.cursor.thread] = call
            case "ToolCallPart":
                self.latest[self.log.cursor.thread].pieces.append(text_of(payload.get("arguments_part")))
            case "ToolResult":
                self._result(payload["tool_call_id"], payload["return_value"])
            case "Notification":
                end_task(self.log, object_at(payload, "payload"))
            case "SubagentEvent":
                self._subagent(payload, when)
            case _ if not kind.startswith(_BOOKKEEPING):
                self.log.skip()

    def finish(self) -> None:
        """Record the calls that were held back. One whose arguments are still arriving is left for the next reading."""
        own = self.log.cursor.thread
        for thread, call in list(self.latest.items()):
            text = "".join(call.pieces)
            if arguments_of(text) != {"input": text}:
                self.log.cursor.thread = thread
                self.log.each([call], lambda _: self._release())
        self.log.cursor.thread = own

    def _subagent(self, payload: Record, when: object) -> None:
        parent = self.log.cursor.thread
        agent = payload.get("agent_id") or payload.get("parent_tool_call_id") or "subagent"
        self.log.thread(f"{parent.name}/{agent}", parent=parent.name)
        try:
            self.read(payload["event"], when, in_subagent=True)
        finally:
            self.log.cursor.thread = parent

    def _result(self, call_id: str, returned: Record) -> None:
        thread = self.log.cursor.thread
        if thread in self.latest and self.latest[thread].id == call_id:
            self._release()
        is_error = returned.get("is_error") is True
        output, message = text_of(returned.get("output")), text_of(returned.get("message"))
        text = f"{output.rstrip()}\n{message}" if is_error else output
        add_result(self.log, f"{thread.name} {call_id}", text, is_error=is_error)

    def _release(self) -> None:
        """Record the thread's held-back call, whose arguments are complete now."""
        thread = self.log.cursor.thread
        if call := self.latest.pop(thread, None):
            key = self._key(call.when, call.id)
            self.log.call(key, call.when, f"{thread.name} {call.id}", call.tool, "".join(call.pieces) or {})

    def _say(self, kind: Kind, when: object, text: str = "") -> None:
        if text or kind is Kind.INTERRUPT:
            self._release()
            self.log.add(kind, self._key(when, f"{kind} {fingerprint(text)}"), when, text)

    def _key(self, when: object, detail: str) -> str:
        key = f"{when or self.log.cursor.thread.name} {detail}"
        self.seen[key] += 1
        return f"{key} {self.seen[key]}"
