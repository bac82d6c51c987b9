"""Runs Claude Code once for each answer, in an empty folder, and leaves no process behind."""

import asyncio
import os
import signal
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import PIPE
from typing import IO

from analysis.llm.claude_code import invocation
from analysis.llm.claude_code.output import Output, quote
from analysis.llm.client import Messages, Model
from analysis.llm.clocks import Clocks
from analysis.llm.errors import Unavailable, reply_too_large
from analysis.llm.settings import ModelSettings
from store import limits

_EXIT_SECONDS = 3  # for the program to tidy up, before it is killed
_COMPLAINT_BYTES = 4096


class ClaudeCodeClient(Model):
    """A `Model` behind the `claude` program, which has no setting for the temperature.

    Its structured output works through a tool, and it is given none, so `as_json` changes nothing.
    """

    def __init__(self, settings: ModelSettings) -> None:
        super().__init__(settings)
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    async def aclose(self) -> None:
        if self._folder:
            self._folder.cleanup()

    async def complete(self, messages: Messages, *, max_tokens: int, as_json: bool = False) -> str:
        output = Output(max_tokens)
        try:
            return await self._run(messages, max_tokens, output)
        except OSError as error:
            raise Unavailable("claude-failed", detail=quote(str(error))) from None
        finally:
            self._count(messages, output.progress, output.usage)

    async def _run(self, messages: Messages, max_tokens: int, output: Output) -> str:
        program = invocation.find_program(self.settings.program)
        if program is None:
            raise Unavailable("claude-missing", program=self.settings.program)
        # The program names its folder in the prompt, so one for all calls lets the provider cache more.
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="reflect-", ignore_cleanup_errors=True)
        # Files, because a pipe that one side neglects would block the other.
        with (
            tempfile.NamedTemporaryFile() as system,
            tempfile.TemporaryFile() as prompt,
            tempfile.TemporaryFile() as complaints,
        ):
            _fill(system, invocation.system_prompt(messages))
            _fill(prompt, invocation.user_prompt(messages))
            command = [str(program), *invocation.arguments(self.settings.name, Path(system.name))]
            async with _running(command, self._folder.name, max_tokens, prompt, complaints) as process:
                await self._follow(process, output)
            if output.result is None:
                complaints.seek(0)
                complaint = quote(complaints.read(_COMPLAINT_BYTES).decode(errors="replace"))
                raise Unavailable("claude-failed", detail=complaint or f"exit {process.returncode}")
        return output.answer()

    async def _follow(self, process: asyncio.subprocess.Process, output: Output) -> None:
        """Read until the result or the end of the output, then let the program exit by itself."""
        assert process.stdout is not None
        clocks = Clocks(self.settings)
        try:
            async with clocks.timer():
                while output.result is None and (line := await _next_line(process.stdout)):
                    output.read(line)
                    clocks.follow(output.progress)
        except TimeoutError:
            raise clocks.explain(output.progress) from None
        await _exit_of(process)  # killed, it would leave files in the owner's home


@asynccontextmanager
async def _running(
    command: Sequence[str], folder: str, max_tokens: int, prompt: IO[bytes], complaints: IO[bytes]
) -> AsyncIterator[asyncio.subprocess.Process]:
    """Start the program, and end it with all that it started, however the block is left."""
    process = await asyncio.create_subprocess_exec(
        *command,
        cwd=folder,
        env=invocation.environment(max_tokens),
        stdin=prompt,
        stdout=PIPE,
        stderr=complaints,
        limit=limits.MODEL_REPLY_BYTES,
        start_new_session=True,
    )
    try:
        yield process
    finally:
        # Not SIGTERM: while it shuts down, it still sends its next request.
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the latter for a group that has ended
            os.killpg(process.pid, signal.SIGKILL)
        await _exit_of(process)


async def _exit_of(process: asyncio.subprocess.Process) -> None:
    """Wait a moment for the program to exit, discarding what it still prints."""
    with suppress(TimeoutError):
        await asyncio.wait_for(process.communicate(), _EXIT_SECONDS)


async def _next_line(stream: asyncio.StreamReader) -> bytes:
    try:
        return await stream.readline()
    except ValueError:
        raise reply_too_large() from None


def _fill(file: IO[bytes], text: str) -> None:
    file.write(text.encode(errors="replace"))
    file.seek(0)
