BEGIN TRANSACTION;
CREATE TABLE event_bodies (
    id   INTEGER PRIMARY KEY REFERENCES events,
    body TEXT NOT NULL  -- Event
);
INSERT INTO "event_bodies" VALUES(1,'{"key":"481a8eb0eeb43809","thread":"telegram:1","at":1749996400.296218,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(2,'{"key":"f096e8ab4819a8ab","thread":"telegram:1","at":1749996400.296219,"kind":"call","tool":"read_file","role":"read","target":"skills/plants/SKILL.md","size":9,"call_print":"4f9a536abbf90ec0","result_print":"2997df6b102fc201"}');
INSERT INTO "event_bodies" VALUES(3,'{"key":"b0ce2e5151a7d3df","thread":"telegram:1","at":1749996400.296221,"kind":"call","text":"sh: 0: cannot open bin/water.sh: No such file","tool":"exec","role":"shell","target":"sh bin/water.sh due","outcome":"failed","exit_code":2,"size":45,"call_print":"d45b16d054a1a4ba","result_print":"09940d01bc415304"}');
INSERT INTO "event_bodies" VALUES(4,'{"key":"a9fec69d10e03a73","thread":"telegram:1","at":1749996400.296223,"kind":"call","text":"basil","tool":"exec","role":"shell","target":"sh skills/plants/bin/water.sh due","exit_code":0,"size":5,"call_print":"00342d5553f0a739","result_print":"1495ea1728d5565c"}');
INSERT INTO "event_bodies" VALUES(5,'{"key":"aa5645999aecb1f2","thread":"telegram:1","at":1749996400.296225,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(6,'{"key":"453d6bb7f94e93f4","thread":"telegram:10","at":1749996400.388348,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(7,'{"key":"4c457afb56bbf685","thread":"telegram:10","at":1749996400.388349,"kind":"call","text":"Error: 4be0c19a77d35f02e8a6b1c9d4073f5e was turned down","tool":"exec","role":"shell","target":"wx --api-key [redacted] now","outcome":"failed","exit_code":1,"size":55,"call_print":"c66de55eb0c62932","result_print":"d180ea91dae6a175"}');
INSERT INTO "event_bodies" VALUES(8,'{"key":"a9b024f3c37c0f86","thread":"telegram:10","at":1749996400.388351,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(9,'{"key":"8cfc8d4b968c3104","thread":"telegram:11","at":1749996400.398535,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(10,'{"key":"f5abe05e2408a1f4","thread":"telegram:11","at":1749996400.398536,"kind":"call","text":"Error: 4be0c19a77d35f02e8a6b1c9d4073f5e was turned down","tool":"exec","role":"shell","target":"wx --api-key [redacted] now","outcome":"failed","exit_code":1,"size":55,"call_print":"c66de55eb0c62932","result_print":"d180ea91dae6a175"}');
INSERT INTO "event_bodies" VALUES(11,'{"key":"d04eacd642b9282f","thread":"telegram:11","at":1749996400.398539,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(12,'{"key":"7f7a9c384d220ec3","thread":"telegram:12","at":1749996400.408706,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(13,'{"key":"26912ca91e1ccf2a","thread":"telegram:12","at":1749996400.408707,"kind":"call","text":"Error: could not type foxgloves: element is hidden","tool":"browser_type","arguments":"{\"ref\":\"e5\",\"text\":\"foxgloves\"}","outcome":"failed","size":50,"call_print":"a58bbb00347a3f1b","result_print":"ba50d8e45646894c"}');
INSERT INTO "event_bodies" VALUES(14,'{"key":"f502df0187faa128","thread":"telegram:12","at":1749996400.40871,"kind":"call","text":"fine","tool":"browser_snapshot","size":4,"call_print":"dbd8b728c3d36590","result_print":"1aa1a462ef470e09"}');
INSERT INTO "event_bodies" VALUES(15,'{"key":"c2155e907d49a2ca","thread":"telegram:12","at":1749996400.408711,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(16,'{"key":"dddff8b3a8b9e970","thread":"telegram:13","at":1749996400.418883,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(17,'{"key":"e57ecbdae3653d4e","thread":"telegram:13","at":1749996400.418884,"kind":"call","text":"Error: could not type foxgloves: element is hidden","tool":"browser_type","arguments":"{\"ref\":\"e5\",\"text\":\"foxgloves\"}","outcome":"failed","size":50,"call_print":"a58bbb00347a3f1b","result_print":"ba50d8e45646894c"}');
INSERT INTO "event_bodies" VALUES(18,'{"key":"8cd1c759f139cad8","thread":"telegram:13","at":1749996400.418886,"kind":"call","text":"fine","tool":"browser_snapshot","size":4,"call_print":"dbd8b728c3d36590","result_print":"1aa1a462ef470e09"}');
INSERT INTO "event_bodies" VALUES(19,'{"key":"9472786322852f26","thread":"telegram:13","at":1749996400.418888,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(20,'{"key":"6457c3dd4bea182e","thread":"telegram:14","at":1749996400.429055,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(21,'{"key":"1aba2038024f8dc0","thread":"telegram:14","at":1749996400.429056,"kind":"call","text":"Error: could not type foxgloves: element is hidden","tool":"browser_type","arguments":"{\"ref\":\"e5\",\"text\":\"foxgloves\"}","outcome":"failed","size":50,"call_print":"a58bbb00347a3f1b","result_print":"ba50d8e45646894c"}');
INSERT INTO "event_bodies" VALUES(22,'{"key":"9ae1be3801933529","thread":"telegram:14","at":1749996400.429058,"kind":"call","text":"fine","tool":"browser_snapshot","size":4,"call_print":"dbd8b728c3d36590","result_print":"1aa1a462ef470e09"}');
INSERT INTO "event_bodies" VALUES(23,'{"key":"8f0e5a27dc22b24f","thread":"telegram:14","at":1749996400.42906,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(24,'{"key":"3616edf675edc54a","thread":"telegram:15","at":1749996400.439223,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(25,'{"key":"0950e82fdda70bf8","thread":"telegram:15","at":1749996400.439224,"kind":"reply","text":"What is the password?"}');
INSERT INTO "event_bodies" VALUES(26,'{"key":"96589fcaa7973d9f","thread":"telegram:15","at":1749996460.449368,"kind":"human","text":"kolotoc4471"}');
INSERT INTO "event_bodies" VALUES(27,'{"key":"feb968f3e81eff53","thread":"telegram:15","at":1749996460.449368,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(28,'{"key":"988699a57a24c759","thread":"telegram:2","at":1749996400.306724,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(29,'{"key":"00b308ca484d6f99","thread":"telegram:2","at":1749996400.306725,"kind":"call","tool":"read_file","role":"read","target":"skills/plants/SKILL.md","size":9,"call_print":"4f9a536abbf90ec0","result_print":"2997df6b102fc201"}');
INSERT INTO "event_bodies" VALUES(30,'{"key":"3f836ca81098a067","thread":"telegram:2","at":1749996400.306727,"kind":"call","text":"sh: 0: cannot open bin/water.sh: No such file","tool":"exec","role":"shell","target":"sh bin/water.sh due","outcome":"failed","exit_code":2,"size":45,"call_print":"d45b16d054a1a4ba","result_print":"09940d01bc415304"}');
INSERT INTO "event_bodies" VALUES(31,'{"key":"c81abd2f18f04a93","thread":"telegram:2","at":1749996400.306729,"kind":"call","text":"basil","tool":"exec","role":"shell","target":"sh skills/plants/bin/water.sh due","exit_code":0,"size":5,"call_print":"00342d5553f0a739","result_print":"1495ea1728d5565c"}');
INSERT INTO "event_bodies" VALUES(32,'{"key":"52689ee2176e9531","thread":"telegram:2","at":1749996400.306731,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(33,'{"key":"079ec76688d90313","thread":"telegram:3","at":1749996400.316991,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(34,'{"key":"2f251e477a0e8b1e","thread":"telegram:3","at":1749996400.316992,"kind":"call","text":"sh: 1: pandoc: not found","tool":"exec","role":"shell","target":"pandoc --list","outcome":"failed","exit_code":127,"size":24,"call_print":"fc650349fbc22947","result_print":"5dfc43c233762bfe"}');
INSERT INTO "event_bodies" VALUES(35,'{"key":"e2b8d9eae4417490","thread":"telegram:3","at":1749996400.316994,"kind":"call","tool":"exec","role":"shell","target":"pandoc3 --list","exit_code":0,"call_print":"53dbc33258be6a4e","result_print":"fa53fbb1f728d321"}');
INSERT INTO "event_bodies" VALUES(36,'{"key":"6ffb36e125b7ede8","thread":"telegram:3","at":1749996400.316996,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(37,'{"key":"d730be67db8dac5b","thread":"telegram:4","at":1749996400.327194,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(38,'{"key":"5e3c14ee94686d84","thread":"telegram:4","at":1749996400.327195,"kind":"call","text":"sh: 1: pandoc: not found","tool":"exec","role":"shell","target":"pandoc --list","outcome":"failed","exit_code":127,"size":24,"call_print":"fc650349fbc22947","result_print":"5dfc43c233762bfe"}');
INSERT INTO "event_bodies" VALUES(39,'{"key":"af2eaf01006ee864","thread":"telegram:4","at":1749996400.327197,"kind":"call","tool":"exec","role":"shell","target":"pandoc3 --list","exit_code":0,"call_print":"53dbc33258be6a4e","result_print":"fa53fbb1f728d321"}');
INSERT INTO "event_bodies" VALUES(40,'{"key":"300104f51b69a46a","thread":"telegram:4","at":1749996400.327199,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(41,'{"key":"9443e630aa1b4c9a","thread":"telegram:5","at":1749996400.337389,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(42,'{"key":"4a7c6fe7a4d9ada1","thread":"telegram:5","at":1749996400.33739,"kind":"call","text":"Error: old_text not found in list.md","tool":"edit_file","role":"edit","target":"list.md","outcome":"failed","size":36,"call_print":"5eddb54e55ab9d37","result_print":"fbb487e0750b3fdc"}');
INSERT INTO "event_bodies" VALUES(43,'{"key":"631ec1dc1244591b","thread":"telegram:5","at":1749996400.337392,"kind":"call","tool":"read_file","role":"read","target":"list.md","size":9,"call_print":"85761f3a29aa163e","result_print":"2997df6b102fc201"}');
INSERT INTO "event_bodies" VALUES(44,'{"key":"206422689e527e10","thread":"telegram:5","at":1749996400.337394,"kind":"call","tool":"edit_file","role":"edit","target":"list.md","arguments":"{\"old_text\":\"a\",\"new_text\":\"b\"}","size":19,"call_print":"a887a7b4f9d96fa5","result_print":"9bb6529de9efd5cd"}');
INSERT INTO "event_bodies" VALUES(45,'{"key":"be202e9eda6e05b5","thread":"telegram:5","at":1749996400.337396,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(46,'{"key":"85c1155cbbcdb014","thread":"telegram:6","at":1749996400.347622,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(47,'{"key":"e36fe5027f9c3b64","thread":"telegram:6","at":1749996400.347623,"kind":"call","text":"Error: old_text not found in list.md","tool":"edit_file","role":"edit","target":"list.md","outcome":"failed","size":36,"call_print":"5eddb54e55ab9d37","result_print":"fbb487e0750b3fdc"}');
INSERT INTO "event_bodies" VALUES(48,'{"key":"81a11135f3083cc2","thread":"telegram:6","at":1749996400.347625,"kind":"call","tool":"read_file","role":"read","target":"list.md","size":9,"call_print":"85761f3a29aa163e","result_print":"2997df6b102fc201"}');
INSERT INTO "event_bodies" VALUES(49,'{"key":"c098da2c6883230d","thread":"telegram:6","at":1749996400.347627,"kind":"call","tool":"edit_file","role":"edit","target":"list.md","arguments":"{\"old_text\":\"a\",\"new_text\":\"b\"}","size":19,"call_print":"a887a7b4f9d96fa5","result_print":"9bb6529de9efd5cd"}');
INSERT INTO "event_bodies" VALUES(50,'{"key":"d3f49670e48f92fd","thread":"telegram:6","at":1749996400.347629,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(51,'{"key":"999f3a19a9542233","thread":"telegram:7","at":1749996400.357818,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(52,'{"key":"f91967cffc883b3c","thread":"telegram:7","at":1749996400.357819,"kind":"call","text":"sh: 1: pip: not found","tool":"exec","role":"shell","target":"pip --list","outcome":"failed","exit_code":127,"size":21,"call_print":"6e84e45cc2052484","result_print":"5ada30211c4f3f7c"}');
INSERT INTO "event_bodies" VALUES(53,'{"key":"2ffac0d2c450e344","thread":"telegram:7","at":1749996400.357821,"kind":"call","tool":"exec","role":"shell","target":"pip3 --list","exit_code":0,"call_print":"734beb98d502afae","result_print":"fa53fbb1f728d321"}');
INSERT INTO "event_bodies" VALUES(54,'{"key":"30bf332769de33c2","thread":"telegram:7","at":1749996400.357823,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(55,'{"key":"49c2efa5f2d1d8f9","thread":"telegram:8","at":1749996400.367997,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(56,'{"key":"28abf4f91e4ac469","thread":"telegram:8","at":1749996400.367998,"kind":"call","text":"sh: 1: pip: not found","tool":"exec","role":"shell","target":"pip --list","outcome":"failed","exit_code":127,"size":21,"call_print":"6e84e45cc2052484","result_print":"5ada30211c4f3f7c"}');
INSERT INTO "event_bodies" VALUES(57,'{"key":"0c5a4d2edd3f5852","thread":"telegram:8","at":1749996400.368,"kind":"call","tool":"exec","role":"shell","target":"pip3 --list","exit_code":0,"call_print":"734beb98d502afae","result_print":"fa53fbb1f728d321"}');
INSERT INTO "event_bodies" VALUES(58,'{"key":"bbe3224a7eface17","thread":"telegram:8","at":1749996400.368002,"kind":"reply","text":"There you are."}');
INSERT INTO "event_bodies" VALUES(59,'{"key":"2135af31c7a10a39","thread":"telegram:9","at":1749996400.378182,"kind":"human","text":"Please see to it"}');
INSERT INTO "event_bodies" VALUES(60,'{"key":"1926061401b95628","thread":"telegram:9","at":1749996400.378183,"kind":"call","text":"Error: 4be0c19a77d35f02e8a6b1c9d4073f5e was turned down","tool":"exec","role":"shell","target":"wx --api-key [redacted] now","outcome":"failed","exit_code":1,"size":55,"call_print":"c66de55eb0c62932","result_print":"d180ea91dae6a175"}');
INSERT INTO "event_bodies" VALUES(61,'{"key":"f0c6cc6751f2a5e6","thread":"telegram:9","at":1749996400.378185,"kind":"reply","text":"There you are."}');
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
INSERT INTO "events" VALUES(1,'home','481a8eb0eeb43809','telegram:1',1.74999640029621791837e+09,'human',0,1,1,1.74999640029621791837e+09,0);
INSERT INTO "events" VALUES(2,'home','f096e8ab4819a8ab','telegram:1',1.74999640029621911048e+09,'call',0,1,1,1.74999640029621791837e+09,0);
INSERT INTO "events" VALUES(3,'home','b0ce2e5151a7d3df','telegram:1',1.7499964002962210178e+09,'call',0,1,1,1.74999640029621791837e+09,0);
INSERT INTO "events" VALUES(4,'home','a9fec69d10e03a73','telegram:1',1.74999640029622292522e+09,'call',0,1,1,1.74999640029621791837e+09,0);
INSERT INTO "events" VALUES(5,'home','aa5645999aecb1f2','telegram:1',1.74999640029622507099e+09,'reply',0,1,1,1.74999640029621791837e+09,0);
INSERT INTO "events" VALUES(6,'home','453d6bb7f94e93f4','telegram:10',1.74999640038834810258e+09,'human',0,1,6,1.74999640038834810258e+09,0);
INSERT INTO "events" VALUES(7,'home','4c457afb56bbf685','telegram:10',1.74999640038834905625e+09,'call',0,1,6,1.74999640038834810258e+09,0);
INSERT INTO "events" VALUES(8,'home','a9b024f3c37c0f86','telegram:10',1.74999640038835096358e+09,'reply',0,1,6,1.74999640038834810258e+09,0);
INSERT INTO "events" VALUES(9,'home','8cfc8d4b968c3104','telegram:11',1.74999640039853501319e+09,'human',0,1,9,1.74999640039853501319e+09,0);
INSERT INTO "events" VALUES(10,'home','f5abe05e2408a1f4','telegram:11',1.74999640039853596685e+09,'call',0,1,9,1.74999640039853501319e+09,0);
INSERT INTO "events" VALUES(11,'home','d04eacd642b9282f','telegram:11',1.74999640039853906637e+09,'reply',0,1,9,1.74999640039853501319e+09,0);
INSERT INTO "events" VALUES(12,'home','7f7a9c384d220ec3','telegram:12',1.74999640040870594976e+09,'human',0,1,12,1.74999640040870594976e+09,0);
INSERT INTO "events" VALUES(13,'home','26912ca91e1ccf2a','telegram:12',1.74999640040870690343e+09,'call',0,1,12,1.74999640040870594976e+09,0);
INSERT INTO "events" VALUES(14,'home','f502df0187faa128','telegram:12',1749996400.40871,'call',0,1,12,1.74999640040870594976e+09,0);
INSERT INTO "events" VALUES(15,'home','c2155e907d49a2ca','telegram:12',1.74999640040871095661e+09,'reply',0,1,12,1.74999640040870594976e+09,0);
INSERT INTO "events" VALUES(16,'home','dddff8b3a8b9e970','telegram:13',1.74999640041888308524e+09,'human',0,1,16,1.74999640041888308524e+09,0);
INSERT INTO "events" VALUES(17,'home','e57ecbdae3653d4e','telegram:13',1.74999640041888403891e+09,'call',0,1,16,1.74999640041888308524e+09,0);
INSERT INTO "events" VALUES(18,'home','8cd1c759f139cad8','telegram:13',1.74999640041888594624e+09,'call',0,1,16,1.74999640041888308524e+09,0);
INSERT INTO "events" VALUES(19,'home','9472786322852f26','telegram:13',1.74999640041888809209e+09,'reply',0,1,16,1.74999640041888308524e+09,0);
INSERT INTO "events" VALUES(20,'home','6457c3dd4bea182e','telegram:14',1.74999640042905497548e+09,'human',0,1,20,1.74999640042905497548e+09,0);
INSERT INTO "events" VALUES(21,'home','1aba2038024f8dc0','telegram:14',1.74999640042905592915e+09,'call',0,1,20,1.74999640042905497548e+09,0);
INSERT INTO "events" VALUES(22,'home','9ae1be3801933529','telegram:14',1.74999640042905807487e+09,'call',0,1,20,1.74999640042905497548e+09,0);
INSERT INTO "events" VALUES(23,'home','8f0e5a27dc22b24f','telegram:14',1749996400.42906,'reply',0,1,20,1.74999640042905497548e+09,0);
INSERT INTO "events" VALUES(24,'home','3616edf675edc54a','telegram:15',1.74999640043922305107e+09,'human',0,1,24,1.74999640043922305107e+09,0);
INSERT INTO "events" VALUES(25,'home','0950e82fdda70bf8','telegram:15',1.74999640043922400473e+09,'reply',0,1,24,1.74999640043922305107e+09,0);
INSERT INTO "events" VALUES(26,'home','96589fcaa7973d9f','telegram:15',1.74999646044936800004e+09,'human',0,1,24,1.74999646044936800004e+09,0);
INSERT INTO "events" VALUES(27,'home','feb968f3e81eff53','telegram:15',1.74999646044936800004e+09,'reply',0,1,24,1.74999646044936800004e+09,0);
INSERT INTO "events" VALUES(28,'home','988699a57a24c759','telegram:2',1.74999640030672407153e+09,'human',0,1,28,1.74999640030672407153e+09,0);
INSERT INTO "events" VALUES(29,'home','00b308ca484d6f99','telegram:2',1.74999640030672502519e+09,'call',0,1,28,1.74999640030672407153e+09,0);
INSERT INTO "events" VALUES(30,'home','3f836ca81098a067','telegram:2',1.74999640030672693252e+09,'call',0,1,28,1.74999640030672407153e+09,0);
INSERT INTO "events" VALUES(31,'home','c81abd2f18f04a93','telegram:2',1.74999640030672907824e+09,'call',0,1,28,1.74999640030672407153e+09,0);
INSERT INTO "events" VALUES(32,'home','52689ee2176e9531','telegram:2',1.7499964003067309857e+09,'reply',0,1,28,1.74999640030672407153e+09,0);
INSERT INTO "events" VALUES(33,'home','079ec76688d90313','telegram:3',1.74999640031699109071e+09,'human',0,1,33,1.74999640031699109071e+09,0);
INSERT INTO "events" VALUES(34,'home','2f251e477a0e8b1e','telegram:3',1.74999640031699204437e+09,'call',0,1,33,1.74999640031699109071e+09,0);
INSERT INTO "events" VALUES(35,'home','e2b8d9eae4417490','telegram:3',1.74999640031699395183e+09,'call',0,1,33,1.74999640031699109071e+09,0);
INSERT INTO "events" VALUES(36,'home','6ffb36e125b7ede8','telegram:3',1.74999640031699609755e+09,'reply',0,1,33,1.74999640031699109071e+09,0);
INSERT INTO "events" VALUES(37,'home','d730be67db8dac5b','telegram:4',1.74999640032719397551e+09,'human',0,1,37,1.74999640032719397551e+09,0);
INSERT INTO "events" VALUES(38,'home','5e3c14ee94686d84','telegram:4',1.74999640032719492917e+09,'call',0,1,37,1.74999640032719397551e+09,0);
INSERT INTO "events" VALUES(39,'home','af2eaf01006ee864','telegram:4',1.7499964003271970749e+09,'call',0,1,37,1.74999640032719397551e+09,0);
INSERT INTO "events" VALUES(40,'home','300104f51b69a46a','telegram:4',1.74999640032719898223e+09,'reply',0,1,37,1.74999640032719397551e+09,0);
INSERT INTO "events" VALUES(41,'home','9443e630aa1b4c9a','telegram:5',1.7499964003373889923e+09,'human',0,1,41,1.7499964003373889923e+09,0);
INSERT INTO "events" VALUES(42,'home','4a7c6fe7a4d9ada1','telegram:5',1749996400.33739,'call',0,1,41,1.7499964003373889923e+09,0);
INSERT INTO "events" VALUES(43,'home','631ec1dc1244591b','telegram:5',1.74999640033739209173e+09,'call',0,1,41,1.7499964003373889923e+09,0);
INSERT INTO "events" VALUES(44,'home','206422689e527e10','telegram:5',1.74999640033739399915e+09,'call',0,1,41,1.7499964003373889923e+09,0);
INSERT INTO "events" VALUES(45,'home','be202e9eda6e05b5','telegram:5',1.74999640033739590648e+09,'reply',0,1,41,1.7499964003373889923e+09,0);
INSERT INTO "events" VALUES(46,'home','85c1155cbbcdb014','telegram:6',1.7499964003476219177e+09,'human',0,1,46,1.7499964003476219177e+09,0);
INSERT INTO "events" VALUES(47,'home','e36fe5027f9c3b64','telegram:6',1.74999640034762310976e+09,'call',0,1,46,1.7499964003476219177e+09,0);
INSERT INTO "events" VALUES(48,'home','81a11135f3083cc2','telegram:6',1.74999640034762501709e+09,'call',0,1,46,1.7499964003476219177e+09,0);
INSERT INTO "events" VALUES(49,'home','c098da2c6883230d','telegram:6',1.74999640034762692455e+09,'call',0,1,46,1.7499964003476219177e+09,0);
INSERT INTO "events" VALUES(50,'home','d3f49670e48f92fd','telegram:6',1.74999640034762907027e+09,'reply',0,1,46,1.7499964003476219177e+09,0);
INSERT INTO "events" VALUES(51,'home','999f3a19a9542233','telegram:7',1.74999640035781788829e+09,'human',0,1,51,1.74999640035781788829e+09,0);
INSERT INTO "events" VALUES(52,'home','f91967cffc883b3c','telegram:7',1.74999640035781908039e+09,'call',0,1,51,1.74999640035781788829e+09,0);
INSERT INTO "events" VALUES(53,'home','2ffac0d2c450e344','telegram:7',1.74999640035782098772e+09,'call',0,1,51,1.74999640035781788829e+09,0);
INSERT INTO "events" VALUES(54,'home','30bf332769de33c2','telegram:7',1.74999640035782289505e+09,'reply',0,1,51,1.74999640035781788829e+09,0);
INSERT INTO "events" VALUES(55,'home','49c2efa5f2d1d8f9','telegram:8',1.74999640036799693114e+09,'human',0,1,55,1.74999640036799693114e+09,0);
INSERT INTO "events" VALUES(56,'home','28abf4f91e4ac469','telegram:8',1.74999640036799788481e+09,'call',0,1,55,1.74999640036799693114e+09,0);
INSERT INTO "events" VALUES(57,'home','0c5a4d2edd3f5852','telegram:8',1749996400.368,'call',0,1,55,1.74999640036799693114e+09,0);
INSERT INTO "events" VALUES(58,'home','bbe3224a7eface17','telegram:8',1.74999640036800193786e+09,'reply',0,1,55,1.74999640036799693114e+09,0);
INSERT INTO "events" VALUES(59,'home','2135af31c7a10a39','telegram:9',1.74999640037818193433e+09,'human',0,1,59,1.74999640037818193433e+09,0);
INSERT INTO "events" VALUES(60,'home','1926061401b95628','telegram:9',1.74999640037818288799e+09,'call',0,1,59,1.74999640037818193433e+09,0);
INSERT INTO "events" VALUES(61,'home','f0c6cc6751f2a5e6','telegram:9',1.74999640037818503376e+09,'reply',0,1,59,1.74999640037818193433e+09,0);
CREATE TABLE findings (
    id        TEXT PRIMARY KEY,
    workspace TEXT NOT NULL,
    body      TEXT NOT NULL  -- Finding
);
INSERT INTO "findings" VALUES('b6f71','home','{"id":"b6f71","workspace":"home","source":"unexplained","pattern":"unexplained:wx:error: # was turned down","detection":{"mistake":"unexplained","subject":"wx","error":"Error: 4be0c19a77d35f02e8a6b1c9d4073f5e was turned down","trigger":{"text":"wx","program":"wx"},"tally":{"failed":3,"worked":0},"repair":{"key":"repair-error","values":{"subject":"wx"}},"examples":["wx"]},"severity":"low","exposure":["tool:exec"],"advice":{"key":"repair-error","values":{"subject":"wx"}}}');
INSERT INTO "findings" VALUES('fb79b','home','{"id":"fb79b","workspace":"home","source":"tool-calls","pattern":"broken-tool:browser_type","detection":{"mistake":"broken-tool","subject":"browser_type","error":"Error: could not type foxgloves: element is hidden","trigger":{"text":"browser_type","tool":"browser_type"},"tally":{"failed":3,"worked":0},"repair":{"key":"repair-tool","values":{"tool":"browser_type"}}},"advice":{"key":"repair-tool","values":{"tool":"browser_type"}}}');
INSERT INTO "findings" VALUES('db3fd','home','{"id":"db3fd","workspace":"home","source":"tool-habits","pattern":"stale-edit","detection":{"mistake":"stale-edit","subject":"edit_file","error":"Error: old_text not found in list.md","remedy":{"kind":"stock","scope":"edit_file","tally":{"failed":0,"worked":0}}},"severity":"low","exposure":["tool:edit_file"]}');
INSERT INTO "findings" VALUES('b369f','home','{"id":"b369f","workspace":"home","source":"missing-paths","pattern":"missing-path:bin/water.sh","detection":{"mistake":"missing-path","subject":"bin/water.sh","error":"sh: 0: cannot open bin/water.sh: No such file","trigger":{"text":"bin/water.sh","path":"bin/water.sh"},"tally":{"failed":2,"worked":0},"remedy":{"kind":"replace-path","old":"bin/water.sh","new":"skills/plants/bin/water.sh","sessions":2,"trigger":{"text":"skills/plants/bin/water.sh","path":"skills/plants/bin/water.sh"},"tally":{"failed":0,"worked":2}},"examples":["water.sh due"],"context":["skill:plants"]},"exposure":["trigger:missing-path:bin/water.sh"],"cause":{"blame":"wrong","file":"skills/plants/SKILL.md","line":7,"text":"See what is due with `sh bin/water.sh due`."}}');
INSERT INTO "findings" VALUES('75a5d','home','{"id":"75a5d","workspace":"home","source":"missing-programs","pattern":"missing-command:pip","detection":{"mistake":"missing-command","subject":"pip","error":"sh: 1: pip: not found","trigger":{"text":"pip","written":"pip"},"tally":{"failed":2,"worked":0},"remedy":{"kind":"replace-program","old":"pip","new":"pip3","sessions":2,"trigger":{"text":"pip3","written":"pip3"},"tally":{"failed":0,"worked":2}},"examples":["pip"]},"exposure":["trigger:missing-command:pip"]}');
INSERT INTO "findings" VALUES('0c292','home','{"id":"0c292","workspace":"home","source":"missing-programs","pattern":"missing-command:pandoc","detection":{"mistake":"missing-command","subject":"pandoc","error":"sh: 1: pandoc: not found","trigger":{"text":"pandoc","written":"pandoc"},"tally":{"failed":2,"worked":0},"remedy":{"kind":"replace-program","old":"pandoc","new":"pandoc3","sessions":2,"trigger":{"text":"pandoc3","written":"pandoc3"},"tally":{"failed":0,"worked":2}},"examples":["pandoc"]},"exposure":["trigger:missing-command:pandoc"]}');
CREATE TABLE journal (
    id      INTEGER PRIMARY KEY,
    finding TEXT NOT NULL REFERENCES findings,
    body    TEXT NOT NULL  -- Entry
);
INSERT INTO "journal" VALUES(1,'b369f','{"verb":"DRAFTED","finding":"b369f","at":1750000000.375752,"file":"skills/plants/SKILL.md","patch":1}');
INSERT INTO "journal" VALUES(2,'0c292','{"verb":"DRAFTED","finding":"0c292","at":1750000000.3781946,"file":"AGENTS.md","patch":2}');
INSERT INTO "journal" VALUES(3,'75a5d','{"verb":"DRAFTED","finding":"75a5d","at":1750000000.3803446,"file":"AGENTS.md","patch":3}');
INSERT INTO "journal" VALUES(4,'db3fd','{"verb":"DRAFTED","finding":"db3fd","at":1750000000.384315,"file":"AGENTS.md","patch":4}');
INSERT INTO "journal" VALUES(5,'b369f','{"verb":"ANNOUNCED","finding":"b369f","at":1750000000.3867102}');
INSERT INTO "journal" VALUES(6,'fb79b','{"verb":"ANNOUNCED","finding":"fb79b","at":1750000000.3868577}');
INSERT INTO "journal" VALUES(7,'0c292','{"verb":"ANNOUNCED","finding":"0c292","at":1750000000.3869858}');
INSERT INTO "journal" VALUES(8,'75a5d','{"verb":"ANNOUNCED","finding":"75a5d","at":1750000000.3871076}');
INSERT INTO "journal" VALUES(9,'b6f71','{"verb":"ANNOUNCED","finding":"b6f71","at":1750000000.3872316}');
INSERT INTO "journal" VALUES(10,'db3fd','{"verb":"ANNOUNCED","finding":"db3fd","at":1750000000.3873596}');
INSERT INTO "journal" VALUES(11,'b369f','{"verb":"APPLIED","finding":"b369f","at":1750000000.5052264,"file":"skills/plants/SKILL.md","sha":"e6fb95f3248605832fca3ddf3d338b037262b091","patch":1,"card":"77d4ac561e"}');
INSERT INTO "journal" VALUES(12,'fb79b','{"verb":"SKIPPED","finding":"fb79b","at":1750000000.5972455}');
INSERT INTO "journal" VALUES(13,'0c292','{"verb":"REJECTED","finding":"0c292","at":1750000000.636851,"file":"AGENTS.md","note":"Not worth a rule"}');
INSERT INTO "journal" VALUES(14,'75a5d','{"verb":"DRAFTED","finding":"75a5d","at":1750000000.6926775,"file":"AGENTS.md","patch":5}');
INSERT INTO "journal" VALUES(15,'75a5d','{"verb":"SKIPPED","finding":"75a5d","at":1750000000.7625418,"file":"AGENTS.md"}');
INSERT INTO "journal" VALUES(16,'b6f71','{"verb":"SKIPPED","finding":"b6f71","at":1750000000.7792509}');
INSERT INTO "journal" VALUES(17,'db3fd','{"verb":"SKIPPED","finding":"db3fd","at":1750000000.8187442,"file":"AGENTS.md"}');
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
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_1.jsonl' AS BLOB),'$SETTINGS 1375 1798702713456638277 1798702713456638277  ahead',1375,5,0,0,'{"offset":0,"landmark":"","memory":{"last":["aa5645999aecb1f2",1749996400.296225]},"open_calls":{},"thread":{"name":"telegram:1","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.296225,"events":5,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_10.jsonl' AS BLOB),'$SETTINGS 682 1798702713458453064 1798702713458453064  ahead',682,3,0,0,'{"offset":0,"landmark":"","memory":{"last":["a9b024f3c37c0f86",1749996400.388351]},"open_calls":{},"thread":{"name":"telegram:10","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.388351,"events":3,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_11.jsonl' AS BLOB),'$SETTINGS 682 1798702713458640514 1798702713458640514  ahead',682,3,0,0,'{"offset":0,"landmark":"","memory":{"last":["d04eacd642b9282f",1749996400.398539]},"open_calls":{},"thread":{"name":"telegram:11","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.398539,"events":3,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_12.jsonl' AS BLOB),'$SETTINGS 1042 1798702713458822525 1798702713458822525  ahead',1042,4,0,0,'{"offset":0,"landmark":"","memory":{"last":["c2155e907d49a2ca",1749996400.408711]},"open_calls":{},"thread":{"name":"telegram:12","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.408711,"events":4,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_13.jsonl' AS BLOB),'$SETTINGS 1042 1798702713458996645 1798702713458996645  ahead',1042,4,0,0,'{"offset":0,"landmark":"","memory":{"last":["9472786322852f26",1749996400.418888]},"open_calls":{},"thread":{"name":"telegram:13","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.418888,"events":4,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_14.jsonl' AS BLOB),'$SETTINGS 1042 1798702713459164535 1798702713459164535  ahead',1042,4,0,0,'{"offset":0,"landmark":"","memory":{"last":["8f0e5a27dc22b24f",1749996400.42906]},"open_calls":{},"thread":{"name":"telegram:14","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.42906,"events":4,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_15.jsonl' AS BLOB),'$SETTINGS 440 1798702713459448559 1798702713459448559  ahead',440,4,0,0,'{"offset":0,"landmark":"","memory":{"last":["feb968f3e81eff53",1749996460.449368]},"open_calls":{},"thread":{"name":"telegram:15","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996460.449368,"events":4,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_2.jsonl' AS BLOB),'$SETTINGS 1375 1798702713456914970 1798702713456914970  ahead',1375,5,0,0,'{"offset":0,"landmark":"","memory":{"last":["52689ee2176e9531",1749996400.306731]},"open_calls":{},"thread":{"name":"telegram:2","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.306731,"events":5,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_3.jsonl' AS BLOB),'$SETTINGS 967 1798702713457129921 1798702713457129921  ahead',967,4,0,0,'{"offset":0,"landmark":"","memory":{"last":["6ffb36e125b7ede8",1749996400.316996]},"open_calls":{},"thread":{"name":"telegram:3","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.316996,"events":4,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_4.jsonl' AS BLOB),'$SETTINGS 967 1798702713457325713 1798702713457325713  ahead',967,4,0,0,'{"offset":0,"landmark":"","memory":{"last":["300104f51b69a46a",1749996400.327199]},"open_calls":{},"thread":{"name":"telegram:4","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.327199,"events":4,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_5.jsonl' AS BLOB),'$SETTINGS 1410 1798702713457557629 1798702713457557629  ahead',1410,5,0,0,'{"offset":0,"landmark":"","memory":{"last":["be202e9eda6e05b5",1749996400.337396]},"open_calls":{},"thread":{"name":"telegram:5","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.337396,"events":5,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_6.jsonl' AS BLOB),'$SETTINGS 1410 1798702713457752229 1798702713457752229  ahead',1410,5,0,0,'{"offset":0,"landmark":"","memory":{"last":["d3f49670e48f92fd",1749996400.347629]},"open_calls":{},"thread":{"name":"telegram:6","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.347629,"events":5,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_7.jsonl' AS BLOB),'$SETTINGS 958 1798702713457936504 1798702713457936504  ahead',958,4,0,0,'{"offset":0,"landmark":"","memory":{"last":["30bf332769de33c2",1749996400.357823]},"open_calls":{},"thread":{"name":"telegram:7","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.357823,"events":4,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_8.jsonl' AS BLOB),'$SETTINGS 958 1798702713458113067 1798702713458113067  ahead',958,4,0,0,'{"offset":0,"landmark":"","memory":{"last":["bbe3224a7eface17",1749996400.368002]},"open_calls":{},"thread":{"name":"telegram:8","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.368002,"events":4,"skipped":0,"undated":0,"foreign":false}',NULL);
INSERT INTO "logs" VALUES('home',CAST('$HOME/.nanobot/workspace/sessions/telegram_9.jsonl' AS BLOB),'$SETTINGS 681 1798702713458288238 1798702713458288238  ahead',681,3,0,0,'{"offset":0,"landmark":"","memory":{"last":["f0c6cc6751f2a5e6",1749996400.378185]},"open_calls":{},"thread":{"name":"telegram:9","parent":"","scheduled":false,"endless":true},"root":"","model":"","job":"","last_at":1749996400.378185,"events":3,"skipped":0,"undated":0,"foreign":false}',NULL);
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
INSERT INTO "occurrences" VALUES('0c292',34,34,'missing-programs','pandoc --list → sh: 1: pandoc: not found',1,24);
INSERT INTO "occurrences" VALUES('0c292',38,38,'missing-programs','pandoc --list → sh: 1: pandoc: not found',1,24);
INSERT INTO "occurrences" VALUES('75a5d',52,52,'missing-programs','pip --list → sh: 1: pip: not found',1,21);
INSERT INTO "occurrences" VALUES('75a5d',56,56,'missing-programs','pip --list → sh: 1: pip: not found',1,21);
INSERT INTO "occurrences" VALUES('b369f',3,3,'missing-paths','sh bin/water.sh due → sh: 0: cannot open bin/water.sh: No such file',1,45);
INSERT INTO "occurrences" VALUES('b369f',30,30,'missing-paths','sh bin/water.sh due → sh: 0: cannot open bin/water.sh: No such file',1,45);
INSERT INTO "occurrences" VALUES('b6f71',7,7,'unexplained','wx --api-key [redacted] now → Error: 4be0c19a77d35f02e8a6b1c9d4073f5e was turned down',1,55);
INSERT INTO "occurrences" VALUES('b6f71',10,10,'unexplained','wx --api-key [redacted] now → Error: 4be0c19a77d35f02e8a6b1c9d4073f5e was turned down',1,55);
INSERT INTO "occurrences" VALUES('b6f71',60,60,'unexplained','wx --api-key [redacted] now → Error: 4be0c19a77d35f02e8a6b1c9d4073f5e was turned down',1,55);
INSERT INTO "occurrences" VALUES('db3fd',42,42,'tool-habits','edit_file(list.md) → Error: old_text not found in list.md',1,36);
INSERT INTO "occurrences" VALUES('db3fd',47,47,'tool-habits','edit_file(list.md) → Error: old_text not found in list.md',1,36);
INSERT INTO "occurrences" VALUES('fb79b',13,13,'tool-calls','browser_type("ref":"e5","text":"foxgloves") → Error: could not type foxgloves: element is hidden',1,50);
INSERT INTO "occurrences" VALUES('fb79b',17,17,'tool-calls','browser_type("ref":"e5","text":"foxgloves") → Error: could not type foxgloves: element is hidden',1,50);
INSERT INTO "occurrences" VALUES('fb79b',21,21,'tool-calls','browser_type("ref":"e5","text":"foxgloves") → Error: could not type foxgloves: element is hidden',1,50);
CREATE TABLE outbox (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL  -- Push
);
INSERT INTO "outbox" VALUES(1,'{"findings":["b369f","fb79b","0c292","75a5d","b6f71","db3fd"],"troubles":[],"delivered_to":[],"reply":null,"summary":false,"id":0}');
CREATE TABLE patches (
    id      INTEGER PRIMARY KEY,
    finding TEXT NOT NULL REFERENCES findings,
    offered INTEGER NOT NULL,  -- at most one of a finding's patches
    body    TEXT NOT NULL      -- Patch
);
INSERT INTO "patches" VALUES(1,'b369f',0,'{"file":"skills/plants/SKILL.md","old_text":"See what is due with `sh bin/water.sh due`.","new_text":"See what is due with `sh skills/plants/bin/water.sh due`.","lever":"correction","author":"detector","odds":60,"in_context":true,"lowered":[],"lacks_secret":false,"id":0}');
INSERT INTO "patches" VALUES(2,'0c292',1,'{"file":"AGENTS.md","old_text":"","new_text":"\n## Lessons learned\n\n- There is no `pandoc` here. Run `pandoc3`.\n","lever":"rule","author":"detector","odds":60,"in_context":true,"lowered":[],"lacks_secret":false,"id":0}');
INSERT INTO "patches" VALUES(3,'75a5d',0,'{"file":"AGENTS.md","old_text":"","new_text":"\n## Lessons learned\n\n- There is no `pip` here. Run `pip3`.\n","lever":"rule","author":"detector","odds":60,"in_context":true,"lowered":[],"lacks_secret":false,"id":0}');
INSERT INTO "patches" VALUES(4,'db3fd',1,'{"file":"AGENTS.md","old_text":"","new_text":"\n## Lessons learned\n\n- Read the lines right before you change them with `edit_file`, and copy the old text from that read, never from memory.\n","lever":"rule","author":"detector","odds":40,"in_context":true,"lowered":["unproven"],"lacks_secret":false,"id":0}');
INSERT INTO "patches" VALUES(5,'75a5d',1,'{"file":"AGENTS.md","old_text":"","new_text":"\n## Lessons learned\n\n- Say `pip3`, never `pip`.\n","lever":"rule","author":"owner","odds":null,"in_context":false,"lowered":[],"lacks_secret":false,"id":3}');
CREATE TABLE patterns (
    workspace TEXT NOT NULL,
    pattern   TEXT NOT NULL,
    finding   TEXT NOT NULL REFERENCES findings,
    PRIMARY KEY (workspace, pattern)
) WITHOUT ROWID;
INSERT INTO "patterns" VALUES('home','broken-tool:browser_type','fb79b');
INSERT INTO "patterns" VALUES('home','missing-command:pandoc','0c292');
INSERT INTO "patterns" VALUES('home','missing-command:pip','75a5d');
INSERT INTO "patterns" VALUES('home','missing-path:bin/water.sh','b369f');
INSERT INTO "patterns" VALUES('home','stale-edit','db3fd');
INSERT INTO "patterns" VALUES('home','unexplained:wx:error: # was turned down','b6f71');
CREATE TABLE runs (
    id   INTEGER PRIMARY KEY,
    body TEXT NOT NULL  -- Run
);
INSERT INTO "runs" VALUES(1,'{"started":1750000000.3192441,"window_start":1748185600.3192494,"finished":1750000000.3879175,"coverage":[{"workspace":"home","logs":{"files":15,"size":15031,"skipped":0,"undated":0,"events":61},"sessions":15,"tool_calls":29,"judged_batches":0,"waiting_batches":0,"waiting_sessions":0,"dropped_citations":0}],"tokens":0,"opened":["b369f","fb79b","0c292","75a5d","b6f71","db3fd"],"troubles":[],"remarks":[]}');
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
INSERT INTO "sessions" VALUES(1,'home','telegram:1',1.74999640029621791837e+09,1.74999640029622507099e+09,1.74999640029621791837e+09,0,1.75000000033513593671e+09,'2','["skill:plants","tool:exec","tool:read_file","trigger:missing-path:bin/water.sh"]',0,0);
INSERT INTO "sessions" VALUES(6,'home','telegram:10',1.74999640038834810258e+09,1.74999640038835096358e+09,1.74999640038834810258e+09,0,1750000000.33573,'2','["tool:exec"]',0,0);
INSERT INTO "sessions" VALUES(9,'home','telegram:11',1.74999640039853501319e+09,1.74999640039853906637e+09,1.74999640039853501319e+09,0,1.75000000033621501928e+09,'2','["tool:exec"]',0,0);
INSERT INTO "sessions" VALUES(12,'home','telegram:12',1.74999640040870594976e+09,1.74999640040871095661e+09,1.74999640040870594976e+09,0,1.75000000033666086194e+09,'2','["tool:browser_snapshot","tool:browser_type"]',0,0);
INSERT INTO "sessions" VALUES(16,'home','telegram:13',1.74999640041888308524e+09,1.74999640041888809209e+09,1.74999640041888308524e+09,0,1.75000000033711552624e+09,'2','["tool:browser_snapshot","tool:browser_type"]',0,0);
INSERT INTO "sessions" VALUES(20,'home','telegram:14',1.74999640042905497548e+09,1749996400.42906,1.74999640042905497548e+09,0,1.75000000033755350112e+09,'2','["tool:browser_snapshot","tool:browser_type"]',0,0);
INSERT INTO "sessions" VALUES(24,'home','telegram:15',1.74999640043922305107e+09,1.74999646044936800004e+09,1.74999640043922305107e+09,0,1.75000000033780360227e+09,'2','[]',0,0);
INSERT INTO "sessions" VALUES(28,'home','telegram:2',1.74999640030672407153e+09,1.7499964003067309857e+09,1.74999640030672407153e+09,0,1.75000000033804917337e+09,'2','["skill:plants","tool:exec","tool:read_file","trigger:missing-path:bin/water.sh"]',0,0);
INSERT INTO "sessions" VALUES(33,'home','telegram:3',1.74999640031699109071e+09,1.74999640031699609755e+09,1.74999640031699109071e+09,0,1.75000000033828902244e+09,'2','["tool:exec","trigger:missing-command:pandoc"]',0,0);
INSERT INTO "sessions" VALUES(37,'home','telegram:4',1.74999640032719397551e+09,1.74999640032719898223e+09,1.74999640032719397551e+09,0,1.75000000033851504325e+09,'2','["tool:exec","trigger:missing-command:pandoc"]',0,0);
INSERT INTO "sessions" VALUES(41,'home','telegram:5',1.7499964003373889923e+09,1.74999640033739590648e+09,1.7499964003373889923e+09,0,1.75000000033875131606e+09,'2','["tool:edit_file","tool:read_file"]',0,0);
INSERT INTO "sessions" VALUES(46,'home','telegram:6',1.7499964003476219177e+09,1.74999640034762907027e+09,1.7499964003476219177e+09,0,1.75000000033898830409e+09,'2','["tool:edit_file","tool:read_file"]',0,0);
INSERT INTO "sessions" VALUES(51,'home','telegram:7',1.74999640035781788829e+09,1.74999640035782289505e+09,1.74999640035781788829e+09,0,1.75000000033928895001e+09,'2','["tool:exec","trigger:missing-command:pip"]',0,0);
INSERT INTO "sessions" VALUES(55,'home','telegram:8',1.74999640036799693114e+09,1.74999640036800193786e+09,1.74999640036799693114e+09,0,1.75000000033954620365e+09,'2','["tool:exec","trigger:missing-command:pip"]',0,0);
INSERT INTO "sessions" VALUES(59,'home','telegram:9',1.74999640037818193433e+09,1.74999640037818503376e+09,1.74999640037818193433e+09,0,1.75000000034007143975e+09,'2','["tool:exec"]',0,0);
CREATE TABLE state (
    key  TEXT PRIMARY KEY,
    body TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "state" VALUES('audit log written up to','17');
INSERT INTO "state" VALUES('last commit''s place in home','{"repository":"$HOME/.nanobot/workspace","branch":"main"}');
INSERT INTO "state" VALUES('last count of home','{"inputs":"294ea9ed89574091","calls":{"1":3,"28":3,"33":2,"37":2,"41":3,"46":3,"51":2,"55":2,"59":1,"6":1,"9":1,"12":2,"16":2,"20":2,"24":0}}');
INSERT INTO "state" VALUES('review of 1','{"handled":{},"postponed":[],"shown":null,"decided":"c69eb9a2ae","dealt_at":0.0,"asked_for_note_at":0.0,"note":""}');
INSERT INTO "state" VALUES('troubles told','[]');
INSERT INTO "state" VALUES('window start','1748185600.3192494');
CREATE TABLE thread_links (
    workspace TEXT NOT NULL,
    thread    TEXT NOT NULL,
    parent    TEXT NOT NULL,
    PRIMARY KEY (workspace, thread, parent)
) WITHOUT ROWID;
CREATE TABLE threads (
    workspace TEXT NOT NULL,
    name      TEXT NOT NULL,
    scheduled INTEGER NOT NULL, endless INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (workspace, name)
) WITHOUT ROWID;
INSERT INTO "threads" VALUES('home','telegram:1',0,1);
INSERT INTO "threads" VALUES('home','telegram:10',0,1);
INSERT INTO "threads" VALUES('home','telegram:11',0,1);
INSERT INTO "threads" VALUES('home','telegram:12',0,1);
INSERT INTO "threads" VALUES('home','telegram:13',0,1);
INSERT INTO "threads" VALUES('home','telegram:14',0,1);
INSERT INTO "threads" VALUES('home','telegram:15',0,1);
INSERT INTO "threads" VALUES('home','telegram:2',0,1);
INSERT INTO "threads" VALUES('home','telegram:3',0,1);
INSERT INTO "threads" VALUES('home','telegram:4',0,1);
INSERT INTO "threads" VALUES('home','telegram:5',0,1);
INSERT INTO "threads" VALUES('home','telegram:6',0,1);
INSERT INTO "threads" VALUES('home','telegram:7',0,1);
INSERT INTO "threads" VALUES('home','telegram:8',0,1);
INSERT INTO "threads" VALUES('home','telegram:9',0,1);
CREATE INDEX events_by_thread ON events (workspace, thread, at);
CREATE INDEX events_by_session ON events (session) WHERE session IS NOT NULL;
CREATE INDEX events_to_place ON events (workspace) WHERE NOT placed;
CREATE INDEX sessions_by_time ON sessions (workspace, ended);
CREATE INDEX occurrences_by_event ON occurrences (event);
CREATE INDEX patches_by_finding ON patches (finding);
CREATE INDEX journal_by_finding ON journal (finding);
CREATE INDEX events_of_format_1 ON events (workspace, at) WHERE key GLOB 'v1 *';
CREATE INDEX occurrences_by_incident ON occurrences (incident);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',1);
COMMIT;
PRAGMA user_version = 3;
