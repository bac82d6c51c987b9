"""A workspace's instruction files and jobs' prompts: which there are, what they say, and which may be patched."""

import copy
import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from analysis.logs.agents import AGENTS
from analysis.logs.agents.agent import ELSEWHERE, Instruction, Loaded
from analysis.logs.agents.scheduler import Scheduler
from analysis.logs.workspace import Workspace
from analysis.workspace.jobs import jobs_of, scheduler_of
from store.files import patching
from store.files.patching import Change, Document
from store.records.detection import Detection, LoggedPrompt
from store.records.job import Job
from store.records.patch import Patch
from store.text import prose
from store.text.clean import fingerprint
from store.text.phrase import Phrase
from store.text.problem import Problem

_SCRIPTS = (".sh", ".bash", ".py", ".js", ".mjs", ".ts", ".rb", ".pl")
_SKILL_PARTS = ("*", "references/**/*", "reference/**/*", "scripts/**/*")
_MARKDOWN_PATH = re.compile(r"(?<![\w./-])[\w./-]{1,200}\.md\b")
_CZECH_LETTERS = re.compile("[ěščřžůýďťň]")
_CAPITALISED = re.compile(r"\b[A-ZÁČĎŘŠŤÚŽ]\w*")
_CZECH_SHARE = 0.015  # Czech prose has about 7% of them


@dataclass(frozen=True)
class Source:
    """An instruction file, or a job's prompt, with its text."""

    instruction: Instruction
    document: Document
    job: Job | None = None

    @classmethod
    def of_job(cls, job: Job, scheduler: Scheduler | None = None) -> "Source":
        refused_for = scheduler.refused_for if scheduler else None
        instruction = Instruction(job.target, Loaded.SOMETIMES, thread=job.name, refused_for=refused_for)
        return cls(instruction, Document.of(job.prompt.encode()), job)

    @classmethod
    def of_logged(cls, prompt: LoggedPrompt) -> "Source":
        return cls.of_job(Job(prompt.job.id or fingerprint(prompt.job.name), prompt.job.name, prompt=prompt.text))

    @property
    def file(self) -> str:
        return self.instruction.file

    @property
    def text(self) -> str:
        return self.document.text

    @cached_property
    def language(self) -> str:
        text = _CAPITALISED.sub("", self.text)  # a name says nothing of the language around it
        return "cs" if len(_CZECH_LETTERS.findall(text)) > _CZECH_SHARE * len(text) else "en"

    def refusal_of(self, text: str) -> str:
        """The words for which the agent would not load this file if it read `text`, if any."""
        return self.instruction.refused_for(text) if self.instruction.refused_for else ""

    def is_loaded_in(self, context: Collection[str]) -> bool:
        """Whether the agent had this file in a session with this context. See `Detection.context`."""
        return not self.instruction.wakes_template and self.is_loaded_once_changed(context)

    def is_loaded_once_changed(self, context: Collection[str]) -> bool:
        """The same for the file after a patch, which wakes a stock text."""
        instruction = self.instruction
        if self.refusal_of(self.text):
            return False
        own = {f"file:{self.file}", f"thread:{instruction.thread}"}
        if instruction.loaded is not Loaded.SOMETIMES:
            own.add(f"skill:{instruction.skill}")
        if not own.isdisjoint(context):
            return True
        left_out = {f"within:{kind}" for kind in instruction.not_in_threads.split()}
        if instruction.not_elsewhere:
            left_out.add(ELSEWHERE)
        return instruction.loaded is Loaded.ALWAYS and left_out.isdisjoint(context)


class Instructions:
    """The instruction files as they were when this was made. `sources` has the best home for a new rule first."""

    def __init__(self, workspace: Workspace) -> None:
        workspace.require_folder()
        self.workspace = workspace
        self.sources: dict[str, Source] = {}
        self.jobs: list[Job] = []
        self.unread: list[Phrase] = []  # why something that the agent loads is not among the sources
        try:
            self.unread += self._add(AGENTS[workspace.agent].instructions(workspace))
            self._add([extra for source in self.sources.values() for extra in self._reached_from(source)])
        except OSError as error:
            raise Problem("file-unreadable", file=str(workspace.path), cause=str(error)) from error
        self._add_jobs()

    @property
    def files(self) -> list[str]:
        return [file for file, source in self.sources.items() if source.job is None]

    @property
    def caps(self) -> dict[str, int | None]:
        """The files that a patch may touch, each with the size past which the agent cuts it."""
        return {file: source.instruction.cap for file, source in self.sources.items()}

    def for_finding(self, detection: Detection) -> "Instructions":
        """These, and the prompts that only the finding's own logs show. A patch for one of those is copied by hand."""
        widened = copy.copy(self)
        logged = [] if self.jobs else map(Source.of_logged, detection.prompts)
        widened.sources = self.sources | {source.file: source for source in logged}
        return widened

    def loaded_in(self, context: Collection[str]) -> list[Source]:
        """The files that the agent had in this context, the most specific first."""
        loaded = [source for source in self.sources.values() if source.is_loaded_in(context)]
        return sorted(loaded, key=lambda source: (source.job is None, source.instruction.loaded is Loaded.ALWAYS))

    def check(self, candidate: Patch) -> Change:
        """What the patch would do. Raises a Problem if it does not fit, or aims where it may not."""
        if (source := self.sources.get(candidate.file)) is None:
            raise Problem("patch-target-forbidden", file=candidate.file)
        change = patching.check(candidate, source.document, source.instruction.cap)
        if words := source.refusal_of(change.text):
            raise patching.FileCannotTakePatch("patch-refused-by-agent", file=candidate.file, words=words)
        return change

    def _add(self, instructions: Iterable[Instruction]) -> list[Phrase]:
        """Load the files. Return why some could not be read, or were too large."""
        unread = []
        for instruction in instructions:
            if instruction.file not in self.sources:
                try:
                    document = patching.load(self.workspace.path, instruction.file)
                except Problem as problem:
                    if problem.phrase.key != "patch-outside-workspace":  # a link that the owner has made on purpose
                        unread.append(problem.phrase)
                    continue
                if document.data is not None or instruction.takes_rules:
                    self.sources[instruction.file] = Source(instruction, document)
        return unread

    def _add_jobs(self) -> None:
        try:
            self.jobs = jobs_of(self.workspace)
        except Problem as problem:
            self.unread.append(problem.phrase)
        for job in self.jobs:
            if job.editable:
                self.sources[job.target] = Source.of_job(job, scheduler_of(self.workspace))

    def _reached_from(self, source: Source) -> Iterator[Instruction]:
        """A skill's references and scripts, and the files that an always-loaded one orders read."""
        root, skill = self.workspace.path, source.instruction.skill
        if skill:
            for path in sorted(p for part in _SKILL_PARTS for p in (root / source.file).parent.glob(part)):
                if path.suffix in (".md", *_SCRIPTS):
                    file = path.relative_to(root).as_posix()
                    yield Instruction(file, Loaded.SOMETIMES, skill=skill, is_code=path.suffix != ".md")
        if source.instruction.loaded is Loaded.ALWAYS:
            for line in source.text.split("\n"):
                if ".md" in line and prose.has("order_to_read", line):
                    for name in _MARKDOWN_PATH.findall(line):
                        if not Path(name).is_absolute():
                            yield Instruction(os.path.normpath(name), Loaded.SOMETIMES)
