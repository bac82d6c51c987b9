"""Speed and memory on a folder of Claude Code logs, against the floor of merely parsing them.

    uv run python benchmarks/speed.py FOLDER [--only first tenfold …]

FOLDER holds `sessions/` and, if there is one, `workspace/`. Each pair of processes is run alternately,
and the median ratio of their wall times is printed. It needs about 25 times the logs' size in /tmp.
"""

import argparse
import asyncio
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from typing import Any

from harness import REFLECT, configure, reflect

from analysis.logs.collect import collect
from bot.app import config as configs
from bot.app.application import App, options_of
from bot.app.nightly import run_analysis
from store.seconds import DAY, HOUR

FLOOR = """
import orjson, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    for line in path.open("rb"):
        orjson.loads(line)
"""
_ID = re.compile(rb'("(?:uuid|parentUuid|sessionId|id|tool_use_id)": ?")')
_DATE = re.compile(rb'(?<="timestamp":")\d{4}-\d\d-\d\d')


def timed(*command: str | Path) -> tuple[float, float]:
    """The wall time in seconds, and the peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def copy_logs(folder: Path, target: Path, days_ago: Sequence[int]) -> Path:
    """One copy for each entry, with ids of its own, and its sessions spread over the three weeks before then."""
    (target / "sessions").mkdir(parents=True, exist_ok=True)
    if (folder / "workspace").is_dir():
        shutil.copytree(folder / "workspace", target / "workspace", dirs_exist_ok=True)
    for number, log in enumerate(sorted((folder / "sessions").rglob("*.jsonl"))):
        data = log.read_bytes()
        for ago in days_ago:
            copy = _dated(_ID.sub(rb"\g<1>%d-" % ago, data), time.time() - (ago + 1 + number % 17) * DAY)
            (target / "sessions" / f"{ago}-{number}.jsonl").write_bytes(copy)
    return target


def _dated(log: bytes, last_day: float) -> bytes:
    dates = sorted(set(_DATE.findall(log)), reverse=True)
    moved = {date: f"{datetime.fromtimestamp(last_day - n * DAY, UTC):%F}".encode() for n, date in enumerate(dates)}
    return _DATE.sub(lambda date: moved[date[0]], log)


def tick(config: Path) -> tuple[float, float]:
    """The wall time and the CPU time of one collection."""

    async def once() -> tuple[float, float]:
        async with App.open(configs.load(config)) as app:
            start = time.perf_counter(), time.process_time()
            await collect(app.db, app.config.workspaces[0])
            return time.perf_counter() - start[0], time.process_time() - start[1]

    return asyncio.run(once())


def first(folder: Path, scratch: Path, rounds: int = 9) -> str:
    config, pairs = configure(scratch, "claude-code", folder), []
    for _ in range(rounds):
        shutil.rmtree(scratch / "state", ignore_errors=True)
        floor, _ = timed(sys.executable, "-c", FLOOR, folder / "sessions")
        pairs.append((floor, *timed(REFLECT, "--config", config, "analyze", "--window-days", "0")))
    ratio = statistics.median(wall / floor for floor, wall, _ in pairs)
    floor, wall, _ = map(statistics.median, zip(*pairs, strict=True))
    return f"{ratio:.1f} × the floor ({wall:.2f} s against {floor:.2f} s), {max(peak for *_, peak in pairs):.0f} MB"


def tenfold(folder: Path, scratch: Path) -> str:
    return first(copy_logs(folder, scratch / "logs", range(10)), scratch, rounds=3)


def quiet(folder: Path, scratch: Path) -> str:
    config = configure(scratch, "claude-code", folder)
    return _against_first([timed(REFLECT, "--config", config, "analyze", "--window-days", "0")[0] for _ in range(6)])


def quiet_in_bot(folder: Path, scratch: Path) -> str:
    """Analyses in one process, as the running bot makes them."""

    async def nights(config: Path) -> list[float]:
        walls = []
        async with App.open(configs.load(config)) as app:
            for _ in range(6):
                start = time.perf_counter()
                await run_analysis(app, options_of(app.config, window_days=0))
                walls.append(time.perf_counter() - start)
        return walls

    return _against_first(asyncio.run(nights(configure(scratch, "claude-code", folder))))


def _against_first(walls: Sequence[float]) -> str:
    later = statistics.median(walls[1:])
    return f"{later / walls[0]:.0%} of the first ({later:.2f} s against {walls[0]:.2f} s)"


def quiet_tenfold(folder: Path, scratch: Path) -> str:
    return quiet(copy_logs(folder, scratch / "logs", range(10)), scratch)


def quiet_crowded(folder: Path, scratch: Path) -> str:
    """Each of 2,000 files is missed in two sessions, which makes a finding that is watched."""
    logs = copy_logs(folder, scratch / "logs", range(10))
    for number in range(80):
        missed = [_missed_file(str(number), f"notes/{number // 2}-{name}.md") for name in range(50)]
        (logs / "sessions" / f"missed-{number}.jsonl").write_bytes(_turn(str(number), str(number)) + b"".join(missed))
    return quiet(logs, scratch)


def idle(folder: Path, scratch: Path) -> str:
    for number in range(10_000):
        (log := scratch / "sessions" / str(number % 100) / f"{number}.jsonl").parent.mkdir(parents=True, exist_ok=True)
        log.write_bytes(_turn(str(number), str(number)))
    config = configure(scratch, "claude-code", scratch)
    tick(config)
    return f"{statistics.median(tick(config)[1] for _ in range(7)):.3f} s of CPU"


def append(folder: Path, scratch: Path) -> str:
    (log := scratch / "sessions" / "long.jsonl").parent.mkdir()
    with log.open("wb") as file:
        for part in sorted((folder / "sessions").rglob("*.jsonl")):
            if file.tell() < 50e6:
                file.write(re.sub(rb'"sessionId":"[^"]*"', b'"sessionId":"long"', part.read_bytes()))
    config = configure(scratch, "claude-code", scratch)
    whole, later = tick(config)[0], []
    for number in range(7):
        with log.open("ab") as file:
            file.write(_turn("long", str(number)))
        later.append(tick(config)[0])
    usual = statistics.median(later)
    return f"{usual / whole:.1%} of reading it whole ({usual * 1000:.0f} ms against {whole:.2f} s)"


def history(folder: Path, scratch: Path) -> str:
    """The logs stand for three weeks, so seventeen earlier copies make a year."""
    empty, full = (
        configure(scratch / name, "claude-code", copy_logs(folder, scratch / name, [0])) for name in ("none", "year")
    )
    copy_logs(folder, scratch / "year", range(21, 365, 21))
    for config in (empty, full):
        reflect(config, "analyze", "--window-days", "0")
        reflect(config, "analyze")
    pairs = [[timed(REFLECT, "--config", config, "analyze")[0] for config in (empty, full)] for _ in range(7)]
    return f"{statistics.median(year / none for none, year in pairs):.2f} × that with none"


@contextmanager
def reviewing(folder: Path, scratch: Path) -> Iterator[tuple[Any, Any, int]]:
    """Run the bot against the tests' Telegram server. Yields the owner, the first card and the bot's process id."""
    sys.path.append(str(Path(__file__).parents[1]))
    with import_module("tests.support.telegram").BotApi() as api:
        telegram = {"token": api.token, "api_base": api.url, "allowed_users": [7]}
        logs = copy_logs(folder, scratch, [0])
        config = configure(scratch, "claude-code", logs, telegram=telegram, schedule={"collect_seconds": HOUR})
        owner = api.user(7)
        with subprocess.Popen([REFLECT, "--config", config, "run"], stderr=subprocess.DEVNULL) as bot:
            try:
                owner.tap(owner.expect("recurring"), "Review")
                yield owner, owner.expect("1/"), bot.pid
            finally:
                bot.terminate()


def button(folder: Path, scratch: Path) -> str:
    with reviewing(folder, scratch) as (owner, card, _):
        copy_logs(folder, scratch, range(1, 11))
        owner.say("/reflect now")
        progress, answers = owner.expect("Analysing"), []
        while "Analysis done" not in progress.text:
            for label, next_label in (("Evidence", "Back"), ("Back", "Evidence")):
                answers.append(owner.tap(card, label).wait().latency)
                card = _with_button(owner, next_label)
    return f"95% of {len(answers)} taps answered in {statistics.quantiles(answers, n=20)[-1] * 1000:.0f} ms"


def charts(folder: Path, scratch: Path) -> str:
    with reviewing(folder, scratch) as (owner, card, pid):
        owner.tap(card, "Evidence")
        card = _with_button(owner, "Trend")
        for _ in range(60):
            owner.tap(card, "Trend")
            owner.expect("")
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])
    return f"{int(kilobytes) * 1024 / 1e6:.0f} MB"


def _with_button(owner: Any, label: str) -> Any:
    """Wait for a message that has this button. A card that is no longer the last message is sent anew."""
    for _ in range(1000):
        for message in reversed(owner.messages):
            if any(label in text for text in message.labels):
                return message
        time.sleep(0.02)
    raise SystemExit(f"No button {label!r} in {owner.messages[-3:]}")


def digest(folder: Path, scratch: Path) -> str:
    stats = json.loads(reflect(configure(scratch, "claude-code", folder), "stats", "--window-days", "0", "--json"))
    return f"{stats['digest_bytes'] / stats['log_bytes']:.2%} of {stats['log_bytes'] / 1e6:.0f} MB"


def _turn(session: str, name: str) -> bytes:
    shared = {"sessionId": session, "timestamp": datetime.now(UTC).isoformat()}
    records = [
        shared | {"type": role, "uuid": role + name, "message": {"content": "Hello"}} for role in ("user", "assistant")
    ]
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def _missed_file(session: str, path: str) -> bytes:
    call = {"type": "tool_use", "id": session + path, "name": "Read", "input": {"file_path": path}}
    result = {"type": "tool_result", "tool_use_id": session + path, "is_error": True, "content": "File does not exist."}
    shared = {"sessionId": session, "timestamp": datetime.now(UTC).isoformat()}
    records = []
    for role, block in (("assistant", call), ("user", result)):
        records.append(shared | {"type": role, "uuid": role + session + path, "message": {"content": [block]}})
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


MEASURES: dict[Callable[[Path, Path], str], str] = {
    first: "First analysis",
    tenfold: "The same on ten times as much",
    quiet_in_bot: "A night with nothing new, in the running bot",
    quiet: "The same as a command, which has to start first",
    quiet_tenfold: "That, after ten times as much",
    quiet_crowded: "That, with 2,000 more findings",
    idle: "A look for news in 10,000 unchanged files",
    append: "A look after one turn is added to a 50 MB log",
    history: "A night's analysis with a year of history",
    button: "A button during an analysis of ten times as much",
    charts: "The bot after 60 charts",
    digest: "The model's digest",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=[measure.__name__ for measure in MEASURES])
    arguments = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled once, not at each start
    for measure, title in MEASURES.items():
        if measure.__name__ in (arguments.only or [measure.__name__]):
            with tempfile.TemporaryDirectory() as scratch:
                print(f"| {title} | {measure(arguments.folder.absolute(), Path(scratch))} |", flush=True)


if __name__ == "__main__":
    main()
