"""Rewrites a day and a time in the English words that `typed_time` reads."""

import re
from typing import Literal

from games.wordforms import fold
from translations import ENGLISH, Text, babel_locale, in_language

_AFTER_A_DAY = re.compile(r"(?<![\d:.])\d\d? ?(?:\w\w )?$")
_WORDS = {
    "today": Text("today", context="what people type in a date: list every form, with commas"),
    "tonight": Text(
        "tonight, this evening", context="what people type in a date: list every form, with commas"
    ),
    "tomorrow": Text(
        "tomorrow", context="what people type in a date: list every form, with commas"
    ),
    "next": Text(
        "next, coming", context="what people type in a date: list every form, with commas"
    ),
    "every": Text(
        "every, each, weekly", context="what people type in a date: list every form, with commas"
    ),
    "at": Text("at, around", context="what people type in a date: list every form, with commas"),
    "o'clock": Text("o'clock", context="what people type in a date: list every form, with commas"),
    "noon": Text(
        "noon, midday", context="what people type in a date: list every form, with commas"
    ),
    "midnight": Text(
        "midnight", context="what people type in a date: list every form, with commas"
    ),
    "morning": Text(
        "in the morning", context="what people type in a date: list every form, with commas"
    ),
    "evening": Text(
        "evening, in the evening, in the afternoon, at night",
        context="what people type in a date: list every form, with commas",
    ),
    "on": Text(
        "on, the, of, this", context="what people type in a date: list every form, with commas"
    ),
}


def in_english(typed: str) -> str:
    """Replace the words of the current language, and leave the rest."""
    months, days = _calendar_words("months"), _calendar_words("days")
    listed = {
        fold(form.strip()): english
        for english, forms in _WORDS.items()
        for form in str(forms).split(",")
        if form.strip()
    }
    plurals = {f"{form}s": f"{english}s" for form, english in days.items()}
    meanings = plurals | months | days | listed
    longest_first = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    # An abbreviation or a day of the month may end in a full stop.
    text = re.sub(r"\.(?=[ ,]|$)", "", fold(typed))
    text = re.sub(r"\b1(?:er|ero|ro|o|º|°)(?!\w)", "1st", text)

    def meaning(word: re.Match[str]) -> str:
        """The Spanish "mar" is March after a day's number, and otherwise Tuesday."""
        is_month = word[1] in months and _AFTER_A_DAY.search(text, endpos=word.start())
        return (months if is_month else meanings)[word[1]]

    return re.sub(rf"(?<![^\W\d])({longest_first})(?![^\W\d])", meaning, text)


def _calendar_words(kind: Literal["months", "days"]) -> dict[str, str]:
    own = getattr(babel_locale(), kind)["format"]
    with in_language(ENGLISH):
        english = getattr(babel_locale(), kind)["format"]["wide"]
    return {
        fold(form): english[number].lower()
        for width in ("abbreviated", "wide")
        for number, name in own[width].items()
        # People leave out the end of a name such as the Portuguese "sexta-feira".
        for form in (name.rstrip("."), name.rstrip(".").partition("-")[0])
    }
