"""Comparison keys for words in any script. Nothing here loads data."""

import unicodedata
from functools import lru_cache

import regex

# Writers often leave these marks out. Thai, Indic, kana and most Cyrillic marks are kept, because
# they always spell another word.
_OPTIONAL_MARKS = regex.compile(
    r"(?<![\u0400-\u052f])[\u0300-\u036f]+"  # Latin and Greek accents
    r"|[\u0300\u0301]|(?<=\u0435)\u0308"  # Cyrillic stress, and the dots of yo
    r"|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u0652\u0670]"  # Hebrew, Arabic vowels
)
_VARIANTS = str.maketrans(
    {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ي": "ی", "ك": "ک"}
    | dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("‐‑‒–—", "-")
)
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\p{Default_Ignorable_Code_Point}]*")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_UNSPACED_LETTER = regex.compile(_UNSPACED.pattern + r"\p{M}*")
_LOOK_ALIKES = str.maketrans(
    "АВСЕНІЈКМОРЅТХУавсеһніјкморѕтхуԁԛԝӏпгΑΒΕΖΗΙΚΜΝΟΡΤΥΧαεικνορτυχ013457",
    "ABCEHIJKMOPSTXYabcehhijkmopstxydqwlnrABEZHIKMNOPTYXaeikvoptuxoieast",
)
_STYLED_LETTER = regex.compile(r"LATIN .*?(?:LETTER|CAPITAL|SCRIPT|DOTLESS) ([A-Z])(?: WITH|$)")


def fold(text: str) -> str:
    """The key under which two spellings are one word: no case, accents, width or joiners."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
        text = _INVISIBLE.sub("", text)
        text = unicodedata.normalize("NFC", _OPTIONAL_MARKS.sub("", text)).translate(_VARIANTS)
    return " ".join(text.lower().split())


def lower(text: str) -> str:
    """A word as a dictionary spells it: in lower case, with its accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("İ", "i").replace("’", "'")
    return text.lower()


def swaps_accent(first: str, second: str) -> bool:
    """Whether two spellings of a word have as many accents, but not the same ones: avó, avô."""
    one, other = (unicodedata.normalize("NFD", lower(text)) for text in (first, second))
    return one != other and len(one) == len(other) and fold(one) == fold(other)


def words(text: str) -> list[str]:
    """The words of a text as written, split at spaces and punctuation."""
    return WORD.findall(text)


def tokens(text: str) -> list[str]:
    """The words of a text, with each character apart in the scripts that have no spaces."""
    return words(text if text.isascii() else _UNSPACED_LETTER.sub(r" \g<0> ", text))


@lru_cache(maxsize=1024)
def squash(text: str) -> str:
    """A key that also ignores spacing and punctuation: "Ice-cream" and "icecream" are one."""
    return "".join(words(fold(text)))


def is_unspaced(text: str) -> bool:
    """Whether a text is in a script that puts no spaces between its words."""
    return bool(_UNSPACED.search(text))


def unmask(text: str) -> str:
    """The folded Latin text that look-alike letters and digits could be standing for."""
    letters = unicodedata.normalize("NFKD", text).translate(_LOOK_ALIKES)
    return fold("".join(map(_plain_letter, letters)))


def _plain_letter(char: str) -> str:
    styled = not char.isascii() and _STYLED_LETTER.match(unicodedata.name(char, ""))
    return styled[1] if styled else char
