from contextlib import suppress
from datetime import datetime, timedelta
from gettext import NullTranslations
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.night.typed_time import read
from games.core import Refused
from translations import day_and_month, in_language, language, weekday_name

WEDNESDAY = datetime(2027, 1, 6, 18, 10, tzinfo=ZoneInfo("Europe/Rome"))
MEANINGS = {
    "6 Jan 20:30": ["20:30", "8.30pm", "830 PM", "20h30", "tonight at 8:30", "wed 8:30"],
    "6 Jan 21:30": ["9 o'clock 30", "21:30 o'clock", "21.30h", "21h30min", "at 9.30", "21.30"],
    "6 Jan 19:40": ["in 1h30", "in 1 hour 30 min"],
    "15 Mar 20:00": ["15.03 20:00", "15.03 at 20"],
    "6 Jan 20:10": ["in 2 hours", "in 120 min"],
    "7 Jan 19:30": ["tomorrow 7:30 pm", "7:30 p.m. thurs"],
    "7 Jan 07:30": ["07:30", "tomorrow morning 7:30"],
    "7 Jan 00:00": ["midnight", "tonight at 12"],
    "8 Jan 20:00": ["friday 8pm", "Fri at 8", "friday 8-10pm", "Friday 8 January, 20:00"],
    "9 Jan 00:00": ["friday midnight", "saturday 12am"],
    "13 Jan 17:00": ["wed 5pm", "next wednesday 17:00"],
    "15 Jan 20:00": ["15 jan 8", "Jan 15th at 8", "15/1 8pm", "1/15 8pm", "2027-01-15 20:00"],
    "2 Feb 12:00": ["the 2nd at noon"],
}


@pytest.mark.parametrize("meant", MEANINGS)
def test_times_are_read_as_people_type_them(meant):
    for typed in MEANINGS[meant]:
        local, weekly = read(typed, WEDNESDAY)
        assert (f"{local.day} {local:%b %H:%M}", weekly) == (meant, False), typed


@pytest.mark.parametrize("typed", ["every friday 8pm", "Fridays at 8", "fri 20:00, weekly"])
def test_the_words_can_ask_for_every_week(typed):
    assert read(typed, WEDNESDAY) == (datetime(2027, 1, 8, 20), True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("today 5pm", "has passed"),
        ("3/4 8pm", "two ways"),
        ("friday 9 jan 8pm", "does not fall"),
        ("2 jan 8pm", "180 days"),
        *((typed, "couldn't read") for typed in ("friday", "15 jan 2027", "8pm EST", "march 8pm")),
        *(
            (typed, "couldn't read")
            for typed in ("25:00", "every day 8pm", "30 feb 8pm", "8" * 999)
        ),
    ],
)
def test_nothing_is_guessed(typed, cause):
    with pytest.raises(Refused, match=cause):
        read(typed, WEDNESDAY)


PIECES = ["fri", "next", "8", "31", "pm", ":", "30", "/", "-", "feb", "night", "at", " ", "2027"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_any_text_is_a_time_to_come_or_is_refused(typed):
    with suppress(Refused):
        assert read(typed, WEDNESDAY).local.replace(tzinfo=WEDNESDAY.tzinfo) > WEDNESDAY


@pytest.mark.parametrize(
    ("code", "typed", "english"),
    [
        ("it", "venerdì 20:30", "friday 20:30"),
        ("it", "Venerdi 21", "friday 21"),
        ("es", "mar 20:00", "tuesday 20:00"),
        ("es", "a las 12 de la noche", "midnight"),
        ("de", "Samstag 20:15 Uhr", "saturday 20:15"),
        ("es", "12 mar 20:00", "12 march 20:00"),
        ("it", "20:30 mar", "tuesday 20:30"),
        ("es", "sábados 20:00", "saturdays 20:00"),
        ("fr", "sam. 20h30", "saturday 20:30"),
        ("fr", "mardi 20 h 30", "tuesday 20:30"),
        ("fr", "20 h 30 mardi", "tuesday 20:30"),
        ("fr", "mardi 20\u00a0h", "tuesday 20:00"),
        ("fr", "1er février 20h", "1 february 20:00"),
        ("fr", "20 h 15 février", "15 february 20:00"),
        ("it", "1° febbraio 20:00", "1 february 20:00"),
        ("pt", "1º fevereiro 20h", "1 february 20:00"),
        ("de", "Donnerstag 19:00", "thursday 19:00"),
        ("de", "friday 8 p.m.", "friday 8pm"),
        ("pt", "sexta 20h", "friday 8pm"),
        ("pt", "terça-feira 20h", "tuesday 8pm"),
    ],
)
def test_days_are_read_in_the_readers_language(code, typed, english):
    meant = read(english, WEDNESDAY)
    with in_language(code):
        assert read(typed, WEDNESDAY) == meant


class TimeWords(NullTranslations):
    def pgettext(self, context, message):
        return {"tomorrow": "domani", "at, around": "alle, alle ore"}.get(message, message)


def test_the_catalogue_supplies_the_other_words(monkeypatch):
    monkeypatch.setitem(language._loaded, "it", TimeWords())
    meant = read("tomorrow 9pm", WEDNESDAY)
    with in_language("it"):
        assert read("domani alle ore 21", WEDNESDAY) == meant


@pytest.mark.parametrize("code", ["it", "fr", "de"])
def test_a_date_is_read_as_the_language_writes_it(code):
    with in_language(code):
        for days in range(1, 170, 6):
            day = WEDNESDAY.date() + timedelta(days=days)
            typed = f"{weekday_name(day)} {day_and_month(day)}, 20:00"
            assert read(typed, WEDNESDAY).local.date() == day
