-- A day is a UTC date, as Python's date.toordinal() numbers it.
CREATE TABLE daily_boards (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    setup TEXT NOT NULL,
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;

CREATE TABLE daily_tries (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    -- One match log entry a line. Emptied once the day's board can no longer be played.
    log TEXT NOT NULL,
    -- Turns taken; NULL until the try ends.
    score INTEGER,
    -- Days won in a row, up to and including this one.
    streak INTEGER NOT NULL DEFAULT 0,
    shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day, person_id)
);
