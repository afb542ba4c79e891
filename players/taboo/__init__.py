"""The Taboo bots: the player, its pacing, and its built-in and model strategies."""
