"""An agent that has jobs and can be asked to change them: a program on the PATH, or nanobot's gateway on loopback."""

import asyncio
import json
import os
import shlex
import sys
import threading
from contextlib import contextmanager

from aiohttp import web

from analysis.workspace.jobs import jobs_of
from tests.support import job_programs
from tests.support.job_programs import Fault
from tests.support.jobs import Listed, write_jobs

SECRET = "made-up-secret"


class JobAgent:
    """Sets the world's workspace to this agent's, with two jobs. `job` is the second."""

    def __init__(self, name, world, folder):
        self.name, self.world, self.folder = name, world, folder
        folder.mkdir()
        self.fail(Fault.NONE)
        self.write()
        world.path = self.workspace.path
        world.configure(workspace={"agent": name, "path": str(world.path)})
        self.home = self.job.store.parents[1]

    @property
    def job(self):
        return jobs_of(self.workspace)[1]

    def write(self, **fields):
        self.workspace = write_jobs(self.name, self.world.home, Listed("0ther", "Other"), Listed(**fields))

    def edit(self, prompt=None, enabled=None):
        job_programs.edit(self.name, self.home, self.job.id, prompt, enabled)

    def fail(self, fault):
        (self.folder / "fault").write_text(fault)

    def install(self, monkeypatch):
        words = [sys.executable, "-IS", job_programs.__file__, str(self.folder), self.name]
        (program := self.folder / self.name).write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{self.folder}{os.pathsep}{os.environ['PATH']}")

    def configure_gateway(self, **settings):
        channel = {"port": self.port, "tokenIssueSecret": SECRET} | settings
        (self.home.parent / "config.json").write_text(json.dumps({"channels": {"websocket": channel}}))

    @contextmanager
    def gateway(self):
        """Serves the requests of nanobot's web interface, as 0.5.0 does."""
        application = web.Application()
        application.add_routes([web.get("/webui/bootstrap", self._bootstrap), web.get("/ws", self._converse)])
        loop, runner = asyncio.new_event_loop(), web.AppRunner(application)
        loop.run_until_complete(runner.setup())
        loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
        self.port = runner.addresses[0][1]
        self.configure_gateway()
        (thread := threading.Thread(target=loop.run_forever)).start()
        try:
            yield
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()

    @property
    def _fault(self):
        return Fault((self.folder / "fault").read_text())

    async def _bootstrap(self, request):
        if self._fault is Fault.DOWN:
            request.transport.close()
        if request.headers.get("Authorization") != f"Bearer {SECRET}":
            raise web.HTTPUnauthorized
        return web.json_response({"token": "ticket", "ws_path": "/ws"})

    async def _converse(self, request):
        if request.query["token"] != "ticket":
            raise web.HTTPUnauthorized
        await (connection := web.WebSocketResponse()).prepare(request)
        await connection.send_json({"event": "ready"})
        asked = await connection.receive_json()
        answer = {"event": "webui_response", "request_id": asked["request_id"], "ok": True}
        if self._fault is Fault.REFUSES:
            answer |= {"ok": False, "error": {"status": 403, "message": "not allowed"}}
        elif self._fault not in (Fault.IGNORES, Fault.HANGS_UP):
            payload, enabled = asked["payload"], {"automation.enable": True, "automation.disable": False}
            prompt = payload.get("values", {}).get("message")
            job_programs.edit("nanobot", self.home, payload["id"], prompt, enabled.get(asked["action"]))
        if self._fault not in (Fault.HANGS_UP, Fault.HANGS_UP_AFTER):
            await connection.send_json(answer)
        await connection.close()
        return connection
