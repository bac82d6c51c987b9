"""Everything that happened in a workspace's counted sessions: the calls that worked as well as those that failed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from analysis.find.evidence.jobs import Jobs
from analysis.find.evidence.piped_errors import mark_piped_errors
from analysis.find.evidence.trigger import Matches, matches, shows_success
from analysis.find.sighting import Success, grouped
from analysis.logs.agents import AGENTS
from analysis.logs.calls.attempt import Attempt, attempts_in
from analysis.logs.calls.transcript import Transcript
from analysis.workspace.instructions import Instructions
from store.records.detection import Trigger

_WORD = re.compile(r"\w+")


class History:
    """The sessions' transcripts and attempts, which detectors and remedies query."""

    def __init__(self, instructions: Instructions, transcripts: Sequence[Transcript]) -> None:
        self.instructions = instructions
        self.workspace = workspace = instructions.workspace
        self.agent = AGENTS[workspace.agent]
        self.transcripts = transcripts
        self.jobs = Jobs(workspace, transcripts)
        self.attempts = [attempt for transcript in transcripts for attempt in attempts_in(transcript)]
        mark_piped_errors(self.attempts)
        self._matches: dict[Trigger, Matches] = {}
        self._seen: dict[str, bool] = {}

    @cached_property
    def by_tool(self) -> dict[str, list[Attempt]]:
        return dict(grouped(self.attempts, lambda attempt: attempt.call.tool))

    @cached_property
    def shell_attempts(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.is_shell]

    def activity_after(self, at: float) -> list[Success]:
        """A success for each session that began after `at`."""
        return [Success(t.session.started, t.session.id) for t in self.transcripts if t.session.started > at]

    def matching(self, trigger: Trigger) -> Matches:
        """The calls that match the trigger."""
        if trigger not in self._matches:
            found = [attempt for attempt in self._candidates(trigger) if matches(trigger, attempt)]
            self._matches[trigger] = Matches(found, [attempt for attempt in found if shows_success(trigger, attempt)])
        return self._matches[trigger]

    def has_seen(self, path: str) -> bool:
        """Whether a call has worked on this path, or it is on the disk now."""
        if path not in self._seen:
            self._seen[path] = self.workspace.has(path) or self._has_worked(Trigger(path, path=path))
        return self._seen[path]

    def _has_worked(self, trigger: Trigger) -> bool:
        """Whether the trigger has a success. This stops at the first, where `matching` would parse every candidate."""
        return any(matches(trigger, a) and shows_success(trigger, a) for a in self._candidates(trigger))

    def _candidates(self, trigger: Trigger) -> list[Attempt]:
        """The attempts that may match, by a cheap test of their text, so that few command lines need parsing."""
        if trigger.tool:
            return self.by_tool.get(trigger.tool, [])
        if trigger.host and not trigger.program:
            return [a for a in self.attempts if trigger.host in a.call.target or trigger.host in a.call.arguments]
        word = trigger.written or trigger.program or trigger.path.rpartition("/")[2]
        if trigger.path:
            return self._naming(word)
        return [attempt for attempt in self.shell_attempts if word in attempt.call.target]

    def _naming(self, file: str) -> list[Attempt]:
        """The calls that name a file, found by its rarest word. There may be thousands of missing files to look for."""
        targets = min((self._by_word.get(word, []) for word in _WORD.findall(file)), key=len, default=self._places)
        places = [place for target in targets if file in target for place in self._places[target]]
        return [self.attempts[place] for place in sorted(places)]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        """Where each target is among the attempts. Most come many times."""
        places = defaultdict(list)
        for place, attempt in enumerate(self.attempts):
            places[attempt.call.target].append(place)
        return dict(places)

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        targets = defaultdict(list)
        for target in self._places:
            for word in set(_WORD.findall(target)):
                targets[word].append(target)
        return dict(targets)
