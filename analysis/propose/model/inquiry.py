"""Answers the few questions that the model may ask about a card. It only reads, and only what is redacted."""

from dataclasses import dataclass, field
from datetime import datetime

from analysis.find.judge.excerpts import GAP, Topic, excerpt, is_personal, readable_lines
from analysis.find.judge.lines import describe, ends, output_of
from analysis.find.judge.reruns import without_numbers
from analysis.llm.asking import Item, tagged, text_field
from analysis.logs.agents.values import objects_in
from analysis.logs.calls.transcript import excerpt as around
from analysis.workspace.instructions import Instructions
from store.records.event import Event, Kind, Outcome
from store.sqlite import events, sessions
from store.sqlite.database import Database
from store.text.clean import clip

MOST_QUESTIONS = 4
LONGEST_ANSWER = 2000  # characters

_SHORTEST_ANSWER = 300
_SHORTEST_SEARCH = 3
_NEIGHBOURS = 3
_HITS = 8
_EVENTS_SEARCHED = 200
_NOTHING = "Nothing found."


@dataclass
class Inquiry:
    """The questions about one card, and their answers so far."""

    db: Database
    instructions: Instructions
    topic: Topic  # of the card; the model's own words unlock no personal line
    room: int  # characters that the prompt can still take
    fetched: list[Event] = field(default_factory=list)
    _answers: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """What is added to the prompt."""
        if not self._answers:
            return ""
        return tagged("answers", "\n\n".join(self._answers)) + f"Questions left: {self._left}.\n"

    def accepted(self, reply: Item) -> list[Item]:
        """Those of the reply's questions that there is still room for."""
        questions = [item for item in objects_in(reply.get("questions")) if item]
        return questions[: self._left]

    async def answer(self, questions: list[Item]) -> None:
        for index, question in enumerate(questions):
            share = min(self._free // (len(questions) - index), LONGEST_ANSWER)
            asked = ", ".join(f"{clip(str(key), 20)}: {text_field(question, key, 80)}" for key in list(question)[:2])
            self._answers.append(clip(f"## {asked}\n{await self._answer_to(question, share)}", share))

    @property
    def _free(self) -> int:
        return self.room - sum(len(answer) + 2 for answer in self._answers) - 60

    @property
    def _left(self) -> int:
        return max(min(MOST_QUESTIONS - len(self._answers), self._free // _SHORTEST_ANSWER), 0)

    async def _answer_to(self, question: Item, room: int) -> str:
        if name := text_field(question, "open", 20):
            return await self._open(name.removeprefix("e"), room)
        if words := text_field(question, "search_events", 80):
            return await self._search_events(words)
        if words := text_field(question, "search_files", 80):
            return self._search_files(words)
        if file := text_field(question, "read", 300):
            return self._read(file, text_field(question, "about", 80), room)
        return "That is no question that can be asked."

    async def _sessions(self) -> list[int]:
        """Those that may be read: neither another workspace's, nor one that the owner has excluded."""
        return [session.id for session in await sessions.counted(self.db, self.instructions.workspace.name)]

    async def _open(self, number: str, room: int) -> str:
        is_number = number.isascii() and number.isdigit() and len(number) < 12
        if not is_number or not await events.is_among(self.db, int(number), await self._sessions()):
            return _NOTHING
        near = await events.around(self.db, int(number), _NEIGHBOURS)
        self.fetched += near
        lines = []
        for event in near:
            text = _whole(event, room // 2) if event.id == int(number) else describe(event, with_output=True)
            lines.append(f"e{event.id} {text}")
        return "\n".join(lines[max(len(lines) - 2 * _NEIGHBOURS, 0) :])

    async def _search_events(self, words: str) -> str:
        if len(words) < _SHORTEST_SEARCH:
            return _NOTHING
        found = await events.holding(self.db, words, await self._sessions(), _EVENTS_SEARCHED)
        unlike: dict[str, Event] = {}
        for event in sorted(found, key=lambda event: (event.kind is Kind.REPLY, event.outcome is not Outcome.OK)):
            unlike.setdefault(without_numbers(_hit(event, words)), event)
        hits = list(unlike.values())[:_HITS]
        self.fetched += hits
        lines = [f"{len(found)} found, of which {sum(event.failed for event in found)} failed calls."]
        for event in hits:
            day = datetime.fromtimestamp(event.at, self.instructions.workspace.zone)
            lines.append(f"e{event.id} {day:%m-%d} {_hit(event, words)}")
        return "\n".join(lines) if hits else _NOTHING

    def _search_files(self, words: str) -> str:
        hits = []
        for source in self.instructions.sources.values() if len(words) >= _SHORTEST_SEARCH else ():
            lines = [line for line in readable_lines(source, self.topic) if words.casefold() in line.casefold()]
            hits += [f"{source.file}: {around(line, 200, words)}" for line in lines if line != GAP][: _HITS // 2]
        return "\n".join(hits) or _NOTHING

    def _read(self, file: str, about: str, room: int) -> str:
        if (source := self.instructions.sources.get(file)) is None:
            return "That is no instruction file, and no script of a skill."
        wanted = Topic(about, self.topic.evidence, about.split() or self.topic.names, [about], needs_orders=True)
        text = excerpt(readable_lines(source, self.topic), room - len(file) - 120, wanted)
        return f"{text}\n(Its personal lines are not shown.)" if is_personal(source) else text


def _whole(event: Event, room: int) -> str:
    if event.kind is not Kind.CALL:
        return describe(event, scale=room / 200)
    call = ends(f"{event.target} {event.arguments}", room * 0.6)
    return f"{event.tool}({call}) → {event.outcome}: {ends(output_of(event), max(room - len(call), 100))}"


def _hit(event: Event, words: str) -> str:
    """An event on one line, cut so that the words show."""
    if event.kind is not Kind.CALL:
        return f"{event.kind}: {around(event.text, 180, words)}"
    call = around(f"{event.target} {event.arguments}", 150, words)
    return f"{event.tool}({call}) → {event.outcome}: {around(output_of(event), 80, words)}"
