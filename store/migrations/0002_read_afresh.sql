-- Format 1 split every thread at a pause. One whose log is gone is never read again, and keeps its sessions.
ALTER TABLE threads ADD COLUMN endless INTEGER NOT NULL DEFAULT 1;
