-- One row per request to a language model. It outlives its match, so that caps cannot be reset.
CREATE TABLE model_calls (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    guild_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    team TEXT NOT NULL,
    role TEXT NOT NULL,
    number INTEGER NOT NULL,
    model TEXT NOT NULL,
    -- The worst case, until the call is settled.
    tokens_in INTEGER NOT NULL,
    tokens_out INTEGER NOT NULL,
    dollars REAL NOT NULL,
    seconds REAL NOT NULL DEFAULT 0,
    -- 'ok', 'cancelled' or a fault. NULL while the call is in flight.
    result TEXT
);
CREATE INDEX model_calls_by_time ON model_calls (at);
CREATE INDEX model_calls_by_match ON model_calls (match_id);
