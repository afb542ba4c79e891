"""SQLite: migrations, the match log and leaderboards."""
