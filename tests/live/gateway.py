"""A real nanobot gateway in a test's home folder, with its scheduler and its web chat.

with ScriptedModel() as model, Gateway(python_of(CURRENT), home, model, days_ago=3) as nanobot:
    nanobot.say("List the notes", run("ls notes"), "There are two.")
    nanobot.add_daily_job("Backup", "Back up the notes", run("sh backup.sh"), "Saved.")
    nanobot.run_next_job()
"""

import asyncio
import json
import socket
import subprocess
import time
import uuid
from contextlib import suppress
from pathlib import Path

import aiohttp

from tests.live.scripted_model import Use
from tests.support.world import DAY

PATIENCE_SECONDS = 90
ZONE = "Europe/Prague"  # of the machine. nanobot stamps some messages in it, and others in UTC
_LAUNCHER = Path(__file__).with_name("launcher.py")
_SECRET = "made-up-secret"


def wait_until(condition, what):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.05)
    return result


class Gateway:
    """`defaults` go into `agents.defaults`, and `tools` into `tools`, of nanobot's configuration."""

    def __init__(self, python, home, model, *, days_ago=0, tools=None, **defaults):
        self.python, self.home, self.model = python, home, model
        self.workspace = home / ".nanobot" / "workspace"
        self.output = home / "gateway.log"
        self.port, self._health_port = _free_ports()
        self._behind = days_ago * DAY
        self._configure(defaults, tools or {})

    def __enter__(self):
        environment = {"HOME": str(self.home), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "TZ": ZONE}
        command = [self.python, "-P", _LAUNCHER, str(self._behind), "gateway"]
        with self.output.open("w") as output:
            self._process = subprocess.Popen(
                command, env=environment, cwd=self.home, stdin=subprocess.PIPE, stdout=output, stderr=output, bufsize=0
            )
        try:
            wait_until(self._is_listening, "the gateway to listen")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with self._process:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(20)
            self._process.kill()
        print(self.output.read_text()[-4000:])  # pytest shows it if the test fails

    def write(self, file, text):
        (path := self.workspace / file).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def say(self, prompt, *steps, chat=None, **fields):
        """Have one turn, in a new web chat unless one is given. The model takes `steps`. Returns the chat."""
        chat = chat or str(uuid.uuid4())
        if steps:
            self.model.scripts[prompt] = steps
        message = {"type": "message", "chat_id": chat, "content": prompt, "webui": True} | fields
        self.send(message, until=lambda event: event["event"] == "turn_end" and event["chat_id"] == chat)
        return chat

    def send(self, message, until):
        """Send one message of the web interface's protocol. Returns the first event for which `until` holds."""
        return asyncio.run(asyncio.wait_for(self._exchange(message, until), PATIENCE_SECONDS))

    def add_daily_job(self, name, prompt, *steps):
        """Have a job made in a new web chat, first due in half a day. The model takes `steps` in each run."""
        self.model.scripts[prompt] = steps
        hour = time.gmtime(self.now() + DAY / 2).tm_hour
        job = {"action": "add", "name": name, "message": prompt, "cron_expr": f"0 {hour} * * *", "tz": "UTC"}
        return self.say(f"Schedule {name}", Use("cron", job), "It is scheduled.")

    def jobs(self):
        """The jobs that were made in a chat, as nanobot has stored them."""
        stored = json.loads((self.workspace / "cron" / "jobs.json").read_text())
        return [job for job in stored["jobs"] if job["payload"]["kind"] == "agent_turn"]

    def now(self):
        return time.time() - self._behind

    def skip(self, seconds):
        """Move nanobot's clock forward. No turn may be under way."""
        moves = self._moves()
        self._behind -= seconds
        self._process.stdin.write(f"{seconds}\n".encode())
        wait_until(lambda: self._moves() > moves, "the clock to move")
        self._is_listening()  # wakes its event loop

    def catch_up(self):
        """Move nanobot's clock to the present."""
        self.skip(self._behind)

    def run_next_job(self):
        """Move the clock to when a job is next due, and wait until the scheduler has run it."""
        due = self._next_run()
        self.skip(due - self.now() + 1)
        wait_until(lambda: self._next_run() > due, "the job to run")

    def _next_run(self):
        return min(job["state"]["nextRunAtMs"] for job in self.jobs() if job["enabled"]) / 1000

    def _moves(self):
        return self.output.read_text().count("The clock has moved.")

    def _is_listening(self):
        assert self._process.poll() is None, self.output.read_text()[-4000:]
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as connection:
            connection.sendall(b"GET /webui/bootstrap HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            return bool(connection.recv(1))
        return False

    async def _exchange(self, message, until):
        async with aiohttp.ClientSession(f"http://127.0.0.1:{self.port}") as session:
            async with session.get("/webui/bootstrap", headers={"Authorization": f"Bearer {_SECRET}"}) as response:
                ticket = await response.json()
            async with session.ws_connect(ticket["ws_path"], params={"token": ticket["token"]}) as connection:
                await connection.send_json(message)
                while True:
                    event = await connection.receive_json()
                    assert event["event"] != "error", event
                    if until(event):
                        return event

    def _configure(self, defaults, tools):
        agent = {"provider": "custom", "model": "scripted", "timezone": "UTC", "dream": {"enabled": False}}
        settings = {
            "agents": {"defaults": agent | defaults},
            "providers": {"custom": {"apiKey": "made-up", "apiBase": f"{self.model.origin}/v1"}},
            "channels": {"websocket": {"enabled": True, "port": self.port, "tokenIssueSecret": _SECRET}},
            "gateway": {"port": self._health_port, "heartbeat": {"enabled": False}},
            "tools": {"web": {"enable": False}} | tools,
        }
        self.workspace.parent.mkdir(exist_ok=True)
        (self.workspace.parent / "config.json").write_text(json.dumps(settings))


def _free_ports():
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]
