"""A change to a target in the owner's words, from its entry in the journal. A new kind of target is worded here."""

from bot.words.catalogue import Catalogue
from store.records.case import Case
from store.records.entry import FIXES, Entry, Verb
from store.records.job import job_id_of


def made(entry: Entry, say: Catalogue) -> str:
    sha = entry.sha[:7]
    if entry.verb is Verb.PAUSED:
        return say("job-was-paused", job=entry.note, sha=sha)
    if job_id_of(entry.file):
        return say("job-applied", job=entry.note, sha=sha)
    return say("applied", file=entry.file, sha=sha)


def reverted(entry: Entry, undone: Entry, say: Catalogue) -> str:
    sha = entry.sha[:7]
    if undone.verb is Verb.PAUSED:
        return say("job-was-resumed", job=entry.note, sha=sha)
    if job_id_of(entry.file):
        return say("job-reverted", old=undone.sha[:7], job=entry.note, sha=sha)
    return say("reverted", old=undone.sha[:7], file=entry.file, sha=sha)


def how_to_undo(entry: Entry, sha: str, command: str, say: Catalogue) -> str:
    """Say how to revert. Plain `git revert` is named only for a commit that holds the change alone and as it is."""
    if job_id_of(entry.file):
        return say("job-undo", command=command, sha=sha[:7])
    if entry.swept or entry.masked or not sha.startswith(entry.sha):
        return say("applied-undo-part", command=command, sha=sha[:7])
    return say("applied-undo", command=command, sha=sha[:7])


def in_history(case: Case, entry: Entry, sha: str, say: Catalogue) -> str:
    if job_id_of(entry.file) and entry.verb in (*FIXES, Verb.REMOVED, Verb.REVERTED):
        return say("history-of-job", verb=entry.verb.value, job=entry.note, sha=sha[:7])
    values = {"sha": sha[:7], "file": entry.file, "reason": entry.note, "job": entry.note}
    return say(f"history-{entry.verb.lower()}", count=case.skips_until(entry), **values)


def overwritten(case: Case, say: Catalogue) -> str:
    fix = case.standing.overwritten[0]
    key = "card-overwritten-and-back" if case.standing.regression else "card-overwritten"
    return say(key, day=say.day(fix.at), file=fix.note if job_id_of(fix.file) else fix.file)
