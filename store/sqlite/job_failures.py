"""The runs of a job that are known to have gone wrong. reflect keeps some that the agent forgets."""

from store.records.event import Event, Kind
from store.records.job import JobRun, thread_of_job
from store.sqlite.database import Database, from_json

_QUERY = """SELECT body FROM events JOIN event_bodies USING (id)
            WHERE workspace = ? AND thread = ? AND at >= ? AND kind = ? ORDER BY at"""


async def of_job(db: Database, workspace: str, job_id: str, since: float) -> list[JobRun]:
    bodies = await db.column(_QUERY, workspace, thread_of_job(job_id), since, Kind.JOB_FAILURE.value)
    failures = [from_json(body, Event) for body in bodies]
    return [JobRun(failure.at, failure.ending, failure.text) for failure in failures]
