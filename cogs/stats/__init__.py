"""Leaderboards, player cards, recent matches, and what moderators may do with results."""

from cogs.stats.cog import StatsCog

__all__ = ["StatsCog"]
