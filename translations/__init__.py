"""Shows the project's sentences in the reader's language, through gettext catalogues.

`tr` translates at once. A `Text` is translated whenever it is turned into a string, so it suits
constants and the rules, which do not know who will read it. Both use the current language, which
is English until a front end chooses another.
"""

from translations.formats import babel_locale, day_and_month, decimal, listed, percent, weekday_name
from translations.language import (
    ENGLISH,
    current_language,
    in_language,
    languages,
    load_catalogue,
    prepare,
    set_language,
    supported,
)
from translations.text import Text, tr

__all__ = [
    "ENGLISH",
    "Text",
    "babel_locale",
    "current_language",
    "day_and_month",
    "decimal",
    "in_language",
    "languages",
    "listed",
    "load_catalogue",
    "percent",
    "prepare",
    "set_language",
    "supported",
    "tr",
    "weekday_name",
]
