## Files, logs and the database

workspace-missing = The workspace `{ $path }` is not there. Mount it, or correct `path`.
workspace-unknown = The workspace `{ $name }` is no longer in the configuration.
file-unreadable = `{ $file }` cannot be read ({ $cause }). Check that it is whole, and its permissions.
file-unwritable = `{ $file }` cannot be written ({ $cause }). Check the free space and the permissions.
file-too-large = `{ $file }` is over the limit of { $limit } MiB, and was not read.
log-unpacks-too-large = `{ $file }` unpacks to more than { $limit } MiB, and was not read.
log-unrecognised = Nothing in `{ $file }` is recognised as a log of { $agent }. Check `agent`, or update reflect.
database-failed = The database `{ $file }` failed ({ $cause }). Check the free space and the permissions.
database-newer = `{ $file }` is from a newer reflect (format { $found }; this one knows { $known }), and was left untouched. Update reflect.
busy = { $lock ->
    [bot] Another bot is running on `{ $path }`. Stop it first.
    [analysis] An analysis is running already.
   *[other] Another decision is being carried out. Try again in a moment.
}
unexpected = Something unforeseen went wrong ({ $cause }). The process's log has the details.
