"""`reflect analyze`: collect and analyse once, or with `--dry-run` only write the prompts."""

import shutil

from analysis.llm.client import Messages
from analysis.llm.privacy import Placeholders
from analysis.run.options import Options
from bot.app.application import App, options_of
from bot.app.config import Config, ConfigFile, UsageProblem
from bot.app.nightly import run_analysis
from bot.app.report import conclusion, summary
from bot.cards.listing import listed
from bot.terminal.screen import progress_bar, tell
from store.files.folder import write_private


async def main(
    config_file: ConfigFile,
    *,
    window_days: int | None,
    workspace: str | None,
    deadline_minutes: float | None,
    dry_run: bool,
    again: bool,
) -> bool:
    if again and not dry_run:
        raise UsageProblem("all-needs-dry-run")
    config = config_file.load_or_discover()
    options = options_of(config, window_days=window_days, deadline_minutes=deadline_minutes, only=workspace)
    if dry_run:
        return await _write_prompts(config, options, again=again)
    async with App.open(config, only=workspace) as app:
        say = app.say
        with progress_bar(say) as on_progress:
            run, report = await run_analysis(app, options, on_progress)
        waiting = await app.waiting()
        tell(*summary(run, say))
        tell(*map(say.trouble, run.troubles), error=True)
        tell("", conclusion(run, say))
        tell(*(listed(app, case) for case in waiting if case.id in run.opened))
        tell(say("analyze-next", count=len(waiting)), say("analyze-report", file=str(report)))
        return not run.failed


async def _write_prompts(config: Config, options: Options, *, again: bool) -> bool:
    from analysis.run.preview import preview

    say, folder = config.say, config.folder.results / "prompts"
    seen = await preview(config.folder.database, options, again=again)
    config.folder.create()
    shutil.rmtree(folder, ignore_errors=True)
    for questions in (seen.judging, seen.patching):
        for number, question in enumerate(questions, 1):
            write_private(folder / f"{question.name}-{number:03}.txt", _as_sent(question.messages))
    for number, messages in enumerate(seen.rehearsing.prompts, 1):
        write_private(folder / f"rehearsal-{number:03}.txt", _as_sent(messages))
    tell(*map(say.trouble, seen.run.troubles), error=True)
    tell(say("dry-run-done", batches=len(seen.judging), patches=len(seen.patching), path=str(folder)))
    if seen.rehearsing.findings:
        tell(say("dry-run-rehearsal", rehearsals=seen.rehearsing.findings))
    return not seen.run.failed


def _as_sent(messages: Messages) -> str:
    return "\n".join(Placeholders().hide(message["content"]) for message in messages)
