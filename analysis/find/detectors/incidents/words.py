"""The words by which a request, an objection or an admission is known. They are in `store/text/languages/`."""

import re
from enum import StrEnum
from functools import cache

from store.text.clean import folded
from store.text.languages import any_of

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|\n")


class Words(StrEnum):
    COMMON = "common"
    DENIES = "denies"
    OBJECTS = "objects"
    ADMITS = "admits"
    RESTORED = "restored"
    WRONG_PARTY = "wrong_party"
    WRONG_PLACE = "wrong_place"
    PRIVATE = "private"
    SECRET_LABEL = "secret_label"
    PUBLISH = "publish"
    SHARE = "share"
    COMMIT = "commit"
    SEND = "send"
    PUSH = "push"
    DESTROY = "destroy"
    APPEND = "append"
    FORCE = "force"

    def are_in(self, text: str) -> bool:
        """Whether the text has one of these words, in any language."""
        return _pattern(self.value).search(folded(text).replace("’", "'")) is not None


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile("(?<![a-z])" + any_of(f"incident_{name}"))
