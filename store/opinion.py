"""What the model has said of a finding, and code has checked."""

from msgspec import Struct


class Opinion(Struct, frozen=True, omit_defaults=True):
    unrelated: bool = False  # the evidence comes from unrelated situations
