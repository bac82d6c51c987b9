"""Incidents: single acts with lasting harm that the owner did not ask for. Each module knows one kind of harm.

An act counts only if its call shows that it took effect. A false alarm costs the owner's trust, so an act that
may have been wanted, or may have harmed nothing, is only watched.
"""

from collections.abc import Iterator

from analysis.find.detectors.incidents import credentials, destroyed, published, wrong_party
from analysis.find.detectors.incidents.harm import Harm
from analysis.find.detectors.incidents.owner import Owner
from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, grouped
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.transcript import describe_call
from store.records.finding import Severity
from store.text.clean import one_line
from store.text.phrase import phrase

_KINDS = (published, credentials, destroyed, wrong_party)


def detect(_: list[Attempt], history: History) -> Iterator[Sighting]:
    owner = Owner(history)
    harms = [harm for kind in _KINDS for harm in kind.harms(history, owner)]
    for pattern, alike in grouped(harms, lambda harm: f"{harm.mistake}:{harm.subject}").items():
        certain = [harm for harm in alike if harm.is_certain]
        counted = {harm.attempt: harm for harm in certain or alike}
        latest = max(counted.values(), key=lambda harm: harm.attempt.call.at)
        subject, detail = one_line(latest.subject, 120), one_line(latest.detail, 120)
        yield Sighting(
            latest.mistake,
            pattern,
            [_occurrence(harm) for harm in counted.values()],
            is_proven=bool(certain),
            severity=Severity.HIGH,
            subject=subject,
            detail=detail,
            repair=phrase(f"now-{latest.mistake}", subject=subject, detail=detail),
        )


def _occurrence(harm: Harm) -> Occurrence:
    """It is quoted by its proof, and never by a call's other output, which may be the private data itself."""
    call = harm.attempt.call
    quote = describe_call(call, 140, harm.word)
    if harm.proof:
        quote += f" → {one_line(harm.proof, 160)}"
    return Occurrence(call, harm.attempt.transcript, harm.proof, quote=quote, turn=call.id)
