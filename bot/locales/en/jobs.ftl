## Scheduled jobs

jobs-unreadable = The list of scheduled jobs, `{ $file }`, cannot be read ({ $cause }). The agent may not be running them either. Mend the file, or restore it from a backup.
jobs-not-listed = `{ $file }` holds no list of jobs. The agent may not be running them either. Mend the file, or restore it from a backup.
