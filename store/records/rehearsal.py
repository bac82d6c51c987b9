"""What the agent's model did when it was shown the moment before a mistake, without a patch and with it."""

from msgspec import Struct

from store.records.patch import Patch
from store.text.clean import fingerprint

_SMALLEST_GAIN = 2  # one mistake fewer is what two runs of the same prompt often differ by


class Rehearsal(Struct, frozen=True):
    """The counts of one rehearsal.

    With the patch, every try that is not a mistake followed the fix. Other answers are left out of both sides.
    """

    tries: int  # on each side
    without: int  # the mistakes without the patch
    with_patch: int
    model: str
    subject: str = ""  # see `subject_of`
    escalated: bool = False  # the mistake survived a milder patch, so this one is the next step

    @property
    def fixes(self) -> int:
        """The tries that followed the fix."""
        return self.tries - self.with_patch

    def beats(self, other: "Rehearsal | None") -> bool:
        """Whether it helps, and does better than the other. A tie goes to the other."""
        return self.helps and (other is None or self.fixes > other.fixes)

    @property
    def helps(self) -> bool:
        return self.without - self.with_patch >= min(_SMALLEST_GAIN, self.tries)


def subject_of(patch: Patch, file_text: str) -> str:
    """A hash of the patch and its file's text. A rehearsal's counts hold only while this stays the same."""
    return fingerprint(repr((patch.file, patch.old_text, patch.new_text, file_text)))
