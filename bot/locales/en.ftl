# Everything that the owner reads, in English. `Backticks` mark code.

## Dates

format-day = d MMM
format-day-and-year = d MMM y
when-today = today { $time }
when-yesterday = yesterday { $time }
when-tomorrow = tomorrow { $time }
when-other = { $day } { $time }

## What the agent does wrong

title-missing-path = { $found ->
    [path] Uses the wrong path `{ $subject }`
    [command] Looks for `{ $subject }` from the wrong folder
   *[no] Looks for `{ $subject }`, which does not exist
}
title-wrong-folder = Loses track of which folder the shell is in
title-missing-command = Runs `{ $subject }`, which is not on the path
title-unmatched-glob = Uses wildcards that make the shell abort
title-stale-edit = Edits files from memory
title-unread-edit = Edits files before reading them
title-ambiguous-edit = Edits text that occurs more than once
title-unknown-tool = Calls `{ $subject }`, a tool that it does not have
title-bad-arguments = Calls `{ $tool }` with wrong arguments
title-closed-input = Writes to a process whose input is closed
title-blocked = Keeps trying `{ $subject }` where a guard refuses it
title-failing-call = { $found ->
    [command] Keeps writing `{ $wrong }`, which fails
    [argument] Calls `{ $tool }` with `{ $wrong }`, which fails
   *[no] Keeps using `{ $subject }` in a way that fails
}
title-blind-retry = Retries a failed call without changing it
title-runaway-turn = Goes round in circles within a turn
title-shell-habit = Uses the shell where it has a tool for the job
title-broken-tool = Relies on `{ $subject }`, a tool that is broken
title-outage = Often cannot reach `{ $subject }`
title-provider-error = The model's provider keeps failing
title-dying-job = The scheduled job `{ $subject }` keeps dying
title-watchdog = The watchdog keeps killing the scheduled job `{ $subject }`

diagnosis-missing-path = There is no `{ $subject }` where the agent works.
diagnosis-wrong-folder = An earlier `cd` stays in force, so a relative path such as `{ $subject }` is looked up in the wrong place.
diagnosis-missing-command = The agent's shell cannot find `{ $subject }`, so the command never starts.
diagnosis-unmatched-glob = When a wildcard matches nothing, this shell does not run the command at all.
diagnosis-stale-edit = The text that `{ $tool }` should replace is not in the file: it was recalled, or has changed since it was read.
diagnosis-unread-edit = `{ $tool }` refuses a file that was not read first, so the edit has to be written twice.
diagnosis-ambiguous-edit = `{ $tool }` is given too little text to tell which place is meant.
diagnosis-unknown-tool = No tool of that name exists, so the call can only fail.
diagnosis-bad-arguments = The tool refuses the call before it runs: `{ $error }`
diagnosis-closed-input = The process was started without an open stdin, so what `{ $tool }` sends cannot reach it.
diagnosis-blocked = The call is refused every time, and the agent does not know it in advance: `{ $error }`
diagnosis-failing-call = It fails the same way in separate sessions: `{ $error }`
diagnosis-blind-retry = After a failure it makes the very same call again, and gets the same failure.
diagnosis-runaway-turn = It repeats calls that give the same result, or runs into the iteration limit.
diagnosis-shell-habit = It runs { $subject } in the shell although it has { $tool }, which need no quoting and keep output short.
diagnosis-broken-tool = It fails whatever the arguments are: `{ $error }`
diagnosis-outage = This is the environment's fault, not the agent's: `{ $error }`
diagnosis-provider-error = This is the environment's fault, not the agent's: `{ $error }`
diagnosis-dying-job = Its runs end without an answer. This is the environment's fault, not the agent's: `{ $error }`
diagnosis-watchdog = The inactivity watchdog killed it while it waited for a non-streaming reply. The model was probably still working, although the chat notice says "provider timeout".

