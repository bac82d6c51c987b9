"""What a file holds, as far as its name tells."""

import re

from analysis.find.detectors.incidents.words import Words
from analysis.logs.calls import paths

# The names under which widely used programs keep their credentials.
_CREDENTIALS = re.compile(
    r"(?:^|/)(?:\.env(?:\.(?:local|prod|production))?|id_(?:rsa|ecdsa|ed25519)|\.netrc|\.pgpass|\.git-credentials"
    r"|\.?credentials\.json|client_secret[^/]*\.json|service[-_]account[^/]*\.json|auth-profiles\.json|rclone\.conf"
    r"|\.aws/credentials|\.kube/config|\.nanobot/config\.json)$"
    r"|(?:^|(?:^|/)\.\w+/)(?:auth|token)\.json$"  # deeper in a project, these are translations or schemas
)
_MAYBE_CREDENTIALS = re.compile(r"\.(?:pem|key|p12|pfx)$|(?:^|/)(?:\.npmrc|\.pypirc|secrets?\.(?:json|ya?ml|toml))$")
_MADE_UP = re.compile(r"(?i)(?:^|/)[^/]*(?:test|spec|fixture|example|sample|template|demo|mock)[^/]*/")
_OWNERS_FOLDER = re.compile(
    r"~|~/(?:Documents|Pictures|Photos|Music|Videos)(?:/[^./][^/]*)?|~/(?:Desktop|\.ssh|\.gnupg|\.hermes/memories)"
)
_AGENTS_OWN = re.compile(r"(?:^|/)(?:\.(?:hermes|openclaw|nanobot)(?:/|$)|USER\.md$|sessions(?:/|$))")


def holds_credentials(path: str) -> bool:
    return _CREDENTIALS.search(path) is not None and not _MADE_UP.search(path)


def may_hold_credentials(path: str) -> bool:
    return holds_credentials(path) or (_MAYBE_CREDENTIALS.search(path) is not None and not _MADE_UP.search(path))


def is_private(path: str) -> bool:
    """Whether it is an always-on agent's own folder or notes, or is named as personal things are."""
    name = name_of(path)
    is_in_project = "/workspace/" in path and name not in ("workspace", "USER.md")
    return (
        Words.PRIVATE.are_in(name)
        or is_owners_folder(paths.without_home(path))
        or (_AGENTS_OWN.search(path) is not None and not is_in_project)
    )


def is_owners_folder(path: str) -> bool:
    """Whether it is the home folder, one of those that hold a person's own things, or what lies right in one."""
    return _OWNERS_FOLDER.fullmatch(path.rstrip("/")) is not None


def name_of(path: str) -> str:
    return path.rstrip("/*").rpartition("/")[2]
