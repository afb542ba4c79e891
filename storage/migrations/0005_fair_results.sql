-- Whether a person who lost played as if to lose. Older matches have NULL, and are rated as before.
ALTER TABLE scorecards ADD COLUMN thrown INTEGER;

-- What is left of an erased daily try, until its day ends, so that the board is not played twice.
CREATE TABLE erased_tries (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    -- 16 bits, which thousands of Discord accounts share. The id cannot be worked out from it.
    checksum INTEGER NOT NULL,
    PRIMARY KEY (guild_id, day, checksum)
) WITHOUT ROWID;
CREATE TRIGGER note_erased_try AFTER DELETE ON daily_tries
WHEN OLD.day = (SELECT max(day) FROM daily_boards WHERE guild_id = OLD.guild_id) BEGIN
    INSERT OR IGNORE INTO erased_tries VALUES (OLD.guild_id, OLD.day, OLD.person_id % 65521);
END;
