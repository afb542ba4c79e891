"""A near miss is told "Close!" and no more, and a bot's can be appealed."""

from cli.play.taboo_screen import narrate
from games.seats import Bot, Seat
from games.taboo.actions import Appeal, Begin, Clue, Decide, Guess, Result
from games.taboo.appeals import grounds
from games.taboo.cards import Card
from games.taboo.events import GuessMissed
from games.taboo.masked_guess import MASK, MaskedGuess
from games.taboo.rules import TABOO
from tests.taboo_match import ADA, BEN, CARDS, CAT, clued, guess, run_out

DECK = (Card(target="snowman", taboo=("carrot",)), *CARDS)


class Silent:
    async def act(self, view):
        return None


def misses(match):
    return [event for event in match.events if isinstance(event, GuessMissed)]


async def test_only_the_referee_says_that_a_guess_is_close():
    match = await clued(ADA, BEN, CAT, cards=DECK)
    await guess(match, BEN, "uh snow?")
    await match.submit(CAT, Guess(text="igloo", close=True))
    await match.submit(CAT, MaskedGuess(text="man"))
    assert [(event.guess.text, event.guess.close) for event in misses(match)] == [
        ("uh snow?", True),
        ("igloo", False),
        (MASK, False),
    ]
    assert not match.view().plays and "snowman" not in str(match.events)


async def test_the_terminal_says_close_whether_or_not_it_repeats_the_guess():
    match = await clued(ADA, BEN, CAT, cards=DECK)
    for text, echo in [("snow", True), ("man", False), ("igloo", True)]:
        await match.submit(BEN, Guess(text=text, echo=echo))
    shown = [narrate(event, match.view()).plain.strip() for event in misses(match)]
    assert shown == ["Ben: snow  Close!", "Close!", "Ben: igloo"]


async def test_a_cluer_appeals_for_a_bot_that_was_close():
    pip = Bot(name="Pip")
    match = await clued(ADA, pip, CAT, cards=DECK, make_player=lambda *_: Silent())
    for text in ("igloo", "snow"):
        await guess(match, pip, text)
    await run_out(match)
    appeal = Appeal(card=0, result=Result.GUESSED, remark=2)
    assert list(grounds(match.view())) == [appeal]
    await match.submit(ADA, appeal)
    await match.submit(CAT, Decide(uphold=True))
    assert list(match.view().scores.values()) == [1, 1, 0]
    await match.suspend()


def test_a_guess_logged_under_older_rules_keeps_its_ruling():
    cluer, guesser = Seat("party", "player", 0), Seat("party", "player", 1)
    setup = TABOO.setup_type(language="en", cards=DECK)
    state = TABOO.begin(setup, TABOO.options_type(), {cluer: ADA, guesser: BEN})
    for action in (Begin(), Clue(text="he melts")):
        state, _ = TABOO.apply(state, cluer, action)
    logged = TABOO.action_type.validate_json('{"kind": "guess", "text": "snowman duh"}')
    _, events = TABOO.apply(state, guesser, logged)
    assert events == [GuessMissed(BEN, logged)] and not logged.close
