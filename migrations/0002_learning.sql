CREATE TABLE lessons (
    user_id  INTEGER NOT NULL,
    topic    TEXT    NOT NULL,
    step     INTEGER NOT NULL,
    done     INTEGER NOT NULL,
    visit    INTEGER NOT NULL,  -- the user's highest is the lesson to resume
    PRIMARY KEY (user_id, topic)
) WITHOUT ROWID;

-- Direct messages share the puzzles of guild 0.
CREATE TABLE puzzles (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id  INTEGER NOT NULL,
    day       INTEGER NOT NULL,  -- counted from 1 January of the year 1
    game      TEXT    NOT NULL,
    position  TEXT    NOT NULL,
    ends      REAL    NOT NULL,
    UNIQUE (guild_id, day)
);

CREATE TABLE attempts (
    puzzle_id  INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id    INTEGER NOT NULL,
    move       TEXT    NOT NULL,
    solved     INTEGER NOT NULL,
    season     INTEGER NOT NULL,
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;
CREATE INDEX attempts_by_user ON attempts (user_id);

-- The name that tables and exports show, as it was when its owner last took part.
CREATE TABLE names (
    guild_id  INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    name      TEXT    NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

ALTER TABLE guilds ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
