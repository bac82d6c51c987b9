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
