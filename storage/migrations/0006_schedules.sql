CREATE TABLE timers (
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    -- The next date and time on the clocks of `zone`, in ISO 8601.
    local TEXT NOT NULL,
    zone TEXT NOT NULL,
    -- 0 for a timer that goes off once.
    every_days INTEGER NOT NULL,
    -- Seconds before `local` at which it goes off, which is `due_at`.
    lead INTEGER NOT NULL,
    due_at REAL NOT NULL,
    PRIMARY KEY (guild_id, kind, subject)
) WITHOUT ROWID;
CREATE INDEX timers_by_time ON timers (due_at);

-- A scheduled game night. Its time is in the timer whose subject is its id.
CREATE TABLE night_plans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    -- The role that is reminded.
    role_id INTEGER,
    -- Discord's scheduled event for the next night.
    event_id INTEGER
);

-- Apart from the plan, so that erasing a host does not call off a night that others expect.
CREATE TABLE night_plan_hosts (
    plan_id INTEGER PRIMARY KEY REFERENCES night_plans ON DELETE CASCADE,
    person_id INTEGER NOT NULL
);

-- From this format on, a daily board's day is a date in the server's time zone.
CREATE TABLE daily_zone_changes (
    guild_id INTEGER NOT NULL,
    -- The day on which the zone was changed, and when that day was due to end.
    day INTEGER NOT NULL,
    ends_at REAL NOT NULL,
    shortens_next_day INTEGER NOT NULL,
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;

-- The last day whose board was announced.
CREATE TABLE daily_posts (
    guild_id INTEGER PRIMARY KEY,
    day INTEGER NOT NULL
);

CREATE INDEX daily_tries_by_person ON daily_tries (person_id, guild_id);
