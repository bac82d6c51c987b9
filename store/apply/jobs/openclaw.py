"""OpenClaw: a request to its gateway, which owns the store. Its program knows the address and the token."""

import msgspec
from msgspec import Struct

from store.apply.jobs import way
from store.records.job import Job
from store.text.clean import decode
from store.text.problem import Problem

SIDE_EFFECT = "card-job-loses-grants"

_GATEWAY_MILLISECONDS = 30_000


class _Payload(Struct):
    kind: str
    message: str = ""
    text: str = ""  # in place of `message`, for a job of the main session


class _Listed(Struct, rename="camel"):
    id: str
    payload: _Payload
    config_revision: str = ""  # older versions have none


class _Page(Struct, rename="camel"):
    jobs: list[_Listed]
    next_offset: int | None = None


class _Error(Struct):
    type: str
    message: str


class _Failure(Struct):
    error: _Error


def require(job: Job) -> None:
    way.find_program("openclaw", job)


async def set_prompt(job: Job, prompt: str) -> None:
    listed = await _listed(job)
    payload = listed.payload
    if (payload.message or payload.text).strip() != job.prompt.strip():
        raise Problem("job-changed", job=job.name)
    field = "text" if payload.kind == "systemEvent" else "message"
    request: dict[str, object] = {"id": job.id, "patch": {"payload": {"kind": payload.kind, field: prompt}}}
    if listed.config_revision:  # then the gateway refuses if somebody else edits the job first
        request["expectedConfigRevision"] = listed.config_revision
    await _call(job, "cron.update", request)


async def set_enabled(job: Job, enabled: bool) -> None:
    await _listed(job)  # a gateway that is down shows here, where it leaves no doubt
    await _call(job, "cron.update", {"id": job.id, "patch": {"enabled": enabled}})


async def _listed(job: Job) -> _Listed:
    """The job as the gateway has it. Older versions cannot be asked for one job alone."""
    offset: int | None = 0
    while offset is not None:
        try:
            output = await _call(job, "cron.list", {"includeDisabled": True, "offset": offset})
            page = msgspec.json.decode(output, type=_Page)
        except way.Unanswered:
            raise Problem("job-gateway-down", job=job.name, command="openclaw gateway") from None
        except msgspec.DecodeError as error:
            raise way.refusal(job, str(error)) from error
        for listed in page.jobs:
            if listed.id == job.id:
                return listed
        offset = page.next_offset
    raise Problem("job-gone")


async def _call(job: Job, method: str, parameters: dict[str, object]) -> bytes:
    options = ("--json", f"--timeout={_GATEWAY_MILLISECONDS}", f"--params={msgspec.json.encode(parameters).decode()}")
    variables = {"OPENCLAW_STATE_DIR": str(way.home_of(job))}
    answer = await way.run(job, "openclaw", "gateway", "call", method, *options, variables=variables)
    if not answer.code:
        return answer.output
    try:
        error = msgspec.json.decode(answer.output, type=_Failure).error
    except msgspec.DecodeError:  # older versions complain in prose, and so does a program that cannot start
        error = _Error("", answer.error or decode(answer.output))
    if (
        error.type == "gateway_transport_error"
        or "gateway closed" in error.message
        or "gateway timeout" in error.message
    ):
        raise way.Unanswered("job-unanswered", job=job.name)
    raise way.refusal(job, error.message)
