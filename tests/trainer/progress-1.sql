-- A progress file of version 1, as users have it. Never change this.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (at REAL NOT NULL, drill TEXT NOT NULL, level INTEGER NOT NULL,
        mode TEXT NOT NULL, topic TEXT NOT NULL, correct INTEGER NOT NULL, seconds REAL NOT NULL,
        said REAL, ideal REAL, cheat INTEGER);
INSERT INTO "answers" VALUES(1800000000.0,'bust',1,'practice','15',0,2.5,NULL,NULL,NULL);
CREATE TABLE reviews (drill TEXT NOT NULL, level INTEGER NOT NULL, topic TEXT NOT NULL,
        due REAL NOT NULL, card TEXT NOT NULL, PRIMARY KEY (drill, level, topic));
INSERT INTO "reviews" VALUES('bust',1,'15',1800064800.0,'{"card_id": 0, "state": 2, "step": null, "stability": 0.212, "difficulty": 6.4133, "due": "2027-01-16T08:00:00+00:00", "last_review": "2027-01-15T08:00:00+00:00"}');
CREATE TABLE runs (at REAL NOT NULL, drill TEXT NOT NULL, level INTEGER NOT NULL,
        mode TEXT NOT NULL, asked INTEGER NOT NULL, correct INTEGER NOT NULL,
        seconds REAL NOT NULL, passed INTEGER NOT NULL, pace REAL);
INSERT INTO "runs" VALUES(1800000000.0,'bust',1,'test',8,8,2.0,1,NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('theme','"light"');
INSERT INTO "settings" VALUES('tie','"push"');
CREATE INDEX answers_by_drill ON answers (drill);
COMMIT;
