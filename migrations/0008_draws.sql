-- A match may be drawn. Its scores are not kept, since they follow from its moves.
-- A drawn game of a night puts 0.5 in results.points, which SQLite keeps as it is.
ALTER TABLE matches ADD COLUMN is_drawn INTEGER NOT NULL DEFAULT 0;

-- A JSON array with a pair for each move: what the position was worth to the mover, and what the move kept of that.
-- `marks` says the same more coarsely.
ALTER TABLE matches ADD COLUMN worths TEXT NOT NULL DEFAULT '[]';
UPDATE matches SET worths =
    '[' || rtrim(replace(replace(replace(marks, 'k', '[1,1],'), 't', '[1,-1],'), 'l', '[-1,-1],'), ',') || ']';
