"""The sessions that older versions wrote to files, where the database lacks them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from analysis.logs.agents.files import Record
from analysis.logs.agents.hermes import cron
from analysis.logs.agents.hermes.home import Scope
from analysis.logs.agents.hermes.messages import Message
from analysis.logs.agents.hermes.relatives import Relatives, starts_review, without_copy
from analysis.logs.agents.hermes.session_files import SessionFiles
from analysis.logs.agents.hermes.sessions import DATABASE, is_stored
from analysis.logs.agents.hermes.transcript import LOCAL_SOURCES, Transcript
from analysis.logs.agents.log import Log
from analysis.logs.agents.scheduler import jobs_in
from analysis.logs.agents.values import object_at, seconds_of

_KEPT_FROM_SUBAGENTS = {"delegate_task", "clarify", "memory"}


def read(log: Log) -> None:
    """Read a session from its two files. That is done for the one written last, and the other is passed over."""
    path = Path(log.path)
    files, home = SessionFiles.around(path), path.parent.parent
    log.start_over(forget=True)
    is_latest = [latest for _, _, latest in files.versions[-1:]] == [path]
    if not is_latest or is_stored(home, files.name) or not Scope(log.workspace, home).holds(None):
        log.cursor.foreign = True
        return
    about, messages = files.load(log)
    log.answered_by(about.get("model"))
    start = seconds_of(about.get("session_start"), log.workspace.zone)
    if job := cron.job_of(files.name):
        log.thread(cron.thread_of(files.name), scheduled=True)
        names = (cron.name_of(job, folder, jobs_in(folder)) for folder in (home / "cron", files.folder / "cron"))
        Transcript(log, files.name, attended=False, job=next(filter(None, names), job)).read(_dated(messages, start))
    else:
        _read_conversation(log, files, about, messages, start)


def _read_conversation(
    log: Log, files: SessionFiles, about: Record, messages: list[Message], start: float | None
) -> None:
    """A chat, or what stems from one: a background review, a continuation or a subagent."""
    platform = about.get("platform")
    relatives = Relatives(files, messages, log.workspace, jobs=platform == "cron")
    copied = relatives.copied()
    parent = copied[0].name if copied else relatives.delegator()
    attended = platform not in ("cron", "curator")
    reviews = [index for index, message in enumerate(messages) if starts_review(message)]
    is_review = bool(reviews) and not files.transcript
    rescued: list[Message] = []
    if is_review:
        if not (files.folder.parent / DATABASE).is_file():  # or else the conversation is in there
            rescued = relatives.kept_nowhere_else(messages[: reviews[-1]])
        parent = parent or next((other.name for other in relatives.earlier_reviews()), "")
        messages = messages[reviews[-1] :]
    elif copied:
        messages = list(without_copy(messages, copied))
        # A continuation keeps its parent's start. Its id says when it really began.
        start = max(start or 0, seconds_of(files.name[:15], log.workspace.zone) or 0) or None
    elif not files.transcript and (parent or _is_subagent(about, messages)):
        attended = False
    log.thread(files.name, parent=cron.thread_of(parent))
    named = platform not in LOCAL_SOURCES  # the files do not say whether the chat is a group
    transcript = Transcript(log, files.name, attended=attended, names_senders=named)
    transcript.read(_dated(rescued, start))
    transcript.attended = attended and not is_review
    transcript.read(_dated(messages, start))


def _is_subagent(about: Record, messages: Sequence[Message]) -> bool:
    """Whether a session with no known parent looks like a subagent's: one prompt, and certain tools lacking."""
    tools = about.get("tools")
    if not isinstance(tools, list) or not tools:
        return False
    names = {str(object_at(tool, "function").get("name")) for tool in tools}
    return names.isdisjoint(_KEPT_FROM_SUBAGENTS) and sum(message.role == "user" for message in messages) == 1


def _dated(messages: Sequence[Message], start: float | None) -> Iterator[Message]:
    """Give each message without a time that of the one before it, or else the first there is."""
    at = next((message.at for message in messages if message.at), start)
    for message in messages:
        at = message.at or at
        yield message._replace(at=at)
