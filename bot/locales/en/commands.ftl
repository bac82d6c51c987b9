## Commands

cli-about = Finds the mistakes that your AI agent keeps repeating, and fixes them with your approval.
cli-run = run the Telegram bot, which analyses the logs nightly and sends you what it finds
cli-analyze = read and analyse the logs once
cli-findings = list the findings in review order
cli-stats = show the size of the logs, and what a run would send to the model
cli-review = decide on the open findings in the terminal
cli-history = list the decisions, changes first
cli-revert = undo one of reflect's commits with a new commit
cli-init = find the agents on this machine, and write the configuration
cli-doctor = check the set-up
cli-demo = try it all on sample logs
cli-import = import the findings.jsonl of a reflect script that ran as a nanobot cron job
cli-note = report a mistake, and get a diff to approve
cli-export = print the applied fixes as a patch for git apply
flag-config = the configuration file
flag-version = print the version
flag-window-days = look at the last N days; 0 is everything
flag-deadline-minutes = send the model no new request after N minutes
flag-dry-run = write the prompts, call no model and record nothing
flag-all = with --dry-run: also what was judged before
flag-status = only findings with this status
flag-json = print JSON
flag-sha = the commit's hash
flag-file = the findings.jsonl to import
flag-workspace-name = only the workspace of this name
flag-id = start with this finding
flag-text = the mistake, best as the rule to follow
flag-reject = also reject the finding
flag-against = fit the patch to the files in this folder, and leave out what they have

all-needs-dry-run = `--all` goes only with `--dry-run`.
analyze-next = { $count ->
    [0] Nothing waits for review.
   *[other] { $count } waiting. To decide, run `reflect review`.
}
analyze-report = Report: { $file }
dry-run-done = Wrote the prompts to { $path } (batches: { $batches }, patches: { $patches }). Nothing was sent or recorded.
findings-watched = { $count ->
    [0] No findings.
   *[other] { $count } more only watched so far; `--status watch` lists them.
}
stats = Logs: { $log_bytes } bytes. Shortened for a model: { $digest_bytes } bytes ({ $share }%).
    A run now would take: batches { $batches }, tokens at most { $tokens }.
import-which = Say which workspace with `--workspace`: { $names }.
import-empty = `{ $file }` has no line that is a JSON object with a `pattern`. It takes one object per line, not a JSON list.
import-bad-date = `{ $file }`: the date `{ $value }` of an applied fix is unclear, so nothing was imported. Write it like `2026-11-04`.
import-bad-lines = `{ $file }`: lines skipped, as not JSON with a `pattern`: { $count } ({ $lines }).
import-done = Patterns read: { $patterns } ({ $new } new, { $rejected } rejected, { $applied } applied). The others are watched until the logs bear them out.
import-cron = If the script that wrote this file still runs as a cron job, switch it off, so that it and I do not both patch your agent.
import-open = Still open, with a patch that fits: { $count }. They wait in the review.
demo-intro = These logs are samples, invented for the demo. The analysis and the commits are real, and stay in { $path }.
demo-next = To look around: `{ $command } --config { $config } history`
    Next: `{ $command } analyze` reads your own agent's logs, and `{ $command } init` sets up the bot.
export-empty = There is no fix to export.
export-no-folder = `--against` needs a folder, and `{ $folder }` is none.
export-misfit = Left out: `{ $sha }`. Its lines in `{ $file }` have changed, or stand next to a secret. Carry it over by hand.
workspace-not-configured = There is no workspace `{ $name }`. These are configured: { $names }.
