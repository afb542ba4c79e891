"""The built-in AI's knowledge of words. It needs no key, and no download for built-in packs."""

from games.packs import PACK_TITLES

LANGUAGES = tuple(PACK_TITLES)
"""The languages that it can play: every one that has a built-in pack."""
