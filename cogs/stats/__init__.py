"""Leaderboards, player cards, recent matches, and what moderators may do with results."""
