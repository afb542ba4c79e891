"""The built-in AI's word knowledge for Taboo. docs/local-taboo.md explains it."""

from players.local.taboo.sense import TabooSense

__all__ = ["TabooSense"]