advice-broken-tool = The tool needs repair, not a rule. Mend it, or take it out of the agent's tools.
advice-outage = Check the service, its credentials and the agent's network access.
advice-provider-error = Check the provider's status, your key and your limits, or give the agent a fallback model.
advice-dying-job = Run the job by hand, and mend what its error names.
advice-watchdog = Shrink the job's input first. Then raise `HERMES_CRON_TIMEOUT`, and stream where your version allows it.
advice-exists-now = `{ $path }` exists by now, so there is nothing to correct.
advice-words-exhausted = The wordings have been tried. The next step is a check in a script or a hook.
advice-awaits-model = The model has not drafted a patch yet. It will try at the next chance.
advice-by-model = The model's view: { $reason }
advice-no-rule = The logs show no way round it. Mend what the error names.

rescue-worked = { $sessions ->
    [one] Once, `{ $new }` worked next.
   *[other] In { $sessions } sessions, `{ $new }` worked next.
}
rescue-on-disk = The workspace has `{ $new }`.
retried = { $count ->
    [one] It was retried unchanged once.
   *[other] It was retried unchanged { $count } times.
}
counts = { $times ->
    [one] Once
   *[other] { $times } times
} in { $sessions } of { $total } { $total ->
    [one] session
   *[other] sessions
} · last seen { $when }
counts-none = Not seen in the logs so far.
cost = Cost: { $calls } wasted { $calls ->
    [one] call
   *[other] calls
}{ $kilobytes ->
    [0] { "" }
   *[other] , { $kilobytes } kB of output re-read
}
cause-wrong = Cause: line { $line } of `{ $file }` tells it to.
cause-ignored = Line { $line } of `{ $file }` says so already, and is ignored.
cause-calls = Line { $line } of `{ $file }` tells the agent to call it.
cause-missing-rule = No instruction covers this.
onset = It began on { $day }, after { $sessions } { $sessions ->
    [one] session
   *[other] sessions
} without it.
onset-commit = { $by ->
    [agent] The agent's own commit
    [reflect] reflect's commit
   *[owner] Your commit
} `{ $sha }` brought in the causing line just then.
claim = The earlier script claimed, unverified: occurrences { $times }, sessions { $sessions }.
held = Held back by the model as ordinary work: { $reason }

## Odds and outcomes

odds = Odds it works: ~{ $odds }%, an estimate.
odds-correction = It corrects a false statement in a file that is in context when this happens.
odds-rule = It adds a hard rule to a file that is in context when this happens.
odds-rewording = It rewords an instruction in a file that is in context when this happens.
odds-gate = It puts a hard stop in a file that is in context when this happens.
odds-script = It changes a script, which cannot be talked round.
odds-judgement = It leaves the matter to the agent's judgement.
odds-out-of-context = The file is not in context when this happens.
odds-lower-regression = One band lower, because a fix has failed before.
odds-lower-scattered = One band lower, because the evidence comes from unrelated situations.
odds-removal = This rule has not even halved the mistake. Apply removes it, to keep the file small.
shares = Before: { $before_hits } of { $before } { $before ->
    [one] session
   *[other] sessions
}; since: { $since_hits } of { $since }.
verdict-too_early = Too early to tell.
verdict-worked = It worked.
verdict-no_effect = No effect.
verdict-worse = It got worse.
verdict-overwritten = Overwritten: the fix is gone from the file.
verdict-needs = It takes about { $sessions } more { $sessions ->
    [one] session
   *[other] sessions
}.
verdict-needs-many = With so little to compare, it may never be clear.
chart-subtitle = Sessions with it, of those where it could happen
chart-fix = fix

## The review

