"""The built-in AI: it needs no key, and no download for the built-in packs."""

LANGUAGES = ("en", "it")
"""The languages that it can play."""
