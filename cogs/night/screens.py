"""The one message of a night: its standings, and what is played next."""

from collections.abc import Iterable, Iterator, Sequence, Set

from discord import ButtonStyle, SelectOption

from bot.controls import Control, panel
from bot.layout import COLOUR, Component, Screen, action_row, menu, screen, section, separator
from bot.session.context import MatchContext
from bot.text import labelled, plain, shown_name, team_name
from cogs.night.next_game import votes, was_last_played
from cogs.night.plan import Plan
from cogs.night.scoring import CONSOLATION, WIN, is_lead
from games.seat_names import role_noun
from games.seats import HIDDEN_NAME, Person, people_in
from storage.night_standings import scored_matches, standings
from storage.nights import Night, Presence
from translations import tr

VERB = "night"
NO_VOTE = "none"
PLACES_SHOWN = 20
_NAMES_SHOWN, _NAME_LENGTH = 16, 20
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def between_matches(
    night: Night, hidden: Set[int], plan: Plan, in_call: Sequence[Person]
) -> Screen:
    """`in_call` are the people in the party's voice channel who have not joined."""
    choice, title, is_empty = plan.choice, plan.choice.mode.title, not night.present
    is_again = was_last_played(night, choice)
    label = (
        tr("Play {game} again", context="button", game=title)
        if is_again
        else tr("Start {game}", context="button", game=title)
    )
    start = _control(night, "start", choice.key)
    lobby = _control(night, "lobby", choice.key)
    heading = "### " + tr("Next: {game}", game=title)
    return screen(
        _heading(night, hidden),
        *_offer(night, in_call),
        separator(),
        "\n".join([heading, *_line_up(night, plan), *_who_decides(night, plan)]),
        _game_menu(night, plan),
        colour=COLOUR,
        below=[
            action_row(start.button(label, ButtonStyle.success, disabled=is_empty)),
            action_row(
                *_party_buttons(night),
                lobby.button(tr("Seats and settings", context="button"), disabled=is_empty),
            ),
        ],
    )


def during_match(night: Night, hidden: Set[int], session: MatchContext) -> Screen:
    playing = tr("**Now playing:** {game}", game=f"[{session.match.game.title}]({session.link})")
    note = (
        tr("The night ends after this match.")
        if night.ends_after_match
        else tr("Join now to be seated in the next one.")
    )
    text = f"{_heading(night, hidden)}\n{playing}\n-# {note}"
    return screen(text, colour=COLOUR, below=[action_row(*_party_buttons(night))])


def standings_lines(night: Night, hidden: Set[int]) -> Iterator[str]:
    places = standings(night.results)
    for place in places[:PLACES_SHOWN]:
        medal = _MEDALS.get(place.rank if place.points else 0, "▫️")
        record = tr(
            "**{name}** · {count} point · won {won} of {played}",
            "**{name}** · {count} points · won {won} of {played}",
            name=plain(name_of(night, hidden, place.person_id)),
            count=place.points,
            won=place.won,
            played=place.played,
        )
        yield f"{medal} {record}"
    if more := len(places[PLACES_SHOWN:]):
        yield "-# " + tr("And {count} more player.", "And {count} more players.", count=more)


def name_of(night: Night, hidden: Set[int], person_id: int) -> str:
    """The name beside a result. `hidden` are the people who have chosen to stay off rankings."""
    if person_id in hidden:
        return shown_name(HIDDEN_NAME)
    member = night.member(person_id)
    return _brief(member.person.name) if member else tr("Erased player")


def _heading(night: Night, hidden: Set[int]) -> str:
    if played := scored_matches(night.results):
        title = tr("Game night: after match {number}", number=played)
        rule = tr(
            "Beating other people scores {win}. A draw, second place or other win scores {other}.",
            win=WIN,
            other=CONSOLATION,
        )
        return "\n".join([f"## {title}", *standings_lines(night, hidden), f"-# {rule}"])
    lines = ["## " + tr("Game night"), tr("Press **Join** once to play all evening.")]
    if party := _names(member.person for member in night.present):
        lines.append(tr("**Party:** {names}", names=party))
    return "\n".join(lines)


def _offer(night: Night, in_call: Sequence[Person]) -> Iterator[Component]:
    if in_call:
        button = _control(night, "call").button(
            tr("Add them", context="button"), ButtonStyle.primary
        )
        yield section(tr("🔊 **Also in the call:** {names}", names=_names(in_call)), button)


def _line_up(night: Night, plan: Plan) -> Iterator[str]:
    people, slots = people_in(plan.seating), plan.slots
    teams = list(dict.fromkeys(slot.team for slot in slots))
    for team in teams if people else ():
        seated = []
        for slot in (slot for slot in slots if slot.team == team):
            own = [who for seat, who in sorted(people.items()) if slot.holds(seat)]
            bots = [tr("a bot")] * (slot.least - len(own))
            names = ", ".join([_names(own), *bots] if own else bots)
            seated.append(f"{names} ({role_noun(slot.role)})" if is_lead(slot, slots) else names)
        heading = team_name(team) if len(teams) > 1 else tr("Players")
        yield labelled(heading, ", ".join(seated))
    playing = {who.id for who in people.values()}
    if waiting := _names(it.person for it in night.present if it.person.id not in playing):
        yield tr("👀 **Sitting out this one:** {names}", names=waiting)
    if away := _names(it.person for it in night.members if it.presence is Presence.AWAY):
        yield tr("💤 **Away, so left out:** {names}. Press **Join** to play.", names=away)


def _who_decides(night: Night, plan: Plan) -> Iterator[str]:
    counted = votes(night).most_common()
    if tally := [
        f"{plan.offered[key].mode.title} {n}" for key, n in counted if key in plan.offered
    ]:
        yield tr("🗳️ **Votes:** {tally}", tally=", ".join(tally))
    if night.host:
        host = _names([night.host.person])
        yield "-# " + tr(
            "{host} is the host: their vote decides, and they finish with `/night end`.", host=host
        )


def _game_menu(night: Night, plan: Plan) -> Component:
    options = [
        SelectOption(label=str(mode.title), value=mode.key, description=str(mode.about))
        for _, mode in plan.offered.values()
    ]
    if votes(night):
        options.append(SelectOption(label=tr("Take back my vote", context="menu"), value=NO_VOTE))
    return menu(_control(night, "vote").id, options, tr("Vote for a game…", context="menu"))


def _party_buttons(night: Night) -> list[Component]:
    return [
        _control(night, "join").button(tr("Join", context="button"), ButtonStyle.primary),
        _control(night, "leave").button(tr("Leave", context="button")),
    ]


def _control(night: Night, action: str, choice: str = "") -> Control:
    return panel(VERB, f"{night.id} {action} {choice}".strip())


def _names(people: Iterable[Person]) -> str:
    names = [plain(_brief(who.name)) for who in people]
    if len(names) > _NAMES_SHOWN:
        names[_NAMES_SHOWN - 1 :] = [f"+{len(names) - _NAMES_SHOWN + 1}"]
    return ", ".join(names)


def _brief(name: str) -> str:
    """A name that is short even once its markdown has been escaped."""
    while len(plain(name)) > _NAME_LENGTH:
        name = f"{name[:-2]}…"
    return name
