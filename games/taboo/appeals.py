"""Overturning a ruling between the end of a turn and its scoring."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from games.core import Action, Refused
from games.seats import LOCAL, Bot, Person, Seat, Seating, bots_in, people_in
from games.taboo.actions import Appeal, Decide, Result
from games.taboo.events import AppealDecided
from games.taboo.reasons import Reason, Why
from games.taboo.state import TabooState
from games.taboo.turns import Move
from games.taboo.view import PendingAppeal, Play, TabooView, earner, side
from games.wordforms import fold
from translations import Text

CLOSEST_GUESSES = 2


def jury(seating: Seating, hearing: PendingAppeal) -> list[Seat]:
    """The people on other sides, any of whom may decide. Failing them one bot, a model first.

    Nobody rules on their own buzz or their own point while anyone else can.
    """
    people, bots = people_in(seating), bots_in(seating)
    others = [seat for seat in sorted({*people, *bots}) if side(seat) != side(hearing.seat)]
    interested = set(map(earner, hearing.interested))
    neutral = [seat for seat in others if earner(seating[seat]) not in interested]
    jurors = neutral if neutral or hearing.appeal.wins_by_default else others
    return [seat for seat in jurors if seat in people] or sorted(
        jurors, key=lambda seat: bots[seat].model == LOCAL
    )[:1]


def grounds(view: TabooView) -> Iterator[Appeal]:
    """The appeals worth offering. Of the wrong guesses, those most like the target.

    A bot cannot appeal, so its close guesses are offered for its cluer to take up. A menu may not
    hold them all, so buzzes come first and guessed cards last.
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
        is_near = guess.close or at in play.near
        return is_near, guess.spoken, ratio(fold(guess.text), fold(play.card.target))

    guesses = [
        at
        for at, said in enumerate(play.remarks)
        if not said.is_clue and (said.close or isinstance(said.by, Person))
    ]
    # A person's spoken guesses all read the same, so the likeliest stands for them.
    distinct = {play.remarks[at]: at for at in sorted(guesses, key=likeness)}
    return sorted(distinct.values(), key=likeness, reverse=True)[:CLOSEST_GUESSES]


def ruling_on_speech(view: TabooView, appeal: Appeal) -> Decide | None:
    """A bot's answer to a claim of being misheard, which no transcript is kept to settle."""
    play, at = view.plays[appeal.card], appeal.remark
    if at is None:
        # Believing the cluer only lifts a penalty, and wins no point.
        if not (play.result is Result.BUZZED and play.by is None and play.remarks[-1].spoken):
            return None
    elif not play.remarks[at].spoken:
        return None
    elif at not in play.near:
        return Decide(uphold=False, reason=Reason(kind=Why.NOT_MISHEARD))
    return Decide(uphold=True, reason=Reason(kind=Why.MISHEARD))


def plea(view: TabooView, appeal: Appeal) -> Text:
    """What an appeal asks for, as plain text."""
    play = view.plays[appeal.card]
    card = play.card.target.upper()
    if appeal.remark is not None:
        guess = play.remarks[appeal.remark]
        name, said = guess.by.name, guess.text[:40]
        if guess.spoken:
            return Text("{card}: a spoken guess by {name} should count", card=card, name=name)
        return Text("{card}: “{guess}” by {name} should count", card=card, guess=said, name=name)
    if appeal.result is Result.BUZZED:
        return Text("{card}: a clue broke the rules", card=card)
    if play.result is Result.BUZZED:
        return Text("{card}: the buzz was wrong", card=card)
    return Text("{card}: “{guess}” should not count", card=card, guess=play.remarks[-1].text[:40])


def lodge(state: TabooState, seat: Seat, appeal: Appeal) -> Move:
    if state.hearing:
        raise Refused(Text("Another appeal is being heard."))
    if not (0 <= appeal.card < len(state.plays) and state.plays[appeal.card].turn == state.turn):
        raise Refused(Text("Only this turn's cards can be appealed."))
    play = state.plays[appeal.card]
    if play.appealed:
        raise Refused(Text("That card has had its appeal."))
    if not _is_possible(play, appeal):
        raise Refused(Text("That card can't have that result."))
    hearing = PendingAppeal(seat, state.seating[seat], appeal, _interested(play, appeal))
    if play.pressed_buzz and seat.team == play.team:
        state = replace(state, disputed_buzzes=(*state.disputed_buzzes, play.pressed_buzz))
    return replace(state, hearing=hearing, accepted=frozenset(), phase=state.phase + 1), ()


def decide(state: TabooState, seat: Seat, decision: Decide) -> Move:
    if state.hearing is None:
        raise Refused(Text("There is no appeal to decide."))
    return _settle(state, state.hearing.appeal, state.seating[seat], decision)


def referee(state: TabooState, seat: Seat, action: Action) -> Action:
    """The checks on a new appeal or decision."""
    if isinstance(action, Appeal):
        pressed = any(play.pressed_buzz for play in state.plays[action.card : action.card + 1])
        is_own_side = pressed and seat.team == state.cluer.team
        by_default = is_own_side and action.result is Result.VOID
        return action.model_copy(update={"wins_by_default": by_default})
    hearing = state.hearing
    if isinstance(action, Decide) and hearing and seat not in jury(state.seating, hearing):
        if side(seat) == side(hearing.seat):
            raise Refused(Text("The other side decides your appeal."))
        raise Refused(Text("You have a part in this card, so someone else decides."))
    return action


def uphold_by_default(state: TabooState, hearing: PendingAppeal) -> Move:
    decision = Decide(uphold=True, reason=Reason(kind=Why.UNDEFENDED_BUZZ))
    return _settle(state, hearing.appeal, None, decision)


def _interested(play: Play, appeal: Appeal) -> tuple[Person | Bot, ...]:
    if play.pressed_buzz:
        return (play.pressed_buzz,)
    return () if appeal.remark is None else (play.cluer, play.remarks[appeal.remark].by)


def _settle(state: TabooState, appeal: Appeal, by: Person | Bot | None, decision: Decide) -> Move:
    plays = list(state.plays)
    play = replace(plays[appeal.card], appealed=True)
    if decision.uphold:
        guesser = None if appeal.remark is None else play.remarks[appeal.remark].by
        play = replace(play, result=appeal.result, by=guesser, reason=Reason(kind=Why.APPEALED))
    plays[appeal.card] = play
    decided = AppealDecided(play, by, decision.uphold, decision.reason)
    return replace(state, plays=tuple(plays), hearing=None, phase=state.phase + 1), [decided]


def _is_possible(play: Play, appeal: Appeal) -> bool:
    if appeal.result is play.result:
        return False
    if appeal.result is Result.GUESSED:
        guesses = [at for at, remark in enumerate(play.remarks) if not remark.is_clue]
        return appeal.remark in guesses
    was_ruled_on = play.result in (Result.GUESSED, Result.BUZZED)
    return was_ruled_on and appeal.remark is None and appeal.result in (Result.VOID, Result.BUZZED)
