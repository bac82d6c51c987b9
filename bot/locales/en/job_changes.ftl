## Changing and pausing a scheduled job

job-applied = The job “{ $job }” has the new prompt from its next run on. Committed as `{ $sha }`.
job-reverted = The job “{ $job }” has its earlier prompt from its next run on. Reverted `{ $old }` with the new commit `{ $sha }`.
job-was-paused = The job “{ $job }” is paused. Committed as `{ $sha }`.
job-was-resumed = The job “{ $job }” runs on its schedule again. Committed as `{ $sha }`.
job-undo = To undo: `{ $command } { $sha }`
history-paused = ⏸ Job “{ $job }” paused by `{ $sha }`
history-of-job = { $verb ->
    [APPLIED-EDITED] ✅ Applied with your edit to
    [REMOVED] 🧹 Rule removed from
    [REVERTED] ↩️ Reverted in
   *[APPLIED] ✅ Applied to
} the job “{ $job }” as `{ $sha }`
card-job-loses-grants = OpenClaw will forget any “Always allow” that you gave this job. Reverting does not bring it back.

## Why the agent's way is not available

job-program-missing = I cannot change jobs, because I cannot find the program `{ $program }`. Put it on reflect's PATH.
job-config-missing = I cannot change jobs, because I cannot find nanobot's `config.json` for `{ $path }`. Run reflect as nanobot's user.
job-web-channel-off = I cannot change jobs, because nanobot's web interface is off. Set `channels.websocket.enabled` in `{ $file }`, and restart nanobot.
job-web-channel-elsewhere = I cannot change jobs, because I reach nanobot's web interface only on a loopback port without TLS. See `channels.websocket` in `{ $file }`.
job-variable-missing = I cannot change jobs, because `{ $file }` takes the web interface's secret from `{ $name }`. Set that variable for reflect too.
job-store-copied = I cannot change jobs, because `{ $file }` may be a copy: I found it through `sessions`. If the agent runs here, remove that setting.
job-built-in = “{ $job }” is one of the agent's own jobs, which only its configuration changes.

## Why a change was not made

job-gone = That job no longer exists, so nothing was changed.
job-changed = The prompt of the job “{ $job }” has changed since you saw the card, so nothing was changed.
job-gateway-down = The agent's gateway does not answer, so the job “{ $job }” was not changed. Start it with `{ $command }`, and try again.
job-refused = The agent did not change the job “{ $job }”: { $cause }
job-not-changed = The agent took the request, but the job “{ $job }” does not show the change. Check that reflect's settings name the agent that runs it.
job-busy = Another change to the job “{ $job }” may still be on its way, so nothing was changed. Try again in five minutes.
job-unanswered = The agent did not answer, and the job “{ $job }” is unchanged so far. If the change still arrives, I will record it by myself.
job-unsettled = I cannot read the job “{ $job }” back ({ $cause }), so it may have been changed. Once that is put right, I will record it by myself.
job-unrecorded = The job “{ $job }” is changed, but I could not record that ({ $cause }). Once that is put right, I will record it by myself.
job-prompt-empty = That would leave the job “{ $job }” with no prompt, so nothing was changed.
job-paused-already = The job “{ $job }” is paused already.
job-resumed-already = The job “{ $job }” is not paused any more.
job-revert-conflict = That part of the prompt of the job “{ $job }” has changed since, so nothing was changed. Revert the later fix first, or ask your agent to change it.
