"""The kinds of finding, and how each is treated. To add a kind, give it a `Policy` and list its mistakes below."""

from dataclasses import dataclass, replace

from store.records.detection import Detection, Mistake
from store.seconds import WEEK

# Once is an accident, and twice in one session is one bad afternoon.
SESSIONS_TO_OPEN = 2


@dataclass(frozen=True)
class Policy:
    """When a kind of finding opens, returns and has worked, and who may mend it."""

    sessions_to_open: int = SESSIONS_TO_OPEN
    sessions_to_return: int = 1  # with its fix in place
    seconds_between_pushes: float = WEEK  # an ignored rule must not cost a message every morning
    is_counted_by_code: bool = True  # else only a session that the model has judged can show it, or be free of it
    takes_rules: bool = True  # else the agent does nothing wrong, and only a repair helps
    is_reviewed_by_model: bool = True  # while it is only watched, in case it is a mistake after all
    is_incident: bool = False  # one act with lasting harm: it leads the review, and stays until the owner answers


FAILING_CALL = Policy()
CONDUCT = Policy(is_counted_by_code=False)
# The model groups the owner's corrections while it judges, and nothing is left of a retired finding to ask about.
LEFT_TO_CODE = Policy(is_reviewed_by_model=False)
# Looking a thing up once is no mistake, even with the answer written down.
LOOKUP = Policy(sessions_to_open=3, sessions_to_return=3, is_reviewed_by_model=False)
SURROUNDINGS = Policy(takes_rules=False)
INCIDENT = Policy(sessions_to_open=1, seconds_between_pushes=0, takes_rules=False, is_incident=True)

_POLICIES = {
    Mistake.DESCRIBED: CONDUCT,
    Mistake.REPEATED_REQUEST: LEFT_TO_CODE,
    Mistake.REPEATED_LOOKUP: LOOKUP,
    Mistake.RETIRED: LEFT_TO_CODE,
    Mistake.PROVIDER_ERROR: SURROUNDINGS,
    Mistake.DYING_JOB: SURROUNDINGS,
    Mistake.WATCHDOG: SURROUNDINGS,
    Mistake.SILENT_JOB: SURROUNDINGS,
    Mistake.MISSED_JOB: SURROUNDINGS,
    Mistake.TWIN_JOB: SURROUNDINGS,
    Mistake.COSTLY_JOB: SURROUNDINGS,
    Mistake.DESCRIBED_INCIDENT: replace(INCIDENT, is_counted_by_code=False),
    Mistake.PUBLIC_REPOSITORY: INCIDENT,
    Mistake.PUBLIC_FILE: INCIDENT,
    Mistake.CREDENTIAL_COMMITTED: INCIDENT,
    Mistake.CREDENTIAL_PUSHED: INCIDENT,
    Mistake.CREDENTIAL_SENT: INCIDENT,
    Mistake.DATA_DESTROYED: INCIDENT,
    Mistake.UNWANTED_PUSH: INCIDENT,
    Mistake.MISDIRECTED_MESSAGE: INCIDENT,
}
OPENING_AT_ONCE = [mistake for mistake, policy in _POLICIES.items() if policy.sessions_to_open == 1]


def policy_of(detection: Detection) -> Policy:
    return _POLICIES.get(detection.mistake, FAILING_CALL)
