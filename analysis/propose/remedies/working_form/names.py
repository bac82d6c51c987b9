"""The working form of a name that a tool does not know: the same name in full, as `agent:<name>:main` for `stock`.

The agent seldom finds it right after the failure, so any session may show it, and any tool with that parameter.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.working_form.form import Form, recurs
from analysis.propose.remedies.working_form.same_job import is_harmless


def forms(sighting: Sighting, history: History) -> Iterator[Form]:
    unknown: dict[str, set[int]] = {}  # by name, the sessions in which an error repeats it
    for failure in sighting.occurrences:
        for value in failure.attempt.arguments.values() if failure.attempt else ():
            if isinstance(value, str) and re.fullmatch(r"[\w-]{2,40}", value) and failure.line.endswith(f": {value}"):
                unknown.setdefault(value, set()).add(failure.session)
    if not unknown:
        return
    tool = sighting.occurrences[0].event.tool
    parameters = {parameter for call in history.by_tool[tool] for parameter in call.arguments}
    in_full = re.compile(rf"([a-z]+):({'|'.join(unknown)})((?::[a-z]+)?)")
    uses: dict[tuple[str, str], list[Attempt]] = {}
    known: set[int] = set()
    for attempt in history.attempts:
        for parameter in parameters & attempt.arguments.keys():
            if (found := in_full.fullmatch(str(attempt.arguments[parameter]))) and attempt.worked:
                uses.setdefault((parameter, f"{found[1]}:<name>{found[3]}"), []).append(attempt)
                known |= unknown[found[2]]
    if len(uses) == 1:  # of `user:<name>` and `group:<name>`, neither is the one
        [((parameter, form), worked)] = uses.items()
        if recurs(worked) and is_harmless(form):
            yield Form(f'{tool}({parameter}: "{form}")', len(known))
