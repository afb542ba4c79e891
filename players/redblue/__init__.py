"""The Red/Blue bots: the player, and its built-in and model strategies."""
