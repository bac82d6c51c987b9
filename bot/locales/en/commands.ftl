## Commands

cli-about = Finds the mistakes that your AI agent keeps repeating, and fixes them with your approval.
cli-run = run the Telegram bot: collect, analyse nightly, push and review
cli-analyze = collect and analyse once
cli-findings = list the findings in review order
cli-stats = show the size of the logs, and what a run would send to the model
cli-review = decide on the open findings in the terminal
cli-history = list every decision, newest first
cli-revert = undo one of reflect's commits with a new commit
cli-init = find the agents on this machine, and write the configuration
cli-doctor = check the set-up
cli-demo = try it all on sample logs
cli-import = take over the earlier script's findings
flag-config = the configuration file
flag-version = print the version
flag-window-days = look at the last N days; 0 is everything
flag-deadline-minutes = start no batch for the model after N minutes
flag-dry-run = write the prompts, call no model and record nothing
flag-all = with --dry-run: also what was judged before
flag-status = only findings with this status
flag-json = print JSON
flag-sha = the commit's hash
flag-language = the language
flag-workspace = watch this folder instead of those found; may be repeated
flag-token = the bot's token from @BotFather
flag-api-base = the address of another Bot API server
flag-user = an owner's Telegram id, instead of pairing; may be repeated
flag-state-dir = where the database and reports go
flag-model = use the model that nanobot is configured with
flag-exclude-cli = leave out nanobot's command-line test sessions
flag-import = take over the earlier script's findings
flag-yes = take the default for every question that no flag answers
flag-force = overwrite an existing configuration
flag-file = the script's findings.jsonl
flag-workspace-name = the workspace that the findings belong to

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
stats = Logs: { $log_bytes } bytes. Digest: { $digest_bytes } bytes ({ $share }%).
    A run now would take: batches { $batches }, tokens at most { $tokens }.
import-which = Say which workspace with `--workspace`: { $names }.
import-empty = `{ $file }` has no line that is a JSON object with a `pattern`. It takes one object per line, not a JSON list.
import-bad-date = `{ $file }`: the date `{ $value }` of an applied fix is unclear, so nothing was imported. Write it like `2026-11-04`.
import-bad-lines = `{ $file }`: lines skipped, as not JSON with a `pattern`: { $count } ({ $lines }).
import-done = Patterns read: { $patterns } ({ $new } new, { $rejected } rejected, { $applied } applied). The others are watched until the logs bear them out.
import-cron = Switch off the earlier script's cron job, so that the two do not both patch your agent.
demo-intro = These logs are samples, invented for the demo. The analysis and the commits are real, and stay in { $path }.
demo-next = To look around: `{ $command } --config { $config } history`
    Next: `{ $command } analyze` reads your own agent's logs, and `{ $command } init` sets up the bot.

init-exists = `{ $file }` exists already. Edit it, or pass `--force` to start over.
init-language = Language / Jazyk ({ $choices }) [{ $default }]:
init-found = Found on this machine:
init-which = Which shall I watch? Numbers, or Enter for all:
init-none-found = I found no agent. The workspace, as `PATH` or `AGENT:PATH`:
init-token = In Telegram, send /newbot to @BotFather. Paste the token here, or press Enter to do without:
init-token-works = The token works: the bot is @{ $name }.
init-token-unchecked = Telegram cannot be reached, so the token is kept unchecked.
init-yes-words = y yes ok
init-no-words = n no
init-yes = [Y/n]
init-no = [y/N]
init-exclude-cli = Leave out `cli:*` sessions, which are usually tests? { $hint }
init-no-model = No model: the detectors work without one. You can add a `[model]` section later.
init-model = nanobot uses the model `{ $name }` at { $host }. With it, reflect also sees false claims and your corrections.
    It would be sent your messages and the agent's replies (shortened), tool calls, error lines and instruction files. Keys and passwords are removed first; personal details are not.
init-catching-up = Catching up: batches { $batches }, tokens at most { $tokens }, about { $minutes } min on a home server, within { $nights } { $nights ->
    [one] night
   *[other] nights
}.
init-use-model = Use this model? { $hint }
init-import = Import the earlier script's findings from `{ $file }`? { $hint }
init-written = Wrote `{ $file }`, readable by you alone.
init-next = Next: `reflect run`.
init-next-no-token = Next: `reflect analyze`, then `reflect review`. The bot needs a token.

doctor-config = The configuration `{ $file }` is valid.
doctor-database = The database `{ $file }` is sound.
doctor-workspace = Workspace { $name } ({ $agent }, { $path })
doctor-experimental = The reader for { $agent } is experimental: its log format could not be verified.
doctor-logs = Logs: { $logs }, sessions: { $sessions }, records skipped: { $skipped }. Newest event: { $when }.
doctor-no-events = No events were found (logs: { $logs }). Check `path` and `agent`, or point `sessions` at the logs.
doctor-files = May be patched: { $files }
doctor-no-files = No file may be patched. Create the agent's instruction file, or track it in git if it is ignored.
doctor-git = git is usable, on branch `{ $branch }`.
doctor-asking-model = Asking the model, the second time with a prompt of full size…
doctor-model = The model `{ $name }` answers, and streams.
doctor-context = It takes a prompt sized for { $tokens } tokens of context.
doctor-verdict = { $count ->
    [0] No check failed.
    [one] One check failed.
   *[other] { $count } checks failed.
}
doctor-file-refused = The agent loads nothing of `{ $file }`, because its scanner objects to `{ $words }`. Reword that.
