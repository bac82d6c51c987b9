## Odds and outcomes

odds = Odds it works: ~{ $odds }%, an estimate.
odds-correction = It corrects a false statement in a file that is in context when this happens.
odds-rule = It adds a hard rule to a file that is in context when this happens.
odds-rewording = It rewords an instruction in a file that is in context when this happens.
odds-gate = It puts a hard stop in a file that is in context when this happens.
odds-script = It changes a script, which works whether or not the agent heeds a rule.
odds-judgement = It leaves the matter to the agent's judgement.
odds-out-of-context = The file is not in context when this happens.
odds-lower-regression = Lower, because a fix has failed before.
odds-lower-scattered = Lower, because the evidence comes from unrelated situations.
odds-removal = This rule has not even halved the mistake. Apply removes it, to keep the file small.
shares = In { $since_hits } of the { $since } { $since ->
    [one] session
   *[other] sessions
} since; before, { $before_hits } in { $before }.
shares-none = None in the { $since ->
    [one] one session
   *[other] { $since } sessions
} since; before, { $before_hits } in { $before }.
shares-untried = No session since in which it could happen; before, { $before_hits } in { $before }.
verdict-too_early = Too early to tell.
verdict-worked = It worked.
verdict-no_effect = No effect.
verdict-worse = It got worse.
verdict-overwritten = Overwritten: the fix is gone from the file.
verdict-needs = A verdict takes about { $sessions } more { $sessions ->
    [one] session
   *[other] sessions
}.
verdict-needs-many = There is too little data for a verdict.
verdict-uncounted = Only a model can see this mistake, so nothing has been counted.
chart-subtitle = Sessions with it, of those where it could happen
chart-fix = fix
chart-overwritten = overwritten
odds-lower-unproven = No higher, because the logs do not show this fix working.
odds-line = Odds ~{ $odds }%, an estimate · { $kind ->
    [correction] corrects a wrong line
    [rule] a new line
    [rewording] rewords a line
    [gate] a hard stop
    [script] a change to a script
   *[judgement] left to the agent's judgement
}{ $reach ->
    [always] , always loaded
    [never] , not loaded when it happens
   *[then] { "" }
}
odds-adopted = The same job, on your word, so there is no estimate.
odds-none = { $author ->
    [import] An imported patch
   *[owner] ✏️ Your edit
}, with no estimate.
rehearsed = Rehearsed { $tries } times: the mistake in { $without } without the patch, in { $patched } with it (`{ $model }`).
verdict-paused = The job is paused.
right-first = `{ $form }` worked at the first try in { $sessions } sessions of { $sessions }.
fate-back = 🔁 Again:
fate-fixed = ✅ Fixed:
fate-recovered = ✅ Recovered, it no longer fails:
fate-stopped = ✅ No longer happens:
fate-withdrawn = ☑️ Closed, the logs no longer call for a fix:
run-closed = Closed with no decision of yours: { $count }.
status-worked = { $count ->
    [one] One fix has worked
   *[other] { $count } fixes have worked
}{ $calls ->
    [0] .
    [one] , and saved about one call.
   *[other] , and saved about { $calls } calls.
}
button-summary = 📅 Send a weekly summary
button-summary-off = Stop the weekly summary
summary-is-on = You will get a summary every Sunday at 18:00.
summary-is-off = The weekly summary is off.
attachment-refused = ⚠️ Telegram did not take the file. `reflect export` prints the same patch.
diff-refused = ⚠️ The diff is too long for a message, and Telegram did not take it as a file. To read and apply it, run `reflect review`.
