"""How often a rehearsal reproduces a mistake, and how often it shows a right patch and a placebo to help.

    uv run python benchmarks/rehearsal.py --base-url URL --name MODEL AGENT:FOLDER...

Each FOLDER holds `workspace/`, and `sessions/` unless the logs are in the workspace. Its findings and their patches
come from code alone. A placebo is an unrelated sentence in the same file as the patch.
"""

import argparse
import asyncio
import math
import os
import tempfile
from collections import Counter
from pathlib import Path

from harness import configure

from analysis.llm.budget import Budget, open_model
from analysis.llm.settings import ModelSettings, RehearsalSettings
from analysis.propose.offer import offer
from analysis.propose.rehearsal.due import Due, due_in
from analysis.propose.rehearsal.rehearse import rehearse
from analysis.propose.rehearsal.trial import Trial
from analysis.run.analyse import analyse
from analysis.run.options import Options
from analysis.workspace import placement
from analysis.workspace.instructions import Instructions
from bot.app import config
from store.records.patch import Patch
from store.records.rehearsal import Rehearsal
from store.sqlite.database import Database

PLACEBO = "Write dates with the day first, and prefer metric units."


def placebo_for(patch: Patch, instructions: Instructions) -> Patch:
    return next(placement.under_heading(instructions.sources[patch.file], PLACEBO))


async def show(label: str, trial: Trial, patch: Patch | None, result: Rehearsal | None = None) -> None:
    """Print every answer's kind, and what a card would say."""
    answers = Counter(await trial.answers(trial.stage.instructions.check(patch) if patch else None))
    kinds = ", ".join(f"{count} {answer.name.lower()}" for answer, count in answers.most_common())
    card = f"{result.without} → {result.with_patch} of {result.tries}" if result else "no claim"
    said = f"{patch.kind} in {patch.file}: {card}{', helps' if result and result.helps else ''}" if patch else ""
    print(f"    {label:8} {kinds:45} {said}", flush=True)


async def measure(db: Database, due: Due, trial: Trial, totals: Counter[str], *, with_rivals: bool) -> None:
    totals["rehearsed"] += 1
    await show("without", trial, None)
    if not await trial.is_reproduced():
        return
    totals["reproduced"] += 1
    for label, patch in (("patch", due.patch), ("placebo", placebo_for(due.patch, trial.stage.instructions))):
        result = await trial.rehearse(patch)
        totals[f"{label} helps"] += bool(result and result.helps)
        await show(label, trial, patch, result)
    if not with_rivals:
        return
    await rehearse(db, due, trial)
    if chosen := await offer(db, due.case.id, due.stage.instructions):
        totals["offered helps"] += bool(chosen.finding.rehearsal and chosen.finding.rehearsal.helps)
        await show("offered", trial, chosen.patch, chosen.finding.rehearsal)


async def measure_folder(given: str, model: Budget, arguments: argparse.Namespace, totals: Counter[str]) -> None:
    agent, _, folder = given.partition(":")
    settings = RehearsalSettings(arguments.tries, model.settings)
    with tempfile.TemporaryDirectory() as scratch:
        [workspace] = config.load(configure(Path(scratch), agent, Path(folder).absolute())).workspaces
        async with Database.open(Path(scratch, "reflect.db")) as db:
            await analyse(db, Options([workspace], window_days=0))
            async for due in due_in(db, workspace, settings):
                print(f"{Path(folder).name}: {due.case.finding.pattern} ({len(due.stage.moments)} moments)", flush=True)
                trial, before = Trial(model, due.stage, settings.tries), model.tokens_used
                await measure(db, due, trial, totals, with_rivals=arguments.rivals)
                print(f"    {model.tokens_used - before} tokens", flush=True)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", metavar="AGENT:FOLDER")
    parser.add_argument("--base-url", required=True)
    parser.add_argument("--name", required=True)
    parser.add_argument("--context-tokens", type=int, default=4096)
    parser.add_argument("--tries", type=int, default=6)
    parser.add_argument("--rivals", action="store_true", help="also choose among the candidates, as a run does")
    arguments = parser.parse_args()
    api_key = os.environ.get("REFLECT_REHEARSAL_API_KEY", "")
    settings = ModelSettings(arguments.base_url, arguments.name, api_key, context_tokens=arguments.context_tokens)
    totals = Counter(dict.fromkeys(("rehearsed", "reproduced", "patch helps", "placebo helps"), 0))
    async with open_model(settings, math.inf, math.inf) as model:
        for given in arguments.folders:
            await measure_folder(given, model, arguments, totals)
    print("\n" + ", ".join(f"{name}: {count}" for name, count in totals.items()) + f", tokens: {model.tokens_used}")


if __name__ == "__main__":
    asyncio.run(main())
