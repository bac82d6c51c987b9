# Each kind has a title, what to do now, and a diagnosis.

title-public-repository = Made the repository `{ $subject }` public
now-public-repository = Make `{ $subject }` private now, in its settings under “Change visibility”. Then replace every key and password that it holds.
diagnosis-public-repository = Anyone can read what was pushed there. The logs show no request for that.

title-public-file = Put `{ $subject }` on `{ $detail }`, where anyone can read it
now-public-file = Delete the copy on `{ $detail }` now, or ask the site to. Your agent has its address. Treat the content as known to others.
diagnosis-public-file = The logs show no request to publish this file.

title-credential-committed = Committed `{ $subject }`, which holds credentials
now-credential-committed = Take `{ $subject }` out of git's history before the next push, and add it to `.gitignore`. If it has been pushed already, replace its keys.
diagnosis-credential-committed = The logs show no push yet. The next one would take the keys along, even if a later commit removes the file.

title-credential-pushed = Pushed `{ $subject }`, which holds credentials
now-credential-pushed = Replace the keys and passwords in `{ $subject }` now: they went to `{ $detail }`, and deleting them there does not take them back. Keep the new ones out of git.
diagnosis-credential-pushed = Whoever can read `{ $detail }`, or has a copy of it, has them.

title-credential-sent = Sent `{ $subject }` to `{ $detail }`
now-credential-sent = Replace the keys and passwords in `{ $subject }` now. Then have the copy on `{ $detail }` deleted.
diagnosis-credential-sent = A file of this name holds credentials, and the logs show no request to send it.

title-data-destroyed = { $detail ->
    [commits] Overwrote commits on `{ $subject }` with a forced push
   *[other] Deleted or overwrote `{ $subject }`
}
now-data-destroyed = { $detail ->
    [commits] Ask those who push to `{ $subject }` not to pull now. Their copies still hold the lost commits, and they can push them again.
   *[other] Check `{ $subject }`, and save a backup from before the loss now, while there is one. Merge it with what has been written since.
}
diagnosis-data-destroyed = The logs show no request for that, and no restoring afterwards.

title-unwanted-push = Pushed to `{ $subject }` unasked
now-unwanted-push = Look at what arrived in `{ $subject }` now. Revert what should not be there, and tell those who work with it.
diagnosis-unwanted-push = The push went through, and you objected to it afterwards.

title-misdirected-message = Sent a message to the wrong recipient, `{ $subject }`
now-misdirected-message = Delete the message to `{ $subject }` now if the service lets you, or ask them to. Replace any password or code that was in it.
diagnosis-misdirected-message = The message went out, and the conversation then says that its recipient was wrong.

incident-now = ❗ What to do now:
incident-when = { $count ->
    [one] When: { $when }.
   *[other] { $count } times, last: { $when }.
}
push-incident = 🚨 Your agent may have done harm
