"""The one message of a night: its standings, and what is played next."""

from collections.abc import Iterable, Iterator, Sequence

from discord import ButtonStyle, SelectOption

from bot.controls import Control, panel
from bot.layout import COLOUR, Component, Screen, action_row, menu, screen, section, separator
from bot.session.context import MatchContext
from bot.text import plain, team_name
from cogs.night.next_game import Choice, votes, was_last_played
from cogs.night.plan import Plan
from cogs.night.scoring import CONSOLATION, WIN, is_lead
from games.seats import Person, people_in
from storage.night_standings import Place, scored_matches, standings
from storage.nights import Night, Presence

VERB = "night"
NO_VOTE = "none"
PLACES_SHOWN = 20
_NAMES_SHOWN, _NAME_LENGTH = 16, 20
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_ERASED = "Erased player"


def between_matches(night: Night, plan: Plan, in_call: Sequence[Person]) -> Screen:
    """`in_call` are the people in the party's voice channel who have not joined."""
    choice = plan.choice
    is_again = was_last_played(night, choice)
    label = f"Play {choice.mode.title} again" if is_again else f"Start {choice.mode.title}"
    start = _control(night, "start", choice.key)
    setup = _control(night, "lobby", choice.key)
    return screen(
        _heading(night),
        *_offer(night, in_call),
        separator(),
        "\n".join([f"### Next: {choice.mode.title}", *_line_up(night, plan), *_decided(night)]),
        _game_menu(night, plan),
        colour=COLOUR,
        below=[
            action_row(
                start.button(label, ButtonStyle.success, disabled=not night.present),
                setup.button("Seats and settings", disabled=not night.present),
            ),
            _party_row(night),
        ],
    )


def during_match(night: Night, session: MatchContext) -> Screen:
    playing = f"**Now playing:** [{session.match.game.title}]({session.link})"
    note = (
        "The night ends after this match."
        if night.ends_after_match
        else "Join now to be seated in the next one."
    )
    return screen(
        f"{_heading(night)}\n{playing}\n-# {note}", colour=COLOUR, below=[_party_row(night)]
    )


def standings_lines(night: Night) -> Iterator[str]:
    places = standings(night.results)
    for place in places[:PLACES_SHOWN]:
        name = plain(name_of(night, place.person_id))
        yield f"{_rank(place)} **{place.points}** · {name} · won {place.won} of {place.played}"
    if len(places) > PLACES_SHOWN:
        yield f"-# Players further down: {len(places) - PLACES_SHOWN}"


def name_of(night: Night, person_id: int) -> str:
    member = night.member(person_id)
    return _brief(member.person.name) if member else _ERASED


def _heading(night: Night) -> str:
    if played := scored_matches(night.results):
        rule = (
            f"-# Points: {WIN} for beating other people, and {CONSOLATION} for a draw, "
            "a second place or any other win."
        )
        return "\n".join([f"## Game night: after match {played}", *standings_lines(night), rule])
    party = _names(member.person for member in night.present) or "*nobody yet*"
    return f"## Game night\nPress **Join** once to play all evening.\n**Party:** {party}"


def _rank(place: Place) -> str:
    has_medal = place.points and place.rank in _MEDALS
    return _MEDALS[place.rank] if has_medal else f"`{place.rank:>2}`"


def _offer(night: Night, in_call: Sequence[Person]) -> Iterator[Component]:
    if in_call:
        button = _control(night, "call").button("Add them", ButtonStyle.primary)
        yield section(f"🔊 **Also in the call:** {_names(in_call)}", accessory=button)


def _line_up(night: Night, plan: Plan) -> Iterator[str]:
    people, slots = people_in(plan.seating), plan.slots
    teams = list(dict.fromkeys(slot.team for slot in slots))
    for team in teams:
        seated = []
        for slot in (slot for slot in slots if slot.team == team):
            own = [who for seat, who in sorted(people.items()) if slot.holds(seat)]
            names = ", ".join(filter(None, [_names(own), "🤖" * (slot.least - len(own))]))
            seated.append(f"{names} ({slot.role})" if is_lead(slot, slots) else names)
        heading = team_name(team) if len(teams) > 1 else "Playing"
        yield f"**{heading}:** {', '.join(seated)}"
    playing = {who.id for who in people.values()}
    if waiting := _names(it.person for it in night.present if it.person.id not in playing):
        yield f"**Sitting out, and first in next time:** {waiting}"
    if away := _names(it.person for it in night.members if it.presence is Presence.AWAY):
        yield f"💤 **Left out as away:** {away}. Still here? Press **Join**."


def _decided(night: Night) -> Iterator[str]:
    if night.host:
        host = _names([night.host.person])
        if night.host.vote:
            yield f"-# {host} is the host, and chose this game."
        else:
            yield f"-# The votes decide, unless {host} chooses as host."


def _game_menu(night: Night, plan: Plan) -> Component:
    counted = votes(night)

    def option(choice: Choice) -> SelectOption:
        title, count = choice.mode.title, counted[choice.key]
        label = f"{title} (votes: {count})" if count else title
        return SelectOption(label=label, value=choice.key, description=choice.mode.about)

    options = [option(choice) for choice in plan.offered.values()]
    if counted:
        options.append(SelectOption(label="Take back my vote", value=NO_VOTE))
    tally = ", ".join(
        f"{plan.offered[key].mode.title} {count}"
        for key, count in counted.most_common()
        if key in plan.offered
    )
    return menu(
        _control(night, "vote").id, options, f"Votes: {tally}" if tally else "Vote for a game…"
    )


def _party_row(night: Night) -> Component:
    return action_row(
        _control(night, "join").button("Join", ButtonStyle.primary),
        _control(night, "leave").button("Leave"),
        _control(night, "end").button("End the night"),
    )


def _control(night: Night, action: str, choice: str = "") -> Control:
    return panel(VERB, f"{night.id} {action} {choice}".strip())


def _names(people: Iterable[Person]) -> str:
    names = [plain(_brief(who.name)) for who in people]
    if len(names) > _NAMES_SHOWN:
        names[_NAMES_SHOWN - 1 :] = [f"+{len(names) - _NAMES_SHOWN + 1}"]
    return ", ".join(names)


def _brief(name: str) -> str:
    return name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…"