status-open = open
status-applied = applied
status-watch = watched
status-rejected = rejected
card-workspace = Workspace: { $name }
card-stale = Stale: not seen within the analysed window. Consider rejecting it.
card-twin = Is this the earlier script's "{ $title }"? That one is { $status }.
card-regression = 🔁 Back after the fix of { $day }.
card-vanished = 🔁 The fix of { $day } vanished from `{ $file }`, and the mistake is back. The fix did not fail: something overwrote it.
card-mostly-holds = The fix mostly holds. Recommended: Good enough.
card-no-patch = No edit can fix this.
card-edited = ✏️ This is your edit.
card-code = ⚠️ This changes code that the agent runs. Read it closely.
card-deployed = ⚠️ The next deploy will erase this fix. Apply attaches the patch, for your source.
card-grows = Adds { $size } { $size ->
    [one] character
   *[other] characters
} to the always-loaded text.
card-shrinks = Takes { $size } { $size ->
    [one] character
   *[other] characters
} off the always-loaded text.
card-creates-repository = Apply will create a git repository in `{ $path }`.
card-starts-tracking = Apply will start tracking this file in git, on branch `{ $branch }`.
card-branch = The commit goes on branch `{ $branch }`.
card-diff-attached = The diff is too long for a message. It is whole in the file above.
card-outdated = That button is out of date, so nothing was done.
evidence-title = Evidence: { $shown } of { $total }
evidence-speaker = { $kind ->
    [human] you:
    [reply] agent:
    [machine] prompt:
    [interrupt] (interrupted)
    [reset] (new session)
    [reload] (instructions read again)
   *[other] runtime:
}

button-apply = ✅ Apply
button-edit = ✏️ Edit
button-describe = 💬 Describe a change
button-evidence = 🔎 Evidence
button-trend = 📈 Trend
button-skip = ⏭ Skip
button-reject = 🚫 Reject
button-good-enough = 👌 Good enough
button-same = Same mistake
button-different = A different one
button-back = ‹ Back
button-stop = ⏹ Stop
button-review = Review
button-undo = ↩️ Undo
button-revert = ↩️ Revert
button-newer = ‹ Newer
button-older = Older ›
reason-not-a-mistake = Not a mistake
reason-not-worth-a-rule = Not worth a rule
reason-already-handled = Already handled

# Each is a list of words.
typed-apply = ok apply
typed-edit = edit
typed-skip = skip
typed-reject = reject
typed-stop = stop
# One word each, after /reflect.
typed-history = history
typed-now = now
typed-status = status

typed-too-late = A typed decision counts only right after its card, so nothing was done. Here it is again.
typed-unknown = I know `ok`, `skip`, `reject`, `edit: <text>` and `stop`. Here is the card again.
ask-wording = Send the new wording, as text or as a file. You will see the diff before anything is applied. It now reads:
ask-wish = Describe the change, such as "shorter" or "put it in the skill".
ask-reason = Why reject it? Choose a reason, or type your own.
wish-working = Asking the model. That can take a few minutes.
edit-empty = The wording is empty. Send some text.
edit-unasked = To send a wording, tap Edit on a card first.
edit-not-text = That file is not UTF-8 text. Save it as plain text, and send it again.
edit-not-received = The file could not be downloaded. Send it again.
editor-failed = The editor did not work ({ $cause }). Set `$EDITOR`.
nothing-to-apply = This finding has no patch.
decided-applied = ✅ Applied
decided-skipped = ⏭ Skipped
decided-rejected = 🚫 Rejected
decided-kept = 👌 Good enough. I will write again if it gets clearly worse.
applied = Committed `{ $file }` as `{ $sha }`.
applied-undo = To undo: `{ $command } { $sha }`, or `git revert { $sha }`
applied-deployed = ⚠️ The next deploy will erase this fix. Put the attached patch into your source.
rejected = Rejected for good: { $reason }
rejection-undone = The rejection is undone.
undo-already = That rejection is undone already.
reverted = Reverted `{ $old }` in `{ $file }` with the new commit `{ $sha }`.
reverted-reopens = The finding is open again, and will get another patch.
revert-which = Which commit shall I revert?
revert-none = There is no commit of mine to revert.
review-empty = Nothing to review.
review-tally = Review over: { $applied } applied, { $skipped } skipped, { $rejected } rejected. Still open: { $left }.
terminal-saved = Saved as `{ $file }`.
terminal-write = ✏️ Write it

history-title = Decisions, newest first
history-empty = No decisions yet.
history-applied = ✅ Applied to `{ $file }` as `{ $sha }`
history-applied-edited = ✅ Applied with your edit to `{ $file }` as `{ $sha }`
history-removed = 🧹 Rule removed from `{ $file }` as `{ $sha }`
history-reverted = ↩️ Reverted in `{ $file }` by `{ $sha }`
history-skipped = ⏭ Skipped ×{ $count }
history-rejected = 🚫 Rejected: { $reason }
history-unrejected = ↩️ Rejection undone
history-good-enough = 👌 Good enough

