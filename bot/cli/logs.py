"""The process's own log: readable lines on standard error, with no secret and no control character in them."""

import logging

from store.text.clean import visible
from store.text.redact import redact


class _Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return visible(redact(super().format(record)))


def start_logging(*, with_time: bool) -> None:
    """Log the bot's own news, and only the warnings of everything else."""
    handler = logging.StreamHandler()
    pattern = "%(asctime)s %(levelname)s %(message)s" if with_time else "%(message)s"
    handler.setFormatter(_Redacting(pattern, "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
