"""Finds a time zone from a city, a country, a zone's name or an offset."""

import re
import tomllib
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from unicodedata import normalize
from zoneinfo import ZoneInfo

from rapidfuzz.distance import DamerauLevenshtein

from games.core import Refused
from translations import Text

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?(\d\d))?", re.ASCII | re.IGNORECASE)
_LONGEST = 100
_MONTH = 30 * 24 * 60 * 60


class Place(NamedTuple):
    """A name that people know a zone by."""

    name: str
    zone: str


def search(typed: str, now: float) -> list[Place]:
    """One place for each zone that fits what has been typed so far, best first."""
    best: dict[str, Place] = {}
    for place in _matching(typed[:_LONGEST].strip(), now):
        best.setdefault(place.zone, place)
    return list(best.values())


def zone_meant(typed: str, now: float) -> str:
    """The zone that was picked from the list, or typed in a way that can only mean one."""
    typed = typed[:_LONGEST].strip()
    # Discord sends a choice's label in place of its value if the person edits the command again.
    wanted = _folded(labelled[1] if (labelled := re.search(r"\((\S+)\)", typed)) else typed)
    exact = [place for key, place in _places() if key == wanted]
    found = exact or (search(typed, now) if typed else [])
    if not found:
        raise Refused(
            Text(
                "I know no time zone for “{typed}”. Try your country or a large city.", typed=typed
            )
        )
    # Zones that keep the same time all year are as good as one.
    year = [now + month * _MONTH for month in range(12)]
    if len({tuple(_offset(place.zone, at) for at in year) for place in found}) > 1:
        raise Refused(
            Text("“{typed}” fits several time zones. Pick one from the list.", typed=typed)
        )
    return found[0].zone


def label(place: Place, now: float) -> str:
    """A place with the time that it is there, by which people can tell that it is the right one."""
    time = f"{datetime.fromtimestamp(now, ZoneInfo(place.zone)):%H:%M}"
    return f"{place.name} ({place.zone}) · {time}"


def _matching(typed: str, now: float) -> Iterator[Place]:
    if offset := _OFFSET.fullmatch(typed):
        sign, hours, minutes = offset.groups("0")
        ahead = timedelta(hours=int(hours), minutes=int(minutes)) * int(f"{sign}1")
        return (place for place in _cities() if _offset(place.zone, now) == ahead)
    if not typed:
        return iter(_cities())
    # People add a state or a country after a comma, as in "Austin, Texas".
    wanted = _folded(typed.partition(",")[0])
    found = [(key, place) for key, place in _places() if f" {wanted}" in f" {key}"]
    if not found and len(wanted) > 4:
        found = [(k, p) for k, p in _places() if DamerauLevenshtein.distance(k, wanted) == 1]
    found.sort(key=lambda entry: (entry[0] != wanted, not entry[0].startswith(wanted)))
    return (place for _, place in found if wanted)


def _offset(zone: str, now: float) -> timedelta | None:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).utcoffset()


def _folded(name: str) -> str:
    plain = normalize("NFKD", name).encode("ascii", "ignore").decode()
    return " ".join(re.findall(r"[a-z0-9+]+|-\d+", plain.lower()))


@cache
def _other_names() -> dict[str, list[str]]:
    return tomllib.loads(files("bot").joinpath("time_zone_names.toml").read_text("utf-8"))


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo", name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _countries() -> list[Place]:
    """Each country with each of its zones, the best known first."""
    names = {row[0]: row[1] for row in _table("iso3166.tab")}
    places = [Place(names[code], zone) for code, _, zone, *_ in _table("zone.tab")]
    order = {zone: position for position, zone in enumerate(_other_names())}
    return sorted(places, key=lambda place: order.get(place.zone, len(order)))


@cache
def _cities() -> list[Place]:
    zones = ["UTC", *(place.zone for place in _countries())]
    return [Place(zone.rpartition("/")[2].replace("_", " "), zone) for zone in zones]


@cache
def _places() -> list[tuple[str, Place]]:
    others = [Place(name, zone) for zone, names in _other_names().items() for name in names]
    named = [(_folded(place.name), place) for place in (*_cities(), *others, *_countries())]
    return named + [(_folded(city.zone), city) for city in _cities()]
