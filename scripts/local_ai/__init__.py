"""Builds the built-in AI's tables and fits its weights. See docs/local-ai.md."""
