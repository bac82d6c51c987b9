"""What is kept: records, SQLite, and the only code that writes to a workspace. Internal."""
