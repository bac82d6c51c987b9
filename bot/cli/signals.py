"""Makes SIGTERM and SIGHUP end a command as Ctrl-C does, so that it stops its programs and removes its files."""

import signal
from types import FrameType


class Termination:
    """Listens from when it is made. `received` is the signal that came, if one did."""

    def __init__(self) -> None:
        self.received: int | None = None
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:  # under `nohup` one is ignored, and stays so
                signal.signal(number, self._interrupt)

    def _interrupt(self, number: int, _: FrameType | None) -> None:
        self.received = number
        if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:  # as in a script's background job
            raise KeyboardInterrupt
        signal.raise_signal(signal.SIGINT)
