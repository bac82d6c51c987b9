## Files, logs and the database

workspace-missing = The workspace `{ $path }` is not there. Mount it, or correct `path`.
workspace-unknown = The workspace `{ $name }` is no longer in the configuration.
file-unreadable = `{ $file }` cannot be read ({ $cause }). Check that it is whole, and its permissions.
file-unwritable = `{ $file }` cannot be written ({ $cause }). Check the free space and the permissions.
file-too-large = `{ $file }` is over the limit of { $limit } MiB, and was not read.
log-unpacks-too-large = `{ $file }` unpacks to more than { $limit } MiB, and was not read.
log-packed = `{ $file }` is packed in a way that reflect does not read. Unpack it, or pack it with zstd.
log-needs-newer-sqlite = `{ $file }` needs SQLite 3.37 or later, and this Python has { $found }. Use a Python that brings its own, as `uv tool install --managed-python` does.
log-unrecognised = Nothing in `{ $file }` is recognised as a log of { $agent }. Check `agent`, or update reflect.
database-failed = The database `{ $file }` failed ({ $cause }). Check the free space and the permissions.
database-damaged = The database `{ $file }` { $cause ->
    [empty] has been emptied
   *[other] is damaged ({ $cause })
}. Stop reflect, and move the file away, with any `-wal` and `-shm` file beside it. { $backup ->
    [none] There is no backup, so reflect will then start afresh. Its fixes stay in git.
   *[other] Then copy the backup `{ $backup }` to its place. Decisions made since then are forgotten; their commits stay in git.
}
database-missing = The database `{ $file }` is gone, and with it every decision. Delete any `-wal` and `-shm` file that is left of it, and copy the backup `{ $backup }` to its place. To start afresh instead, move the folder `{ $folder }` away.
database-record-damaged = A record in the database is damaged ({ $cause }). `reflect doctor` shows the way back.
sqlite-too-old = reflect needs SQLite { $needed } or later, with JSON, and this Python has { $found }. Use a Python that brings its own, as `uv tool install --managed-python` does.
database-newer = `{ $file }` is from a newer reflect (format { $found }; this one knows { $known }), and was left untouched. Update reflect.
busy = { $lock ->
    [bot] Another bot is running on `{ $path }`. Stop it first.
    [analysis] An analysis is running already.
   *[other] Another decision is being carried out. Try again in a moment.
}
unexpected = Something unforeseen went wrong ({ $cause }). The process's log has the details.
