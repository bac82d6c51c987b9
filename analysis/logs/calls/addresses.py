"""The web addresses that a call asks for, with what identifies one record or day as a placeholder."""

import re

from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import http_status, lines_in

_ADDRESS = re.compile(r"https?://(?:www\.)?([\w.-]+(?::\d+)?)((?:/[\w.@%~{}$:-]*)*)")
_VARIABLE = re.compile(r".*[${%@].*|(?=(?:.*\d){3}).*|\d+")
_NOT_FOUND = re.compile(r"\(404\)|\b404 Not Found")


def addresses_in(attempt: Attempt) -> list[str]:
    found = []
    for host, path in _ADDRESS.findall(f"{attempt.call.target} {attempt.call.arguments}"):
        steps = ["<id>" if _VARIABLE.fullmatch(step) else step for step in path.split("/") if step]
        found.append("/".join([host, *steps]))
    return list(dict.fromkeys(found))


def not_found_line(attempt: Attempt) -> str:
    """The line in which a server says that there is no such page. A fetcher may exit 0 with it."""
    if "404" not in attempt.call.text and "410" not in attempt.call.text:
        return ""
    for line in lines_in(attempt.call.text):
        if _NOT_FOUND.search(line) or (not attempt.worked and http_status(line) in ("404", "410")):
            return line
    return ""
