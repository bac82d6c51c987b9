-- Format 1 split every thread at a pause. One whose log is gone is never read again, and keeps its sessions.
ALTER TABLE threads ADD COLUMN endless INTEGER NOT NULL DEFAULT 1;

-- Format 1 holds copies and misreadings. Its events make way for a fresh reading, which then replaces them.
UPDATE events SET key = 'v1 ' || key;
CREATE INDEX events_of_format_1 ON events (workspace, at) WHERE key GLOB 'v1 *';
CREATE INDEX occurrences_by_incident ON occurrences (incident);

-- Every log counts as changed. Only its last event is remembered, by which an erased chat is noticed.
UPDATE logs SET
    signature = substr(signature, 1, 6),
    cursor = iif(
        json_type(cursor, '$.memory.last') = 'array',
        json_object('memory', json_object('last', json_extract(cursor, '$.memory.last'))),
        '{}'
    );
