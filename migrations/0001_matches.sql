-- Times are Unix seconds. A player is a Discord user id, 0 for the bot, or NULL for an open seat.

CREATE TABLE matches (
    -- Posted buttons carry this id, so it is never reused.
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    game        TEXT    NOT NULL,
    start       TEXT    NOT NULL,
    first       INTEGER,
    second      INTEGER,
    host        INTEGER NOT NULL,
    level       TEXT    NOT NULL,
    clock       INTEGER NOT NULL,
    seed        INTEGER NOT NULL,
    guild_id    INTEGER,
    channel_id  INTEGER NOT NULL,
    language    TEXT    NOT NULL,
    rematch_of  INTEGER UNIQUE,
    status      TEXT    NOT NULL CHECK (status IN ('pending', 'playing', 'finished')),
    moves       TEXT    NOT NULL,  -- a JSON array of notation
    marks       TEXT    NOT NULL,  -- a letter a move: kept the win, threw it away, or was lost already
    ending      TEXT,
    winner      INTEGER CHECK (winner IN (0, 1)),  -- a seat
    deadline    REAL,
    version     INTEGER NOT NULL,
    hinted      INTEGER NOT NULL DEFAULT 0,
    message_id  INTEGER,
    redraw      INTEGER NOT NULL DEFAULT 0  -- 1: the card is behind this row; 2: it is being drawn
);
CREATE INDEX matches_open ON matches (channel_id) WHERE status <> 'finished';
CREATE INDEX matches_due ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_to_redraw ON matches (id) WHERE redraw <> 0;

CREATE TABLE guilds (
    id        INTEGER PRIMARY KEY,
    language  TEXT,
    timezone  TEXT NOT NULL DEFAULT 'UTC'
);

-- When a challenge last pinged someone.
CREATE TABLE pings (
    guild_id  INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    at        REAL    NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE process (
    id            INTEGER PRIMARY KEY CHECK (id = 1),
    last_seen     REAL,    -- tells downtime from thinking time
    synced_guild  INTEGER  -- the server that has its own copy of the commands
);
INSERT INTO process (id) VALUES (1);
