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
CREATE INDEX matches_by_server ON matches (guild_id);

CREATE TABLE entries (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    sequence INTEGER NOT NULL,
    at REAL NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (match_id, sequence)
) WITHOUT ROWID;

-- Everyone whom a log names, lobby included, so that exporting and erasing search no logs.
CREATE TABLE attendees (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    person_id INTEGER NOT NULL,
    -- Set once the person has asked to be erased. The row goes when the log has been rewritten.
    alias INTEGER,
    PRIMARY KEY (match_id, person_id)
) WITHOUT ROWID;
CREATE INDEX attendees_by_person ON attendees (person_id);
CREATE INDEX attendees_to_erase ON attendees (match_id) WHERE alias IS NOT NULL;
CREATE TRIGGER note_attendees AFTER INSERT ON entries BEGIN
    INSERT OR IGNORE INTO attendees (match_id, person_id)
    SELECT NEW.match_id, atom FROM json_tree(NEW.entry, '$.seating') WHERE key = 'id' AND atom > 0;
END;

-- One row per match that counted, in the order they ended. It outlives the match and its log.
CREATE TABLE scorecards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL UNIQUE,
    board TEXT NOT NULL,
    season INTEGER NOT NULL,
    ended_at REAL NOT NULL
);
CREATE INDEX scorecards_by_server ON scorecards (guild_id);
CREATE INDEX scorecards_by_board ON scorecards (guild_id, board);

CREATE TABLE results (
    scorecard_id INTEGER NOT NULL REFERENCES scorecards ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    board TEXT NOT NULL,
    -- 0 for a bot. An erased person's is a random negative number.
    person_id INTEGER NOT NULL,
    -- A bot's model and level; empty for a person.
    bot TEXT NOT NULL,
    name TEXT NOT NULL,
    side TEXT NOT NULL,
    role TEXT NOT NULL,
    won INTEGER NOT NULL,
    score INTEGER,
    tallies TEXT NOT NULL,
    -- Typed text, so it is cleared when the match's log is deleted.
    highlight TEXT,
    merit INTEGER NOT NULL,
    PRIMARY KEY (scorecard_id, slot)
) WITHOUT ROWID;
CREATE INDEX results_by_person ON results (person_id, guild_id, board, scorecard_id);

-- Running totals, which can always be worked out again from the results.
CREATE TABLE standings (
    guild_id INTEGER NOT NULL,
    board TEXT NOT NULL,
    span TEXT NOT NULL,
    role TEXT NOT NULL,
    person_id INTEGER NOT NULL,
    bot TEXT NOT NULL,
    merit REAL NOT NULL,
    standing TEXT NOT NULL
);
CREATE UNIQUE INDEX standings_by_entrant ON standings (person_id, guild_id, board, span, role, bot);
CREATE INDEX standings_by_merit ON standings (guild_id, board, span, role, merit DESC, person_id);

-- A server without a row is in season 1.
CREATE TABLE seasons (
    guild_id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL
);

CREATE TABLE opt_outs (person_id INTEGER PRIMARY KEY);

CREATE TABLE removals (
    guild_id INTEGER PRIMARY KEY,
    noticed_at REAL NOT NULL
);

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
