## Runs

push-new = { $new ->
    [one] A new recurring mistake
   *[other] { $new } new recurring mistakes
}
push-back = { $back ->
    [one] A mistake is back after its fix
   *[other] { $back } mistakes are back after their fixes
}
push-again = { $back ->
    [one] A mistake is happening again
   *[other] { $back } mistakes are happening again
}
push-both = Recurring mistakes: { $new } new, { $back } back again
push-waiting = { $count } waiting for review.
push-undelivered = A message for user { $owner } is waiting to be sent.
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
run-cost = The provider states a cost of { $amount }.
run-cost-under = The provider states a cost under { $amount }.
run-done = Analysis done. { $opened ->
    [0] Nothing new.
    [one] One finding opened.
   *[other] { $opened } findings opened.
}
run-failed = The analysis is incomplete. Newly opened findings: { $opened }.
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
status-findings = Findings: { $open } open, { $applied } applied{ $paused ->
    [0] { "" }
   *[other] , { $paused } with a paused job
}, { $watch } watched, { $rejected } rejected.
status-grave = Seen only once so far, but serious:
report-title = reflect: the run of { $day }, { $time }
report-status = `{ $id }` in { $workspace }: { $status }
report-rate = { $rate } per 100 sessions
report-watched = Watched in { $workspace }
and-more = and { $count } more
summary-title = The week's summary
summary-fixed = Fixed this week: { $new }. In all: { $total }.
doctor-jobs-changeable = I can change and pause its scheduled jobs.
