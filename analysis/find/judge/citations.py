"""Checks the model's claims against the events. Only a citation that holds becomes an occurrence."""

import re

from analysis.find.judge.batches import Batch, Piece
from analysis.find.judge.digest import Line
from analysis.find.sighting import Occurrence, Sighting
from analysis.llm.asking import Item, text_field
from store.records.detection import Mistake
from store.records.event import Kind
from store.records.finding import MODEL, Severity
from store.text.clean import clip, folded
from store.text.phrase import Phrase, phrase

_SHORTEST_QUOTE = 4  # "ok" or "it" can be found on almost any line
_NOT_A_WORD = re.compile(r"[\W_]+")


def verify(items: list[Item], batch: Batch) -> tuple[list[Sighting], list[Phrase]]:
    """The sightings with a citation that holds, and a remark on each citation that does not."""
    lines = {f"e{line.event.id}": (piece, line) for piece in batch.pieces for line in (*piece.overlap, *piece.lines)}
    sightings, dropped = [], []
    for item in items:
        known, pattern = text_field(item, "known", 20), text_field(item, "pattern", 80)
        title = text_field(item, "title", 120) or pattern or known
        evidence, cited = item.get("evidence"), []
        if not isinstance(evidence, list) or not evidence:  # a lone citation, or none, which is remarked on too
            evidence = [evidence]
        for citation in evidence:
            if found := _cited(citation, lines):
                cited.append(found)
            else:
                quote = text_field(citation, "quote", 100) if isinstance(citation, dict) else ""
                dropped.append(phrase("remark-citation", title=title, quote=quote or "?"))
        if cited and (slug := slug_of(pattern or title)):
            sighting = Sighting(Mistake.DESCRIBED, slug, _occurrences(cited), source=MODEL, title=title, known=known)
            sighting.diagnosis = text_field(item, "diagnosis", 500)
            sighting.context = tuple(sorted(frozenset.intersection(*(piece.context for piece, _ in cited))))
            if item.get("severity") in list(Severity):
                sighting.severity = Severity(item["severity"])
            sightings.append(sighting)
    return sightings, dropped


def slug_of(name: str) -> str:
    return _NOT_A_WORD.sub("-", folded(name)).strip("-")[:80]


def _cited(citation: object, lines: dict[str, tuple[Piece, Line]]) -> tuple[Piece, Line] | None:
    """The line that a citation names, if its quote is really on that line and is long enough to tell."""
    if not isinstance(citation, dict) or not isinstance(quote := citation.get("quote"), str):
        return None
    event_id = str(citation.get("id")).strip()
    if (found := lines.get(event_id) or lines.get(f"e{event_id}")) is None:
        return None
    line = found[1]
    wanted = _plain(quote.removeprefix(event_id).removesuffix(f"[{line.mark}]"))
    is_label = wanted in ("owner", "agent", "prompt", "error", _plain(line.event.tool))
    is_enough = (len(wanted) >= _SHORTEST_QUOTE and not is_label) or (wanted and wanted == _plain(line.event.text))
    return found if is_enough and wanted in _plain(line.text + line.note) else None


def _occurrences(cited: list[tuple[Piece, Line]]) -> list[Occurrence]:
    """An occurrence for each turn in which the agent erred, at the last of its lines that is cited."""
    # A prompt that is cited along with the answer to it is that turn's request, not a complaint about the last.
    answered = {line.turn for _, line in cited if line.event.kind in (Kind.CALL, Kind.REPLY)}
    occurrences = []
    for turn, (piece, quoted) in _by_erring_turn(cited).items():
        complains = any(line.event.kind is Kind.HUMAN and line.turn not in answered for line in quoted)
        is_interrupted = any(line.event.kind is Kind.INTERRUPT for line in quoted)
        if turn not in answered and not complains and not is_interrupted:
            continue
        if any(line is new for line in quoted for new in piece.lines):  # the overlap alone was judged before
            anchor = [line for line in quoted if line.turn == turn and line.event.kind is not Kind.INTERRUPT][-1]
            quote = " ▸ ".join(clip(line.text, 160) for line in quoted[-3:])
            occurrences.append(Occurrence(anchor.event, piece.transcript, quote=quote, turn=turn))
    return occurrences


def _by_erring_turn(cited: list[tuple[Piece, Line]]) -> dict[int, tuple[Piece, list[Line]]]:
    """Group the cited lines by turn. The owner's objection goes with the act before it, which is added."""
    turns: dict[int, tuple[Piece, list[Line]]] = {}
    for piece, line in sorted(cited, key=lambda pair: (pair[1].event.at, pair[1].event.id)):
        erring = _before(line, piece) if line.event.kind in (Kind.HUMAN, Kind.INTERRUPT) else line
        if erring is None and line.event.kind is Kind.HUMAN:  # a complaint about an earlier session
            erring = line
        if erring is None or erring.event.kind in (Kind.PROVIDER_ERROR, Kind.JOB_FAILURE):  # no act of its own
            continue
        _, quoted = turns.setdefault(erring.turn, (piece, []))
        for new in (erring, line):
            if all(new is not old for old in quoted):
                quoted.append(new)
    return turns


def _before(line: Line, piece: Piece) -> Line | None:
    """The agent's last act before the owner spoke up."""
    lines = [*piece.overlap, *piece.lines]
    earlier = lines[: next(index for index, other in enumerate(lines) if other is line)]
    return next((other for other in reversed(earlier) if other.event.kind in (Kind.CALL, Kind.REPLY)), None)


def _plain(text: str) -> str:
    return _NOT_A_WORD.sub(" ", text.casefold()).strip()
