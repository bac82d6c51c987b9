"""Scores the open findings in folders of logs against labels, with no model.

    uv run python benchmarks/quality.py FOLDER LABELS.toml [FOLDER LABELS.toml ...]

FOLDER holds `workspace/`, and `sessions/` unless the logs are in the workspace. To label your own logs:

    agent = "claude-code"

    [[mistake]]
    name = "no-stat-option"
    worth = "must"                  # the owner must hear of it; or "may"
    remedy = "rule"                 # or "repair", where no rule can help, or "either"
    match = 'unknown flag: --stat'  # a pattern for the evidence, which reads `the call → its error line`
    fix_has = '--name-only'         # optional: a pattern for the text that a right patch adds
    cause_file = "CLAUDE.md"        # optional, with cause_has; "job" for a scheduled job's prompt
    cause_has = "gh pr diff"
    needs_model = false             # if true, `match` is for the title, and it is no must here

    [[ordinary]]                    # frequent, and not worth a message
    name = "failing-tests"
    match = 'FAILED tests/'
"""

import argparse
import json
import re
import sys
import tempfile
import tomllib
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from harness import configure, reflect

Table = dict[str, Any]


@dataclass
class Score:
    opened: int = 0
    true: int = 0  # the first finding about a labelled mistake
    patches: int = 0
    right_patches: int = 0
    musts: int = 0
    found: int = 0
    solved: int = 0  # with a right patch too, or with advice where a repair is the fix

    def __add__(self, other: "Score") -> "Score":
        return Score(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        figures = {
            "true": (self.true, self.opened),
            "right patches": (self.right_patches, self.patches),
            "musts found": (self.found, self.musts),
            "solved": (self.solved, self.musts),
        }
        return ", ".join(
            f"{name} {part}/{whole} ({part / (whole or 1):.0%})" for name, (part, whole) in figures.items()
        )


def open_findings(folder: Path, agent: str) -> list[Table]:
    with tempfile.TemporaryDirectory() as scratch:
        config = configure(Path(scratch), agent, folder, timezone="UTC")
        reflect(config, "analyze", "--window-days", "0")
        return list(json.loads(reflect(config, "findings", "--status", "open", "--json")))


def matching_share(finding: Table, label: Table) -> float:
    texts = [finding["title"]] if label.get("needs_model") else [item["quote"] for item in finding["evidence"]]
    hits = [text for text in texts if re.search(label["match"], text, re.IGNORECASE)]
    return len(hits) / len(texts) if texts else 0.0


def mistake_of(finding: Table, labels: Table) -> Table | None:
    """The labelled mistake that at least half of the evidence matches, unless ordinary work matches more."""
    mistakes = sorted(labels.get("mistake", []), key=lambda label: bool(label.get("needs_model")))
    candidates: list[Table] = [*mistakes, *labels.get("ordinary", [])]
    matching = [label for label in candidates if matching_share(finding, label) >= 0.5]
    ranked = sorted(matching, key=lambda label: -matching_share(finding, label))
    return ranked[0] if ranked and ranked[0] in mistakes else None


def is_solved(finding: Table, label: Table) -> bool:
    patch, cause = finding["patch"], finding["cause"]
    if patch is None:
        return bool(label["remedy"] != "rule")
    added = "\n".join(line for line in patch["new_text"].splitlines() if line not in patch["old_text"].splitlines())
    holds_fix = label["remedy"] != "repair" and re.search(label.get("fix_has", ""), added, re.IGNORECASE) is not None
    has_known_line = label["worth"] == "must" and label.get("cause_file", "job") != "job"
    return holds_fix and not (has_known_line and cause and label["cause_has"] not in cause["text"])


def score(findings: list[Table], labels: Table) -> Score:
    """Also prints each finding, and each must that was missed."""
    musts = {one["name"] for one in labels.get("mistake", []) if one["worth"] == "must" and not one.get("needs_model")}
    total, seen = Score(opened=len(findings), musts=len(musts)), set()
    for finding in findings:
        label, has_patch = mistake_of(finding, labels), finding["patch"] is not None
        total.patches += has_patch
        if label is None or label["name"] in seen:
            print(f"  {'repeat' if label else 'noise':9}{finding['title']}")
            continue
        seen.add(label["name"])
        solved, is_must = is_solved(finding, label), label["name"] in musts
        total += Score(true=1, right_patches=solved and has_patch, found=is_must, solved=solved and is_must)
        print(f"  {'right' if solved else 'unsolved':9}{finding['title']}")
    for name in sorted(musts - seen):
        print(f"  {'missed':9}{name}")
    return total


def read_labels(path: Path) -> Table:
    try:
        labels = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        for label in [*labels.get("mistake", []), *labels.get("ordinary", [])]:
            re.compile(label["match"])
        missing = [key for one in labels.get("mistake", []) for key in ("name", "worth", "remedy") if key not in one]
        if missing or "agent" not in labels:
            raise KeyError(next(iter(missing), "agent"))
    except KeyError as error:
        sys.exit(f"{path}: the key {error} is missing")
    except (OSError, ValueError, re.error) as error:
        sys.exit(f"{path}: {error}")
    return labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", type=Path, nargs="+", metavar="FOLDER LABELS")
    paths = parser.parse_args().paths
    if len(paths) % 2:
        parser.error("each folder needs its labels")
    total = Score()
    for folder, path in zip(paths[::2], paths[1::2], strict=True):
        labels = read_labels(path)
        print(folder.name)
        total += score(open_findings(folder.absolute(), labels["agent"]), labels)
    print(total)


if __name__ == "__main__":
    main()
