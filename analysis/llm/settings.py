"""The `[model]` and `[rehearsal]` sections of the configuration."""

from typing import Annotated

from msgspec import Meta, Struct

DEFAULT_CONTEXT_TOKENS = 32_768
Seconds = Annotated[float, Meta(gt=0)]


class ModelSettings(Struct, frozen=True):
    """An endpoint (`base_url` and `name`), or a `program` on this machine."""

    base_url: str = ""
    name: str = ""
    api_key: str = ""
    program: str = ""
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    context_tokens: Annotated[int, Meta(ge=4096)] = DEFAULT_CONTEXT_TOKENS
    first_token_seconds: Seconds = 900
    idle_seconds: Seconds = 120
    overall_seconds: Seconds = 2700
    concurrency: Annotated[int, Meta(ge=1, le=32)] = 1
    nightly_tokens: Annotated[int, Meta(ge=1)] = 1_000_000

    @property
    def label(self) -> str:
        """What to call the model before the owner. A program needs no `name`."""
        return self.name or self.program


class RehearsalSettings(Struct, frozen=True):
    tries: int  # for each side, and at least 1
    model: ModelSettings
