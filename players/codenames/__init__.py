"""The Codenames bots: the player, its teamwork, and its built-in and model strategies."""
