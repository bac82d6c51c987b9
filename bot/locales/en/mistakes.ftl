## What the agent does wrong

title-missing-command = { $remedy ->
    [locate-program] Runs `{ $subject }`, which is not on its PATH
    [add-launcher] Runs `{ $subject }`, which is not on its PATH
   *[other] Runs `{ $subject }`, which its shell cannot find
}
diagnosis-missing-command = The shell cannot find it, so the command never starts.

title-outside-venv = Runs Python outside the project's environment
diagnosis-outside-venv = The Python on the PATH is missing, or lacks the project's packages.

title-missing-module = Imports `{ $subject }`, which its Python cannot find
diagnosis-missing-module = Its scripts stop at that import.

title-missing-path = { $remedy ->
    [replace-path] Uses the wrong path `{ $subject }`
   *[other] Looks for `{ $subject }`, which does not exist
}
diagnosis-missing-path = There is no such path where the agent works.

title-wrong-folder = Forgets that the shell is still in a subfolder
diagnosis-wrong-folder = An earlier `cd`, mostly into `{ $subject }`, stays in force, so paths from the project's root are not found.

title-misnamed-note = Looks for daily notes under the wrong name, `{ $subject }`
diagnosis-misnamed-note = The notes have a topic after their date, so that name never exists.

title-guessed-date = Guesses the date when it reads its daily notes
diagnosis-guessed-date = It asks for the notes of days that are weeks or months off, and so starts without its recent ones.

title-rejected-word = { $remedy ->
    [drop-wrapper] Runs `{ $detail }` through `{ $subject }`, which rejects it
   *[other] Asks `{ $subject }` for the { $role } `{ $detail }`, which it lacks
}
diagnosis-rejected-word = The program rejects it: `{ $error }`

title-guessed-usage = Guesses the subcommands and options of `{ $subject }`
diagnosis-guessed-usage = It tries forms that do not exist, such as: `{ $error }`

title-guessed-columns = Guesses the names of tables and columns
diagnosis-guessed-columns = The query fails: `{ $error }`

title-guessed-code = Guesses what the module `{ $subject }` offers
diagnosis-guessed-code = Its code stops with `{ $error }`

title-guessed-scripts = Guesses how to call its own skills' scripts
diagnosis-guessed-scripts = It invents their paths, options and functions, such as: `{ $error }`

title-repeated-lookup = { $detail ->
    [schema] Looks up the same tables again and again
    [file] Searches for `{ $subject }` again and again
   *[help] Reads the help of `{ $subject }` again and again
}
diagnosis-repeated-lookup = It finds the answer, and has lost it by the next session.

title-stale-edit = Edits files with old text that is not in them
diagnosis-stale-edit = The text to replace was recalled or guessed, or the file has changed since it was read.

title-tab-edit = Miscounts tabs when it edits files
diagnosis-tab-edit = It has read the lines, but its old text differs from them in the indentation.

title-spacing-edit = Gets white space wrong when it edits files
diagnosis-spacing-edit = It has read the lines, but its old text differs from them in spaces or line breaks.

title-busy-file-edit = Edits `{ $detail }` from an outdated memory of it
diagnosis-busy-file-edit = The file changes between its turns, so the text to replace is no longer there.

title-unread-edit = Edits files before it has read them
diagnosis-unread-edit = `{ $subject }` refuses such a file, so each edit has to be written twice.

title-changed-edit = Edits files that have changed since it read them
diagnosis-changed-edit = `{ $subject }` refuses such a file, so each edit has to be written twice.

title-ambiguous-edit = Edits text that occurs more than once
diagnosis-ambiguous-edit = `{ $subject }` is given too little text to tell which place is meant.

title-large-read = Tries to read large files whole
diagnosis-large-read = `{ $subject }` refuses them.

title-closed-input = Writes to a process whose input is closed
diagnosis-closed-input = The process was started without an open stdin, so what `{ $subject }` sends cannot reach it.

title-memory-full = Tries to save to a memory that is full
diagnosis-memory-full = The note is refused, and it has to trim and try again.

title-outside-workspace = Reaches for files outside its workspace
diagnosis-outside-workspace = The guard refuses that with any program.

title-unanswered = Waits for approvals that nobody gives
diagnosis-unanswered = The call needs your approval, gets none in time, and is dropped.

