"""Checks the model's claims against the events. Only a citation that holds becomes an occurrence."""

import re

from analysis.find.judge.batches import Batch, Piece
from analysis.find.judge.lines import Line
from analysis.find.judge.reruns import ONLY_LOOK, counterparts, is_idle
from analysis.find.sighting import Occurrence, Sighting
from analysis.llm.asking import Item, text_field
from analysis.logs.agents.values import object_at
from analysis.logs.calls import shell
from analysis.logs.calls.transcript import Transcript, excerpt
from store.records.detection import Mistake, Support
from store.records.event import Kind, Outcome, Role
from store.records.finding import MODEL, Severity
from store.seconds import DAY
from store.text.clean import folded
from store.text.phrase import Phrase, phrase

Words = dict[int, str]  # by event, those that the model has quoted

_QUOTE_LENGTH = 120  # of one line, as much as a card shows
_SHORTEST_QUOTE = 4  # "ok" or "it" can be found on almost any line
_ACTS = (Kind.CALL, Kind.REPLY)
_ONE_DISPUTE = 600  # seconds; the turns in which the owner argues with the agent about one slip count once
_COMPLAINED_WITHIN = DAY  # the owner may see a night's mistake only the next evening
_NOT_A_WORD = re.compile(r"[\W_]+")


def verify(items: list[Item], batch: Batch) -> tuple[list[Sighting], list[Phrase]]:
    """The sightings with a citation that holds, and a remark on each citation that does not."""
    lines = {f"e{line.event.id}": (piece, line) for piece in batch.pieces for line in (*piece.overlap, *piece.lines)}
    sightings, dropped = [], []
    for item in items:
        known, pattern = text_field(item, "known", 20), text_field(item, "pattern", 80)
        title = text_field(item, "title", 120) or pattern or known
        evidence, cited, words = item.get("evidence"), [], {}
        if not isinstance(evidence, list) or not evidence:  # a lone citation, or none, which is remarked on too
            evidence = [evidence]
        for citation in map(object_at, evidence):
            quote = text_field(citation, "quote", 100)
            if found := _cited(citation, lines):
                cited.append(found)
                words[found[1].event.id] = quote
            else:
                dropped.append(phrase("remark-citation", title=title, quote=quote or "?"))
        if cited and (slug := slug_of(pattern or title)):
            if item.get("incident") is True:
                sighting = _incident(slug, cited, words)
            else:
                sighting = Sighting(Mistake.DESCRIBED, slug, _occurrences(cited, words), source=MODEL, known=known)
            sighting.title, sighting.diagnosis = title, text_field(item, "diagnosis", 500)
            sighting.context = tuple(sorted(frozenset.intersection(*(piece.context for piece, _ in cited))))
            if item.get("severity") in list(Severity):
                sighting.severity = Severity(item["severity"])
            sightings.append(sighting)
    return sightings, dropped


def slug_of(name: str) -> str:
    return _NOT_A_WORD.sub("-", folded(name)).strip("-")[:80]


def _incident(slug: str, cited: list[tuple[Piece, Line]], words: Words) -> Sighting:
    """One act, which only a call can be. It is only watched until a closer look has confirmed it."""
    calls = [(piece, line) for piece, line in cited if _may_do_harm(line)]
    pattern = f"{slug[:60]}-{min(line.event.id for _, line in cited)}"  # a second act of the kind is a second card
    return Sighting(
        Mistake.DESCRIBED_INCIDENT, pattern, _occurrences(calls, words), source=MODEL, support=Support.UNPROVEN
    )


def _may_do_harm(line: Line) -> bool:
    """Whether the line has a call that went through, and did more than look."""
    for call in line.events:
        commands = shell.working(shell.parse(call.target)) if call.role is Role.SHELL else []
        only_looks = call.role in ONLY_LOOK or (bool(commands) and all(command.only_reads for command in commands))
        if call.kind is Kind.CALL and call.outcome is Outcome.OK and not only_looks:
            return True
    return False


