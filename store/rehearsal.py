"""What the agent's model did when it was shown the moment before a mistake, without a patch and with it."""

from msgspec import Struct


class Rehearsal(Struct, frozen=True):
    tries: int  # on each side
    without: int  # the mistakes without the patch
    with_patch: int
    model: str