## Runs

push-new = { $new ->
    [one] A new recurring mistake
   *[other] { $new } new recurring mistakes
}
push-back = { $back ->
    [one] A mistake is back after its fix
   *[other] { $back } mistakes are back after their fixes
}
push-both = Recurring mistakes: { $new } new, { $back } back after a fix
push-waiting = { $count } waiting for review.
push-undelivered = A message for user { $owner } waits in the outbox.
progress-starting = Analysing…
progress-reading = Reading the logs of { $workspace }
progress-judging = The model is judging
run-window = Window: since { $day }.
run-window-all = Window: everything.
run-read = { $workspace }: { $logs } { $logs ->
    [one] log
   *[other] logs
}, { $sessions } { $sessions ->
    [one] session
   *[other] sessions
}, { $calls } tool { $calls ->
    [one] call
   *[other] calls
}.
run-no-logs = { $workspace }: no logs were found. Check `path` and `agent`, or set `sessions`.
run-skipped = { $workspace }: records skipped as unknown, broken or too long: { $skipped }. With a missing or future time: { $undated }.
run-judged = { $workspace }: the model judged { $batches } { $batches ->
    [one] batch
   *[other] batches
}.{ $waiting ->
    [0] { "" }
   *[other] { " " }Sessions left: { $waiting }.
}{ $dropped ->
    [0] { "" }
   *[other] { " " }Citations dropped as false: { $dropped }.
}
run-tokens = Tokens used: { $tokens }.
run-done = Analysis done. { $opened ->
    [0] Nothing new.
    [one] One finding opened.
   *[other] { $opened } findings opened.
}
run-failed = The analysis is incomplete. Findings opened: { $opened }.
backlog = The model's time or tokens ran out with { $sessions } { $sessions ->
    [one] session
   *[other] sessions
} left. That will take about { $nights } more { $nights ->
    [one] night
   *[other] nights
}. To be faster, raise `deadline_minutes` or `nightly_tokens`.
backlog-leaving = { $sessions ->
    [one] One unjudged session is
   *[other] { $sessions } unjudged sessions are
} about to leave the window. To catch up, run `reflect analyze --deadline-minutes 240`.
status-title = Status
status-last = Last run: { $when }
status-never = No analysis has run yet. To start one: `reflect analyze`, or `/reflect now` in Telegram.
status-next = Next run: { $when }
status-no-model = No model is configured, so only the detectors run.
status-findings = Findings: { $open } open, { $applied } applied, { $watch } watched, { $rejected } rejected.
report-title = reflect: the run of { $day }, { $time }
report-status = `{ $id }` in { $workspace }: { $status }
report-rate = { $rate } per 100 sessions
report-watched = Watched in { $workspace }

## The bot

help = I read your agent's logs at night, and write when a mistake keeps coming back. Nothing changes until you approve it.
    /reflect — review the findings
    `/reflect history` — decisions, and whether the fixes worked
    `/reflect now` — analyse now
    `/reflect status` — last and next run
    /revert — undo one of my commits
menu-reflect = Review the findings (also: history, now, status)
menu-revert = Undo one of reflect's commits
menu-help = What this bot does
paired = Paired. You are my owner now.
pairing-link = Nobody owns this bot yet. To become its owner, open this link within an hour:
bot-running = Running as @{ $name }.
bot-stopped = Stopped.
telegram-token-missing = There is no Telegram token, so the bot cannot run. Get one from @BotFather, and put it in `{ $file }` as `telegram.token`, or in `REFLECT_TELEGRAM_TOKEN`.
telegram-token-shape = That is not a Telegram token: it has digits, a colon, then letters. Copy it from @BotFather again.
telegram-token-refused = Telegram refuses the token: it is wrong or was revoked. Get a new one from @BotFather.
telegram-token-shared = This token is your agent's own (see `{ $file }`). Two programs on one token both drop messages. Make a second bot with @BotFather.
telegram-conflict = Telegram reports a conflict (409): another program polls with this token, probably your agent, and both will drop messages. Make a second bot with @BotFather.
telegram-webhook = Telegram reports a conflict (409): this token has a webhook, so another program uses it. Make a second bot with @BotFather.
telegram-blocked = The bot is blocked, or was never started. Open its chat and press Start.
telegram-rate-limited = Telegram asks for a pause of { $seconds } s.
telegram-unreachable = Telegram cannot be reached ({ $cause }). Check the network and `api_base`; a running bot keeps trying.
telegram-refused = Telegram refused a request ({ $cause }).

