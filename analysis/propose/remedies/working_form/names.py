"""The working form of a name that a tool does not know: the same name in full, as `agent:<name>:main` for `stock`.

The agent seldom finds it right after the failure, so any session may show it.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting, sessions_of
from analysis.propose.remedies.working_form.form import Form, recurs
from analysis.propose.remedies.working_form.meaning import is_harmless


def forms(sighting: Sighting, history: History) -> Iterator[Form]:
    unknown = set()  # the names that an error repeats
    for failure in sighting.occurrences:
        for value in failure.attempt.arguments.values() if failure.attempt else ():
            if isinstance(value, str) and re.fullmatch(r"[\w-]{2,40}", value) and failure.line.endswith(f": {value}"):
                unknown.add(value)
    if not unknown:
        return
    tool = sighting.occurrences[0].event.tool
    parameters = {parameter for call in history.by_tool[tool] for parameter in call.arguments}
    in_full = re.compile(rf"([a-z]+):({'|'.join(unknown)})((?::[a-z]+)?)")
    shapes = set()
    for attempt in history.attempts:
        for parameter in parameters & attempt.arguments.keys():
            if (found := in_full.fullmatch(str(attempt.arguments[parameter]))) and attempt.worked:
                shapes.add((parameter, found[1], found[3]))
    if len(shapes) != 1:  # of `user:<name>` and `group:<name>`, neither is the one
        return
    [(parameter, start, end)] = shapes
    calls = [call for call in history.by_tool[tool] if call.worked]
    worked = [call for call in calls if re.fullmatch(rf"{start}:[\w-]+{end}", str(call.arguments.get(parameter)))]
    if recurs(worked) and is_harmless(start, end):
        yield Form(f'{tool}({parameter}: "{start}:<name>{end}")', sessions_of(worked))
