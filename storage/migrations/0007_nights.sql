CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    -- The voice channel that the party is in, if any.
    call_id INTEGER,
    opened_at REAL NOT NULL,
    active_at REAL NOT NULL,
    ended_at REAL,
    ends_after_match INTEGER NOT NULL DEFAULT 0,
    -- The channel's matches up to this one have been scored, or came before the night.
    last_match_id INTEGER NOT NULL,
    -- JSON: the night's Discord messages. NULL once its ending has been posted.
    messages TEXT DEFAULT '{}'
);
CREATE UNIQUE INDEX one_night_per_channel ON nights (channel_id) WHERE ended_at IS NULL;

-- The party, in the order they came. It is deleted once the night's ending has been posted.
CREATE TABLE night_members (
    id INTEGER PRIMARY KEY,
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    presence TEXT NOT NULL,
    vote TEXT,
    UNIQUE (night_id, person_id)
);

-- Each match's settings, for the next to start from. It is deleted with the party.
CREATE TABLE night_matches (
    match_id INTEGER PRIMARY KEY,
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL
);

-- What could earn an award. It is deleted with the party.
CREATE TABLE night_feats (
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    award TEXT NOT NULL,
    amount REAL NOT NULL,
    -- JSON: the words that it was about, such as a clue and what it found.
    words TEXT NOT NULL
);
CREATE INDEX night_feats_by_night ON night_feats (night_id);
CREATE INDEX night_feats_by_match ON night_feats (match_id);

-- Nights won are worked out from these, which outlive their matches.
CREATE TABLE night_results (
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    match_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    -- An erased person's is a random negative number.
    person_id INTEGER NOT NULL,
    side TEXT NOT NULL,
    -- Whether they had their team's single seat, such as the spymaster's.
    led INTEGER NOT NULL,
    won INTEGER NOT NULL,
    -- NULL if the match scored nothing.
    points INTEGER,
    PRIMARY KEY (match_id, person_id)
) WITHOUT ROWID;
CREATE INDEX night_results_by_night ON night_results (night_id);
CREATE INDEX night_results_by_person ON night_results (person_id, guild_id);

CREATE TRIGGER void_night_results AFTER DELETE ON scorecards BEGIN
    UPDATE night_results SET won = 0, points = NULL WHERE match_id = OLD.match_id;
    DELETE FROM night_feats WHERE match_id = OLD.match_id;
END;
