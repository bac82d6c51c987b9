"""Real agents whose own schedulers run a job every few seconds, with every update check and download switched off.

Hermes and OpenClaw are not installed for you. HERMES_PYTHON names the Python of an environment that has Hermes.
OPENCLAW_COMMAND names Node and OpenClaw's script, as in `/opt/node/bin/node /opt/node_modules/openclaw/openclaw.mjs`.
"""

import json
import os
import shlex
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.live.gateway import ZONE, Gateway, wait_until
from tests.live.releases import python_of
from tests.live.scripted_model import ScriptedModel, Use, run
from tests.support.world import World

_COMMANDS = {"hermes": os.environ.get("HERMES_PYTHON"), "openclaw": os.environ.get("OPENCLAW_COMMAND")}


class JobModel(ScriptedModel):
    def serve(self, exchange):
        """OpenClaw ends each request with a message of its own, which must not pass for the prompt."""
        request = json.loads(exchange.body or "{}")
        if "BEGIN_OPENCLAW_INTERNAL_CONTEXT" in str(request.get("messages", [])[-1:])[:100]:
            request["messages"].pop()
            exchange.body = json.dumps(request)
        super().serve(exchange)


class Nanobot:
    name, period = "nanobot", 4

    def __init__(self, home, model, release):
        self._gateway = Gateway(python_of(release), home, model)
        self.workspace = self._gateway.workspace

    def running(self):
        return self._gateway

    def shell(self, command):
        return run(command)

    def add_job(self, name, prompt):
        job = {"action": "add", "name": name, "message": prompt, "cron_expr": f"* * * * * */{self.period}"}
        self._gateway.say(f"Schedule {name}", Use("cron", job), "It is scheduled.")

    def add_job_for_no_channel(self, name, prompt):
        """Call it before the gateway starts. A chat can schedule a job only for its own channel, which works."""
        origin = {"sessionKey": "telegram:1", "originChannel": "telegram", "originChatId": "1"}
        job = {"id": "ab12cd34", "name": name, "enabled": True, "state": {}}
        job["schedule"] = {"kind": "every", "everyMs": self.period * 1000}
        job["payload"] = {"kind": "agent_turn", "message": prompt} | origin
        self._gateway.write("cron/jobs.json", json.dumps({"version": 1, "jobs": [job]}))


class _Program:
    """An agent that is run by a command. `bin` holds a script for it, which clears the environment."""

    def __init__(self, home, words, variables, passed_on):
        if not _COMMANDS[self.name]:
            pytest.skip(f"No copy of {self.name} is named.")
        self.home, self.bin = home, home / "bin"
        fixed = {"HOME": home, "TMPDIR": home, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "DO_NOT_TRACK": 1}
        settings = shlex.join(f"{name}={value}" for name, value in (fixed | variables).items())
        command = shlex.join(map(str, [*shlex.split(_COMMANDS[self.name]), *words]))
        self.bin.mkdir()
        script = f'#!/bin/sh\nexec env -i {settings} ${{{passed_on}:+"{passed_on}=${passed_on}"}} {command} "$@"\n'
        (self.bin / self.name).write_text(script)
        (self.bin / self.name).chmod(0o755)

    def command(self, *arguments):
        return subprocess.run([self.bin / self.name, *arguments], capture_output=True, text=True, check=True).stdout

    @contextmanager
    def running(self):
        log = self.home / "gateway.log"
        with log.open("w") as output:
            command = [self.bin / self.name, "gateway", "run"]
            process = subprocess.Popen(command, cwd=self.home, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        with process:
            try:
                wait_until(lambda: process.poll() is not None or self.is_ready(log.read_text()), "the gateway to start")
                assert process.poll() is None
                yield
            finally:
                process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(30)
                process.kill()
                print(log.read_text()[-4000:])  # pytest shows it if the test fails


class Hermes(_Program):
    name, period = "hermes", 10

    def __init__(self, home, model):
        launcher = Path(__file__).with_name("hermes_launcher.py")
        super().__init__(home, ["-P", launcher], {"HERMES_DISABLE_LAZY_INSTALLS": 1}, "HERMES_HOME")
        self.workspace = home / ".hermes"
        self.workspace.mkdir()
        endpoint = {"provider": "custom", "base_url": f"{model.origin}/v1", "api_key": "made-up"}
        settings = {
            "model": endpoint | {"default": "scripted", "context_length": 200_000},
            "terminal": {"cwd": str(self.workspace)},
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
            "model_catalog": {"enabled": False},
        }
        (self.workspace / "config.yaml").write_text(json.dumps(settings))

    def is_ready(self, _):
        return (self.workspace / "cron" / "ticker_heartbeat").exists()

    def shell(self, command):
        return Use("terminal", {"command": command})

    def add_job(self, name, prompt, deliver="local"):
        self.command("cron", "create", f"* * * * * */{self.period}", prompt, "--name", name, "--deliver", deliver)

    def add_job_for_no_channel(self, name, prompt):
        self.add_job(name, prompt, "telegram:1")


class OpenClaw(_Program):
    name, period = "openclaw", 30

    def __init__(self, home, model):
        switches = ("NO_AUTO_UPDATE", "DISABLE_BONJOUR", "OFFLINE", "NO_RESPAWN")
        super().__init__(home, [], {f"OPENCLAW_{switch}": 1 for switch in switches}, "OPENCLAW_STATE_DIR")
        self.workspace = home / ".openclaw" / "workspace"
        self.workspace.mkdir(parents=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        provider = {"baseUrl": f"{model.origin}/v1", "apiKey": "made-up", "api": "openai-completions"}
        provider["models"] = [{"id": "scripted", "name": "scripted", "contextWindow": 200_000}]
        settings = {
            "gateway": {"mode": "local", "port": port, "bind": "loopback", "auth": {"token": "made-up-token"}},
            "models": {"catalogRefresh": {"enabled": False}, "providers": {"local": provider}},
            "agents": {"defaults": {"model": "local/scripted", "heartbeat": {"every": "0m"}, "skipBootstrap": True}},
            "update": {"checkOnStart": False},
            "logging": {"file": str(home / "openclaw.log")},
        }
        settings |= {part: {"enabled": False} for part in ("telemetry", "plugins", "browser")}
        (self.workspace.parent / "openclaw.json").write_text(json.dumps(settings))

    def is_ready(self, log):
        return "[gateway] ready" in log

    def shell(self, command):
        return Use("exec", {"command": command})

    def add_job(self, name, prompt, delivery=("--no-deliver",)):
        schedule = ("--cron", f"*/{self.period} * * * * *", "--exact")
        self.command("cron", "add", "--name", name, "--message", prompt, *delivery, *schedule)

    def add_job_for_no_channel(self, name, prompt):
        self.add_job(name, prompt, ("--announce", "--channel", "telegram", "--to", "1"))


def start_world(name, home, model, monkeypatch):
    """The agent, by its name or nanobot's release, and a reflect that watches it."""
    if program := {"hermes": Hermes, "openclaw": OpenClaw}.get(name):
        agent = program(home, model)
        monkeypatch.setenv("PATH", f"{agent.bin}{os.pathsep}{os.environ['PATH']}")
    else:
        agent = Nanobot(home, model, name)
    (home / "reflect").mkdir()
    world = World(home / "reflect")
    world.path = agent.workspace
    world.configure(workspace={"agent": agent.name, "path": str(agent.workspace)}, timezone=ZONE)
    return agent, world
