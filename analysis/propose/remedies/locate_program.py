"""The program is installed, but in a folder that the shell's PATH lacks: `uv` → `~/.local/bin/uv`.

Only the folders in which installers put programs count, so that a download cannot become the rule.
"""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.remedy import RemedyType, by_rescue
from store.records.detection import Mistake, Remedy, Trigger
from store.text.phrase import Phrase, phrase

NAME = "locate-program"
_HOMEBREW_HOME = "/home/linuxbrew"
_INSTALL_FOLDER = re.compile(
    rf"(?:~/\.[\w./@-]+|~/go|~|/usr(?:/local)?(?:/\w+)?|/opt/[\w./@-]+|/snap|{_HOMEBREW_HOME}/\.linuxbrew)"
    r"/(?:s?bin|shims)|/sbin"
)
_PATH_ASSIGNMENT = re.compile(r"""\bPATH=["']?([^\s"';]+)""")


def prove(sighting: Sighting, _: History) -> Remedy | None:
    def propose(failure: Occurrence, later: Attempt) -> Remedy | None:
        folders = [folder for folder in _folders_tried(failure.word, later) if _INSTALL_FOLDER.fullmatch(folder)]
        if len(folders) != 1 or re.search(r"(?i)\.\.|venv|trash|backup", folders[0]):
            return None
        found = f"{folders[0]}/{failure.word}"
        is_run = rf"(?:^|[;&|(\n]|\d )\s*\S*{re.escape(found.removeprefix('~'))}"  # and not only listed
        return Remedy(NAME, failure.word, found, trigger=Trigger(found, pattern=is_run))

    return by_rescue(sighting, propose)


def better_fix(remedy: Remedy, history: History) -> Phrase:
    folder = remedy.new.rpartition("/")[0]
    if setting := history.agent.path_setting:
        return phrase("repair-path-setting", folder=folder, setting=setting)
    return phrase("repair-path", folder=folder)


def _folders_tried(program: str, later: Attempt) -> list[str]:
    """Where a later call found the program: by its path, or by adding to PATH."""
    for command in later.commands:
        written = next(iter(command.launchers), command.written).split(" ")[0]
        if written.endswith(f"/{program}") and command.shows_errors:
            return [_from_home(written.rpartition("/")[0], later)]
        if written == program and command.shows_errors and (added := _PATH_ASSIGNMENT.search(later.call.target)):
            return [_from_home(folder, later) for folder in added[1].split(":") if "PATH" not in folder]
    return []


def _from_home(folder: str, attempt: Attempt) -> str:
    """Spell the folder with `~`, unless it lies in a home that is not the agent's."""
    home = paths.home_of(folder)
    is_foreign = home == _HOMEBREW_HOME or (home and attempt.home and home != attempt.home)
    return folder if is_foreign else paths.normalise(folder, "/nowhere")


REMEDY = RemedyType(NAME, (Mistake.MISSING_PROGRAM,), prove, better_fix=better_fix)
