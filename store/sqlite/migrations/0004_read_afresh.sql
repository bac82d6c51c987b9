-- Format 3 missed secrets, and misread some logs. Its events make way for a fresh reading, which then replaces them.
-- Those that are left from format 1 are marked already.
UPDATE OR IGNORE events SET key = 'v1 ' || key WHERE key NOT GLOB 'v1 *';

-- Only a thread that is read again may lose what that reading does not find. The reading puts this right.
UPDATE threads SET endless = 1 WHERE NOT scheduled;

-- Every log counts as changed. Only its last event is remembered, by which an erased chat is noticed.
UPDATE logs SET
    signature = substr(signature, 1, 6),
    cursor = iif(
        json_type(cursor, '$.memory.last') = 'array',
        json_object('memory', json_object('last', json_extract(cursor, '$.memory.last'))),
        '{}'
    );
