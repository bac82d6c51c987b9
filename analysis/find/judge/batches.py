"""Packs what the model has not judged yet into prompts that fit its context, newest first."""

import asyncio
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from analysis.find.judge.digest import digest
from analysis.find.judge.excerpts import Topic, show_files
from analysis.find.judge.known import known_patterns, lessons
from analysis.find.judge.lines import Line
from analysis.find.judge.tools import CALLS_NOT_RECORDED, calls_recorded_from, tools_used
from analysis.find.judge.voice import Voice
from analysis.llm.asking import Question, room_for_data, tagged
from analysis.logs.agents.agent import ELSEWHERE
from analysis.logs.calls.transcript import Transcript
from analysis.logs.transcripts import transcripts
from analysis.logs.workspace import Workspace
from analysis.workspace.instructions import Instructions
from store.records.event import Kind
from store.sqlite import findings, sessions
from store.sqlite.database import Database
from store.sqlite.sessions import Session

_OVERLAP_LINES = 8  # a correction needs the turn before it
# The most of a prompt that each part before the log may take.
_KNOWN_SHARE, _LESSONS_SHARE, _FILES_SHARE, _SKILLS_SHARE = 0.1, 0.1, 0.13, 0.03
_TAGS_AND_TOOLS = 500  # characters


@dataclass(frozen=True)
class Piece:
    """A session, or a stretch of one."""

    transcript: Transcript
    heading: str
    context: frozenset[str]  # the skills and notes that the agent read in it
    overlap: Sequence[Line]  # judged elsewhere
    lines: Sequence[Line]

    @property
    def session(self) -> Session:
        return self.transcript.session

    def __str__(self) -> str:
        earlier = ["(earlier, for context only)", *map(str, self.overlap), "(new)"] if self.overlap else []
        return "\n".join([self.heading, *earlier, *map(str, self.lines)])

    def split(self, room: int) -> Iterator["Piece"]:
        """Cut it into pieces of at most `room` characters, each of which repeats a few lines of the one before."""
        overlap, lines = self.overlap, list(self.lines)
        while lines:
            while sum(len(str(line)) for line in overlap) > room // 4:
                overlap = overlap[1:]
            size = len(str(replace(self, overlap=overlap, lines=())))
            count = 0
            for line in lines:
                size += len(str(line)) + 1
                if size > room:
                    break
                count += 1
            count = max(count, 1)  # a line that is too long goes alone
            taken, lines = lines[:count], lines[count:]
            yield replace(self, overlap=overlap, lines=taken)
            overlap = [*overlap, *taken][-_OVERLAP_LINES:]


