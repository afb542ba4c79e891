"""Numbers in digits, in Roman numerals and in words. The words come from Unicode's CLDR."""

from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import regex

from games.wordforms.text import lower

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_ROMAN = [
    tens + units
    for tens in ("", "x", "xx", "xxx")
    for units in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
]
_NUMERAL = regex.compile(
    r"(?<![\p{Latin}\p{Cyrillic}\d])(?<digits>\d{1,9})(?!\d)"
    r"(?<ordinal>(?:st|nd|rd|th|ere?|eme|ème|e|o|a|º|ª)\b)?"
    r"|\b(?<roman>[ivx]{2,})\b|(?<=\w )(?<roman>[ivx])$"
)
_YEARS = range(1100, 2100)


@cache
def _engine(language: str) -> "RbnfEngine | None":
    from unicode_rbnf import RbnfEngine

    supported = language in RbnfEngine.get_supported_languages()
    return RbnfEngine.for_language(language) if supported else None


@lru_cache(maxsize=1024)
def number_words(number: int, language: str, *, ordinal: bool = False) -> frozenset[str]:
    """Every way to say a number, in each gender and case."""
    from unicode_rbnf import FormatPurpose
    from unicode_rbnf.engine import RbnfError

    purposes = [FormatPurpose.ORDINAL if ordinal else FormatPurpose.CARDINAL]
    if number in _YEARS and not ordinal:
        purposes.append(FormatPurpose.YEAR)
    spellings: set[str] = set()
    if engine := _engine(language):
        for purpose in purposes:
            with suppress(RbnfError, ValueError):  # Some languages have no rules for ordinals.
                spellings.update(engine.format_number(number, purpose).text_by_ruleset.values())
    if language == "en":
        # People say "a hundred and one" as well as "one hundred one".
        spellings |= {regex.sub(r"(hundred|thousand) ", r"\1 and ", each) for each in spellings}
        spellings |= {each.removeprefix("one ") for each in spellings}
    return frozenset(map(lower, spellings))


def numerals(text: str, language: str) -> list[tuple[slice, frozenset[str]]]:
    """Where a lower-case text has a numeral, and every way to write that number."""
    found = []
    for match in _NUMERAL.finditer(text):
        if (roman := match["roman"]) and roman not in _ROMAN:
            continue
        number = _ROMAN.index(roman) if roman else int(match["digits"])
        ways = set() if match["ordinal"] else {str(number), *number_words(number, language)}
        if roman or match["ordinal"]:
            ways |= number_words(number, language, ordinal=True)
        found.append((slice(*match.span()), frozenset({match[0], *ways})))
    return found
