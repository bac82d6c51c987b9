BEGIN TRANSACTION;
CREATE TABLE event_bodies (
    id   INTEGER PRIMARY KEY REFERENCES events,
    body TEXT NOT NULL  -- Event
);
INSERT INTO "event_bodies" VALUES(1,'{"key":"5264e7577a0f0562","thread":"20250614_150640_aaaaaa","at":1749913600.0,"kind":"human","text":"Make a PDF of my notes"}');
INSERT INTO "event_bodies" VALUES(2,'{"key":"80ef5eceb1b7eb50","thread":"20250614_150640_aaaaaa","at":1749913600.0,"kind":"call","text":"sh: 1: pandoc: not found","tool":"terminal","role":"shell","target":"pandoc a.md","outcome":"failed","exit_code":127,"size":24,"call_print":"db553ac29166a4ba","result_print":"5dfc43c233762bfe"}');
INSERT INTO "event_bodies" VALUES(3,'{"key":"cfd0a31effa981e0","thread":"20250614_150640_aaaaaa","at":1749913600.0,"kind":"reply","text":"I could not."}');
INSERT INTO "event_bodies" VALUES(4,'{"key":"1600362cd2f1de5c","thread":"20250614_151140_bbbbbb","at":1749913900.0,"kind":"human","text":"Make a PDF of my notes"}');
INSERT INTO "event_bodies" VALUES(5,'{"key":"0107b7fae88b3ee9","thread":"20250614_151140_bbbbbb","at":1749913900.0,"kind":"call","text":"sh: 1: pandoc: not found","tool":"terminal","role":"shell","target":"pandoc a.md","outcome":"failed","exit_code":127,"size":24,"call_print":"db553ac29166a4ba","result_print":"5dfc43c233762bfe"}');
INSERT INTO "event_bodies" VALUES(6,'{"key":"69d390bb94465ece","thread":"20250614_151140_bbbbbb","at":1749913900.0,"kind":"reply","text":"I could not."}');
INSERT INTO "event_bodies" VALUES(7,'{"key":"c4ca7e8f1d6b4a9a","thread":"20250614_151140_bbbbbb","at":1749913900.0,"kind":"human","text":"Review the conversation above and consider saving to memory if appropriate."}');
INSERT INTO "event_bodies" VALUES(8,'{"key":"c576148d77328a58","thread":"20250614_151140_bbbbbb","at":1749913900.0,"kind":"reply","text":"Nothing to save."}');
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
INSERT INTO "events" VALUES(1,'home','5264e7577a0f0562','20250614_150640_aaaaaa',1749913600.0,'human',0,1,1,1749913600.0,0);
INSERT INTO "events" VALUES(2,'home','80ef5eceb1b7eb50','20250614_150640_aaaaaa',1749913600.0,'call',0,1,1,1749913600.0,0);
INSERT INTO "events" VALUES(3,'home','cfd0a31effa981e0','20250614_150640_aaaaaa',1749913600.0,'reply',0,1,1,1749913600.0,0);
INSERT INTO "events" VALUES(4,'home','1600362cd2f1de5c','20250614_151140_bbbbbb',1749913900.0,'human',0,1,4,1749913900.0,0);
INSERT INTO "events" VALUES(5,'home','0107b7fae88b3ee9','20250614_151140_bbbbbb',1749913900.0,'call',0,1,4,1749913900.0,0);
INSERT INTO "events" VALUES(6,'home','69d390bb94465ece','20250614_151140_bbbbbb',1749913900.0,'reply',0,1,4,1749913900.0,0);
INSERT INTO "events" VALUES(7,'home','c4ca7e8f1d6b4a9a','20250614_151140_bbbbbb',1749913900.0,'human',0,1,4,1749913900.0,0);
INSERT INTO "events" VALUES(8,'home','c576148d77328a58','20250614_151140_bbbbbb',1749913900.0,'reply',0,1,4,1749913900.0,0);
CREATE TABLE findings (
    id        TEXT PRIMARY KEY,
    workspace TEXT NOT NULL,
    body      TEXT NOT NULL  -- Finding
);
INSERT INTO "findings" VALUES('0c292','home','{"id":"0c292","workspace":"home","source":"failures","pattern":"missing-command:pandoc","clues":{"mistake":"missing-command","tool":"terminal","subject":"pandoc","error":"sh: 1: pandoc: not found","example":"pandoc a.md"},"exposure":["tool:terminal"]}');
CREATE TABLE journal (
    id      INTEGER PRIMARY KEY,
    finding TEXT NOT NULL REFERENCES findings,
    body    TEXT NOT NULL  -- Entry
);
INSERT INTO "journal" VALUES(1,'0c292','{"verb":"DRAFTED","finding":"0c292","at":1750000001.2118993,"file":"SOUL.md","patch":1}');
INSERT INTO "journal" VALUES(2,'0c292','{"verb":"ANNOUNCED","finding":"0c292","at":1750000001.2139637}');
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
INSERT INTO "logs" VALUES('home',CAST('$HOME/.hermes/sessions/session_20250614_150640_aaaaaa.json' AS BLOB),'$SETTINGS 597 1798189803773643778 1798189803773643778 ',597,3,0,0,'{"offset":0,"landmark":"","memory":{},"open_calls":{},"thread":{"name":"20250614_150640_aaaaaa","parent":"","scheduled":false},"root":"","last_at":1749913600.0,"events":3,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.hermes/sessions/session_20250614_151140_bbbbbb.json' AS BLOB),'$SETTINGS 759 1798189803773726802 1798189803773726802 ',759,5,0,0,'{"offset":0,"landmark":"","memory":{},"open_calls":{},"thread":{"name":"20250614_151140_bbbbbb","parent":"","scheduled":false},"root":"","last_at":1749913900.0,"events":5,"skipped":0,"undated":0,"foreign":false}',NULL);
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
INSERT INTO "occurrences" VALUES('0c292',2,2,'failures','pandoc a.md → sh: 1: pandoc: not found',1,24);
INSERT INTO "occurrences" VALUES('0c292',5,5,'failures','pandoc a.md → sh: 1: pandoc: not found',1,24);
CREATE TABLE outbox (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL  -- Push
);
INSERT INTO "outbox" VALUES(1,'{"findings":["0c292"],"troubles":[],"delivered_to":[],"id":0}');
CREATE TABLE patches (
    id      INTEGER PRIMARY KEY,
    finding TEXT NOT NULL REFERENCES findings,
    offered INTEGER NOT NULL,  -- at most one of a finding's patches
    body    TEXT NOT NULL      -- Patch
);
INSERT INTO "patches" VALUES(1,'0c292',1,'{"file":"SOUL.md","old_text":"","new_text":"## Lessons learned\n\n- `pandoc` is not on the PATH. Do not run it by that name; find how this project provides it, or ask.\n","lever":"rule","author":"detector","odds":60,"in_context":true,"lowered":[],"id":0}');
CREATE TABLE patterns (
    workspace TEXT NOT NULL,
    pattern   TEXT NOT NULL,
    finding   TEXT NOT NULL REFERENCES findings,
    PRIMARY KEY (workspace, pattern)
) WITHOUT ROWID;
INSERT INTO "patterns" VALUES('home','missing-command:pandoc','0c292');
CREATE TABLE runs (
    id   INTEGER PRIMARY KEY,
    body TEXT NOT NULL  -- Run
);
INSERT INTO "runs" VALUES(1,'{"started":1750000001.1948674,"window_start":1748185601.1948712,"finished":1750000001.214268,"coverage":[{"workspace":"home","logs":{"files":2,"size":1356,"skipped":0,"undated":0,"events":8},"sessions":2,"tool_calls":2,"judged_batches":0,"waiting_batches":0,"waiting_sessions":0,"dropped_citations":0}],"tokens":0,"opened":["0c292"],"troubles":[]}');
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
INSERT INTO "sessions" VALUES(1,'home','20250614_150640_aaaaaa',1749913600.0,1749913600.0,1749913600.0,0,1.75000000120146965978e+09,'1','["tool:terminal"]',0,0);
INSERT INTO "sessions" VALUES(4,'home','20250614_151140_bbbbbb',1749913900.0,1749913900.0,1749913900.0,0,1750000001.20183,'1','["tool:terminal"]',0,0);
CREATE TABLE state (
    key  TEXT PRIMARY KEY,
    body TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "state" VALUES('audit log written up to','2');
INSERT INTO "state" VALUES('troubles told','[]');
INSERT INTO "state" VALUES('window start','1748185601.1948712');
CREATE TABLE thread_links (
    workspace TEXT NOT NULL,
    thread    TEXT NOT NULL,
    parent    TEXT NOT NULL,
    PRIMARY KEY (workspace, thread, parent)
) WITHOUT ROWID;
CREATE TABLE threads (
    workspace TEXT NOT NULL,
    name      TEXT NOT NULL,
    scheduled INTEGER NOT NULL,
    PRIMARY KEY (workspace, name)
) WITHOUT ROWID;
INSERT INTO "threads" VALUES('home','20250614_150640_aaaaaa',0);
INSERT INTO "threads" VALUES('home','20250614_151140_bbbbbb',0);
CREATE INDEX events_by_thread ON events (workspace, thread, at);
CREATE INDEX events_by_session ON events (session) WHERE session IS NOT NULL;
CREATE INDEX events_to_place ON events (workspace) WHERE NOT placed;
CREATE INDEX sessions_by_time ON sessions (workspace, ended);
CREATE INDEX occurrences_by_event ON occurrences (event);
CREATE INDEX patches_by_finding ON patches (finding);
CREATE INDEX journal_by_finding ON journal (finding);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',1);
COMMIT;
PRAGMA user_version = 1;
