"""Any sequence of what can happen to a finding keeps to the status table. Every step is also a restart."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from analysis.logs.collect import collect
from tests.support.world import AGENTS_TEXT, STALE_EDIT, World


class OneFinding(RuleBasedStateMachine):
    """Keeps its own account of what the status should be."""

    def __init__(self):
        super().__init__()
        self.world = World(Path(tempfile.mkdtemp()))
        self.logged = self.counted = self.pushes = self.edits = 0
        self.fixes = []  # each with its commit, the occurrences before it, and the file before it
        self.text = AGENTS_TEXT
        self.rejected = self.announced = False

    @property
    def status(self):
        if self.rejected:
            return "rejected"
        if self.fixes:
            return "open" if self.counted > self.fixes[-1][1] else "applied"
        return "open" if self.counted >= 2 else "watch"

    @initialize(times=st.integers(1, 3))
    def start(self, times):
        for _ in range(times):
            self.err()
        self.analyse()

    @rule()
    def err(self):
        self.world.chat(*STALE_EDIT)
        self.logged += 1

    @rule()
    def collect(self):
        self.world.within(lambda app: collect(app.db, app.config.workspaces[0]))

    @rule()
    def analyse(self):
        self.world.cli("analyze")
        self.counted = self.logged
        if self.status == "open" and not self.announced:
            self.pushes, self.announced = 1, True  # all of it happens within a week

    @precondition(lambda self: self.status == "open")
    @rule(reworded=st.booleans())
    def apply(self, reworded):
        if "Odds" not in (owner := self.world.review()).text:
            return
        if reworded:
            self.edits += 1
            owner.type(f"edit: - My own rule number {self.edits}.")
        added = [line[1:] for line in owner.diff.split("\n") if line.startswith("+")]
        assert self.world.read("AGENTS.md") == self.text
        owner.tap("Apply")
        self.fixes.append((self.world.git("rev-parse", "HEAD"), self.logged, self.text))
        self.text, self.announced = self.world.read("AGENTS.md"), False
        assert "\n".join(added) in self.text

    @precondition(lambda self: self.status == "open")
    @rule(reject=st.sampled_from([False, False, True]))
    def skip_or_reject(self, reject):
        self.world.review().type("reject: no" if reject else "skip")
        self.rejected = reject

    @precondition(lambda self: self.fixes)
    @rule()
    def revert(self):
        sha, _, self.text = self.fixes.pop()
        assert self.world.cli("revert", sha).code == 0
        self.announced = True

    @invariant()
    def all_agree(self):
        [finding] = self.world.findings()
        assert (finding["status"], finding["occurrences"]) == (self.status, self.counted)
        assert finding["regression"] == (self.status == "open" and bool(self.fixes))
        assert (len(self.world.pushes()), self.world.read("AGENTS.md")) == (self.pushes, self.text)


TestOneFinding = OneFinding.TestCase
TestOneFinding.settings = settings(max_examples=12, stateful_step_count=18)
