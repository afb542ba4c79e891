"""What people call the teams, roles and seats whose keys the rules use."""

from games.seats import RoleSlot, Seat
from translations import Text

_TEAMS = {
    "red": Text("Red", context="team"),
    "blue": Text("Blue", context="team"),
    "sun": Text("Sun", context="team"),
    "moon": Text("Moon", context="team"),
    "party": Text("Party", context="team"),
    "duo": Text("Duo", context="team"),
}
_ROLES = {
    "spymaster": Text("Spymaster", "Spymasters"),
    "operative": Text("Operative", "Operatives"),
    "player": Text("Player", "Players"),
}
_ROLE_NOUNS = {
    "spymaster": Text("spymaster", "spymasters", context="inside a line"),
    "operative": Text("operative", "operatives", context="inside a line"),
    "player": Text("player", "players", context="inside a line"),
}
_SEATS = {
    ("red", "spymaster"): Text("Red spymaster", context="button"),
    ("red", "operative"): Text("Red operative", context="button"),
    ("red", "player"): Text("Red player", context="button"),
    ("blue", "spymaster"): Text("Blue spymaster", context="button"),
    ("blue", "operative"): Text("Blue operative", context="button"),
    ("blue", "player"): Text("Blue player", context="button"),
    ("sun", "spymaster"): Text("Sun spymaster", context="button"),
    ("moon", "spymaster"): Text("Moon spymaster", context="button"),
}


def team_title(team: str) -> Text:
    return _TEAMS[team]


def role_title(role: str, count: int = 1) -> Text:
    return _ROLES[role].given(count=count)


def role_noun(role: str, count: int = 1) -> Text:
    return _ROLE_NOUNS[role].given(count=count)


def slot_name(slot: RoleSlot | Seat) -> Text:
    """Such as "Red spymaster". Where all play on one side, it is the role alone."""
    return _SEATS.get((slot.team, slot.role)) or role_title(slot.role)
