CREATE TABLE server_settings (
    guild_id INTEGER PRIMARY KEY,
    -- JSON, holding only what a moderator has changed.
    settings TEXT NOT NULL
);

CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    size INTEGER NOT NULL,
    -- JSON: words for Codenames, {"target", "taboo"} objects for Taboo.
    entries TEXT NOT NULL
);
CREATE UNIQUE INDEX pack_names ON packs (guild_id, game, name COLLATE NOCASE);
