"""Keeps what the model said of a finding that already has a name, for the prompt that asks for its patch."""

from collections.abc import Sequence

from msgspec.structs import replace

from store.records.finding import Occurrence
from store.sqlite import finding_parts, findings
from store.sqlite.database import Database
from store.text.clean import one_line

_KEPT = 4


async def keep_noticed(
    db: Database, finding_id: str, title: str, diagnosis: str, occurrences: Sequence[Occurrence]
) -> None:
    finding = await findings.get(db, finding_id)
    if finding is None or not diagnosis or diagnosis == finding.diagnosis:
        return
    example = f" ({one_line(occurrences[-1].quote, 160)})" if occurrences else ""
    noticed = dict.fromkeys((*finding.opinion.noticed, f"{title}: {diagnosis}{example}"))
    await finding_parts.set_opinion(db, finding_id, replace(finding.opinion, noticed=tuple(noticed)[-_KEPT:]))
