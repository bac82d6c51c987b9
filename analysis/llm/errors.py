"""The ways a request to the model fails, sorted by what the caller should do next."""

from store import limits
from store.text.problem import Problem


class ModelError(Problem):
    pass


class ContextOverflow(ModelError):
    """The prompt did not fit, whether the server said so or silently cut it. Send less."""


class CutOff(ModelError):
    """This prompt got no whole answer. Others may."""


class Unavailable(ModelError):
    """Nothing more will work for now. Stop until the next run."""


def reply_too_large() -> CutOff:
    return CutOff("model-reply-too-large", megabytes=limits.MODEL_REPLY_BYTES // limits.MIB)
