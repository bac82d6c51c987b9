"""The instruction files and jobs' prompts that the model is shown of a finding."""

from analysis.find.judge.excerpts import Topic, names_of_subject, show_files
from analysis.find.judge.lines import describe, ends
from analysis.llm.asking import tagged
from analysis.logs.agents.agent import Loaded
from analysis.propose.checks.names import occurs_whole
from analysis.propose.model.evidence import Evidence
from analysis.workspace.instructions import Instructions, Source
from analysis.workspace.jobs import has_job_store
from store.records.case import Case
from store.seconds import DAY
from store.text.clean import clip, one_line, visible

_RELATED_SKILLS = 2
_JOBS_SHOWN = 2
_OTHER_NAMES = 200  # characters


def topic_of(case: Case) -> Topic:
    finding = case.finding
    pinned = [finding.cause.text.removesuffix("…")] if finding.cause else []
    if case.patch:
        pinned += [" ".join(line.split()) for line in case.patch.changed_lines[0]]
    quotes = " ".join(occurrence.quote for occurrence in case.examples(10))
    return Topic(f"{finding.title} {finding.diagnosis}", quotes, names_of_subject(finding.detection), pinned)


def files_shown(case: Case, evidence: Evidence, instructions: Instructions, room: int) -> dict[str, str]:
    """By name, each file that may hold the cause or take the fix, within `room` characters."""
    finding, topic = case.finding, topic_of(case)
    loaded = instructions.loaded_in(finding.detection.context)
    named = {finding.cause.file if finding.cause else "", case.patch.file if case.patch else ""}
    home = next((source for source in loaded if source.instruction.takes_rules), None)
    seen = f"{topic.evidence} {' '.join(map(describe, evidence.events))}"
    skills, subject = _skills_named(topic.evidence, instructions), finding.detection.subject

    def rank(source: Source) -> int:
        """From 0 for the most wanted, or -1 for a file that has nothing to do with the card."""
        instruction, says_it = source.instruction, topic.is_named_in(source.text)
        if source.file in named or (source.job and source.job.name in evidence.job_prompts):
            return 0
        if source is home or (home is None and instruction.takes_rules):
            return 1
        if source in loaded and (says_it or instruction.skill or not case.policy.is_counted_by_code):
            return 2
        is_run = instruction.is_code and source.file.rpartition("/")[2] in topic.evidence
        is_its_skill = instruction.skill in skills and instruction.loaded is not Loaded.SOMETIMES
        # Such a file may be where the agent has the wrong path or command from, even if no log shows it loaded.
        if not subject.replace("_", "").isalpha() and subject and occurs_whole(subject, source.text):
            return 2
        is_read = not instruction.skill and not source.job and source.file in seen and says_it
        return 3 if is_run or is_its_skill or is_read or (instruction.takes_rules and says_it) else -1

    wanted = sorted((source for source in instructions.sources.values() if rank(source) >= 0), key=rank)
    return show_files(wanted, loaded, room, topic)


def others_named(shown: dict[str, str], instructions: Instructions) -> str:
    others = [file for file in instructions.files if file not in shown]
    others.sort(key=lambda file: file.count("/"))
    return f"Other files, not shown: {clip(', '.join(others), _OTHER_NAMES)}\n" if others else ""


def jobs_shown(evidence: Evidence, instructions: Instructions, files: dict[str, str], room: int) -> str:
    """The whole prompt of each job in whose runs it happened, unless it is among the files, and whether it exists."""
    as_files = {source.job.name for source in instructions.sources.values() if source.job and source.file in files}
    prompts = [prompt for name, prompt in evidence.job_prompts.items() if name not in as_files][-_JOBS_SHOWN:]
    parts = []
    for prompt in prompts:
        text, share = visible(prompt.text), room // len(prompts)
        attributes = f' name="{one_line(prompt.job, 60)}" exists="{_state_of(prompt.job, instructions)}"'
        if prompt.thread in evidence.last_active:
            idle = int((evidence.logs_end - evidence.last_active[prompt.thread]) / DAY)
            attributes += f' last_ran="{idle} days before the logs end"'
        parts.append(tagged("job", text if len(text) <= share else ends(text, share), attributes))
    return "".join(parts)


def _state_of(name: str, instructions: Instructions) -> str:
    for job in instructions.jobs:
        if name in (job.name, job.id):
            return "yes" if job.enabled else "yes, paused"
    return "no" if has_job_store(instructions.workspace) else "unknown"


def _skills_named(evidence: str, instructions: Instructions) -> set[str]:
    """The skills whose names the evidence has most often."""
    text = evidence.lower()
    skills = sorted({source.instruction.skill for source in instructions.sources.values()} - {""})
    named = [skill for skill in skills if skill.lower() in text]
    return set(sorted(named, key=lambda skill: -text.count(skill.lower()))[:_RELATED_SKILLS])
