"""Slash commands and screens: one cog per game, plus stats and help."""
