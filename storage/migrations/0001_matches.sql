CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    host_id INTEGER NOT NULL,
    created_at REAL NOT NULL,
    ended_at REAL,
    -- Seconds of match time at the last heartbeat. Match time stands still while the bot is down.
    clock REAL NOT NULL DEFAULT 0,
    -- JSON: the match's Discord messages. NULL once its ending has been posted.
    messages TEXT DEFAULT '{}'
);
CREATE UNIQUE INDEX one_match_per_channel ON matches (channel_id) WHERE ended_at IS NULL;
CREATE INDEX open_matches ON matches (id) WHERE messages IS NOT NULL;

CREATE TABLE entries (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    sequence INTEGER NOT NULL,
    at REAL NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (match_id, sequence)
) WITHOUT ROWID;

CREATE TABLE results (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    team TEXT NOT NULL,
    role TEXT NOT NULL,
    number INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    person_id INTEGER,
    model TEXT,
    won INTEGER NOT NULL,
    score INTEGER,
    PRIMARY KEY (match_id, team, role, number),
    CHECK ((person_id IS NULL) != (model IS NULL))
) WITHOUT ROWID;
CREATE INDEX results_by_server ON results (guild_id, game, person_id);

CREATE TABLE seen_words (
    guild_id INTEGER NOT NULL,
    pack TEXT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (guild_id, pack, word)
) WITHOUT ROWID;

CREATE TABLE synced_commands (
    application_id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL
);
