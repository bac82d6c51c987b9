"""The path that the agent went on to use in place of one that does not exist."""

import posixpath
import re

from analysis.find.sighting import Occurrence
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import words_of
from store.records.event import Role

# Folders that say what kind of file is in them, and not for which machine, customer or stage it is.
NEUTRAL_FOLDERS = words_of("bin scripts script tools utils src lib docs doc notes memory references workspace skills")
# A path that differs in one of these is another file with the same name.
OTHER_COPY = words_of(
    "prod production live staging stage dev test tests testing fixtures example examples sample samples template"
    " templates demo default backup backups bak old archive archived trash deleted tmp temp cache draft drafts copy"
    " orig legacy vendor node_modules dist build secret secrets private env shared public downloads"
)
_EVERYWHERE = words_of("readme index main config settings skill notes package makefile __init__")
_YEAR = re.compile(r"(?:19|20)\d\d")


def meant_path(failure: Occurrence) -> str:
    """The path that soon worked for the same purpose, if one did."""
    for later in failure.attempt.later if failure.attempt else ():
        if found := paths_for(failure, later):
            return found[0] if len(found) == 1 else ""
    return ""


def paths_for(failure: Occurrence, later: Attempt) -> list[str]:
    """The paths with which the later call does what the failed one could not."""
    if not later.worked or not failure.word:
        return []
    if failure.is_run:
        used = later.paths_run & later.paths_used
    elif later.call.role is Role.SEARCH or (later.changes_things and failure.event.role is not Role.EDIT):
        return []
    else:
        used = set(later.paths_used)
    missing = failure.path
    return sorted(path for path in used if paths.is_plain(path) and is_alike(missing, path))


def is_alike(missing: str, found: str) -> bool:
    """Whether it has the same name, however spelt, and lies where that file may have been meant."""
    if missing == found or found.startswith(f"{missing}/") or is_other_copy(missing, found):
        return False
    (old_folder, old_name), (new_folder, new_name) = posixpath.split(missing.lower()), posixpath.split(found.lower())
    if old_folder == new_folder:
        return letters_of(_stem(old_name)) == letters_of(_stem(new_name))  # `milo` is nearly `mila`
    if old_name != new_name:
        return False
    old, new = set(old_folder.split("/")) - {""}, set(new_folder.split("/")) - {""}
    if not (old - NEUTRAL_FOLDERS <= new or new - NEUTRAL_FOLDERS <= old):  # `tom/health` is not `anna/health`
        return False
    has_same_parent = posixpath.basename(old_folder) == posixpath.basename(new_folder)
    is_one_step_away = (old <= new or new <= old) and len((old ^ new) - NEUTRAL_FOLDERS) <= 1
    return has_same_parent or (is_one_step_away and _stem(old_name) not in _EVERYWHERE)


def is_other_copy(one: str, other: str) -> bool:
    """Whether two names differ in a stage, a version, a date or the like, or the second is in another workspace."""
    if paths.is_inside(one) and not paths.is_inside(other) and "skills/" not in other:
        return True
    differing = set(re.findall(r"[^\W_]+", one.lower())) ^ set(re.findall(r"[^\W_]+", other.lower()))
    is_numbered = re.sub(r"\D", "", posixpath.basename(one)) != re.sub(r"\D", "", posixpath.basename(other))
    is_numbered |= any(_YEAR.fullmatch(word) for word in differing)
    return is_numbered or not differing.isdisjoint(
        OTHER_COPY - {"node_modules"} if one.endswith("/SKILL.md") else OTHER_COPY
    )


def _stem(name: str) -> str:
    return posixpath.splitext(name)[0]


def letters_of(name: str) -> str:
    """A name without its case, its separators and its plural."""
    return re.sub(r"[\W_]", "", name.lower()).removesuffix("s")
