"""Reads a day and a time as people type them, such as "friday 8pm" or "tomorrow 20:30"."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from dateutil import parser
from dateutil.relativedelta import relativedelta

from cogs.night.time_words import in_english
from games.core import Refused
from translations import Text

LONGEST = 100
_MOST_DAYS_AHEAD = 180
_UNREADABLE = Text(
    "I couldn't read that as a day and a time. Try “friday 8pm”, “20:30” or “12 March 7pm”."
)
_HALF = r"\s*(?P<half>[ap])\.?m?\b\.?"
_CLOCKS = (
    rf"(?<![\d:.])(?P<hour>\d\d?)(?:[:.]?(?P<minute>[0-5]\d))??{_HALF}(?![a-z])",
    r"(?:t|(?<![\d:.]))(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?::00)?|h|\s*o'?clock)(?![\w:.])",
    r"(?:\bat|@)\s*(?P<hour>\d\d?)(?:\.?(?P<minute>\d\d))?\b(?!\.\d)",
    r"(?<![\d:.])(?P<hour>\d\d?)\.(?P<minute>\d\d)(?![\w:.])",
    r"(?<![\w/.-])(?P<hour>\d\d?)(?P<minute>[0-5][05])?(?= \D*$|$)",
)
"""The ways to write a time, the plainest first, since a bare number may be a day of the month."""
_NO_DATE = r"(?![\w/.:-]| (?:of )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
_SPACED_CLOCK = re.compile(rf"(?<=\d) ?(?:h|o'?clock) ?([0-5]\d){_NO_DATE}")
"""The minutes of "20 h 30", and of "20 Uhr 30" once it is in English words."""
_AFTER_MINUTES = re.compile(r"(?<=\d[:.h]\d\d) ?(?:h|min|o'?clock)\b")
_FROM_NOW = re.compile(
    r"in (an?|\d{1,4}(?:\.\d)?) ?(m|mins?|minutes?|h|hrs?|hours?)(?: ?(\d\d?) ?(?:m|mins?)?)?"
)
_RANGE = re.compile(
    r"(?<![\d-])(\d\d?(?:[:.]\d\d)? ?(?:[ap]m)?) ?(?:-|–|to|until) ?\d[\d:.]* ?(?:[ap]m)?$"
)
_WEEKLY = re.compile(r"\b(?:every week|each week|every|each|weekly)\b|(?<=day)s\b")
_FILLER = re.compile(r"\b(?:at|on|this|the|in|of|next|night|evening|afternoon|morning)\b|[,@]")
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "tmrw": 1, "tmr": 1}
_SMALL_HOURS = time(5)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


class TypedTime(NamedTuple):
    """A time on the server's clocks, and whether the words asked for it every week."""

    local: datetime
    weekly: bool


def read(typed: str, now: datetime) -> TypedTime:
    """The next time that the words can mean, in the zone of `now`.

    They may be in English or in the current language.
    """
    if len(typed) > LONGEST:
        raise Refused(_UNREADABLE)
    for rewrite in (str.casefold, in_english):
        text, repeats = _WEEKLY.subn("", rewrite(typed))
        with suppress(ValueError, OverflowError, OSError):
            local = _moment(" ".join(text.split()), now)
            wait = local.replace(tzinfo=now.tzinfo).timestamp() - now.timestamp()
            break
    else:
        raise Refused(_UNREADABLE)
    if wait <= 0:
        raise Refused(
            Text("That time has passed: it is {time} for this server.", time=f"{now:%H:%M}")
        )
    if wait > timedelta(days=_MOST_DAYS_AHEAD).total_seconds():
        raise Refused(Text("Pick a day within the next {days} days.", days=_MOST_DAYS_AHEAD))
    return TypedTime(local, bool(repeats))


