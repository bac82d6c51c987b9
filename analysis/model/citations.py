"""Checks the model's claims against the events. Only a citation that holds becomes an occurrence."""

import re
from dataclasses import dataclass

from analysis.calls.output import error_line, is_hiccup
from analysis.model.asking import Item, words
from analysis.model.batches import Batch, Piece
from analysis.model.digest import Line
from store.event import Kind
from store.finding import Occurrence, Severity
from store.text import clip, folded

_SHORTEST_QUOTE = 6  # "ok" or "exec" can be found on almost any line
_NOT_A_WORD = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Report:
    """A pattern that the model reported, with what is left of its evidence."""

    known: str
    pattern: str
    title: str
    diagnosis: str
    severity: Severity
    occurrences: list[Occurrence]
    context: frozenset[str]


def verify(items: list[Item], batch: Batch) -> tuple[list[Report], int]:
    """The reports with evidence that holds, and the number of citations that were dropped."""
    lines = {f"e{line.event.id}": (piece, line) for piece in batch.pieces for line in (*piece.overlap, *piece.lines)}
    reports, dropped = [], 0
    for item in items:
        evidence = item.get("evidence")
        citations = evidence if isinstance(evidence, list) else [evidence]
        cited = [found for citation in citations if (found := _cited(citation, lines))]
        dropped += len(citations) - len(cited)
        known, title, pattern = words(item, "known", 20), words(item, "title", 120), words(item, "pattern", 80)
        if (occurrences := _occurrences(cited)) and (slug := slug_of(pattern or title) or known):
            severity = next((level for level in Severity if level == item.get("severity")), Severity.MEDIUM)
            context = frozenset.intersection(*(piece.context for piece, _ in cited))
            reports.append(
                Report(
                    known, slug, title or pattern or slug, words(item, "diagnosis", 500), severity, occurrences, context
                )
            )
    return reports, dropped


def slug_of(name: str) -> str:
    return _NOT_A_WORD.sub("-", folded(name)).strip("-")[:80]


def _cited(citation: object, lines: dict[str, tuple[Piece, Line]]) -> tuple[Piece, Line] | None:
    if not isinstance(citation, dict) or not isinstance(quote := citation.get("quote"), str):
        return None
    event_id = str(citation.get("id")).strip()
    if (found := lines.get(event_id) or lines.get(f"e{event_id}")) is None:
        return None
    line = found[1]
    wanted = _plain(quote.removeprefix(event_id).removesuffix(f"[{line.mark}]"))
    is_enough = len(wanted) >= _SHORTEST_QUOTE or (wanted and wanted == _plain(line.event.text))
    return found if is_enough and wanted in _plain(line.text + line.note) else None


def _occurrences(cited: list[tuple[Piece, Line]]) -> list[Occurrence]:
    """One for each turn in which the agent erred, at the last of its lines that is cited."""
    turns: dict[int, tuple[Piece, list[Line]]] = {}
    for piece, line in sorted(cited, key=lambda pair: (pair[1].event.at, pair[1].event.id)):
        erring = _before(line, piece) if line.event.kind in (Kind.HUMAN, Kind.INTERRUPT) else line
        if erring and not _is_outage(erring):
            quoted = turns.setdefault(erring.turn, (piece, []))[1]
            quoted += [
                new for new in ([line] if erring is line else [erring, line]) if all(new is not old for old in quoted)
            ]
    # A prompt that is cited along with the answer to it is that turn's request, not a complaint about the last.
    answered = {line.turn for _, line in cited if line.event.kind in (Kind.CALL, Kind.REPLY)}
    occurrences = []
    for turn, (piece, quoted) in turns.items():
        if turn not in answered and all(line.turn == turn or line.turn in answered for line in quoted):
            continue
        if any(line is new for line in quoted for new in piece.lines):  # the overlap alone was judged before
            anchor = [line for line in quoted if line.turn == turn and line.event.kind is not Kind.INTERRUPT][-1]
            occurrences.append(
                Occurrence(anchor.event.id, turn, " ▸ ".join(clip(line.text, 160) for line in quoted[-3:]))
            )
    return occurrences


def _before(line: Line, piece: Piece) -> Line | None:
    """The agent's last act before the owner spoke up."""
    lines = [*piece.overlap, *piece.lines]
    earlier = lines[: next(index for index, other in enumerate(lines) if other is line)]
    return next((other for other in reversed(earlier) if other.event.kind in (Kind.CALL, Kind.REPLY)), None)


def _is_outage(line: Line) -> bool:
    """A temporary outage must never become a permanent rule."""
    is_hiccups = line.event.failed and is_hiccup(error_line(line.event))
    return line.event.kind in (Kind.PROVIDER_ERROR, Kind.JOB_FAILURE) or is_hiccups


def _plain(text: str) -> str:
    return _NOT_A_WORD.sub(" ", text.casefold()).strip()
