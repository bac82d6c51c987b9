## Patches and git

finding-not-open = That finding is no longer open, so nothing was done.
diff-changed = The diff is no longer the one you saw, so nothing was changed.
file-changed-meanwhile = Somebody else committed `{ $file }` at the same moment, so nothing was changed.
patch-text-absent = The text to replace is no longer in `{ $file }`, so nothing was changed.
patch-text-repeated = The text to replace occurs more than once in `{ $file }`, so nothing was changed.
patch-changes-nothing = That would change nothing in `{ $file }`.
patch-past-cap = The agent loads only the first { $cap } bytes of `{ $file }`, and there is no room. Shorten the file.
patch-too-long = A wording may have at most { $limit } characters.
patch-invisible = The text holds an invisible or direction-changing character ({ $character }). Remove it.
patch-holds-secret = The text seems to hold a key or a password. Remove it, or edit the file yourself.
patch-encoding = `{ $file }` is not UTF-8, so this text cannot go into it. Save the file as UTF-8.
patch-outside-workspace = `{ $file }` leads outside the workspace, so it is never written.
patch-target-forbidden = `{ $file }` is not one of the agent's instruction files, so it is never written.
patch-target-private = `{ $file }` is ignored in a repository that has a remote, and committing it could publish it. Track it yourself if that is fine.
revert-unknown = `{ $sha }` is not one of reflect's commits. The history lists them.
revert-already = `{ $sha }` is reverted already.
revert-superseded = What `{ $sha }` brought was overwritten, and applied again as `{ $later }`. Revert that one.
revert-commit-missing = `{ $sha }` is not on the branch that is checked out. Switch back to its branch.
revert-conflict = Those lines of `{ $file }` have changed since, so nothing was changed. Revert the later fix first, or edit the file yourself.
revert-nothing-left = That change is gone from `{ $file }` already.
git-missing = git cannot be run ({ $cause }). Install it.
git-failed = git failed: { $cause }. Check the free space, and that reflect may write to the repository.
git-slow = git did not answer within { $seconds } s. Check the disk.
git-locked = The repository in `{ $path }` is locked, so nothing was changed. Try again; if no git is running, delete the `.lock` file in `.git`.
git-busy = A merge, rebase or revert is under way in `{ $path }` (`{ $marker }`). Finish or abort it first.
git-detached = No branch is checked out in `{ $path }`. Check one out first.
