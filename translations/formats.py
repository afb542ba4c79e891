"""Lists, numbers and dates as the current language writes them."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, Literal

from translations.language import ENGLISH, current_language

if TYPE_CHECKING:
    from babel import Locale


def babel_locale() -> "Locale":
    """The current language, for Babel's own functions."""
    return _locale(current_language())


def listed(items: Iterable[object], joint: Literal["and", "or"] = "and") -> str:
    """Such as "A, B and C"."""
    from babel.lists import format_list

    style: Literal["standard", "or"] = "or" if joint == "or" else "standard"
    return format_list([*map(str, items)], style, babel_locale())


def decimal(number: float, places: int = 0) -> str:
    """Such as "1,234.5"."""
    from babel.numbers import format_decimal

    return format_decimal(number, "#,##0" + f".{'0' * places}" * bool(places), babel_locale())


def percent(share: float) -> str:
    """Such as "45%", for 0.45."""
    from babel.numbers import format_percent

    return format_percent(share, locale=babel_locale())


def day_and_month(day: date) -> str:
    """Such as "3 April"."""
    from babel.dates import format_date

    return format_date(day, babel_locale().datetime_skeletons["MMMMd"], babel_locale())


def weekday_name(day: date) -> str:
    return str(babel_locale().days["format"]["wide"][day.weekday()])


@cache
def _locale(language: str) -> "Locale":
    from babel import Locale

    # The project's English is British, which has no comma before "and".
    return Locale.parse("en_GB" if language == ENGLISH else language)
