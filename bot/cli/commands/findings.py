"""`reflect findings`: the findings in review order, for a person or for a program."""

from contextlib import suppress
from typing import Any

import msgspec

from analysis.workspace.instructions import Instructions
from bot.app.application import App
from bot.app.config import ConfigFile
from bot.app.upgrading import rebuild_findings
from bot.cards.handover import handover
from bot.cards.job_parts import new_sentences
from bot.cards.listing import remark
from bot.terminal.screen import print_json, tell
from bot.words import describe
from bot.words.catalogue import Catalogue, plain
from store.records.case import Case
from store.records.finding import Measure
from store.records.status import Status
from store.sqlite import runs, sessions
from store.sqlite.audit import iso
from store.sqlite.cases import all_cases
from store.text.problem import Problem

_EVIDENCE = 20


async def main(config_file: ConfigFile, *, workspace: str | None, status: str | None, json: bool) -> bool:
    async with App.open(config_file.load_or_discover(), only=workspace) as app:
        await rebuild_findings(app)
        cases = [case for case in app.configured(await all_cases(app.db)) if status in (None, case.status)]
        if json:
            print_json(await _all_as_json(app, cases))
            return True
        # Single sightings are many, and none needs a decision.
        listed = [case for case in cases if status or case.status is not Status.WATCH or case.standing.held]
        totals = {each.name: await sessions.count(app.db, each.name) for each in app.workspaces}
        for case in listed:
            counts = describe.counts(case, totals[case.finding.workspace], app.say)
            details = filter(None, (counts, remark(app, case)))
            tell(
                f"{case.id}  {describe.status(case, app.say):10} {app.titled(case)}",
                *(f"{'':18}{d}" for d in details),
            )
        if not cases and not await runs.last(app.db):
            tell(app.say("status-never"))
        elif len(listed) < len(cases) or not cases:
            tell(app.say("findings-watched", count=len(cases) - len(listed)))
    return True


async def _all_as_json(app: App, cases: list[Case]) -> list[dict[str, Any]]:
    by_workspace = {}
    for workspace in app.workspaces:
        with suppress(Problem):  # a workspace that is gone still has its findings
            by_workspace[workspace.name] = Instructions(workspace)
    listed = []
    for case in cases:
        fields = as_json(case, app.say)
        if instructions := by_workspace.get(case.finding.workspace):
            instructions = instructions.for_finding(case.finding.detection)
            fields["handover"] = await handover(app, case, instructions)
            _add_job(fields, case, instructions)
        listed.append(fields)
    return listed


def _add_job(fields: dict[str, Any], case: Case, instructions: Instructions) -> None:
    """Fill in whose prompt the patch is for, and what it makes of the blamed sentence."""
    source = instructions.sources.get(case.patch.file) if case.patch else None
    if fields["patch"] and source and source.job:
        is_known = source.job.store or any(job.id == source.job.id for job in case.finding.detection.jobs)
        fields["patch"]["job"] = {"id": source.job.id if is_known else None, "name": source.job.name}
        if fields["job"] and fields["job"]["name"] == source.job.name:
            fields["job"]["corrected"] = new_sentences(case, instructions) or None


def as_json(case: Case, say: Catalogue) -> dict[str, Any]:
    finding, standing, cause = case.finding, case.standing, case.finding.cause
    trigger, tally = finding.detection.trigger, finding.detection.tally
    advice = finding.advice if case.status is Status.OPEN else None
    fix = standing.applied[-1] if standing.applied else None
    handled = standing.fix if standing.fix != fix else None
    measure = msgspec.to_builtins(finding.measure) or dict.fromkeys(Measure.__struct_fields__)
    return {
        "id": case.id,
        "workspace": finding.workspace,
        "kind": "incident" if case.policy.is_incident else "mistake",
        "pattern": finding.pattern,
        "title": plain(describe.title(case, say)),
        "diagnosis": plain(describe.sentences(describe.diagnosis(case, say), describe.cause(case, say))),
        "status": case.status,
        "regression": standing.regression,
        "stale": case.stale,
        "severity": case.severity,
        "occurrences": len(case.occurrences),
        "sessions": case.sessions,
        "first_seen": iso(case.occurrences[0].at) if case.occurrences else None,
        "last_seen": iso(case.occurrences[-1].at) if case.occurrences else None,
        "evidence": [{"session": o.session_name, "at": iso(o.at), "quote": o.quote} for o in case.examples(_EVIDENCE)],
        "cost": {"wasted_calls": case.wasted_calls, "wasted_bytes": case.wasted_bytes},
        "cause": cause and {"file": cause.file, "line": cause.line, "text": cause.text, "blame": cause.blame},
        "job": {"name": cause.job, "text": cause.text, "corrected": None} if cause and cause.job else None,
        "trigger": trigger and {"text": trigger.text, "failed": tally.failed, "worked": tally.worked},
        "rehearsal": _rehearsal_json(case),
        "patch": _patch_json(case),
        "advice": advice and plain(say.phrase(advice)),
        "handover": None,
        "held": standing.held and standing.held.note,
        "skips": standing.skips,
        "rejected": standing.rejection and {"at": iso(standing.rejection.at), "reason": standing.rejection.note},
        "applied": fix and {"at": iso(fix.at), "sha": fix.sha, "file": fix.file},
        "handled": handled and {"at": iso(handled.at)},
        "later": iso(standing.hidden_until) if standing.undecided and not case.waits else None,
        "outcome": standing.verdict and {"verdict": standing.verdict, **measure},
        "imported": finding.claim and {"occurrences": finding.claim.occurrences, "sessions": finding.claim.sessions},
    }


def _patch_json(case: Case) -> dict[str, Any] | None:
    patch = case.patch
    if patch is None or case.status is not Status.OPEN:
        return None
    odds = None if case.stale else patch.odds
    return {"file": patch.file, "old_text": patch.old_text, "new_text": patch.new_text, "odds": odds, "job": None}


def _rehearsal_json(case: Case) -> dict[str, Any] | None:
    done = case.finding.rehearsal
    if done is None or case.patch is None or case.status is not Status.OPEN:
        return None
    return {"tries": done.tries, "without": done.without, "with": done.with_patch, "model": done.model}
