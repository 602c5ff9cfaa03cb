-- A player is a Discord user id, or one of the words 'bot', 'channel', 'open' and 'erased N'.
-- A `redraw` of 1 means that the card is out of date, and 2 that it is being drawn.

-- A match is a play and an occasion, and knows nothing of nights.
CREATE TABLE new_matches (
    -- Posted buttons carry this id, so it is never reused.
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id      INTEGER,
    channel_id    INTEGER NOT NULL,
    language      TEXT    NOT NULL,
    first         INTEGER NOT NULL,
    second        INTEGER NOT NULL,
    level         TEXT    NOT NULL,
    seed          INTEGER NOT NULL,

    play          TEXT    NOT NULL CHECK (play IN ('board', 'dialogue')),
    game          TEXT    NOT NULL,
    start         TEXT    NOT NULL,
    moves         TEXT    NOT NULL,  -- a JSON array of notation
    marks         TEXT    NOT NULL,  -- a letter a move: kept the win, threw it away, or was lost already

    occasion      TEXT    NOT NULL,  -- 'casual', or the key of the feature that organises it
    host_seat     INTEGER CHECK (host_seat IN (0, 1)),  -- who began a casual match
    rematch_of    INTEGER,
    hinted        INTEGER NOT NULL DEFAULT 0,
    sealed        INTEGER NOT NULL DEFAULT 0,  -- others are still playing its position

    status        TEXT    NOT NULL CHECK (status IN ('pending', 'playing', 'finished')),
    ending        TEXT,
    winner        INTEGER CHECK (winner IN (0, 1)),  -- a seat
    version       INTEGER NOT NULL,

    clock         INTEGER NOT NULL,  -- seconds for each move
    timer         TEXT    NOT NULL CHECK (timer IN ('waiting', 'running', 'paused', 'hidden', 'stopped')),
    seconds       REAL,              -- what a timer that is not running will start with
    deadline      REAL,

    message_id    INTEGER,
    continued_in  INTEGER,           -- the match that has taken over its card
    redraw        INTEGER NOT NULL DEFAULT 0
);
INSERT INTO new_matches
SELECT old.id, old.guild_id, old.channel_id, old.language,
       CASE WHEN first IS NULL THEN 'open' WHEN first = 0 THEN 'bot' WHEN first = -1 THEN 'channel'
            WHEN first < 0 THEN 'erased ' || -first ELSE first END,
       CASE WHEN second IS NULL THEN 'open' WHEN second = 0 THEN 'bot'
            WHEN second < 0 THEN 'erased ' || -second ELSE second END,
       level, old.seed,
       iif(old.game = 'guess', 'dialogue', 'board'), old.game, start, moves, marks,
       iif(night_id IS NULL, 'casual', 'night'),
       iif(night_id IS NULL, old.host IS NOT first, NULL),
       iif(night_id IS NULL, rematch_of, NULL),
       hinted,
       coalesce(phase = 'round' AND nights.round = old.round, 0),
       status, ending, winner, version, old.clock,
       CASE WHEN status = 'finished' THEN 'stopped' WHEN old.deadline IS NOT NULL THEN 'running'
            WHEN paused THEN 'paused' ELSE 'waiting' END,
       iif(status <> 'finished' AND old.deadline IS NULL, max(old.clock, 60), NULL),
       old.deadline, old.message_id,
       (SELECT id FROM matches WHERE old.night_id IS NOT NULL AND rematch_of = old.id),
       old.redraw <> 0 OR status <> 'finished' AND old.deadline IS NULL
FROM matches AS old LEFT JOIN nights ON nights.id = night_id;
UPDATE new_matches SET redraw = 1 WHERE id IN (SELECT continued_in FROM new_matches WHERE redraw <> 0);
UPDATE new_matches SET redraw = 0 WHERE continued_in IS NOT NULL;

CREATE TABLE night_games (
    match_id    INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    night_id    INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    round       INTEGER NOT NULL,
    earlier_id  INTEGER  -- the pair's first game, if this is their second
);
CREATE INDEX night_games_by_night ON night_games (night_id, round);
INSERT INTO night_games SELECT id, night_id, round, rematch_of FROM matches WHERE night_id IS NOT NULL;

-- Votes that ran out once with nobody voting, and were opened again.
CREATE TABLE reopened_polls (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    ply       INTEGER NOT NULL,
    PRIMARY KEY (match_id, ply)
) WITHOUT ROWID;
INSERT INTO reopened_polls
SELECT matches.id, json_array_length(moves) FROM matches JOIN nights ON nights.id = night_id
WHERE silent AND first = -1 AND status = 'playing';

-- The voter joined the night by this very vote.
ALTER TABLE votes ADD COLUMN walked_in INTEGER NOT NULL DEFAULT 0;
UPDATE votes SET walked_in = 1 WHERE winning IS NULL
   AND match_id IN (SELECT matches.id FROM matches JOIN nights ON nights.id = night_id WHERE voters = 0);

-- A bye earns its point when its round has been played.
UPDATE results SET points = 0 WHERE match_id IS NULL
   AND (night_id, round) IN (SELECT id, round FROM nights WHERE phase = 'round');

