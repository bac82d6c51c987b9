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
