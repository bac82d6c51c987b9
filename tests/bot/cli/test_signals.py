import os
import signal
import subprocess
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
