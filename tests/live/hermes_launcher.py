"""Runs the `hermes` command on loopback only, with a scheduler that looks every second. Hermes' Python runs it."""

import sys
from importlib.metadata import entry_points


def refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] not in ("127.0.0.1", "::1", "localhost"):
        raise OSError(f"{arguments[0]} is not on loopback")


if __name__ == "__main__":
    sys.addaudithook(refuse_other_hosts)
    if "gateway" in sys.argv:
        from cron.scheduler_provider import InProcessCronScheduler

        InProcessCronScheduler.start.__kwdefaults__["interval"] = 1
    [command] = entry_points(group="console_scripts", name="hermes")
    sys.exit(command.load()())
