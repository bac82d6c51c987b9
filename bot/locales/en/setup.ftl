## Setting up

flag-language = the language
flag-workspace = watch this folder instead of those found, or add it to an existing configuration; may be repeated
flag-token = the bot's token from @BotFather
flag-api-base = the address of another Bot API server
flag-user = an owner's Telegram id, instead of pairing; may be repeated
flag-state-dir = where the database and reports go
flag-model = use the model that nanobot is configured with
flag-exclude-cli = leave out nanobot's command-line test sessions
flag-import = import reflect/findings.jsonl, if the workspace has one
flag-yes = take the default for every question that no flag answers
flag-force = overwrite an existing configuration

init-exists = `{ $file }` exists already. Edit it, add to it with `--workspace PATH`, or pass `--force` to start over.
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
init-what-is-sent = It would be sent your messages and the agent's replies, tool calls with parts of their outputs, instruction files, skills' scripts and jobs' prompts. Keys, passwords, e-mail addresses and phone numbers are masked first; names are not.
init-no-backlog = The logs hold nothing for it to read yet.
init-backlog = Going through the logs so far takes roughly { $tokens } tokens; `reflect stats` gives the upper limit.
init-backlog-minutes = A home server needs about { $minutes } min for that.
init-backlog-nights = The work is spread over { $nights } nights.
init-use-model = Use this model? { $hint }
init-cloud-model = `{ $name }` is not local: Ollama runs it in its cloud, so all of that leaves this machine for ollama.com.
init-claude = Claude Code is installed, and can be reflect's model, with your login and no tools. With it, reflect also sees false claims and your corrections.
    The text leaves this machine for { $recipient }, and counts against your plan's limits, or is billed to your API key.
init-use-claude = Use Claude Code? { $hint }
init-rehearsal = Before it offers a patch, reflect rehearses it: it shows a model the moment before a mistake, with the patch and without. Nothing is executed.
    That says most on nanobot's own model, `{ $name }` at { $host }. It would be sent the instruction files and a part of the session.
init-use-rehearsal = Rehearse on that model? { $hint }
init-rehearsal-on-judge = A patch is rehearsed only when you tap Rehearse, and on Claude Code. To rehearse every patch, or on the agent's own model, add a `[rehearsal]` section.
init-deploy = Does a deploy or a sync overwrite any of the agent's files? It would undo a fix there. { $hint }
init-deployed-files = Which, in `{ $path }`? Files, folders or patterns such as `AGENTS.md skills/`; `*` for all, or Enter for none:
init-added = Added the workspace `{ $name }` ({ $agent }, { $path }) to `{ $file }`.
init-added-model = The model `{ $name }` will read its sessions too.
init-already-watched = `{ $path }` is watched already, as `{ $name }`.
init-flags-unused = The other settings stay as they are. To change { $flags }, edit the file.
init-restart = If the bot is running, restart it.
init-import = `{ $file }` holds the findings and decisions of a reflect script. Import them? { $hint }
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
doctor-claude = Claude Code (`{ $path }`) is logged in, answers, and reports no tools.
doctor-claude-temperature = Claude Code takes no temperature, so `model.temperature` does nothing.
doctor-asking-rehearsal = Asking the model of `[rehearsal]`…
doctor-context = It takes a prompt sized for { $tokens } tokens of context.
doctor-verdict = { $count ->
    [0] No check failed.
    [one] One check failed.
   *[other] { $count } checks failed.
}
doctor-file-refused = The agent loads nothing of `{ $file }`, because its scanner objects to `{ $words }`. Reword that.