-- Every message of a night but its games: a row from when it falls due, kept so that it can be redrawn.
CREATE TABLE night_cards (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    night_id    INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    kind        TEXT    NOT NULL,
    round       INTEGER NOT NULL,
    page        INTEGER NOT NULL,
    message_id  INTEGER,
    redraw      INTEGER NOT NULL
);
CREATE INDEX night_cards_by_night ON night_cards (night_id);
CREATE INDEX night_cards_to_redraw ON night_cards (id) WHERE redraw <> 0;
INSERT INTO night_cards SELECT id, night_id, kind, round, page, NULL, 1 FROM notices;
INSERT INTO night_cards (night_id, kind, round, page, message_id, redraw)
SELECT id, 'lobby', 0, 0, message_id, redraw <> 0 AND message_id IS NOT NULL FROM nights;
DROP TABLE notices;

CREATE TABLE new_nights (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id    INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    language    TEXT    NOT NULL,
    host        INTEGER NOT NULL,
    game        TEXT    NOT NULL,  -- a ruleset, or 'mix'
    format      TEXT    NOT NULL,
    clock       INTEGER NOT NULL,
    seed        INTEGER NOT NULL,
    season      INTEGER NOT NULL,
    rounds      INTEGER,           -- NULL until the number of entrants decides it
    round       INTEGER NOT NULL,
    phase       TEXT    NOT NULL CHECK (phase IN ('lobby', 'break', 'short of players', 'round', 'done')),
    paused_with REAL,              -- during a pause, the seconds that the phase will have when it ends
    closing     TEXT,
    deadline    REAL,
    host_warned INTEGER NOT NULL DEFAULT 0  -- the host has been told that the bot cannot post
);
INSERT INTO new_nights
SELECT id, guild_id, channel_id, language, iif(host < 0, 'erased ' || -host, host), game, format, clock, seed,
       season, rounds, round, iif(phase = 'break' AND silent, 'short of players', phase),
       CASE WHEN paused THEN iif(phase = 'round', 21600, iif(silent, 120, 30)) END, closing, deadline, 0
FROM nights;

DELETE FROM sqlite_sequence WHERE name IN ('new_matches', 'new_nights');
INSERT INTO sqlite_sequence SELECT 'new_' || name, seq FROM sqlite_sequence WHERE name IN ('matches', 'nights');
DROP TABLE matches;
DROP TABLE nights;
ALTER TABLE new_matches RENAME TO matches;
ALTER TABLE new_nights RENAME TO nights;

CREATE INDEX matches_open ON matches (channel_id) WHERE status <> 'finished';
CREATE INDEX matches_due ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_to_redraw ON matches (id) WHERE redraw <> 0;
CREATE INDEX matches_by_first ON matches (first, status);
CREATE INDEX matches_by_second ON matches (second, status);
CREATE INDEX matches_by_guild ON matches (guild_id, status);
CREATE INDEX matches_by_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;

CREATE UNIQUE INDEX nights_one_a_channel ON nights (channel_id) WHERE phase <> 'done';
CREATE INDEX nights_by_channel ON nights (channel_id);
CREATE INDEX nights_by_season ON nights (guild_id, season);
CREATE INDEX nights_by_host ON nights (host);
CREATE INDEX nights_due ON nights (deadline) WHERE deadline IS NOT NULL;

UPDATE entrants SET user_id = 'erased ' || -user_id WHERE user_id < 0;
UPDATE results SET user_id = 'erased ' || -user_id WHERE user_id < 0;
UPDATE results SET opponent = 'erased ' || -opponent WHERE opponent < 0;
UPDATE votes SET user_id = 'erased ' || -user_id WHERE user_id < 0;
-- The last number that was given to someone erased.
ALTER TABLE process ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;
UPDATE process SET erased = -stand_in;
ALTER TABLE process DROP COLUMN stand_in;

CREATE INDEX entrants_by_user ON entrants (user_id);
CREATE INDEX results_by_user ON results (user_id);
CREATE INDEX results_by_opponent ON results (opponent) WHERE opponent IS NOT NULL;
CREATE INDEX votes_by_user ON votes (user_id);
CREATE INDEX names_by_user ON names (user_id);
CREATE INDEX pings_by_user ON pings (user_id);
CREATE INDEX pings_by_time ON pings (at);

CREATE TABLE puzzle_cards (
    id          INTEGER PRIMARY KEY,  -- the message's
    puzzle_id   INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    channel_id  INTEGER NOT NULL,
    language    TEXT    NOT NULL,
    redraw      INTEGER NOT NULL
);
CREATE INDEX puzzle_cards_by_puzzle ON puzzle_cards (puzzle_id);
CREATE INDEX puzzle_cards_to_redraw ON puzzle_cards (id) WHERE redraw <> 0;

-- Those who have opened a puzzle, so that it is not solved for them somewhere else.
CREATE TABLE puzzle_readers (
    puzzle_id  INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id    INTEGER NOT NULL,
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_readers_by_user ON puzzle_readers (user_id);

-- Every server with anything stored has a row, so that nothing need be searched to find those that were left.
INSERT OR IGNORE INTO guilds (id)
SELECT guild_id FROM (SELECT guild_id FROM matches UNION SELECT guild_id FROM nights
                      UNION SELECT guild_id FROM puzzles UNION SELECT guild_id FROM names
                      UNION SELECT guild_id FROM pings)
WHERE guild_id <> 0;
