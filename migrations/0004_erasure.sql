-- When the bot was found to be out of the server. Its data is erased a grace period later.
ALTER TABLE guilds ADD COLUMN removed REAL;
CREATE INDEX guilds_removed ON guilds (removed) WHERE removed IS NOT NULL;

-- The id that stands in for the last person who asked to be forgotten. It counts down from -1.
ALTER TABLE process ADD COLUMN stand_in INTEGER NOT NULL DEFAULT -1;
