## Scheduled jobs

jobs-unreadable = The list of scheduled jobs, `{ $file }`, cannot be read ({ $cause }). The agent may not be running them either. Mend the file, or restore it from a backup.
jobs-not-listed = `{ $file }` holds no list of jobs. The agent may not be running them either. Mend the file, or restore it from a backup.

## The list of jobs

cli-jobs = list the scheduled jobs, and how their runs went
menu-jobs = Scheduled jobs and their runs
button-jobs = Jobs
typed-jobs = jobs
jobs-none = I know of no scheduled job. I can read those of nanobot, Hermes and OpenClaw.
jobs-title = Scheduled jobs ({ $count })
jobs-last = last run { $when }
jobs-never = has not run yet
jobs-week = { $runs ->
    [one] 1 run
   *[other] { $runs } runs
} in 7 days
jobs-week-failed = { $count } failed
jobs-week-undelivered = { $count } not delivered
jobs-week-tokens = { $tokens } tokens
jobs-overdue = ⚠️ It was due { $when }, and has not started.
jobs-given-up = ⚠️ The agent switched it off after repeated failures.
jobs-finding = ⚠️ Open finding `{ $id }`: { $title }
jobs-paused = ⏸ Paused
jobs-mark-ok = ran
jobs-mark-failed = failed
jobs-mark-undelivered = not delivered
jobs-mark-skipped = skipped
jobs-mark-missed = did not start
schedule-once = once, { $when }
schedule-daily = daily at { $times }
schedule-weekdays = on weekdays at { $times }
schedule-days = { $count ->
    [one] every day
   *[other] every { $count } days
}
schedule-hours = { $count ->
    [one] every hour
   *[other] every { $count } hours
}
schedule-minutes = { $count ->
    [one] every minute
   *[other] every { $count } minutes
}
schedule-seconds = { $count ->
    [one] every second
   *[other] every { $count } seconds
}

## Findings about jobs

title-dying-job = { $detail ->
    [undelivered] Results of `{ $subject }` do not reach you: `{ $error }`
   *[other] Runs of `{ $subject }` fail: `{ $error }`
}
diagnosis-dying-job = { $detail ->
    [undelivered] The runs do their work, and the delivery of their result fails.
   *[other] These scheduled runs end in an error.
}
repair-job = Find the step of `{ $job }` that ends in this error, and correct it.
repair-job-delivery = Check that `{ $job }` delivers to a connected channel and to a chat that exists, and name both in the job. The gateway's log at the time of a run gives the reason.

title-missed-job = { $detail ->
    [stopped] Scheduled jobs have stopped running: `{ $subject }`
   *[other] Scheduled jobs keep missing their times: `{ $subject }`
}
diagnosis-missed-job = The time that the agent itself had planned for the next run passed by over an hour, and nothing started. At most one such time a day is counted.
repair-missed-job = { $state ->
    [stopped] The scheduler is part of the agent's gateway. Start the gateway, or restart it if it is running: it may hang in a job.
   *[other] Run the agent's gateway as a service that restarts itself, on a machine that does not sleep.
}

title-twin-job = The job `{ $subject }` is scheduled twice
diagnosis-twin-job = Two jobs have the same prompt, times and recipient, so everything is done and sent twice.
repair-twin-job = Remove the copy, `{ $job }` (`{ $id }`).

title-sends-twice = The job `{ $subject }` sends its message twice
diagnosis-sends-twice = Within one run it calls `{ $detail }` again with the same text and recipient, although the first call succeeded.
repair-sends-twice = Say in the prompt of `{ $job }` that it sends its message once, and then stops.

title-quiet-failure = The job `{ $subject }` fails and says nothing: `{ $error }`
diagnosis-quiet-failure = Its last call fails, and it then answers that there is nothing to report. The scheduler counts that as a good run.

title-costly-job = The job `{ $subject }` uses many tokens and does nothing
diagnosis-costly-job = Nearly all its runs write no file, send no message and end with nothing to report.
repair-costly-job = In a week `{ $job }` used { $tokens } tokens, { $share }% of what all jobs used. Run it less often, or let a script make the check and wake the model only for news.

## The model's provider

