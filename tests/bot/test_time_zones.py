from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import time_zones
from games.core import Refused

JANUARY = 1_800_000_000


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("milan", "Europe/Rome"),
        ("Germany", "Europe/Berlin"),
        ("EST", "America/New_York"),
        ("europe/london", "Europe/London"),
        ("Austin, Texas", "America/Chicago"),
        ("chigago", "America/Chicago"),
        ("UTC+5:45", "Asia/Kathmandu"),
        ("utc", "UTC"),
    ],
)
def test_a_place_is_found_as_people_name_it(typed, zone):
    assert time_zones.search(typed, JANUARY)[0].zone == zone
    assert time_zones.zone_meant(typed, JANUARY) == zone


@pytest.mark.parametrize("typed", ["USA", "Australia", "utc+2", "Narnia", "", "../etc/passwd"])
def test_no_zone_is_guessed(typed):
    with pytest.raises(Refused):
        time_zones.zone_meant(typed, JANUARY)


def test_every_offer_can_be_picked():
    for place in time_zones.search("", JANUARY):
        label = time_zones.label(place, JANUARY)
        assert time_zones.zone_meant(place.zone, JANUARY) == place.zone
        assert time_zones.zone_meant(label, JANUARY) == place.zone


@settings(max_examples=30)
@given(st.text())
def test_any_text_offers_only_real_zones(typed):
    for place in time_zones.search(typed, JANUARY)[:3]:
        assert ZoneInfo(place.zone) and len(time_zones.label(place, JANUARY)) <= 100
