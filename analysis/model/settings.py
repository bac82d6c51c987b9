"""The `[model]` section of the configuration."""

from typing import Annotated

from msgspec import Meta, Struct

DEFAULT_CONTEXT_TOKENS = 32_768
Seconds = Annotated[float, Meta(gt=0)]


class ModelSettings(Struct, frozen=True):
    base_url: str
    name: str
    api_key: str = ""
    context_tokens: Annotated[int, Meta(ge=4096)] = DEFAULT_CONTEXT_TOKENS
    first_token_seconds: Seconds = 900
    idle_seconds: Seconds = 120
    overall_seconds: Seconds = 2700
    concurrency: Annotated[int, Meta(ge=1, le=32)] = 1
    nightly_tokens: Annotated[int, Meta(ge=1)] = 1_000_000