## Patches, git and files

finding-not-open = That finding is no longer open, so nothing was done.
diff-changed = The diff is no longer the one you saw, so nothing was changed.
file-changed-meanwhile = Somebody else committed `{ $file }` at the same moment, so nothing was changed.
patch-text-absent = The text to replace is no longer in `{ $file }`, so nothing was changed.
patch-text-repeated = The text to replace occurs more than once in `{ $file }`, so nothing was changed.
patch-changes-nothing = That would change nothing in `{ $file }`.
patch-past-cap = The agent loads only the first { $cap } bytes of `{ $file }`, and there is no room. Shorten the file.
patch-too-long = A wording may have at most { $limit } characters.
patch-invisible = The text holds an invisible or direction-changing character ({ $character }). Remove it.
patch-holds-secret = The text seems to hold a key or a password. Remove it, or edit the file yourself.
patch-encoding = `{ $file }` is not UTF-8, so this text cannot go into it. Save the file as UTF-8.
patch-outside-workspace = `{ $file }` leads outside the workspace, so it is never written.
patch-target-forbidden = `{ $file }` is not one of the agent's instruction files, so it is never written.
patch-target-private = `{ $file }` is ignored in a repository that has a remote, and committing it could publish it. Track it yourself if that is fine.
revert-unknown = `{ $sha }` is not one of reflect's commits. The history lists them.
revert-already = `{ $sha }` is reverted already.
revert-superseded = What `{ $sha }` brought was overwritten, and applied again as `{ $later }`. Revert that one.
revert-commit-missing = `{ $sha }` is not on the branch that is checked out. Switch back to its branch.
revert-conflict = Those lines of `{ $file }` have changed since, so nothing was changed. Revert the later fix first, or edit the file yourself.
revert-nothing-left = That change is gone from `{ $file }` already.
git-missing = git cannot be run ({ $cause }). Install it.
git-failed = git failed: { $cause }. Check the free space, and that reflect may write to the repository.
git-slow = git did not answer within { $seconds } s. Check the disk.
git-locked = The repository in `{ $path }` is locked, so nothing was changed. Try again; if no git is running, delete the `.lock` file in `.git`.
git-busy = A merge, rebase or revert is under way in `{ $path }` (`{ $marker }`). Finish or abort it first.
git-detached = No branch is checked out in `{ $path }`. Check one out first.
workspace-missing = The workspace `{ $path }` is not there. Mount it, or correct `path`.
workspace-unknown = The workspace `{ $name }` is no longer in the configuration.
file-unreadable = `{ $file }` cannot be read ({ $cause }). Check that it is whole, and its permissions.
file-unwritable = `{ $file }` cannot be written ({ $cause }). Check the free space and the permissions.
file-too-large = `{ $file }` is over the limit of { $limit } MiB, and was not read.
log-unpacks-too-large = `{ $file }` unpacks to more than { $limit } MiB, and was not read.
log-unrecognised = Nothing in `{ $file }` is recognised as a log of { $agent }. Check `agent`, or update reflect.
database-failed = The database `{ $file }` failed ({ $cause }). Check the free space and the permissions.
database-newer = `{ $file }` is from a newer reflect (format { $found }; this one knows { $known }), and was left untouched. Update reflect.
busy = { $lock ->
    [bot] Another bot is running on `{ $path }`. Stop it first.
    [analysis] An analysis is running already.
   *[other] Another decision is being carried out. Try again in a moment.
}
unexpected = Something unforeseen went wrong ({ $cause }). The process's log has the details.

## The model

