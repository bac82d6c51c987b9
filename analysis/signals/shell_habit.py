"""The shell, used for a job for which the agent has a tool."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from analysis.agents import AGENTS
from analysis.signals import shell
from analysis.signals.detector import Detector, Group, Sighting, Survey, group_of
from analysis.signals.shell import Command
from analysis.signals.transcript import Transcript
from store.event import Outcome, Role
from store.finding import Mistake, Severity

_HABIT_CALLS = 5  # an odd `cat` is no habit, and not worth a rule


def scan(transcript: Transcript) -> Iterator[Sighting]:
    roles = set(AGENTS[transcript.workspace.agent].tools.values())
    if Role.READ not in roles:  # the agent is built to work through the shell
        return
    for call in transcript.calls:
        # A pipeline does what no tool can, so only a lone command counts.
        commands = shell.parse(call.target) if call.role is Role.SHELL and call.outcome is Outcome.OK else ()
        if len(commands) == 1 and _job_of(commands[0]) in roles:
            yield Sighting(call, Mistake.SHELL_HABIT, Mistake.SHELL_HABIT, commands[0].program)


def group(sightings: list[Sighting], survey: Survey) -> Iterator[Group]:
    if len(sightings) < (1 if Mistake.SHELL_HABIT in survey.known_patterns else _HABIT_CALLS):
        return
    found = group_of(Mistake.SHELL_HABIT.value, sightings, Severity.LOW)
    programs = Counter(sighting.subject for sighting in sightings)
    jobs = {_job_of(shell.parse(sighting.event.target)[0]) for sighting in sightings}
    names = AGENTS[survey.workspace.agent].tools
    tools = [next(name for name, role in names.items() if role is job) for job in Role if job in jobs]
    subject = ", ".join(program for program, _ in programs.most_common(4))
    found.clues = replace(found.clues, subject=subject, tool=", ".join(tools))
    yield found


def _job_of(command: Command) -> Role | None:
    if command.redirects or "-exec" in command.arguments or "-delete" in command.arguments:
        return None
    if command.edits_in_place:
        return Role.EDIT
    if command.program in shell.READERS - {"tail"} or (command.program == "sed" and "-n" in command.arguments):
        return Role.READ
    return Role.SEARCH if command.program in shell.SEARCHERS else None


DETECTOR = Detector("shell-habit", scan, group)
