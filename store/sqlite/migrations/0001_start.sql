-- Times are epoch seconds. A `body` is the JSON of the record named beside it.

CREATE TABLE logs (
    workspace TEXT NOT NULL,
    path      BLOB NOT NULL,
    signature TEXT NOT NULL,  -- size, time and inode when last read
    size      INTEGER NOT NULL,
    events    INTEGER NOT NULL,
    skipped   INTEGER NOT NULL,
    undated   INTEGER NOT NULL,
    cursor    TEXT NOT NULL,
    problem   TEXT,           -- Phrase: why it could not be read
    PRIMARY KEY (workspace, path)
);

CREATE TABLE threads (
    workspace TEXT NOT NULL,
    name      TEXT NOT NULL,
    scheduled INTEGER NOT NULL,
    PRIMARY KEY (workspace, name)
) WITHOUT ROWID;

-- A fork or subagent and its parent, or two threads that hold the same event.
CREATE TABLE thread_links (
    workspace TEXT NOT NULL,
    thread    TEXT NOT NULL,
    parent    TEXT NOT NULL,
    PRIMARY KEY (workspace, thread, parent)
) WITHOUT ROWID;

CREATE TABLE events (
    id        INTEGER PRIMARY KEY,
    workspace TEXT NOT NULL,
    key       TEXT NOT NULL,
    thread    TEXT NOT NULL,
    at        REAL NOT NULL,
    kind      TEXT NOT NULL,
    pending   INTEGER NOT NULL,
    placed    INTEGER NOT NULL DEFAULT 0,  -- the next two are up to date
    session   INTEGER,  -- derived
    loaded_at REAL,     -- derived: when the agent last read its instructions
    judged    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (workspace, key)
);
CREATE INDEX events_by_thread ON events (workspace, thread, at);
CREATE INDEX events_by_session ON events (session) WHERE session IS NOT NULL;
CREATE INDEX events_to_place ON events (workspace) WHERE NOT placed;

-- Apart from `events`, so that old text can be pruned while the keys stay.
CREATE TABLE event_bodies (
    id   INTEGER PRIMARY KEY REFERENCES events,
    body TEXT NOT NULL  -- Event
);

-- Derived from the events, threads and links.
CREATE TABLE sessions (
    id         INTEGER PRIMARY KEY,  -- of its first event
    workspace  TEXT NOT NULL,
    name       TEXT NOT NULL,
    started    REAL NOT NULL,
    ended      REAL NOT NULL,
    loaded_at  REAL NOT NULL,
    scheduled  INTEGER NOT NULL,
    changed_at REAL NOT NULL,
    scanned_by TEXT NOT NULL DEFAULT '',  -- the detectors' version
    uses       TEXT NOT NULL DEFAULT '[]',
    judged     INTEGER NOT NULL DEFAULT 0,
    pruned     INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX sessions_by_time ON sessions (workspace, ended);

CREATE TABLE findings (
    id        TEXT PRIMARY KEY,
    workspace TEXT NOT NULL,
    body      TEXT NOT NULL  -- Finding
);

-- Every name that a finding has gone by.
CREATE TABLE patterns (
    workspace TEXT NOT NULL,
    pattern   TEXT NOT NULL,
    finding   TEXT NOT NULL REFERENCES findings,
    PRIMARY KEY (workspace, pattern)
) WITHOUT ROWID;

CREATE TABLE occurrences (
    finding      TEXT NOT NULL REFERENCES findings,
    incident     INTEGER NOT NULL REFERENCES events,  -- counts once, whichever of its events is cited
    event        INTEGER NOT NULL REFERENCES events,
    source       TEXT NOT NULL,
    quote        TEXT NOT NULL,
    wasted_calls INTEGER NOT NULL,
    wasted_bytes INTEGER NOT NULL,
    PRIMARY KEY (finding, incident)
) WITHOUT ROWID;
CREATE INDEX occurrences_by_event ON occurrences (event);

CREATE TABLE patches (
    id      INTEGER PRIMARY KEY,
    finding TEXT NOT NULL REFERENCES findings,
    offered INTEGER NOT NULL,  -- at most one of a finding's patches
    body    TEXT NOT NULL      -- Patch
);
CREATE INDEX patches_by_finding ON patches (finding);

CREATE TABLE journal (
    id      INTEGER PRIMARY KEY,
    finding TEXT NOT NULL REFERENCES findings,
    body    TEXT NOT NULL  -- Entry
);
CREATE INDEX journal_by_finding ON journal (finding);

CREATE TABLE runs (
    id   INTEGER PRIMARY KEY,
    body TEXT NOT NULL  -- Run
);

CREATE TABLE outbox (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL  -- Push
);

-- Reviews under way, paired owners, and other single values.
CREATE TABLE state (
    key  TEXT PRIMARY KEY,
    body TEXT NOT NULL
) WITHOUT ROWID;