title-unknown-tool = Calls `{ $subject }`, a tool that it does not have
diagnosis-unknown-tool = The call can only fail.

title-unknown-skill = Calls `{ $subject }`, a skill that does not exist
diagnosis-unknown-skill = The call can only fail.

title-bad-arguments = { $remedy ->
    [supply-parameter] Calls `{ $subject }` without `{ $detail }`
    [none] `{ $subject }` keeps refusing a call: `{ $error }`
    [stated-rule] `{ $subject }` keeps refusing a call: `{ $error }`
   *[other] Gives `{ $subject }` a wrong `{ $detail }`
}
diagnosis-bad-arguments = The tool refuses the call: `{ $error }`

title-time-limit = { $remedy ->
    [longer-timeout] Runs `{ $subject }` with too short a time limit
   *[other] `{ $subject }` keeps running into the time limit
}
diagnosis-time-limit = It has timed out before it could finish, and that wait is lost.

title-blocked = Keeps trying `{ $subject }`, which a guard refuses
diagnosis-blocked = The agent does not know it in advance: `{ $error }`

title-refusing-site = Fetches `{ $subject }` with `{ $detail }`, which the site blocks
diagnosis-refusing-site = It gets a refusal or a block page instead of the content.

title-credentials = The login for `{ $subject }` no longer works
diagnosis-credentials = Each call is turned away: `{ $error }`

title-broken-tool = Relies on `{ $subject }`, a tool that is broken
diagnosis-broken-tool = It fails whatever it is asked: `{ $error }`

title-unexplained = `{ $subject }` keeps ending in `{ $error }`
diagnosis-unexplained = The same error returns session after session.

title-runaway-turn = Goes round in circles: repeats the same call
diagnosis-runaway-turn = It makes a call again and again within a turn, although the result does not change.

title-stuck-check = Keeps editing although the check's result does not move
diagnosis-stuck-check = After five rounds of edits or more, the check still gives the very same output.

title-call-as-text = Sends tool calls as text, so they never run
diagnosis-call-as-text = The reply holds the call's markup, and the turn ends with the work undone.

title-watchdog = The watchdog keeps killing the scheduled job `{ $subject }`
diagnosis-watchdog = The inactivity watchdog killed it while it waited for a non-streaming reply. The model was probably still working, although the chat notice says "provider timeout".

title-idle-job = The scheduled job `{ $subject }` answers without running anything
diagnosis-idle-job = Its prompt tells it to run a command, and it calls no tool.

title-silent-job = The scheduled job `{ $subject }` never answers
diagnosis-silent-job = Its runs begin, and end with neither a call nor a reply.

title-retired = An earlier finding about `{ $subject }`
diagnosis-retired = An earlier version of reflect reported this, by a rule that is gone: `{ $error }`

title-rejected-value = Gives `{ $subject }` the name `{ $detail }`, which does not exist
diagnosis-rejected-value = The program rejects it: `{ $error }`

title-rerouted = Its commands are sent through `{ $subject }`, which rejects their options
diagnosis-rerouted = A hook or an alias puts it in place of { $detail }, and ordinary options then fail.

title-guessed-skill-path = Looks for skills in the wrong folder
diagnosis-guessed-skill-path = It guesses the path, fails, and then reads the skill from where it really is.

title-dead-address = Keeps fetching `{ $subject }`, which does not exist
diagnosis-dead-address = The server answers `{ $error }`

title-no-project = Runs `{ $subject }` in a folder that has no project for it
diagnosis-no-project = The command stops with `{ $error }`

title-wrong-home = Guesses its home folder, such as `{ $subject }`
diagnosis-wrong-home = The agent's home is another one, so those paths are not found.

title-refused-sleep = Waits with `sleep`, which its shell tool refuses
diagnosis-refused-sleep = The call is blocked, and it has to wait in another way.

title-skill-prefix = Puts a prefix before the names of skills
diagnosis-skill-prefix = A name such as `{ $subject }` is not found, although the skill is there.

title-guessed-files = The scheduled job `{ $subject }` guesses the names of its files
diagnosis-guessed-files = Run after run it looks for files that do not exist, such as `{ $detail }`.
repair-guessed-files = Say in the prompt of `{ $job }` exactly which files it reads and keeps.