@dataclass(frozen=True)
class Batch:
    """The pieces of sessions that go into one prompt."""

    workspace: Workspace
    pieces: Sequence[Piece]

    @property
    def text(self) -> str:
        return "\n\n".join(map(str, self.pieces))

    @property
    def newest(self) -> float:
        return max(piece.session.ended for piece in self.pieces)

    @property
    def sessions(self) -> list[Session]:
        """Those that it shows, and those whose turns went like one that it shows."""
        reruns = [rerun for piece in self.pieces for line in piece.lines for rerun in line.reruns]
        return [piece.session for piece in self.pieces] + [rerun.transcript.session for rerun in reruns]

    @property
    def context(self) -> set[str]:
        """What was loaded in any piece. A kind of thread that takes files away counts only if every piece is of it."""
        contexts = [piece.context for piece in self.pieces]
        loads = {name for context in contexts for name in context if not name.startswith(("within:", ELSEWHERE))}
        return loads.union(frozenset.intersection(*contexts))

    @property
    def trouble(self) -> str:
        """What the owner seems to object to, by which the lines of a long file are picked."""
        marked = [line.event for piece in self.pieces for line in piece.lines if line.mark]
        return " ".join(event.text for event in marked if event.kind is Kind.HUMAN)

    def halves(self) -> list["Batch"]:
        """The batch as two smaller ones, or none if it cannot be split any further."""
        pieces = list(self.pieces if len(self.pieces) > 1 else self.pieces[0].split(len(self.text) * 2 // 3))
        middle = len(pieces) // 2
        return [Batch(self.workspace, half) for half in (pieces[:middle], pieces[middle:])] if middle else []


async def plan(
    db: Database, workspace: Workspace, since: float, context_tokens: int, *, again: bool = False
) -> list[Batch]:
    """Pack the unjudged sessions that ended after `since` into batches. With `again`, the judged ones too."""
    taken = _KNOWN_SHARE + _FILES_SHARE + _SKILLS_SHARE + _LESSONS_SHARE * bool(workspace.known_lessons)
    room = int(room_for_data("judge", context_tokens) * (1 - taken)) - _TAGS_AND_TOOLS
    due = [session for session in await sessions.ended_since(db, workspace.name, since) if again or not session.judged]
    calls_from = calls_recorded_from(await sessions.counted(db, workspace.name))
    routines: dict[Hashable, Line] = {}
    digests = []
    async for transcript in transcripts(db, workspace, sorted(due, key=lambda session: -session.ended)):
        counted = await findings.counted_in(db, transcript.session.id)
        digests.append((transcript, await asyncio.to_thread(digest, transcript, counted, routines)))
    packed: list[list[Piece]] = []
    used = room  # so that the first piece opens a batch
    for transcript, lines in digests:  # only now is each line's count of reruns known, and so its length
        for piece in await asyncio.to_thread(_pieces, transcript, _heading(transcript, calls_from), lines, room, again):
            used += len(str(piece)) + 2  # with the blank line before it
            if used > room:
                packed.append([])
                used = len(str(piece))
            packed[-1].append(piece)
    return [Batch(workspace, pieces) for pieces in packed]


async def question_for(
    db: Database, batch: Batch, instructions: Instructions, context_tokens: int, voice: Voice
) -> Question:
    """Build a batch's prompt, with what varies least first, where a server's prefix cache can use it."""
    room, workspace = room_for_data("judge", context_tokens), batch.workspace
    always = instructions.loaded_in(())
    loaded, topic = instructions.loaded_in(batch.context), Topic(evidence=batch.trouble, needs_orders=True)
    skills = [source for source in loaded if source not in always]
    parts = [
        *show_files(always, loaded, int(room * _FILES_SHARE), topic).values(),
        tagged("tools", await tools_used(db, workspace.name)),
        tagged("lessons", lessons(workspace, int(room * _LESSONS_SHARE))),
        tagged("known", await known_patterns(db, workspace, voice, int(room * _KNOWN_SHARE))),
        *show_files(skills, loaded, int(room * _SKILLS_SHARE), topic).values(),
        tagged("log", batch.text),
    ]
    return Question("judge", voice.language, "".join(parts))


def _heading(transcript: Transcript, calls_from: float) -> str:
    session = transcript.session
    day = datetime.fromtimestamp(session.started, transcript.workspace.zone)
    job = next((event.job for event in transcript.events if event.job), "") if session.scheduled else ""
    heading = f"## {f'job {job[:40]}' if job else session.name[:16]}, {day:%a %Y-%m-%d %Z}"
    return f"{heading} {CALLS_NOT_RECORDED}" if session.started < calls_from else heading


def _pieces(transcript: Transcript, heading: str, lines: list[Line], room: int, again: bool) -> list[Piece]:
    is_new = [again or not all(event.judged for event in line.events) for line in lines]
    if not any(is_new):
        return []
    first = is_new.index(True)
    whole = Piece(
        transcript,
        heading,
        transcript.context_of(transcript.events[-1]),
        lines[max(first - _OVERLAP_LINES, 0) : first],
        [line for line, new in zip(lines, is_new, strict=True) if new],
    )
    return list(whole.split(room))
