CREATE TABLE nights (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id    INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    language    TEXT    NOT NULL,
    host        INTEGER NOT NULL,
    game        TEXT    NOT NULL,  -- a ruleset, or 'mix'
    format      TEXT    NOT NULL CHECK (format IN ('swiss', 'team')),
    clock       INTEGER NOT NULL,
    seed        INTEGER NOT NULL,
    season      INTEGER NOT NULL,
    rounds      INTEGER,           -- NULL until the number of entrants decides it
    round       INTEGER NOT NULL,
    phase       TEXT    NOT NULL CHECK (phase IN ('lobby', 'break', 'round', 'done')),
    paused      INTEGER NOT NULL,
    silent      INTEGER NOT NULL,  -- a poll had no votes, or a break too few players, and has been given more time
    voters      INTEGER NOT NULL,  -- how many were in when a team's poll opened
    closing     TEXT,
    deadline    REAL,
    message_id  INTEGER,
    redraw      INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX nights_one_a_channel ON nights (channel_id) WHERE phase <> 'done';
CREATE INDEX nights_by_channel ON nights (channel_id);
CREATE INDEX nights_by_season ON nights (guild_id, season);
CREATE INDEX nights_due ON nights (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX nights_to_redraw ON nights (id) WHERE redraw <> 0;

CREATE TABLE entrants (
    night_id  INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    presence  TEXT    NOT NULL CHECK (presence IN ('in', 'absent', 'left', 'removed')),
    UNIQUE (night_id, user_id)
);

-- The channel plays a team game as player -1. A pairing's second game is the rematch of its first.
ALTER TABLE matches ADD COLUMN night_id INTEGER REFERENCES nights;
ALTER TABLE matches ADD COLUMN round INTEGER;
CREATE INDEX matches_by_night ON matches (night_id, round) WHERE night_id IS NOT NULL;
CREATE INDEX matches_for_points ON matches (first, second) WHERE night_id IS NOT NULL AND status <> 'finished';

-- What each player earned from a game, a vote, or (with no match) a bye. Standings are sums of these.
CREATE TABLE results (
    night_id  INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    round     INTEGER NOT NULL,
    match_id  INTEGER,
    user_id   INTEGER NOT NULL,
    opponent  INTEGER,
    points    INTEGER NOT NULL,
    found     INTEGER NOT NULL,
    chances   INTEGER NOT NULL
);
CREATE INDEX results_by_night ON results (night_id);

CREATE TABLE votes (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    ply       INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    move      TEXT    NOT NULL,
    winning   INTEGER,  -- NULL until the poll closes
    PRIMARY KEY (match_id, ply, user_id)
) WITHOUT ROWID;

-- Messages still to be posted, written in the transaction that made them due.
CREATE TABLE notices (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    night_id  INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    kind      TEXT    NOT NULL,
    round     INTEGER NOT NULL,
    page      INTEGER NOT NULL
);
