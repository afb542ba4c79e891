"""Builds and fits players/local/taboo/data. docs/local-taboo.md has the commands."""
