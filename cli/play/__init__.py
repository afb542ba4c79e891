"""The games in a terminal: the same matches and players as on Discord."""
