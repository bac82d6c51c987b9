"""Turns a moment into the messages that the model sees, with the files as they are or as patched."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from analysis.find.evidence.trigger import nearly_always_fails
from analysis.find.judge.excerpts import GAP, Topic, names_of_subject, readable_lines
from analysis.llm.asking import prompt, tagged
from analysis.llm.budget import CHARACTERS_PER_TOKEN
from analysis.llm.client import Messages
from analysis.llm.settings import RehearsalSettings
from analysis.logs.agents.agent import ToolError
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import attempts_in
from analysis.propose.rehearsal.calls import arguments_in, write_call
from analysis.propose.rehearsal.moment import Moment, moments_of
from analysis.workspace.instructions import Instructions, Source
from store.files.patching import Change
from store.records.case import Case
from store.records.detection import Detection, Mistake, Trigger
from store.records.event import Event, Role
from store.records.patch import lines_of
from store.records.proposal import Cause
from store.sqlite.database import Database
from store.text.clean import clip
from store.text.redact import redacted_lines

_PROMPT_CHARACTERS = 1500
_RESULT_CHARACTERS = 300
_FILES_CHARACTERS = 24_000  # in all; they are sent a dozen times or more for one finding
_FILES_SHARE = 0.5  # of the model's context
_MOST_TOOLS = 12
_GAP = re.compile(r"\n{3,}")
_FILE_SHOWN_ABOVE = "(The file is shown above.)"


@dataclass(frozen=True)
class Stage:
    """What one finding's rehearsals share."""

    detection: Detection
    moments: list[Moment]
    instructions: Instructions
    context_tokens: int
    cause: str  # the start of the line that is blamed, if any

    def messages(self, moment: Moment, change: Change | None = None) -> Messages:
        """The conversation up to the moment, with the change applied to its file if one is given.

        What is the same for all moments comes first, so that a server's prefix cache can keep it.
        """
        files = self._files(moment, change)
        turn = [_message("user", clip(moment.prompt.text, _PROMPT_CHARACTERS))]
        for call in moment.earlier:
            file = self._file_read_by(call, moment)
            if file is None:
                result = clip(call.text, _RESULT_CHARACTERS) or ("failed" if call.failed else "ok")
            else:  # never the stored result, in which the old text would show through a patch
                result = files.pop(file, _FILE_SHOWN_ABOVE)
            turn += _message("assistant", write_call(call)), _message("user", f"Result:\n{result}")
        turn[-1]["content"] += f"\n\n{self._cue(moment)}"
        loaded = "".join(tagged("file", text, f' name="{file}"') for file, text in files.items())
        return [_message("system", prompt("rehearsal").substitute(files=loaded, tools=self._tool_list)), *turn]

    def shows(self, file: str, moment: Moment) -> bool:
        """Whether a patch to this file would have been in context."""
        source = self.instructions.sources[file]
        return source.is_loaded_once_changed(moment.context)

    @cached_property
    def roles(self) -> dict[str, Role]:
        """The tools that an answer may call: the real ones, and those that the agent took for real."""
        calls = [call for moment in self.moments for call in moment.failed.transcript.calls]
        return {call.tool: call.role for call in calls}

    @cached_property
    def _tool_list(self) -> str:
        """The tools for the prompt. Logs hold no definitions, so each has the parameters that it was seen to accept."""
        parameters: dict[str, dict[str, object]] = defaultdict(dict)
        for moment in self.moments:
            for attempt in attempts_in(moment.failed.transcript):
                if attempt.tool_error not in (ToolError.UNKNOWN_TOOL, ToolError.BAD_ARGUMENTS):
                    parameters[attempt.call.tool] |= arguments_in(attempt.call)
        needed = {moment.failed.call.tool for moment in self.moments}
        if self.detection.remedy and self.detection.remedy.trigger:
            needed.add(self.detection.remedy.trigger.tool)
        lines = []
        for tool in sorted(parameters, key=lambda tool: tool not in needed)[:_MOST_TOOLS]:
            purpose = ": runs a shell command" if self.roles[tool] is Role.SHELL else ""
            lines.append(f"- {tool}({', '.join(parameters[tool])}){purpose}")
        return "\n".join(lines)

    def _cue(self, moment: Moment) -> str:
        """Name the tool that the agent turned to, unless that choice was the mistake. Small models stray otherwise."""
        tool, trigger, remedy = moment.failed.call.tool, self.detection.trigger, self.detection.remedy
        is_wrong_tool = trigger is not None and trigger == Trigger(trigger.text, tool=tool, host=trigger.host)
        has_better_tool = remedy is not None and remedy.trigger is not None and remedy.trigger.tool not in ("", tool)
        lacks_skill = self.detection.mistake is Mistake.UNKNOWN_SKILL and not (remedy and remedy.trigger)
        if is_wrong_tool or has_better_tool or lacks_skill:
            return prompt("rehearsal_next").substitute().strip()
        return prompt("rehearsal_next_with_tool").substitute(tool=tool).strip()

    def _files(self, moment: Moment, change: Change | None) -> dict[str, str]:
        """The text of each instruction file that was in context."""
        sources = self.instructions.loaded_in(())  # those that are always loaded
        sources += [source for source in self.instructions.loaded_in(moment.context) if source not in sources]
        readable = {source.file: self._lines_of(source, source.text) for source in sources}
        left_out = self._lines_left_out(list(readable.values()))
        if change and self.shows(change.file, moment):
            readable[change.file] = self._lines_of(self.instructions.sources[change.file], change.text)
        shown = {}
        for file, lines in readable.items():
            shown[file] = _GAP.sub("\n\n", "\n".join(line for line in lines if line not in left_out)).strip()
        return shown

    def _lines_of(self, source: Source, text: str) -> list[str]:
        """The lines of `text` as the agent would load it, redacted, and without needless personal ones."""
        added = set(redacted_lines(text)) - set(redacted_lines(source.text))
        pinned = [self.cause, *(" ".join(line.split()) for line in added)]
        lines = readable_lines(source, Topic(names=names_of_subject(self.detection), pinned=pinned), text)
        loaded = len(lines_of(_as_loaded(text, source.instruction.cap)))
        return [line for line in lines[:loaded] if line != GAP]

    def _lines_left_out(self, files: list[list[str]]) -> set[str]:
        """The ends of long files, except where they speak of the mistake. Both sides lose the same lines."""
        room = min(int(self.context_tokens * _FILES_SHARE * CHARACTERS_PER_TOKEN), _FILES_CHARACTERS)
        kept: set[str] = set()
        every: set[str] = set()
        for index, lines in enumerate(sorted(files, key=lambda lines: len("\n".join(lines)))):
            share = room // (len(files) - index)  # what a short file leaves goes to the longer ones
            room -= min(share, len("\n".join(lines)))
            for line in sorted(lines, key=self._bearing, reverse=True):
                every.add(line)
                share -= len(line) + 1
                if share >= 0:
                    kept.add(line)
        left_out = every - kept - {""}
        if left_out:  # or blocks of code would be left empty, or open
            left_out |= {line for line in every if line.lstrip().startswith("```")}
        return left_out

    def _bearing(self, line: str) -> tuple[bool, bool]:
        """How much a line has to do with the mistake: whether it is the cause, and whether it spells the call."""
        is_cause = bool(self.cause) and self.cause in " ".join(line.split())
        return is_cause, self.detection.trigger is not None and self.detection.trigger.text in line

    def _file_read_by(self, call: Event, moment: Moment) -> str | None:
        if call.failed or call.role not in (Role.READ, Role.SHELL, Role.SKILL):
            return None
        target = paths.shorten(call.target, call.root)
        for source in self.instructions.loaded_in(moment.context):
            is_its_skill = call.role is Role.SKILL and source.instruction.skill == target.rpartition("/")[2]
            if is_its_skill or source.file in target:
                return source.file
        return None


async def set_stage(
    db: Database, case: Case, blamed: Cause | None, instructions: Instructions, settings: RehearsalSettings
) -> Stage | None:
    """The stage for a finding, or None if code could not tell its mistake from a right call."""
    detection = case.finding.detection
    if detection.trigger is None or not nearly_always_fails(detection.tally):
        return None
    moments = await moments_of(db, case, instructions.workspace, settings.tries)
    cause = blamed.text.removesuffix("…") if blamed else ""
    return Stage(detection, moments, instructions, settings.model.context_tokens, cause) if moments else None


def _as_loaded(text: str, cap: int | None) -> str:
    """The agent never sees what lies past its cap."""
    kept = text.encode(errors="replace")[:cap].decode(errors="ignore")
    return kept if kept.endswith("\n") else f"{kept}\n"


def _message(role: str, content: str) -> dict[str, str]:
    return {"role": role, "content": content}
