"""Comparison keys for words in any script. Nothing here loads data."""

import re
import unicodedata

# Marks that writers leave out at will. Thai, Indic and kana marks spell another word, and so do
# most Cyrillic ones, so those stay.
_OPTIONAL_MARKS = re.compile(
    r"(?<![\u0400-\u052f])[\u0300-\u036f]+"  # Latin and Greek accents
    r"|[\u0300\u0301]|(?<=\u0435)\u0308"  # Cyrillic stress, and the dots of yo
    r"|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u0652\u0670]"  # Hebrew, Arabic vowels
)
_VARIANTS = str.maketrans(
    {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ي": "ی", "ك": "ک"}
    | dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("‐‑‒–—", "-")
)


def fold(text: str) -> str:
    """The key under which two spellings are one word: no case, accents, width or joiners."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
        text = unicodedata.normalize("NFC", _OPTIONAL_MARKS.sub("", text)).translate(_VARIANTS)
    return " ".join(text.lower().split())
