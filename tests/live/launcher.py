"""Runs the `nanobot` command on loopback only, with a clock that a test can move. It runs in nanobot's environment.

    python launcher.py SECONDS_BEHIND ARGUMENTS...

Each line on the standard input moves the clock forward by that many seconds.
"""

import sys
import threading
import time
from importlib.metadata import entry_points

import tiktoken
import tiktoken_ext.openai_public
import time_machine

LOOPBACK = ("127.0.0.1", "::1", "localhost")


def refuse_other_hosts(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if (host.decode() if isinstance(host, bytes) else host) not in LOOPBACK:
        raise OSError(f"{host} is not on loopback")


def count_bytes_as_tokens():
    """tiktoken would download its vocabulary."""
    ranks = {byte.to_bytes(): byte for byte in range(256)}
    vocabulary = {"name": "cl100k_base", "pat_str": r"(?s).{1,64}", "mergeable_ranks": ranks, "special_tokens": {}}
    tiktoken_ext.openai_public.cl100k_base = lambda: vocabulary
    tiktoken.get_encoding = lambda _: tiktoken.Encoding(**vocabulary)


class Clock:
    """Moves the monotonic clock along with the date, so that the scheduler's own timers come due."""

    def __init__(self, seconds_behind):
        self.traveller = time_machine.travel(time.time() - seconds_behind).start()
        self.skipped = 0.0
        monotonic = time.monotonic
        time.monotonic = lambda: monotonic() + self.skipped

    def obey(self, lines):
        for line in lines:
            self.traveller.shift(float(line))
            self.skipped += float(line)
            print("The clock has moved.", flush=True)


if __name__ == "__main__":
    sys.addaudithook(refuse_other_hosts)
    count_bytes_as_tokens()
    clock = Clock(float(sys.argv.pop(1)))
    orders = open(0, "rb", buffering=0, closefd=False)  # noqa: SIM115  (a buffer's lock would block Python's exit)
    threading.Thread(target=clock.obey, args=(orders,), daemon=True).start()
    [command] = entry_points(group="console_scripts", name="nanobot")
    command.load()()