title-provider-error = { $detail ->
    [memory] The model needs more memory than the machine has
    [credit] The model's account is out of credit
    [quota] The model keeps running into its quota
    [policy] The account's data policy rules the model out
    [tools] The model cannot call tools
    [key] The model's provider refuses the key
    [refused] The model's provider forbids the requests
    [context] Conversations outgrow the model's context
    [model] The provider does not have the model
    [empty] The model keeps giving empty replies
   *[other] The model's provider keeps failing
}
diagnosis-provider-error = Turns end without an answer: `{ $error }`
repair-provider = { $cause ->
    [memory] Replace it with a model that fits in memory, also where it is only a fallback.
    [credit] Add credit, or change the model.
    [quota] Raise the quota. If scheduled jobs use it up, run them less often.
    [policy] Choose a model that the account's privacy settings allow, or decide to change those at the provider.
    [tools] Choose a model, or a provider of it, that supports tool calls.
    [key] Sign in again, or replace the key.
    [refused] Check at the provider that this key may use this model, and from this country.
    [context] Start new sessions sooner, or use a model with a longer context.
    [model] Correct the model's name in the agent's configuration.
    [empty] Use a steadier model or provider.
    [outages] Several models fail alike, so check the network and any server or proxy that they share.
   *[other] Check the provider's status and the network, or give the agent a fallback model.
}
repair-quota = { $models ->
    [0] Raise the quota, or give the agent a fallback model.
    [1] Raise the quota, or give the agent a fallback model.
   *[other] Raise the limit that the error names, or move some of the work to a cheaper model or another provider. Starting new sessions sooner makes each turn cheaper.
}
repair-quota-jobs = Scheduled jobs take { $share }% of the agent's turns, above all `{ $jobs }`. Run those less often or on a cheaper model, or raise the quota.

## Advice by the kind of error

repair-for = { $cause ->
    [disabled] The agent's configuration forbids this use of `{ $subject }`. Take it out of the job or the instruction that leads to it. Allow it only if you want that safeguard gone.
    [hook] A hook refuses these calls of `{ $subject }`, and the agent is not told why. Make it give the agent its reason, and write its rules into the agent's instructions.
    [waits] `{ $subject }` often gets no answer in time. Have the agent check whether the work gets done anyway, and then wait longer or fetch the answer later.
    [unlinked] The channel that `{ $subject }` sends through was not connected at those times. If it still is not, restart the agent's gateway. If that does not help for long, switch the channel on there or link it again.
    [name] `{ $subject }` is given a name that it does not know. Have the agent list the names that exist, and write the exact one into the instruction or the job that leads to the call.
    [recipient] Give `{ $subject }` a channel and the id of a chat that the agent may write to.
    [login] Give `{ $subject }` a valid key or login: it has none, or that has expired.
    [model] The model that `{ $subject }` uses is gone. Name a current one in the agent's configuration.
    [limit] `{ $subject }` asks its service more than that allows. Make it ask less often, or raise the limit there.
    [disk] Free space on the disk that `{ $subject }` writes to.
    [module] Install the missing package into the environment in which `{ $subject }` runs.
    [program] Install the missing program, or have `{ $subject }` call it by its full path.
    [path] Correct the path in `{ $subject }`, or put the missing file back. A full path works from any folder.
    [permission] Give the agent's user access to that file, or have `{ $subject }` use one that it may.
    [push] Bring the branch that `{ $subject }` pushes up to date with its remote, without force.
    [slow] `{ $subject }` runs past its time limit. Find the step that waits, and give it less work or a timeout of its own. Raise the limit only if the work needs it.
    [network] The service that `{ $subject }` needs cannot be reached. Check that it runs, and its address.
    [server] The service that `{ $subject }` calls keeps failing. Check its status, and have the call tried again later.
    [request] The service refuses the request that `{ $subject }` makes, so trying again will not help. Change the request, or the account that makes it.
    [code] The code of `{ $subject }` has a bug. Correct it at the line that its error names.
   *[other] `{ $subject }` fails for a reason that reflect does not know. Have the agent run it once, trace this error to its source, and correct that.
}

## A job on a finding's card

prompt-of-job = Prompt of the job `{ $job }`
card-jobs-hit = { $count ->
    [one] In the job `{ $jobs }`.
   *[other] In { $count } jobs: `{ $jobs }`
}
card-more-jobs = The prompt of `{ $job }` says the same, and comes next.
card-copy-by-hand = Put this into the job's prompt, or have your agent do it:
job-only-in-logs = I cannot change this job, because I have only its logs and not the agent's list of jobs.
ask-job-sentence = Send the sentence to add to the prompt of `{ $job }`. You will see the diff before anything is applied.
button-copy = 📋 Copy the sentence
button-pause = ⏸ Pause { $job }
decided-paused = ⏸ Paused
typed-pause = pause
typed-handover = copy
pause-which = No job on this card can be paused by that name.
cause-job-ignored = The prompt of the job `{ $job }` says so already, and is ignored: `{ $text }`
