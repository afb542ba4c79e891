"""Overturning a ruling between the end of a turn and its scoring."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from games.core import Refused
from games.seats import LOCAL, Person, Seat, Seating, bots_in, people_in
from games.taboo.actions import Appeal, Decide, Result
from games.taboo.events import AppealDecided
from games.taboo.state import TabooState
from games.taboo.turns import Move
from games.taboo.view import Hearing, Play, TabooView, side
from games.wordforms import fold

CLOSEST_GUESSES = 2


def jury(seating: Seating, appellant: Seat) -> list[Seat]:
    """The people on other sides, any of whom may decide. Failing them one bot, a model first."""
    others = [seat for seat in sorted(seating) if side(seat) != side(appellant)]
    people, bots = people_in(seating), bots_in(seating)
    return [seat for seat in others if seat in people] or [
        min(others, key=lambda seat: bots[seat].model == LOCAL)
    ]


def grounds(view: TabooView) -> Iterator[Appeal]:
    """The appeals worth offering. Of people's wrong guesses, those most like the target.

    A menu may not hold them all, so buzzes come first and guessed cards last.
    """
    order = {Result.BUZZED: -1, Result.GUESSED: 1}
    for index, play in sorted(view.turn_plays.items(), key=lambda at: order.get(at[1].result, 0)):
        if play.appealed:
            continue
        if play.result in (Result.BUZZED, Result.GUESSED):
            yield Appeal(card=index, result=Result.VOID)
        if play.result is Result.GUESSED:
            yield Appeal(card=index, result=Result.BUZZED)
            continue
        for at in _closest_guesses(play):
            yield Appeal(card=index, result=Result.GUESSED, remark=at)


def _closest_guesses(play: Play) -> list[int]:
    def likeness(at: int) -> tuple[bool, bool, float]:
        guess = play.remarks[at]
        return at in play.near, guess.spoken, ratio(fold(guess.text), fold(play.card.target))

    guesses = [
        at
        for at, said in enumerate(play.remarks)
        if not said.is_clue and isinstance(said.by, Person)
    ]
    # A person's spoken guesses all read the same, so the likeliest stands for them.
    distinct = {play.remarks[at]: at for at in sorted(guesses, key=likeness)}
    return sorted(distinct.values(), key=likeness, reverse=True)[:CLOSEST_GUESSES]


def ruling_on_speech(view: TabooView, appeal: Appeal) -> Decide | None:
    """A bot's answer to a claim of being misheard, which no transcript is kept to settle."""
    play, at = view.plays[appeal.card], appeal.remark
    if at is None:
        # Taking their word only lifts a penalty.
        if not (play.result is Result.BUZZED and play.by is None and play.remarks[-1].spoken):
            return None
    elif not play.remarks[at].spoken:
        return None
    elif at not in play.near:
        return Decide(uphold=False, reason="What I heard was nothing like it.")
    return Decide(uphold=True, reason="I may well have misheard.")


def plea(view: TabooView, appeal: Appeal) -> str:
    """What an appeal asks for, as plain text."""
    play = view.plays[appeal.card]
    if appeal.remark is not None:
        guess = play.remarks[appeal.remark]
        said = "a spoken guess" if guess.spoken else f"“{guess.text[:40]}”"
        claim = f"{said} by {guess.by.name} should count"
    elif appeal.result is Result.BUZZED:
        claim = "a clue broke the rules"
    elif play.result is Result.BUZZED:
        claim = "the buzz was wrong"
    else:
        claim = f"“{play.remarks[-1].text[:40]}” should not count"
    return f"{play.card.target.upper()}: {claim}"


def lodge(state: TabooState, seat: Seat, appeal: Appeal) -> Move:
    if state.hearing:
        raise Refused("Another appeal is being heard.")
    if not (0 <= appeal.card < len(state.plays) and state.plays[appeal.card].turn == state.turn):
        raise Refused("Only this turn's cards can be appealed.")
    play = state.plays[appeal.card]
    if play.appealed:
        raise Refused("That card has had its appeal.")
    if not _is_possible(play, appeal):
        raise Refused("That card can't have that result.")
    hearing = Hearing(seat, state.seating[seat], appeal)
    return replace(state, hearing=hearing, accepted=frozenset(), phase=state.phase + 1), ()


def decide(state: TabooState, seat: Seat, decision: Decide) -> Move:
    if state.hearing is None:
        raise Refused("There is no appeal to decide.")
    if seat not in jury(state.seating, state.hearing.seat):
        raise Refused("The other side decides your appeal.")
    appeal, plays = state.hearing.appeal, list(state.plays)
    play = replace(plays[appeal.card], appealed=True)
    if decision.uphold:
        guesser = None if appeal.remark is None else play.remarks[appeal.remark].by
        play = replace(play, result=appeal.result, by=guesser, reason="Decided on appeal.")
    plays[appeal.card] = play
    decided = AppealDecided(play, state.seating[seat], decision.uphold, decision.reason)
    return replace(state, plays=tuple(plays), hearing=None, phase=state.phase + 1), [decided]


def _is_possible(play: Play, appeal: Appeal) -> bool:
    if appeal.result is play.result:
        return False
    if appeal.result is Result.GUESSED:
        guesses = [at for at, remark in enumerate(play.remarks) if not remark.is_clue]
        return appeal.remark in guesses
    was_ruled_on = play.result in (Result.GUESSED, Result.BUZZED)
    return was_ruled_on and appeal.remark is None and appeal.result in (Result.VOID, Result.BUZZED)
