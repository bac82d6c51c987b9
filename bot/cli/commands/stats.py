"""`reflect stats`: the size of the logs and of their digest, and what a run would take."""

from analysis.run.preview import preview
from bot.app.application import options_of
from bot.app.config import ConfigFile
from bot.app.report import summary
from bot.terminal.screen import print_json, tell


async def main(config_file: ConfigFile, *, window_days: int | None, json: bool) -> bool:
    config = config_file.load_or_discover()
    say = config.say
    seen = await preview(config.folder.database, options_of(config, window_days=window_days))
    coverage = seen.run.coverage
    figures = {
        "sessions": sum(part.sessions for part in coverage),
        "tool_calls": sum(part.tool_calls for part in coverage),
        "logs": sum(part.logs.files for part in coverage),
        "log_bytes": sum(part.logs.size for part in coverage),
        "skipped_records": sum(part.logs.skipped for part in coverage),
        "digest_bytes": seen.digest_bytes,
        "batches": len(seen.judging),
        "patches": len(seen.patching),
        "prompt_tokens": seen.prompt_tokens,
        "tokens": seen.tokens,
        "rehearsals": seen.rehearsing.findings,
        "rehearsal_tokens": seen.rehearsing.most_tokens,
    }
    if json:
        print_json(figures)
    else:
        share = round(100 * seen.digest_bytes / max(figures["log_bytes"], 1), 1)
        tell(*summary(seen.run, say), say("stats", **figures, share=share), say("stats-prompts", **figures))
        if seen.rehearsing.findings:
            tell(say("stats-rehearsal", **figures))
    tell(*map(say.trouble, seen.run.troubles), error=True)
    return not seen.run.failed
