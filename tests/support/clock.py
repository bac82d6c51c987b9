"""A clock that is days ahead, or behind."""

import time
from unittest.mock import patch

from store.seconds import DAY


def clock_moved(days):
    now = time.time
    return patch("time.time", lambda: now() + days * DAY)