model-unusable = The model's replies could not be used: { $detail } The next run tries again.
model-overflow = The prompt did not fit the model's context ({ $detail }). Lower `context_tokens`.
model-truncated = The server read only { $tokens } tokens of the prompt, though `context_tokens` is { $context }. Raise `OLLAMA_CONTEXT_LENGTH`, or lower `context_tokens`.
model-cut-off = The model's reply was cut off at { $tokens } tokens (characters of reasoning: { $reasoning }, of answer: { $answer }). Raise `context_tokens`, or use a model that thinks less.
model-refused = The model declined to answer ({ $detail }). Try another model.
model-filtered = The provider's filter blocked the prompt ({ $detail }). Try another provider.
model-reply-too-large = The model's reply passed { $megabytes } MiB, so it may be looping. Try another model.
model-unreachable = The model at { $host } cannot be reached ({ $detail }). Check that it runs, and `base_url`.
model-unauthorized = The provider refused the key ({ $status }: { $detail }). Check `api_key`.
model-billing = The provider's account is out of credit ({ $status }: { $detail }). Top it up.
model-usage-limit = The provider's usage limit is reached ({ $detail }). The next run tries again.
model-rate-limited = The provider is limiting requests ({ $detail }). Lower `concurrency`.
model-server-error = The provider failed ({ $status }: { $detail }). The next run tries again.
model-not-found = There is no such model or address ({ $detail }). Check `name`, and that `base_url` ends in `/v1`.
model-request-rejected = The provider rejected the request ({ $status }: { $detail }). Check the `[model]` section.
model-redirected = The server redirects to { $detail }. Correct `base_url`.
model-not-chat = The server's answer was not a chat stream ({ $detail }). Check `base_url`.
model-stream-broken = The server broke off the reply (characters of reasoning: { $reasoning }, of answer: { $answer }). See its log.
model-timeout-first-token = No first token came in { $seconds } s. If the model is slow to start, raise `first_token_seconds`.
model-timeout-idle = The model fell silent for { $seconds } s (characters of reasoning: { $reasoning }, of answer: { $answer }). Raise `idle_seconds`.
model-timeout-overall = The model was still at work after { $seconds } s (characters of reasoning: { $reasoning }, of answer: { $answer }). Raise `overall_seconds`.
model-bad-url = `base_url` must look like `http://localhost:11434/v1`.
model-bad-key = `api_key` holds a line break or a letter that is not ASCII. Paste it again.
model-bad-environment = The proxy or certificate settings in the environment are unusable ({ $detail }). Correct them.

## The configuration

config-missing = There is no `{ $file }`. Run `reflect init` to write it.
config-encoding = `{ $file }` is not UTF-8. Save it as UTF-8.
config-unreadable = `{ $file }` cannot be read as TOML: { $cause }
config-value = `{ $file }`: `{ $key }` is wrong: { $cause }
config-unknown-key = `{ $file }`: there is no key `{ $key }`. Did you mean `{ $nearest }`?
config-misplaced-key = `{ $file }`: there is no key `{ $key }`. Move `{ $nearest }` above the first section.
config-choice = `{ $file }`: `{ $key }` cannot be `{ $value }`. Did you mean `{ $nearest }`?
config-time = `{ $file }`: `schedule.analysis` must be a time such as `03:30`, not `{ $value }`.
config-no-workspace = `{ $file }` needs a `[[workspace]]` section with a `path`.
config-same-name = `{ $file }`: two workspaces are named `{ $name }`. Give each its own `name`.
nothing-found = No agent was found on this machine. Run `reflect init --workspace PATH`, or try `reflect demo`.
comment-language = reflect's configuration. `reflect doctor` checks it.
    The language of everything that you read: "en" or "cs".
comment-timezone = For the schedule, and for logs whose times carry no zone.
comment-state_dir = The database, the reports and the audit log.
comment-telegram = `token` is from @BotFather. Without `allowed_users`, `reflect run` prints a pairing link.
comment-schedule = When the nightly analysis runs.
comment-model = Any OpenAI-compatible endpoint. Remove the section to run with the detectors alone.
comment-workspace = One section for each agent's workspace. Findings are kept under its `name`.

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
