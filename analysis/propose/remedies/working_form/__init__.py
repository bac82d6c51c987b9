"""Write down what worked: `remind.py add --at <at> --text <text>`, a tool's arguments, a path, an import, a table.

A working form is what stays the same across calls that worked in two or more sessions. It is offered where the agent
reached it after the failure or the lookup. What came next is not thereby the fix, so each kind of form has its own test
that the later call does the same job, and the rule states it as a fact. To add a kind, name its module in `_KINDS`.
"""

from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting
from analysis.logs.calls import paths
from analysis.propose.remedies.remedy import RemedyType
from analysis.propose.remedies.working_form import addresses, calls, choices, files, imports, names, tables
from store.records.detection import Mistake, Remedy

NAME = "working-form"
_MOST_FORMS = 4  # more would not be read

_KINDS = {
    Mistake.MISSING_PATH: (files,),
    Mistake.GUESSED_FILES: (files,),
    Mistake.GUESSED_SKILL_PATH: (files,),
    Mistake.GUESSED_COLUMNS: (tables,),
    Mistake.GUESSED_CODE: (imports,),
    Mistake.MISSING_MODULE: (imports,),
    Mistake.DEAD_ADDRESS: (addresses,),
    Mistake.GUESSED_SCRIPTS: (calls, imports, files),
    Mistake.REPEATED_LOOKUP: (calls, tables, files),
    Mistake.REJECTED_VALUE: (choices,),
    Mistake.BAD_ARGUMENTS: (choices, names, calls),
    Mistake.UNEXPLAINED: (choices, names, calls),
    Mistake.REJECTED_WORD: (calls,),
    Mistake.GUESSED_USAGE: (calls,),
    Mistake.NO_PROJECT: (calls,),
    Mistake.UNKNOWN_SKILL: (calls,),
    Mistake.UNKNOWN_TOOL: (calls,),
    Mistake.KNOWN: (calls,),
}


def prove(sighting: Sighting, history: History) -> Remedy | None:
    if sighting.remedy:  # a known diagnostic has its own rule
        return None
    found = [form for kind in _KINDS[sighting.mistake] for form in kind.forms(sighting, history)]
    reached = sum(form.reached for form in found)
    share = 1 / 3 if sighting.mistake in calls.GUESSING else 1 / 2
    if not found or reached < min(2, share * sighting.sessions):  # the answer to one guess of many is not the fix
        return None
    found.sort(key=lambda form: -form.reached)
    best = found[0]
    texts = tuple(dict.fromkeys(form.text for form in found))[:_MOST_FORMS]
    old = sighting.detail if sighting.mistake is Mistake.REJECTED_WORD else sighting.subject
    trigger = best.trigger if len(texts) == 1 else None
    on_disk = history.workspace.has(best.text)
    return Remedy(NAME, old, best.text, sighting.subject, best.reached, trigger, forms=texts, on_disk=on_disk)


def correct(text: str, remedy: Remedy) -> str:
    """Put the form in place of a wrong command or path, if it is the one that the agent turns to."""
    if len(remedy.forms) != 1 or remedy.sessions < 2:
        return text
    if remedy.trigger and remedy.trigger.path:
        return remedy.new if text.removeprefix("./") in paths.endings(remedy.old) else text
    if text == remedy.old and remedy.trigger and remedy.trigger.tool:  # the name of a tool that does not exist
        return remedy.trigger.tool
    if text.startswith("http") and text.endswith(remedy.old):
        return text.removesuffix(remedy.old) + remedy.new
    return calls.corrected(text, remedy)


REMEDY = RemedyType(NAME, tuple(_KINDS), prove, correct)
