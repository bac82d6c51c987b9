"""What the model has said of a finding's evidence. It outlives each night's new detection."""

from msgspec import Struct


class Opinion(Struct, frozen=True, omit_defaults=True):
    noticed: tuple[str, ...] = ()  # while it judged the logs
    confirmed: bool = False  # it is a mistake, even if the logs alone do not prove that
    split_off: tuple[int, ...] = ()  # the events that belong to another finding
    compared: bool = False  # with the other findings, for duplicates