def _moment(text: str, now: datetime) -> datetime:
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::\w)?>", text):
        return datetime.fromtimestamp(int(stamp[1]), now.tzinfo).replace(tzinfo=None)
    if later := _FROM_NOW.fullmatch(text):
        amount = 1 if later[1].isalpha() else float(later[1])
        minutes = amount * (1 if later[2].startswith("m") else 60) + int(later[3] or 0)
        at = round(now.timestamp() + minutes * 60)
        return datetime.fromtimestamp(at, now.tzinfo).replace(tzinfo=None)
    clock, rest = _clock(text)
    words, today = _FILLER.sub(" ", rest).split(), now.date()
    # "Friday at midnight" and "tonight at 1am" are in the night that follows that day.
    is_after_midnight = bool(words) and "night" in text and clock < _SMALL_HOURS
    if not words:
        days = [today, today + timedelta(days=1)]
    elif len(words) == 1 and words[0] in _DAYS_AHEAD:
        days = [today + timedelta(days=_DAYS_AHEAD[words[0]])]
    elif len(words) == 1 and (weekday := _weekday(words[0])) is not None:
        first = today + timedelta(days="next" in rest)
        coming = first + timedelta(days=(weekday - first.weekday()) % 7)
        days = [coming, coming + timedelta(weeks=1)]
    else:
        days = _dates(words, today)
    moments = [datetime.combine(day, clock) + timedelta(days=is_after_midnight) for day in days]
    return next((at for at in moments if at > now.replace(tzinfo=None)), moments[0])


def _clock(text: str) -> tuple[time, str]:
    """The time of day, and the text without it. A game night "at 8" is in the evening."""
    text = _AFTER_MINUTES.sub("", text)
    text = re.sub(r"(?<=\d) h\b", "h", _SPACED_CLOCK.sub(r":\1", text))
    text = _RANGE.sub(r"\1", text)
    text = re.sub(r"\b(?:12 ?)?(?:noon|midday)\b", "12pm", text)
    text = re.sub(r"\b(?:12 ?)?midnight\b", "12am", text)
    for pattern in _CLOCKS:
        if found := re.search(pattern, text):
            break
    else:
        raise ValueError(text)
    hour, half = int(found["hour"]), found.groupdict().get("half")
    if half is None and 0 < hour < 12 and not found["hour"].startswith("0"):
        half = "a" if "morning" in text else "p"
    elif half is None and hour == 12 and ("night" in text or "evening" in text):
        half = "a"
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    elif half == "a":
        raise ValueError(text)
    return time(hour, int(found["minute"] or 0)), f"{text[: found.start()]} {text[found.end() :]}"


def _dates(words: list[str], today: date) -> list[date]:
    """What a written date can mean, soonest first. One that could be two dates is refused."""
    text = " ".join(word for word in words if _weekday(word) is None)
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return [date.fromisoformat(text)]
    if numeric := re.fullmatch(r"(\d\d?)[/.-](\d\d?)[/.-]?(\d{4})?", text):
        month, day = sorted(map(int, numeric.group(1, 2)))
        if month != day and day <= 12:
            raise Refused(Text("That date reads two ways. Write the month as a word: “3 April”."))
        years = [int(numeric[3])] if numeric[3] else [today.year, today.year + 1]
        return [date(year, month, day) for year in years]

    def parsed(default: date) -> date:
        midnight = datetime.combine(default, time())
        found = parser.parse(text, default=midnight, ignoretz=True)
        if found.time() != time():
            raise ValueError(text)
        return found.date()

    first = today.replace(day=1)
    days = set()
    # What the words leave out is taken from this month, the next, and next year.
    for months in (0, 1, 12):
        start = first + relativedelta(months=months)
        with suppress(ValueError):
            # A day that changes with the default is one that the words did not give.
            if (found := parsed(start)) == parsed(start.replace(day=15)):
                days.add(found)
    if not days or len(re.findall(r"\b\d\d?(?!\d)", text)) > 1:
        raise ValueError(text)
    named = {_weekday(word) for word in words} - {None}
    if named and not (days := {day for day in days if {day.weekday()} == named}):
        raise Refused(Text("That date does not fall on that day of the week."))
    return sorted(days)


def _weekday(word: str) -> int | None:
    """Three letters are enough, and "weds" and "thurs." are known too."""
    stem = word.rstrip("s.")
    days = (day for day, name in enumerate(_WEEKDAYS) if len(stem) > 2 and name.startswith(stem))
    return next(days, None)
