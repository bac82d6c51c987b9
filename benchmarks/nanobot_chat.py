"""The cost of a new turn in a nanobot chat of 50 MB, against reading that chat whole. The chat is made up.

uv run python benchmarks/nanobot_chat.py
"""

import json
import statistics
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from typing import Any

from harness import configure
from speed import tick

from store.seconds import HOUR

sys.path.append(str(Path(__file__).parents[1]))
nanobot = import_module("tests.support.formats.nanobot")

TURNS, LATER_TURNS = 4000, 7
START = time.time() - TURNS * HOUR


def turn(number: int) -> list[dict[str, Any]]:
    at = START + number * HOUR / 2
    work = [
        *nanobot.used("read_file", "some words here\n" * 600, path=f"{number}.md"),
        *nanobot.used("exec", f"line {number}\n" * 100 + "Exit code: 0", command=f"ls {number}"),
        {"role": "assistant", "content": "answer " * 40},
    ]
    return [*nanobot.at_once(at, {"role": "user", "content": f"question {number}"}), *nanobot.at_once(at + 9, *work)]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        config, workspace = configure(Path(scratch), "nanobot", Path(scratch)), Path(scratch) / "workspace"
        records = [json.dumps(record) for number in range(TURNS) for record in turn(number)]
        times = []
        for number in range(TURNS, TURNS + LATER_TURNS + 1):
            records += map(json.dumps, turn(number))
            nanobot.store_chat(workspace, "telegram:1", records, START)
            times.append(tick(config)[1])
    whole, usual = times[0], statistics.median(times[1:])
    print(f"{usual / whole:.1%} of reading it whole ({usual * 1000:.0f} ms against {whole:.2f} s of CPU)")


if __name__ == "__main__":
    main()
