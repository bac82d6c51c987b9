## The review

status-open = open
status-applied = applied
status-paused = job paused
status-watch = watched
status-rejected = rejected
card-stale = Not seen lately. Consider rejecting it.
card-twin = Is this the same as the imported finding "{ $title }"? That one is { $status }.
card-regression = 🔁 Back after the fix of { $day }.
card-overwritten-and-back = 🔁 The fix of { $day } vanished from `{ $file }`, and the mistake is back. It did not fail: something overwrote it.
card-mostly-holds = So far it is at most half as frequent. Recommended: Good enough.
card-code = ⚠️ This changes code that the agent runs. Read it closely.
card-deployed = ⚠️ The next deploy will overwrite this fix, unless you put it into your source too.
card-grows = Adds { $size } { $size ->
    [one] character
   *[other] characters
} to the always-loaded text.
card-shrinks = Takes { $size } { $size ->
    [one] character
   *[other] characters
} off the always-loaded text.
card-creates-repository = Apply will create a git repository in `{ $path }`.
card-starts-tracking = Apply will start tracking this file in git.
card-branch = The commit goes on branch `{ $branch }`.
card-repository = The repository is `{ $path }`.
card-publishes = ⚠️ `{ $file }` is { $tracking ->
    [ignored] ignored by git
    [hidden] marked so that git leaves its local edits out
   *[other] not tracked by git
}. Apply commits the whole file to a repository that has a remote, so the next push sends it to `{ $remotes }`. Apply only if it may go there.
card-wakes-template = ⚠️ `{ $file }` is still the agent's stock text, which it does not load. After any change it loads all of it, also what the diff does not show.
card-diff-attached = The diff is too long for a message. It is whole in the file above.
card-outdated = That button is out of date, so nothing was done.
card-stale-but-wrong = Not seen lately, but the wrong line is still there.
card-write-rule = There is no patch. You can write the rule yourself.
card-more-files = The same line is in { $count ->
    [one] `{ $file }`, which comes next.
   *[other] { $count } more files. `{ $file }` comes next.
}
card-last-file = This is the last file with the same wrong line.
card-overwritten = 🔁 The fix of { $day } vanished from `{ $file }`. Something overwrote it, perhaps a deploy.
card-back-after-handled = 🔁 Back, though you marked it as handled on { $day }.
card-changed-above = ☝️ The card above has the new diff. Nothing is applied yet.
card-attachment = The whole diff for `{ $file }`.
evidence-title = Occurrences: { $total } · page { $page }/{ $pages }
evidence-speaker = { $kind ->
    [human] you:
    [reply] agent:
    [machine] prompt:
    [interrupt] (interrupted)
    [reset] (new session)
    [reload] (instructions read again)
   *[other] runtime:
}
evidence-alike = and { $count } more like it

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
button-previous = ‹ Previous
button-next = Next ›
button-files = 📁 Another file
button-discard = 🗑 Discard edit
button-later = 🕓 Later
button-handled = 👍 Already handled
button-leave-out = Leave it out
button-restore = ✅ Apply again
button-open = Show
button-list = List
button-teach = ✏️ Open it for a rule
button-reject-too = 🚫 Reject it too
reason-not-a-mistake = Not a mistake
reason-not-worth-a-rule = Not worth a rule
reason-reverted = Its fix was reverted

# Each is a list of words.
typed-apply = ok apply
typed-edit = edit
typed-skip = skip
typed-reject = reject
typed-move = file
typed-discard = discard
typed-later = later
typed-handled = handled
typed-stop = stop
# One word each, after /reflect.
typed-history = history
typed-now = now
typed-status = status
typed-list = list
typed-note = note
# Each is a list of phrases.
typed-history-question = what have i decided, what did i decide, what have i already decided
typed-move-request = put it in, put it into, move it to, move to

