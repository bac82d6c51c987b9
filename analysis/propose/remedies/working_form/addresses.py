"""The working form of an address: the path at which the same server answers."""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.addresses import addresses_in, not_found_line
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.working_form.form import Form, reached, recurs, rescues
from analysis.propose.remedies.working_form.meaning import may_be_outdated

# A part of a path that says how a server is asked. Any other says what is asked for, and may be private.
_NAMES_INTERFACE = re.compile(r"api|rest|mcp|sse|rpc|graphql|v\d[\w.]*")


def forms(sighting: Sighting, history: History) -> Iterator[Form]:
    host, _, dead = sighting.subject.partition("/")

    def answers(attempt: Attempt) -> bool:
        return attempt.worked and bool(attempt.call.text.strip()) and not not_found_line(attempt)

    def is_meant(address: str) -> bool:
        other_host, _, path = address.partition("/")
        differing = (set(dead.split("/")) ^ set(path.split("/"))) - {""}
        is_same_thing = bool(path and differing) and all(map(_NAMES_INTERFACE.fullmatch, differing))
        return other_host == host and is_same_thing and not may_be_outdated(sighting.subject, address)

    def find(_: Occurrence, later: Attempt) -> list[str]:
        meant = list(filter(is_meant, addresses_in(later))) if answers(later) else []
        return meant if len(meant) == 1 else []

    for group in rescues(sighting, find):
        address = group[0].found
        uses = [use for use in history.attempts if host in use.call.target + use.call.arguments and answers(use)]
        if recurs(use for use in uses if address in addresses_in(use)) and reached(group) > 1:
            yield Form(address, reached(group))
