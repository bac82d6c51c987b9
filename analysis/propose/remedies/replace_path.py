"""The same file, under its right path: `scripts/x.sh` → `skills/a/scripts/x.sh`, `.ci.yml` → `.ci.yaml`.

A file of the same name in an unrelated folder may be another file, so it is no remedy.
"""

import posixpath
import re
from collections import Counter

from analysis.find.evidence.history import History
from analysis.find.evidence.meant_path import NEUTRAL_FOLDERS, is_other_copy
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import words_of
from analysis.propose.remedies.remedy import RemedyType, by_rescue, is_respelling, replace_whole
from store.records.detection import Mistake, Remedy, Trigger

NAME = "replace-path"
_SKILL_FOLDER = re.compile(r"(?:^|.*/)skills/(?:[\w.-]+/){1,2}")
_MOVED_FILES = 4  # two stages of a project share a file's name or two, but rarely so many
_SAME_FORMAT = (words_of(".yml .yaml"), words_of(".js .mjs .cjs .ts"), words_of(".ts .tsx"), words_of(".jpg .jpeg"))


def prove(sighting: Sighting, history: History) -> Remedy | None:
    missing = sighting.subject

    def propose(failure: Occurrence, later: Attempt) -> Remedy | None:
        found = [path for path in later.paths_used if later.worked and is_same_file(missing, path)]
        if failure.is_run:  # finding, listing or reading a script does not show that it is the one to run
            found = [path for path in found if path in later.paths_run]
        return _remedy(missing, found[0], history) if len(found) == 1 else None

    if history.workspace.has(missing):
        return None
    if remedy := by_rescue(sighting, propose):
        return remedy
    twins = _on_disk(sighting, history) or _moved_folder(sighting, history)
    return _remedy(missing, twins[0], history) if len(twins) == 1 else None


def is_same_file(missing: str, found: str) -> bool:
    """Whether `found` is surely the file that was meant: respelled, or in a folder that differs only neutrally."""
    if missing == found or not paths.is_plain(found) or not (paths.is_inside(found) or found.startswith("~/.")):
        return False
    (old_folder, old_name), (new_folder, new_name) = posixpath.split(missing), posixpath.split(found)
    if old_folder == new_folder:
        return _is_same_name(old_name, new_name)
    if old_name != new_name:
        return False
    old_parts, new_parts = (set(_SKILL_FOLDER.sub("", f"{folder}/").split("/")) for folder in (old_folder, new_folder))
    in_two_skills = _SKILL_FOLDER.match(missing) and _skill_of(missing) != _skill_of(found)
    return (old_parts ^ new_parts) - {""} <= NEUTRAL_FOLDERS and not in_two_skills


def correct(text: str, remedy: Remedy) -> str:
    """Put the right path into an instruction, which may give only the end of the wrong one."""
    for ending in paths.endings(remedy.old):
        start = remedy.old.removesuffix(ending)
        if remedy.new.startswith(start):
            for spelling in (ending, f"./{ending}"):
                if (corrected := replace_whole(text, spelling, remedy.new.removeprefix(start))) != text:
                    return corrected
    return text


def _remedy(missing: str, found: str, history: History) -> Remedy:
    return Remedy(NAME, missing, found, trigger=Trigger(found, path=found), on_disk=history.workspace.has(found))


def _is_same_name(old: str, new: str) -> bool:
    (old_stem, old_suffix), (new_stem, new_suffix) = posixpath.splitext(old), posixpath.splitext(new)
    is_same_format = any({old_suffix, new_suffix} <= formats for formats in _SAME_FORMAT)
    return is_respelling(old, new) or (old_stem == new_stem and is_same_format)


def _skill_of(path: str) -> str:
    inside = path.rpartition("skills/")[2].split("/")[:-1]
    return next((folder for folder in reversed(inside) if folder not in NEUTRAL_FOLDERS), "")


def _moved_folder(sighting: Sighting, history: History) -> list[str]:
    """The folders that hold several of the very files which the agent only tried to read in the missing one."""
    if not all(failure.command is None or failure.command.only_reads for failure in sighting.occurrences):
        return []
    wanted = {path for attempt in sighting.attempts for path in attempt.paths_used}
    tails = {path.removeprefix(sighting.subject) for path in wanted if path.startswith(f"{sighting.subject}/")}
    found = {path for attempt in history.attempts if attempt.worked for path in attempt.paths_used} if tails else set()
    folders = Counter(path.removesuffix(tail) for tail in tails for path in found if path.endswith(tail))
    moved = [folder for folder, files in folders.items() if files >= _MOVED_FILES and paths.is_inside(folder)]
    return [folder for folder in moved if not is_other_copy("", folder)]


def _on_disk(sighting: Sighting, history: History) -> list[str]:
    """The workspace's files that may be the missing one: beside the wrong name, or in the skill in use."""
    missing, root = sighting.subject, history.workspace.path
    if not paths.is_inside(missing):
        return []
    try:
        skills = [*root.glob("skills/*/"), *root.glob("skills/*/*/")]
        nearby = [*(root / missing).parent.glob("*"), *(skill / missing for skill in skills)]
        names = [path.relative_to(root).as_posix() for path in nearby if path.exists()]
    except (OSError, ValueError):
        return []
    read = {path for attempt in sighting.attempts for earlier in attempt.earlier for path in earlier.paths_used}
    in_use = {_skill_of(missing), *(_skill_of(path) for path in read if path.endswith("/SKILL.md"))}
    names = [name for name in names if not _SKILL_FOLDER.match(name) or _skill_of(name) in in_use]
    return [name for name in names if is_same_file(missing, name)]


REMEDY = RemedyType(NAME, (Mistake.MISSING_PATH,), prove, correct)
