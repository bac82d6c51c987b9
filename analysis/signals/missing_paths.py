"""Which missing paths are one cause: one file under several roots, or all that lies under a missing folder."""

import os
from collections import defaultdict

from analysis.signals import paths
from analysis.signals.detector import Sighting, Survey
from store.finding import Mistake, Rescue, Way


def pattern_of_path(path: str) -> str:
    return f"{Mistake.MISSING_PATH}:{path}"


def join_missing_paths(sightings: list[Sighting], survey: Survey) -> dict[str, list[Sighting]]:
    """Each sighting's subject becomes the outermost thing that is missing. It keeps its own pattern."""
    prefix = pattern_of_path("")
    sighted = {sighting.subject for sighting in sightings}
    missing = sighted | {name.removeprefix(prefix) for name in survey.known_patterns if name.startswith(prefix)}
    absent_folders = _absent_folders(sighted, survey)
    groups = defaultdict(list)
    for sighting in sightings:
        path = sighting.subject
        if not paths.is_inside(path):  # the same file, reached from another checkout
            path = next((end for end in paths.endings(path)[1:] if end in missing and paths.is_inside(end)), path)
        gone = (f for f in paths.ancestors(path) if (f in missing or f in absent_folders) and f not in survey.folders)
        root = next(gone, path)
        sighting.subject, sighting.rescue = root, _for_root(sighting.rescue, path.removeprefix(root), root)
        groups[pattern_of_path(root)].append(sighting)
    return groups


def _absent_folders(missing: set[str], survey: Survey) -> set[str]:
    """Folders that nobody found and the workspace lacks, with more than one missing path under them."""
    below = defaultdict(set)
    for path in filter(paths.is_inside, missing):
        for folder in (*paths.ancestors(path), path):
            if folder not in survey.folders and not os.path.exists(survey.workspace.path / folder):
                below[folder].add(path)
    # Of two folders that hold the same missing paths, the inner one is all that we know to be missing.
    innermost = {frozenset(inside): folder for folder, inside in sorted(below.items()) if len(inside) > 1}
    return set(innermost.values())


def _for_root(rescue: Rescue | None, tail: str, root: str) -> Rescue | None:
    """A file found elsewhere tells where its folder is."""
    if rescue is None or rescue.way is not Way.PATH:
        return rescue
    return Rescue(Way.PATH, root, rescue.new.removesuffix(tail)) if rescue.new.endswith(tail) else None
