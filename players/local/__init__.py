"""The built-in AI's knowledge of words. It needs no key, and no download for built-in packs."""

LANGUAGES = ("en", "it")
"""The languages that it can play."""
