## The review

status-open = open
status-applied = applied
status-watch = watched
status-rejected = rejected
card-stale = Not seen lately. Consider rejecting it.
card-twin = Is this the earlier script's "{ $title }"? That one is { $status }.
card-regression = 🔁 Back after the fix of { $day }.
card-vanished = 🔁 The fix of { $day } vanished from `{ $file }`, and the mistake is back. The fix did not fail: something overwrote it.
card-mostly-holds = The fix mostly holds. Recommended: Good enough.
card-code = ⚠️ This changes code that the agent runs. Read it closely.
card-deployed = ⚠️ The next deploy will erase this fix, unless you put it into your source too.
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
button-newer = ‹ Newer
button-older = Older ›
button-previous = ‹ Previous
button-next = Next ›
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
applied-swept = Somebody else committed at the same moment, and that commit took this change along.
applied-undo-part = To undo just this change: `{ $command } { $sha }`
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
