"""What the model has said of a finding, and code has checked. It outlives each night's new detection."""

from msgspec import Struct


class NamedLine(Struct, frozen=True):
    """A line of an instruction file, kept as a quote so that it is found again after the file has changed."""

    file: str
    quote: str
    is_wrong: bool  # it asks for the mistake; otherwise it forbids it, and is ignored


class Opinion(Struct, frozen=True, omit_defaults=True):
    unrelated: bool = False  # the evidence comes from unrelated situations
    noticed: tuple[str, ...] = ()  # while it judged the logs
    confirmed: bool = False  # it is a mistake, even if the logs alone do not prove that
    cause: NamedLine | None = None
    denies_cause: bool = False  # the line that code blames is innocent
    repair: str = ""  # what the owner should mend, where no patch can help
    why_no_patch: str = ""  # shown only for as long as there is none
    split_off: tuple[int, ...] = ()  # the events that belong to another finding
    compared: bool = False  # with the other findings, for duplicates
