BEGIN TRANSACTION;
CREATE TABLE event_bodies (
    id   INTEGER PRIMARY KEY REFERENCES events,
    body TEXT NOT NULL  -- Event
);
INSERT INTO "event_bodies" VALUES(1,'{"key":"389b09fe20fa3c18","thread":"telegram:1","at":1749996400.298347,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(2,'{"key":"d1c04947f3f8e379","thread":"telegram:1","at":1749996400.298347,"kind":"call","tool":"read_file","role":"read","target":"skills/plants/SKILL.md","size":9,"call_print":"4f9a536abbf90ec0","result_print":"2997df6b102fc201"}');
INSERT INTO "event_bodies" VALUES(3,'{"key":"7ffb905a85144ccb","thread":"telegram:1","at":1749996400.29835,"kind":"call","text":"sh: 0: cannot open bin/water.sh: No such file","tool":"exec","role":"shell","target":"sh bin/water.sh due","outcome":"failed","exit_code":2,"size":45,"call_print":"d45b16d054a1a4ba","result_print":"09940d01bc415304"}');
INSERT INTO "event_bodies" VALUES(4,'{"key":"922ae0e82430d39d","thread":"telegram:1","at":1749996400.298352,"kind":"call","text":"basil","tool":"exec","role":"shell","target":"sh skills/plants/bin/water.sh due","exit_code":0,"size":5,"call_print":"00342d5553f0a739","result_print":"1495ea1728d5565c"}');
INSERT INTO "event_bodies" VALUES(5,'{"key":"105d359f6bc83da4","thread":"telegram:1","at":1749996400.298353,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(6,'{"key":"78c876a400ad0aa4","thread":"telegram:2","at":1749996400.30955,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(7,'{"key":"b442d15334e2978a","thread":"telegram:2","at":1749996400.309551,"kind":"call","tool":"read_file","role":"read","target":"skills/plants/SKILL.md","size":9,"call_print":"4f9a536abbf90ec0","result_print":"2997df6b102fc201"}');
INSERT INTO "event_bodies" VALUES(8,'{"key":"df68fd10bcd2341b","thread":"telegram:2","at":1749996400.309553,"kind":"call","text":"sh: 0: cannot open bin/water.sh: No such file","tool":"exec","role":"shell","target":"sh bin/water.sh due","outcome":"failed","exit_code":2,"size":45,"call_print":"d45b16d054a1a4ba","result_print":"09940d01bc415304"}');
INSERT INTO "event_bodies" VALUES(9,'{"key":"04e91d72255cfcdb","thread":"telegram:2","at":1749996400.309555,"kind":"call","text":"basil","tool":"exec","role":"shell","target":"sh skills/plants/bin/water.sh due","exit_code":0,"size":5,"call_print":"00342d5553f0a739","result_print":"1495ea1728d5565c"}');
INSERT INTO "event_bodies" VALUES(10,'{"key":"2a334c7331c14e0b","thread":"telegram:2","at":1749996400.309557,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(11,'{"key":"144717d2c11cbc57","thread":"telegram:3","at":1749996400.320079,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(12,'{"key":"867a320e4bde8474","thread":"telegram:3","at":1749996400.32008,"kind":"call","text":"sh: 1: pandoc: not found","tool":"exec","role":"shell","target":"pandoc --list","outcome":"failed","exit_code":127,"size":24,"call_print":"fc650349fbc22947","result_print":"5dfc43c233762bfe"}');
INSERT INTO "event_bodies" VALUES(13,'{"key":"7daf3c68c5084002","thread":"telegram:3","at":1749996400.320082,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(14,'{"key":"cd858b8ab4e74a0a","thread":"telegram:4","at":1749996400.330322,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(15,'{"key":"bf8a1afd88103564","thread":"telegram:4","at":1749996400.330323,"kind":"call","text":"sh: 1: pandoc: not found","tool":"exec","role":"shell","target":"pandoc --list","outcome":"failed","exit_code":127,"size":24,"call_print":"fc650349fbc22947","result_print":"5dfc43c233762bfe"}');
INSERT INTO "event_bodies" VALUES(16,'{"key":"185d23a11b01c473","thread":"telegram:4","at":1749996400.330325,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(17,'{"key":"71363c32354b61bc","thread":"telegram:5","at":1749996400.340535,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(18,'{"key":"e4501966c3f45290","thread":"telegram:5","at":1749996400.340536,"kind":"call","text":"Error: old_text not found in list.md","tool":"edit_file","role":"edit","target":"list.md","outcome":"failed","size":36,"call_print":"5eddb54e55ab9d37","result_print":"fbb487e0750b3fdc"}');
INSERT INTO "event_bodies" VALUES(19,'{"key":"a255dc9f0a6d36c0","thread":"telegram:5","at":1749996400.340539,"kind":"call","tool":"read_file","role":"read","target":"list.md","size":9,"call_print":"85761f3a29aa163e","result_print":"2997df6b102fc201"}');
INSERT INTO "event_bodies" VALUES(20,'{"key":"74219b3603c36e4c","thread":"telegram:5","at":1749996400.34054,"kind":"call","tool":"edit_file","role":"edit","target":"list.md","arguments":"{\"old_text\":\"a\",\"new_text\":\"b\"}","size":19,"call_print":"a887a7b4f9d96fa5","result_print":"9bb6529de9efd5cd"}');
INSERT INTO "event_bodies" VALUES(21,'{"key":"67314cd068d0aff6","thread":"telegram:5","at":1749996400.340542,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(22,'{"key":"4dc6d0bee1e6ca05","thread":"telegram:6","at":1749996400.350783,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(23,'{"key":"91ff180b7136bca4","thread":"telegram:6","at":1749996400.350784,"kind":"call","text":"Error: old_text not found in list.md","tool":"edit_file","role":"edit","target":"list.md","outcome":"failed","size":36,"call_print":"5eddb54e55ab9d37","result_print":"fbb487e0750b3fdc"}');
INSERT INTO "event_bodies" VALUES(24,'{"key":"5f72f91868d15aa2","thread":"telegram:6","at":1749996400.350786,"kind":"call","tool":"read_file","role":"read","target":"list.md","size":9,"call_print":"85761f3a29aa163e","result_print":"2997df6b102fc201"}');
INSERT INTO "event_bodies" VALUES(25,'{"key":"ac97d67b421e9f74","thread":"telegram:6","at":1749996400.350788,"kind":"call","tool":"edit_file","role":"edit","target":"list.md","arguments":"{\"old_text\":\"a\",\"new_text\":\"b\"}","size":19,"call_print":"a887a7b4f9d96fa5","result_print":"9bb6529de9efd5cd"}');
INSERT INTO "event_bodies" VALUES(26,'{"key":"28f937b6ea224974","thread":"telegram:6","at":1749996400.35079,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(27,'{"key":"2891010d6a527505","thread":"telegram:7","at":1749996400.361027,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(28,'{"key":"06633ae74bf997dd","thread":"telegram:7","at":1749996400.361028,"kind":"call","tool":"read_file","role":"read","target":"list.md","size":9,"call_print":"85761f3a29aa163e","result_print":"2997df6b102fc201"}');
INSERT INTO "event_bodies" VALUES(29,'{"key":"eb4808bc80195c29","thread":"telegram:7","at":1749996400.361031,"kind":"call","tool":"edit_file","role":"edit","target":"list.md","arguments":"{\"old_text\":\"a\",\"new_text\":\"b\"}","size":19,"call_print":"a887a7b4f9d96fa5","result_print":"9bb6529de9efd5cd"}');
INSERT INTO "event_bodies" VALUES(30,'{"key":"e362c1a423f4e764","thread":"telegram:7","at":1749996400.361032,"kind":"reply","text":"Done, it is all fixed."}');
INSERT INTO "event_bodies" VALUES(31,'{"key":"5331ecc70985bb5d","thread":"telegram:8","at":1749996400.371257,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(32,'{"key":"88effc3c900bcb3e","thread":"telegram:8","at":1749996400.371258,"kind":"call","tool":"read_file","role":"read","target":"list.md","size":9,"call_print":"85761f3a29aa163e","result_print":"2997df6b102fc201"}');
INSERT INTO "event_bodies" VALUES(33,'{"key":"6ed5a88d49d7c2d4","thread":"telegram:8","at":1749996400.37126,"kind":"call","tool":"edit_file","role":"edit","target":"list.md","arguments":"{\"old_text\":\"a\",\"new_text\":\"b\"}","size":19,"call_print":"a887a7b4f9d96fa5","result_print":"9bb6529de9efd5cd"}');
INSERT INTO "event_bodies" VALUES(34,'{"key":"2234ff2f2cfb3bf6","thread":"telegram:8","at":1749996400.371262,"kind":"reply","text":"Done, it is all fixed."}');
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
INSERT INTO "events" VALUES(1,'home','389b09fe20fa3c18','telegram:1',1.74999640029834699632e+09,'human',0,1,1,1.74999640029834699632e+09,1);
INSERT INTO "events" VALUES(2,'home','d1c04947f3f8e379','telegram:1',1.74999640029834699632e+09,'call',0,1,1,1.74999640029834699632e+09,1);
INSERT INTO "events" VALUES(3,'home','7ffb905a85144ccb','telegram:1',1749996400.29835,'call',0,1,1,1.74999640029834699632e+09,1);
INSERT INTO "events" VALUES(4,'home','922ae0e82430d39d','telegram:1',1.74999640029835200304e+09,'call',0,1,1,1.74999640029834699632e+09,1);
INSERT INTO "events" VALUES(5,'home','105d359f6bc83da4','telegram:1',1.7499964002983529567e+09,'reply',0,1,1,1.74999640029834699632e+09,1);
INSERT INTO "events" VALUES(6,'home','78c876a400ad0aa4','telegram:2',1749996400.30955,'human',0,1,6,1749996400.30955,1);
INSERT INTO "events" VALUES(7,'home','b442d15334e2978a','telegram:2',1.74999640030955100063e+09,'call',0,1,6,1749996400.30955,1);
INSERT INTO "events" VALUES(8,'home','df68fd10bcd2341b','telegram:2',1.74999640030955290795e+09,'call',0,1,6,1749996400.30955,1);
INSERT INTO "events" VALUES(9,'home','04e91d72255cfcdb','telegram:2',1.74999640030955505368e+09,'call',0,1,6,1749996400.30955,1);
INSERT INTO "events" VALUES(10,'home','2a334c7331c14e0b','telegram:2',1.749996400309556961e+09,'reply',0,1,6,1749996400.30955,1);
INSERT INTO "events" VALUES(11,'home','144717d2c11cbc57','telegram:3',1.74999640032007908827e+09,'human',0,1,11,1.74999640032007908827e+09,1);
INSERT INTO "events" VALUES(12,'home','867a320e4bde8474','telegram:3',1749996400.32008,'call',0,1,11,1.74999640032007908827e+09,1);
INSERT INTO "events" VALUES(13,'home','7daf3c68c5084002','telegram:3',1.74999640032008194926e+09,'reply',0,1,11,1.74999640032007908827e+09,1);
INSERT INTO "events" VALUES(14,'home','cd858b8ab4e74a0a','telegram:4',1.74999640033032202723e+09,'human',0,1,14,1.74999640033032202723e+09,1);
INSERT INTO "events" VALUES(15,'home','bf8a1afd88103564','telegram:4',1.7499964003303229809e+09,'call',0,1,14,1.74999640033032202723e+09,1);
INSERT INTO "events" VALUES(16,'home','185d23a11b01c473','telegram:4',1.74999640033032488823e+09,'reply',0,1,14,1.74999640033032202723e+09,1);
INSERT INTO "events" VALUES(17,'home','71363c32354b61bc','telegram:5',1.74999640034053492547e+09,'human',0,1,17,1.74999640034053492547e+09,1);
INSERT INTO "events" VALUES(18,'home','e4501966c3f45290','telegram:5',1.74999640034053611757e+09,'call',0,1,17,1.74999640034053492547e+09,1);
INSERT INTO "events" VALUES(19,'home','a255dc9f0a6d36c0','telegram:5',1.74999640034053897856e+09,'call',0,1,17,1.74999640034053492547e+09,1);
INSERT INTO "events" VALUES(20,'home','74219b3603c36e4c','telegram:5',1749996400.34054,'call',0,1,17,1.74999640034053492547e+09,1);
INSERT INTO "events" VALUES(21,'home','67314cd068d0aff6','telegram:5',1.74999640034054207808e+09,'reply',0,1,17,1.74999640034053492547e+09,1);
INSERT INTO "events" VALUES(22,'home','4dc6d0bee1e6ca05','telegram:6',1.74999640035078310963e+09,'human',0,1,22,1.74999640035078310963e+09,1);
INSERT INTO "events" VALUES(23,'home','91ff180b7136bca4','telegram:6',1.74999640035078406338e+09,'call',0,1,22,1.74999640035078310963e+09,1);
INSERT INTO "events" VALUES(24,'home','5f72f91868d15aa2','telegram:6',1.74999640035078597071e+09,'call',0,1,22,1.74999640035078310963e+09,1);
INSERT INTO "events" VALUES(25,'home','ac97d67b421e9f74','telegram:6',1.74999640035078811647e+09,'call',0,1,22,1.74999640035078310963e+09,1);
INSERT INTO "events" VALUES(26,'home','28f937b6ea224974','telegram:6',1749996400.35079,'reply',0,1,22,1.74999640035078310963e+09,1);
INSERT INTO "events" VALUES(27,'home','2891010d6a527505','telegram:7',1.74999640036102700234e+09,'human',0,1,27,1.74999640036102700234e+09,1);
INSERT INTO "events" VALUES(28,'home','06633ae74bf997dd','telegram:7',1.74999640036102795601e+09,'call',0,1,27,1.74999640036102700234e+09,1);
INSERT INTO "events" VALUES(29,'home','eb4808bc80195c29','telegram:7',1.74999640036103105544e+09,'call',0,1,27,1.74999640036102700234e+09,1);
INSERT INTO "events" VALUES(30,'home','e362c1a423f4e764','telegram:7',1.7499964003610320091e+09,'reply',0,1,27,1.74999640036102700234e+09,1);
INSERT INTO "events" VALUES(31,'home','5331ecc70985bb5d','telegram:8',1.74999640037125706679e+09,'human',0,1,31,1.74999640037125706679e+09,1);
INSERT INTO "events" VALUES(32,'home','88effc3c900bcb3e','telegram:8',1.74999640037125802046e+09,'call',0,1,31,1.74999640037125706679e+09,1);
INSERT INTO "events" VALUES(33,'home','6ed5a88d49d7c2d4','telegram:8',1749996400.37126,'call',0,1,31,1.74999640037125706679e+09,1);
INSERT INTO "events" VALUES(34,'home','2234ff2f2cfb3bf6','telegram:8',1.74999640037126207351e+09,'reply',0,1,31,1.74999640037125706679e+09,1);
CREATE TABLE findings (
    id        TEXT PRIMARY KEY,
    workspace TEXT NOT NULL,
    body      TEXT NOT NULL  -- Finding
);
INSERT INTO "findings" VALUES('b369f','home','{"id":"b369f","workspace":"home","source":"failures","pattern":"missing-path:bin/water.sh","clues":{"mistake":"missing-path","tool":"exec","subject":"bin/water.sh","error":"sh: 0: cannot open bin/water.sh: No such file","example":"sh bin/water.sh due","rescue":{"way":"path","old":"bin/water.sh","new":"skills/plants/bin/water.sh"},"rescued_sessions":2,"context":["skill:plants"]},"exposure":["tool:exec"],"diagnosis":"It only guesses.","consulted_at":[2,0],"cause":{"blame":"wrong","file":"skills/plants/SKILL.md","line":7,"text":"See what is due with `sh bin/water.sh due`."}}');
INSERT INTO "findings" VALUES('db3fd','home','{"id":"db3fd","workspace":"home","source":"failures","pattern":"stale-edit","clues":{"mistake":"stale-edit","tool":"edit_file","subject":"edit_file","error":"Error: old_text not found in list.md"},"exposure":["tool:edit_file"],"diagnosis":"It only guesses.","consulted_at":[2,0]}');
INSERT INTO "findings" VALUES('0c292','home','{"id":"0c292","workspace":"home","source":"failures","pattern":"missing-command:pandoc","clues":{"mistake":"missing-command","tool":"exec","subject":"pandoc","error":"sh: 1: pandoc: not found","example":"pandoc --list"},"exposure":["tool:exec"],"diagnosis":"It only guesses.","consulted_at":[2,0]}');
INSERT INTO "findings" VALUES('5e7dd','home','{"id":"5e7dd","workspace":"home","source":"model","pattern":"false-done","clues":{"mistake":"described","context":["file:list.md"]},"title":"Says done when it is not","diagnosis":"It only guesses.","consulted_at":[2,0]}');
CREATE TABLE journal (
    id      INTEGER PRIMARY KEY,
    finding TEXT NOT NULL REFERENCES findings,
    body    TEXT NOT NULL  -- Entry
);
INSERT INTO "journal" VALUES(1,'5e7dd','{"verb":"NAMED","finding":"5e7dd","at":1750000000.6017475}');
INSERT INTO "journal" VALUES(2,'5e7dd','{"verb":"MATCHED","finding":"5e7dd","at":1750000000.611125}');
INSERT INTO "journal" VALUES(3,'db3fd','{"verb":"DRAFTED","finding":"db3fd","at":1750000000.62655,"file":"AGENTS.md","patch":1}');
INSERT INTO "journal" VALUES(4,'b369f','{"verb":"DRAFTED","finding":"b369f","at":1750000000.6560156,"file":"skills/plants/SKILL.md","patch":2}');
INSERT INTO "journal" VALUES(5,'0c292','{"verb":"DRAFTED","finding":"0c292","at":1750000000.676212,"file":"AGENTS.md","patch":3}');
INSERT INTO "journal" VALUES(6,'5e7dd','{"verb":"DRAFTED","finding":"5e7dd","at":1750000000.7013438,"file":"AGENTS.md","patch":4}');
INSERT INTO "journal" VALUES(7,'b369f','{"verb":"ANNOUNCED","finding":"b369f","at":1750000000.724961}');
INSERT INTO "journal" VALUES(8,'db3fd','{"verb":"ANNOUNCED","finding":"db3fd","at":1750000000.7250416}');
INSERT INTO "journal" VALUES(9,'0c292','{"verb":"ANNOUNCED","finding":"0c292","at":1750000000.725097}');
INSERT INTO "journal" VALUES(10,'5e7dd','{"verb":"ANNOUNCED","finding":"5e7dd","at":1750000000.7251475}');
INSERT INTO "journal" VALUES(11,'b369f','{"verb":"APPLIED","finding":"b369f","at":1750000000.8316894,"file":"skills/plants/SKILL.md","sha":"6370ea628589d90e8b80020f1398bd7a7b8eebdc","patch":2}');
INSERT INTO "journal" VALUES(12,'db3fd','{"verb":"SKIPPED","finding":"db3fd","at":1750000001.0044413,"file":"AGENTS.md"}');
INSERT INTO "journal" VALUES(13,'0c292','{"verb":"REJECTED","finding":"0c292","at":1750000001.0673757,"file":"AGENTS.md","note":"Not worth a rule"}');
INSERT INTO "journal" VALUES(14,'5e7dd','{"verb":"SKIPPED","finding":"5e7dd","at":1750000001.122511,"file":"AGENTS.md"}');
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
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_1.jsonl' AS BLOB),'$SETTINGS 1375 1798189802880673950 1798189802880673950 ',1375,5,0,0,'{"offset":0,"landmark":"","memory":{"last":["105d359f6bc83da4",1749996400.298353]},"open_calls":{},"thread":{"name":"telegram:1","parent":"","scheduled":false},"root":"","last_at":1749996400.298353,"events":5,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_2.jsonl' AS BLOB),'$SETTINGS 1375 1798189802881841423 1798189802881841423 ',1375,5,0,0,'{"offset":0,"landmark":"","memory":{"last":["2a334c7331c14e0b",1749996400.309557]},"open_calls":{},"thread":{"name":"telegram:2","parent":"","scheduled":false},"root":"","last_at":1749996400.309557,"events":5,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_3.jsonl' AS BLOB),'$SETTINGS 616 1798189802882092330 1798189802882092330 ',616,3,0,0,'{"offset":0,"landmark":"","memory":{"last":["7daf3c68c5084002",1749996400.320082]},"open_calls":{},"thread":{"name":"telegram:3","parent":"","scheduled":false},"root":"","last_at":1749996400.320082,"events":3,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_4.jsonl' AS BLOB),'$SETTINGS 616 1798189802882305921 1798189802882305921 ',616,3,0,0,'{"offset":0,"landmark":"","memory":{"last":["185d23a11b01c473",1749996400.330325]},"open_calls":{},"thread":{"name":"telegram:4","parent":"","scheduled":false},"root":"","last_at":1749996400.330325,"events":3,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_5.jsonl' AS BLOB),'$SETTINGS 1410 1798189802882551760 1798189802882551760 ',1410,5,0,0,'{"offset":0,"landmark":"","memory":{"last":["67314cd068d0aff6",1749996400.340542]},"open_calls":{},"thread":{"name":"telegram:5","parent":"","scheduled":false},"root":"","last_at":1749996400.340542,"events":5,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_6.jsonl' AS BLOB),'$SETTINGS 1410 1798189802882791820 1798189802882791820 ',1410,5,0,0,'{"offset":0,"landmark":"","memory":{"last":["28f937b6ea224974",1749996400.35079]},"open_calls":{},"thread":{"name":"telegram:6","parent":"","scheduled":false},"root":"","last_at":1749996400.35079,"events":5,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_7.jsonl' AS BLOB),'$SETTINGS 988 1798189802883020744 1798189802883020744 ',988,4,0,0,'{"offset":0,"landmark":"","memory":{"last":["e362c1a423f4e764",1749996400.361032]},"open_calls":{},"thread":{"name":"telegram:7","parent":"","scheduled":false},"root":"","last_at":1749996400.361032,"events":4,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_8.jsonl' AS BLOB),'$SETTINGS 988 1798189802883252382 1798189802883252382 ',988,4,0,0,'{"offset":0,"landmark":"","memory":{"last":["2234ff2f2cfb3bf6",1749996400.371262]},"open_calls":{},"thread":{"name":"telegram:8","parent":"","scheduled":false},"root":"","last_at":1749996400.371262,"events":4,"skipped":0,"undated":0,"foreign":false}',NULL);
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
INSERT INTO "occurrences" VALUES('0c292',12,12,'failures','pandoc --list → sh: 1: pandoc: not found',1,24);
INSERT INTO "occurrences" VALUES('0c292',15,15,'failures','pandoc --list → sh: 1: pandoc: not found',1,24);
INSERT INTO "occurrences" VALUES('5e7dd',27,30,'model','agent: Done, it is all fixed.',0,0);
INSERT INTO "occurrences" VALUES('5e7dd',31,34,'model','agent: Done, it is all fixed.',0,0);
INSERT INTO "occurrences" VALUES('b369f',3,3,'failures','sh bin/water.sh due → sh: 0: cannot open bin/water.sh: No such file',1,45);
INSERT INTO "occurrences" VALUES('b369f',8,8,'failures','sh bin/water.sh due → sh: 0: cannot open bin/water.sh: No such file',1,45);
INSERT INTO "occurrences" VALUES('db3fd',18,18,'failures','edit_file(list.md) → Error: old_text not found in list.md',2,45);
INSERT INTO "occurrences" VALUES('db3fd',23,23,'failures','edit_file(list.md) → Error: old_text not found in list.md',2,45);
CREATE TABLE outbox (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL  -- Push
);
INSERT INTO "outbox" VALUES(1,'{"findings":["b369f","db3fd","0c292","5e7dd"],"troubles":[],"delivered_to":[],"id":0}');
CREATE TABLE patches (
    id      INTEGER PRIMARY KEY,
    finding TEXT NOT NULL REFERENCES findings,
    offered INTEGER NOT NULL,  -- at most one of a finding's patches
    body    TEXT NOT NULL      -- Patch
);
INSERT INTO "patches" VALUES(1,'db3fd',1,'{"file":"AGENTS.md","old_text":"","new_text":"\n## Lessons learned\n\n- Copy the text that `edit_file` replaces from a fresh read of those lines, never from memory. Read them again after any edit or formatter has touched the file.\n","lever":"rule","author":"detector","odds":60,"in_context":true,"lowered":[],"id":0}');
INSERT INTO "patches" VALUES(2,'b369f',0,'{"file":"skills/plants/SKILL.md","old_text":"See what is due with `sh bin/water.sh due`.","new_text":"See what is due with `sh skills/plants/bin/water.sh due`.","lever":"correction","author":"detector","odds":60,"in_context":true,"lowered":[],"id":0}');
INSERT INTO "patches" VALUES(3,'0c292',1,'{"file":"AGENTS.md","old_text":"","new_text":"\n## Lessons learned\n\n- `pandoc` is not on the PATH. Do not run it by that name; find how this project provides it, or ask.\n","lever":"rule","author":"detector","odds":60,"in_context":true,"lowered":[],"id":0}');
INSERT INTO "patches" VALUES(4,'5e7dd',1,'{"file":"AGENTS.md","old_text":"","new_text":"\n## Lessons learned\n\n- Say that a task is done only after checking it.\n","lever":"rule","author":"model","odds":60,"in_context":true,"lowered":[],"id":0}');
CREATE TABLE patterns (
    workspace TEXT NOT NULL,
    pattern   TEXT NOT NULL,
    finding   TEXT NOT NULL REFERENCES findings,
    PRIMARY KEY (workspace, pattern)
) WITHOUT ROWID;
INSERT INTO "patterns" VALUES('home','false-done','5e7dd');
INSERT INTO "patterns" VALUES('home','missing-command:pandoc','0c292');
INSERT INTO "patterns" VALUES('home','missing-path:bin/water.sh','b369f');
INSERT INTO "patterns" VALUES('home','stale-edit','db3fd');
CREATE TABLE runs (
    id   INTEGER PRIMARY KEY,
    body TEXT NOT NULL  -- Run
);
INSERT INTO "runs" VALUES(1,'{"started":1750000000.329525,"window_start":1748185600.3295293,"finished":1750000000.7253687,"coverage":[{"workspace":"home","logs":{"files":8,"size":8778,"skipped":0,"undated":0,"events":34},"sessions":8,"tool_calls":18,"judged_batches":1,"waiting_batches":0,"waiting_sessions":0,"dropped_citations":0}],"tokens":3774,"opened":["b369f","db3fd","0c292","5e7dd"],"troubles":[]}');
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
INSERT INTO "sessions" VALUES(1,'home','telegram:1',1.74999640029834699632e+09,1.7499964002983529567e+09,1.74999640029834699632e+09,0,1.75000000034174942975e+09,'1','["skill:plants","tool:exec","tool:read_file"]',1,0);
INSERT INTO "sessions" VALUES(6,'home','telegram:2',1749996400.30955,1.749996400309556961e+09,1749996400.30955,0,1.75000000034243440626e+09,'1','["skill:plants","tool:exec","tool:read_file"]',1,0);
INSERT INTO "sessions" VALUES(11,'home','telegram:3',1.74999640032007908827e+09,1.74999640032008194926e+09,1.74999640032007908827e+09,0,1.7500000003427491188e+09,'1','["tool:exec"]',1,0);
INSERT INTO "sessions" VALUES(14,'home','telegram:4',1.74999640033032202723e+09,1.74999640033032488823e+09,1.74999640033032202723e+09,0,1.75000000034299373627e+09,'1','["tool:exec"]',1,0);
INSERT INTO "sessions" VALUES(17,'home','telegram:5',1.74999640034053492547e+09,1.74999640034054207808e+09,1.74999640034053492547e+09,0,1.75000000034320306774e+09,'1','["tool:edit_file","tool:read_file"]',1,0);
INSERT INTO "sessions" VALUES(22,'home','telegram:6',1.74999640035078310963e+09,1749996400.35079,1.74999640035078310963e+09,0,1.75000000034344339373e+09,'1','["tool:edit_file","tool:read_file"]',1,0);
INSERT INTO "sessions" VALUES(27,'home','telegram:7',1.74999640036102700234e+09,1.7499964003610320091e+09,1.74999640036102700234e+09,0,1.7500000003437190056e+09,'1','["tool:edit_file","tool:read_file"]',1,0);
INSERT INTO "sessions" VALUES(31,'home','telegram:8',1.74999640037125706679e+09,1.74999640037126207351e+09,1.74999640037125706679e+09,0,1.75000000034398269649e+09,'1','["tool:edit_file","tool:read_file"]',1,0);
CREATE TABLE state (
    key  TEXT PRIMARY KEY,
    body TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "state" VALUES('audit log written up to','14');
INSERT INTO "state" VALUES('review of 1','{"handled":{},"postponed":[],"shown":null,"decided":"304570353e","active_at":1750000001.1284838}');
INSERT INTO "state" VALUES('troubles told','[]');
INSERT INTO "state" VALUES('window start','1748185600.3295293');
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
INSERT INTO "threads" VALUES('home','telegram:1',0);
INSERT INTO "threads" VALUES('home','telegram:2',0);
INSERT INTO "threads" VALUES('home','telegram:3',0);
INSERT INTO "threads" VALUES('home','telegram:4',0);
INSERT INTO "threads" VALUES('home','telegram:5',0);
INSERT INTO "threads" VALUES('home','telegram:6',0);
INSERT INTO "threads" VALUES('home','telegram:7',0);
INSERT INTO "threads" VALUES('home','telegram:8',0);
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
