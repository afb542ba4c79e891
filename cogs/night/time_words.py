"""Rewrites a day and a time in the English words that `typed_time` reads."""

import re

from games.wordforms import fold
from translations import ENGLISH, Text, babel_locale, in_language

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
    meanings = _calendar_words() | {
        fold(form.strip()): english
        for english, forms in _WORDS.items()
        for form in str(forms).split(",")
        if form.strip()
    }
    longest_first = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    # An abbreviation or a day of the month may end in a full stop.
    text = re.sub(r"\.(?=[ ,]|$)", "", fold(typed))
    return re.sub(
        rf"(?<![^\W\d])({longest_first})(?![^\W\d])", lambda word: meanings[word[1]], text
    )


def _calendar_words() -> dict[str, str]:
    """Where a short form could be either, such as the Spanish "mar", it is the day."""
    own = babel_locale()
    with in_language(ENGLISH):
        english = babel_locale()
    words = {}
    for width in ("abbreviated", "wide"):
        for names, meanings in ((own.months, english.months), (own.days, english.days)):
            for number, name in names["format"][width].items():
                # People leave out the end of a name such as the Portuguese "sexta-feira".
                for form in (name.rstrip("."), name.rstrip(".").partition("-")[0]):
                    words[fold(form)] = meanings["format"]["wide"][number].lower()
    for number, name in own.days["format"]["wide"].items():
        words.setdefault(f"{fold(name)}s", english.days["format"]["wide"][number].lower() + "s")
    return words
