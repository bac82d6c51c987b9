import os
import pty
import signal
import subprocess
import termios
import time

import pytest

from tests.support.claude_code import ClaudeCode, started
from tests.support.world import HOUR, MISLED, REFLECT


@pytest.mark.parametrize(("stop", "shell_setting"), [(signal.SIGTERM, "trap '' INT"), (signal.SIGHUP, ":")])
def test_a_signal_leaves_no_program_and_no_files(world, home, stop, shell_setting):
    claude, scratch = ClaudeCode(home / ".local" / "bin"), home / "scratch"
    claude.play(started(), 60)
    scratch.mkdir()
    world.configure(model={"program": "claude"})
    world.chats(2, *MISLED, ago=HOUR)
    command = ["sh", "-c", f'{shell_setting}; exec "$@"', "sh", *REFLECT, "analyze"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}, stderr=subprocess.PIPE) as process:
        while not claude.runs and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(stop)
        assert (process.communicate()[1], process.returncode) == (b"", 128 + stop)
    with pytest.raises(ProcessLookupError):
        os.kill(claude.runs[0]["pid"], 0)
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_review_that_waits_for_a_key_ends_on_a_signal_and_restores_the_terminal(world, stop):
    world.opened(*MISLED)
    keyboard, terminal = pty.openpty()
    settings = termios.tcgetattr(terminal)
    with subprocess.Popen([*REFLECT, "review"], stdin=terminal, stdout=subprocess.DEVNULL) as process:
        while termios.tcgetattr(terminal) == settings and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(stop)
        try:
            assert process.wait(timeout=20) == 128 + stop
        finally:
            process.kill()
    assert termios.tcgetattr(terminal) == settings
    os.close(keyboard)
    os.close(terminal)
