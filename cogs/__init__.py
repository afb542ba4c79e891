"""Slash commands and screens: one cog per game, plus stats, server admin and help."""
