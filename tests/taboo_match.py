"""A Taboo match on a small known deck, with no front end."""

from games.seats import Person, Seat
from games.taboo.actions import Begin, Clue, Guess
from games.taboo.cards import Card
from games.taboo.rules import TABOO
from games.taboo.setup import Mode, TabooOptions, TabooSetup
from matches.match import Match
from matches.state import MatchState
from simulators.scripted_players import ManualClock

ADA, BEN, CAT, DOV = (
    Person(id=number, name=name) for number, name in enumerate(("Ada", "Ben", "Cat", "Dov"), 1)
)
CARDS = tuple(
    Card(target=target, taboo=(taboo,), hints=("first hint", f"no {taboo}", "third hint"))
    for target, taboo in (
        *(("pizza", "cheese"), ("moon", "night"), ("violin", "bow"), ("kettle", "tea")),
        *(("zebra", "stripes"), ("ladder", "climb"), ("opera", "sing"), ("snow", "cold")),
    )
)


async def start(*players, make_player=None, clock=None, cards=CARDS, **options):
    """In teams the first half of the players is red. Events gather in `match.events`."""
    options = TabooOptions(**{"rounds": 1, **options})
    seats = [Seat("party", "player", number) for number in range(len(players))]
    if options.mode is Mode.TEAMS:
        half = len(players) // 2
        seats = [Seat("red", "player", n) for n in range(half)]
        seats += [Seat("blue", "player", n) for n in range(len(players) - half)]
    clock = clock or ManualClock()
    match = Match(MatchState(TABOO, options), make_player, clock=clock)
    match.clock, match.events = clock, []
    match.watch(match.events.extend)
    seating = dict(zip(seats, players, strict=True))
    await match.start(TabooSetup(language="en", cards=cards), lambda _: seating)
    return match


async def clued(*players, **options):
    """The first player has begun, and given a clue for PIZZA."""
    match = await start(*players, **options)
    await match.submit(players[0], Begin())
    await match.submit(players[0], Clue(text="round food"))
    return match


async def guess(match, who, text, phase=None):
    await match.submit(who, Guess(text=text), phase)


async def run_out(match):
    await match.clock.advance(match.deadline - match.clock.now())