typed-too-late = A typed decision counts only right after its card, so nothing was done. Here it is again.
typed-unknown = I know `ok`, `skip`, `later`, `handled`, `reject`, `edit: <text>`, `file: <name>`, `adopt`, `pause`, `copy`, `discard` and `stop`.
ask-wording = Send the exact new wording, as text or as a file. You will see the diff before anything is applied. It now reads:
ask-wish = Describe the change, such as "shorter" or "put it in the skill".
ask-reason = Why reject it? Choose a reason, or type your own. If it is already handled, I keep watching; Later hides it for a week.
ask-rule = Send the rule, as the agent should read it. You can then choose its file, and will see the diff before anything is applied.
ask-file = Which file should it go into?
ask-note = What did the agent do wrong? Best write it as the rule that it should follow.
ask-workspace = Which workspace is it about?
wish-working = Asking the model. That can take a few minutes.
edit-empty = The wording is empty. Send some text.
edit-unasked = To send a wording, tap Edit on a card first.
edit-not-text = That file is not UTF-8 text. Save it as plain text, and send it again.
edit-not-received = The file could not be downloaded. Send it again.
edit-no-file = This workspace has no instruction file that could take a rule. Create one.
editor-failed = The editor did not work ({ $cause }). Set `$EDITOR`.
nothing-to-apply = This finding has no patch. Edit lets you write one.
decided-applied = ✅ Applied
decided-skipped = ⏭ Skipped
decided-rejected = 🚫 Rejected
decided-kept = 👌 Good enough. I will write again if it gets clearly worse.
decided-postponed = 🕓 Put off for a week
decided-handled = 👍 Already handled
decided-left-out = The fix stays out
applied = Committed `{ $file }` as `{ $sha }`.
applied-undo = To undo: `{ $command } { $sha }`, or `git revert { $sha }`
applied-swept = Somebody else committed at the same moment, and that commit took this change along.
applied-undo-part = To undo just this change: `{ $command } { $sha }`
applied-deployed = ⚠️ The next deploy will overwrite this fix, and I will tell you if it does. To keep it, run this in your source: `reflect export --against . | git apply`
applied-attachment = The fix to `{ $file }`, for `git apply` in your source.
rejected = Rejected: { $reason }
rejection-undone = That decision is taken back.
undo-already = That decision is taken back already.
reverted = Reverted `{ $old }` in `{ $file }` with the new commit `{ $sha }`.
reverted-reopens = The finding may come up in the review again, unless you reject it too.
revert-which = Which commit shall I revert?
revert-none = There is no commit of mine to revert.
review-empty = Nothing to review.
review-tally = Review over: { $applied } applied{ $paused ->
    [0] { "" }
   *[other] , { $paused } paused
}, { $skipped } skipped, { $rejected } rejected. Still open: { $left }.
terminal-saved = Saved as `{ $file }`.
terminal-write = ✏️ Write it

history-title = Decisions, changes first
history-empty = No decisions yet.
history-applied = ✅ Applied to `{ $file }` as `{ $sha }`
history-applied-edited = ✅ Applied with your edit to `{ $file }` as `{ $sha }`
history-removed = 🧹 Rule removed from `{ $file }` as `{ $sha }`
history-reverted = ↩️ Reverted in `{ $file }` by `{ $sha }`
history-skipped = ⏭ Skipped ×{ $count }
history-rejected = 🚫 Rejected: { $reason }
history-unrejected = ↩️ Decision taken back
history-good-enough = 👌 Good enough
history-handled = 👍 Already handled
history-postponed = 🕓 Put off for a week
history-left-out = The overwritten fix stays out
note-known = You have reported that already, as `{ $id }`, and decided on it.
finding-unknown = There is no finding `{ $id }`.
handled = I keep watching, and will write if it comes back.
list-open = Open: { $count }
list-applied = Fixed: { $count }
list-applied-or-paused = Fixed or paused: { $count }
list-watch = Watched: { $count }
list-rejected = Rejected: { $count }
list-everywhere = All workspaces
list-hidden = 🕓 Put off until { $day }