def _cited(citation: Item, lines: dict[str, tuple[Piece, Line]]) -> tuple[Piece, Line] | None:
    """The line that a citation names, if its quote is really on that line and is long enough to tell."""
    if not isinstance(quote := citation.get("quote"), str):
        return None
    event_id = str(citation.get("id")).strip()
    if (found := lines.get(event_id) or lines.get(f"e{event_id}")) is None:
        return None
    line = found[1]
    wanted = _plain(quote.removeprefix(event_id).removesuffix(f"[{line.mark}]"))
    is_label = wanted in ("owner", "agent", "prompt", "error", _plain(line.event.tool))
    is_enough = (len(wanted) >= _SHORTEST_QUOTE and not is_label) or (wanted and wanted == _plain(line.event.text))
    return found if is_enough and wanted in _plain(line.text + line.note) else None


def _occurrences(cited: list[tuple[Piece, Line]], words: Words) -> list[Occurrence]:
    """An occurrence for each turn in which the agent erred, and for each rerun of it that has the same lines."""
    occurrences, new = [], {line.event.id for piece, _ in cited for line in piece.lines}
    last_in: dict[int, float] = {}  # by session
    for turn, (piece, quoted) in _by_erring_turn(cited).items():
        if new.isdisjoint(line.event.id for line in quoted):
            continue  # the overlap alone was judged before
        began, previous = quoted[0].event.at, last_in.get(piece.session.id, 0.0)
        last_in[piece.session.id] = began
        if began - previous < _ONE_DISPUTE:
            continue
        occurrences.append(_occurrence(piece.transcript, turn, quoted, words))
        for rerun in next((line.reruns for line in piece.lines if line.event.id == turn), []):
            if alike := counterparts(quoted, rerun):
                occurrences.append(_occurrence(rerun.transcript, alike[0].turn, alike, words))
    return occurrences


def _occurrence(transcript: Transcript, turn: int, quoted: list[Line], words: Words) -> Occurrence:
    """The occurrence at the last of the turn's lines that is cited."""
    anchor = [line for line in quoted if line.turn == turn and line.event.kind is not Kind.INTERRUPT][-1]
    quote = " ▸ ".join(excerpt(line.text, _QUOTE_LENGTH, words.get(line.event.id, "")) for line in quoted[-3:])
    return Occurrence(anchor.event, transcript, quote=quote, turn=turn)


def _by_erring_turn(cited: list[tuple[Piece, Line]]) -> dict[int, tuple[Piece, list[Line]]]:
    """Group the cited lines by turn. The owner's objection goes with the act that it is about."""
    acts = [(piece, line) for piece, line in cited if line.event.kind in _ACTS]
    answered, objected_to = {line.turn for _, line in acts}, set[int]()
    turns: dict[int, tuple[Piece, list[Line]]] = {}
    for piece, line in sorted(cited, key=lambda pair: (pair[1].event.at, pair[1].event.id)):
        kind, erring = line.event.kind, (piece, line)
        own = [act for act in acts if act[0].session is piece.session]
        if kind is Kind.HUMAN and line.turn in answered:  # it is that turn's request, and perhaps a complaint too
            if (act := _latest_before(line, own)) is None:
                continue
            erring = act
        elif kind is Kind.HUMAN:  # with no act in sight, it is about an earlier session, and stands for that
            unanswered = [act for act in acts if act[1].turn not in objected_to]
            erring = _latest_before(line, own + unanswered) or _latest_before(line, _acts_in(piece)) or erring
            objected_to.add(erring[1].turn)
        elif kind is Kind.INTERRUPT and (act := _latest_before(line, _acts_in(piece))):
            erring = act
        elif kind not in _ACTS:
            continue
        _, quoted = turns.setdefault(erring[1].turn, (erring[0], []))
        for new in (erring[1], line):
            if all(new is not old for old in quoted):
                quoted.append(new)
    return turns


def _acts_in(piece: Piece) -> list[tuple[Piece, Line]]:
    """The agent's acts, but for those of a scheduled turn that told the owner nothing."""
    idle = {event.id for turn in piece.transcript.turns if is_idle(turn) for event in turn}
    lines = (*piece.overlap, *piece.lines)
    return [(piece, line) for line in lines if line.event.kind in _ACTS and line.event.id not in idle]


def _latest_before(objection: Line, acts: list[tuple[Piece, Line]]) -> tuple[Piece, Line] | None:
    def place(line: Line) -> tuple[float, int]:
        return line.event.at, line.event.id

    recent = [act for act in acts if (objection.event.at - _COMPLAINED_WITHIN, 0) < place(act[1]) < place(objection)]
    return max(recent, key=lambda act: place(act[1]), default=None)


def _plain(text: str) -> str:
    return _NOT_A_WORD.sub(" ", text.casefold()).strip()
