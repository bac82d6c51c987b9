"""Recall and precision of the findings in a folder of logs, with no model.

    uv run python benchmarks/quality.py FOLDER EXPECTATIONS.toml

FOLDER holds `workspace/`, and `sessions/` unless the logs are in the workspace. The expectations:

    agent = "claude-code"

    [[expected]]                  # must open
    match = "settings\\\\.yml"      # a regular expression, for the title, pattern, diagnosis and evidence
    occurrences = 6               # optional
    cause = "CLAUDE.md:12"        # optional

    [[acceptable]]                # need not open, but an owner would act on it
    match = "wildcard"

Any other open finding counts against precision. The exit status is 1 if an expected one is missed.
"""

import argparse
import json
import re
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from harness import configure, reflect

Table = dict[str, Any]


def open_findings(folder: Path, agent: str) -> list[Table]:
    with tempfile.TemporaryDirectory() as scratch:
        config = configure(Path(scratch), agent, folder)
        reflect(config, "analyze", "--window-days", "0")
        return list(json.loads(reflect(config, "findings", "--status", "open", "--json")))


def matches(finding: Table, expectation: Table) -> bool:
    words = [
        finding["title"],
        finding["pattern"],
        finding["diagnosis"],
        *(item["quote"] for item in finding["evidence"]),
    ]
    cause = finding["cause"] and f"{finding['cause']['file']}:{finding['cause']['line']}"
    return (
        re.search(expectation["match"], "\n".join(words)) is not None
        and expectation.get("occurrences", finding["occurrences"]) == finding["occurrences"]
        and expectation.get("cause", cause) == cause
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("expectations", type=Path)
    arguments = parser.parse_args()
    table = tomllib.loads(arguments.expectations.read_text(encoding="utf-8-sig"))
    expected, acceptable = table.get("expected", []), table.get("acceptable", [])
    findings = open_findings(arguments.folder.absolute(), table["agent"])
    wanted = [finding for finding in findings if any(matches(finding, one) for one in expected + acceptable)]
    for finding in findings:
        counts = f"{finding['occurrences']}× in {finding['sessions']} sessions"
        remedy = finding["advice"] or finding["patch"]["new_text"].strip().rpartition("\n")[2]
        print(f"{'✓' if finding in wanted else '?'} {finding['title']} ({counts})")
        print(f"    {finding['diagnosis']}\n    → {remedy}")
    missed = [one for one in expected if not any(matches(finding, one) for finding in findings)]
    for one in missed:
        print(f"✗ missed: {one}")
    print(f"\nRecall {len(expected) - len(missed)}/{len(expected)}, precision {len(wanted)}/{len(findings)}")
    return int(bool(missed))


if __name__ == "__main__":
    raise SystemExit(main())
