## A finding's evidence, cause and repair

repair-install = Install `{ $program }` where the agent runs, or put it on the agent's PATH. If it does not belong there, tap Edit and say what to do instead.
repair-leaking-push = Pause whatever makes this push, and do not mend it yet: it goes to `{ $remote }`, where the agent has pushed `{ $file }` with its credentials. Every such file has to come out of what it commits, and out of that history.
repair-one-machine = `{ $program }` works on other machines in these logs. Install it, or put it on the PATH, on the one where it fails.
repair-module = Install the package that provides `{ $module }` into the Python that the agent uses, or tell it which Python has it.
repair-path = Add `{ $folder }` to the PATH with which the agent starts.
repair-path-setting = Add `{ $folder }` to `{ $setting }` in the agent's configuration.
repair-rerouted = Update `{ $wrapper }`, or stop sending { $programs } through it.
repair-usage = Have the agent read the help of `{ $program }` once, try each command that it needs, and write those into the skill or the file that tells it to use the program.
card-cost = It has cost { $calls } { $calls ->
    [one] call
   *[other] calls
}.
button-make-rule = ✅ Make it a rule
repair-login = Sign in to `{ $subject }` again, or replace its key.
repair-tool = Check that the program or service behind `{ $tool }` is installed and starts. If you do not need the tool, take it out of the agent's configuration.
repair-arguments = The agent keeps calling `{ $call }` in a way that cannot work. Have it find the call that does what it was after, which may be another action or tool, and write that down.
repair-error = Have the agent run `{ $subject }` once, trace this error to its source, and correct that.
repair-call-format = Switch to a model or a provider whose tool calls parse, then clear the chat's history, since the model copies the markup from it.
repair-no-tools = This model calls tools well elsewhere, and never in these runs, so they seem to be given none. Give those jobs or subagents the tool that the markup names, or stop asking them for it.
repair-job-time = Give `{ $job }` a faster model, less work or a longer time limit.
repair-watchdog = Shrink the input of `{ $job }` first. Then raise `HERMES_CRON_TIMEOUT`, and stream where your version allows it.
repair-idle-job = Give `{ $job }` a model that calls tools, or run its command from the system's scheduler.
repair-silent-job = Check the model and the time limit of `{ $job }`.
repair-powershell-policy = Decide whether to allow local scripts, with `Set-ExecutionPolicy -Scope CurrentUser RemoteSigned`.
repair-python-encoding = Set `PYTHONUTF8=1` in the agent's environment.
repair-git-identity = Set `user.name` and `user.email` with `git config --global`, as the agent's user.
repair-gh-outdated = Upgrade `gh`.
repair-docker-permission = If it should use Docker, add its user to the `docker` group. That equals root access.
advice-job-line = In the prompt of `{ $job }`, write instead: `{ $corrected }`
advice-job = Correct that sentence in the prompt of `{ $job }`.
advice-suggestion = In { $sessions } sessions it went on with `{ $form }`. That went through, but it may do something else. Is it the same job? If not, tap Edit or Copy for my agent.
button-adopt = 🔁 Same job: show the patch
typed-adopt = adopt
advice-wrong-line = reflect could not prove what that line should say. Correct it, or take it out.
advice-exists-now = `{ $path }` exists by now, so there is nothing to correct.
advice-reverted = You reverted the fix, so it is not offered again. You can write the rule yourself.
advice-words-exhausted = Every wording has been tried. The next step is a check in a script or a hook.
advice-awaits-model = The model has not drafted a patch yet. It will try at the next chance.
advice-by-model = The model's view: { $reason }
advice-no-rule = reflect could prove no fix from the logs. Your agent can look for the form that works and write it down, or you can write a rule of your own.
trigger-failed = `{ $trigger }` failed { $failed } of { $total } times.
remedy-worked = { $failed ->
    [0] `{ $new }` worked { $worked ->
        [one] once
       *[other] { $worked } times
    }.
   *[other] `{ $new }` worked { $worked } of { $total }.
}
remedy-worked-next = `{ $new }` worked in at least { $sessions ->
    [one] one session
   *[other] { $sessions } sessions
}.
cause-job = Cause: the prompt of the job `{ $job }` says `{ $text }`
runs-on = Model: `{ $model }`.
counts = { $times ->
    [one] Once
   *[other] { $times } times
} in { $sessions } of { $total } { $total ->
    [one] session
   *[other] sessions
} · last { $when }
counts-none = Not seen in the logs so far.
counts-failed = Failed { $failed } of { $total } times, in { $sessions } { $sessions ->
    [one] session
   *[other] sessions
} · last { $when }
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
onset = It began on { $day }, after { $sessions } { $sessions ->
    [one] session
   *[other] sessions
} without it.
onset-commit = { $by ->
    [agent] The agent's own commit
    [reflect] reflect's commit
   *[owner] Your commit
} `{ $sha }` brought in the causing line just then.
claim = The imported file says, unverified: occurrences { $times }, sessions { $sessions }.
held = Held back by the model as ordinary work: { $reason }
card-better-fix = Better than a rule:
watched-over = Over: the call has worked since.
watched-unproven = Unproven: the logs do not show that it is a mistake.
watched-rare = Not seen in two sessions yet.
