"""The database: its tables, its migrations, its backups and the audit log that is written from it."""
