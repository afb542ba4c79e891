"""One built-in operative's contribution to a discussion: its confidences, and what it says."""

from dataclasses import replace
from statistics import fmean

from games.codenames.actions import Say
from games.codenames.setup import CardKind
from games.codenames.view import CodenamesView
from games.seats import Seat, bots_in
from players.codenames.builtin.beliefs import believe
from players.codenames.builtin.opinion import Opinion, form_opinion, temperament_of
from players.codenames.builtin.phrases import TalkPoint, sentences
from players.codenames.builtin.talk import Talker
from players.codenames.discussion import built_in_operatives, disputed, plan, unanswered
from players.codenames.listening.wishes import wishes_in
from players.codenames.strategy import Occasion
from players.local.listener import Listener


class Adviser:
    """Forms the opinion of the bot whose view this is, and fits its talk to its teammates'."""

    def __init__(self, view: CodenamesView, listener: Listener) -> None:
        assert view.seat is not None
        self._view, self._seat = view, view.seat
        self._built_in_bots = built_in_operatives(view)
        self._wishes = wishes_in(view)
        # With a word ruled out, the clue must have been meant for the next best.
        wrong = dict.fromkeys(self._wishes.ruled_out, CardKind.BYSTANDER)
        is_cornered = len(wrong) == len(view.uncovered)
        self._narrowed = view if is_cornered else replace(view, covered={**view.covered, **wrong})
        self._beliefs = believe(listener, self._narrowed)
        self._opinion = self._opinion_of(self._seat)
        self._talker = Talker(view, listener, self._opinion, self._wishes)

    def advise(self, occasion: Occasion) -> Say:
        view, seat, talker = self._view, self._seat, self._talker
        confidence = dict(self._opinion.confidence)
        points: list[TalkPoint] = []
        if occasion is Occasion.OPENING:
            points = self._opening()
        elif occasion is Occasion.REVISION and self._speaks_for_built_in_bots():
            points, confidence = self._settle_difference()
        elif occasion is Occasion.REPLY:
            points = talker.reply(unanswered(view, seat), view.advice().get(seat))
        elif occasion is Occasion.ANSWER:
            points = talker.answer(unanswered(view, seat))
        elif occasion is Occasion.SUDDEN_DEATH:
            points = talker.last_guess()
        message = sentences(view, self._opinion.temperament, points)
        return Say(message=message, confidence=confidence, ruled_out=self._wishes.ruled_out)

    def _opinion_of(self, seat: Seat) -> Opinion:
        return form_opinion(self._narrowed, self._beliefs, temperament_of(self._name(seat)))

    def _name(self, seat: Seat) -> str:
        who = bots_in(self._view.seating).get(seat)
        return who.name if who else ""

    def _opening(self) -> list[TalkPoint]:
        """The built-in bots share their beliefs, so each can work out what the others will say."""
        talker, earlier, bots = self._talker, self._earlier_opinions(), self._built_in_bots
        picks = [self._opinion_of(seat).picks for seat in bots]
        shares = len(bots) > 1 and picks[0] == picks[1]
        if not earlier:
            points = talker.opening(shares=shares and self._seat == bots[0])
        elif shares and self._seat == bots[1] and next(iter(earlier)) == self._name(bots[0]):
            points = talker.seconding(self._name(bots[0]))
        else:
            points = talker.second_opinion(earlier)
        has_last_word = bots[-1:] == [self._seat] and picks.count(picks[0]) == len(picks)
        return points + talker.afterthought() if has_last_word else points

    def _earlier_opinions(self) -> dict[str, Say]:
        """By name, those given so far and those that built-in bots ahead are about to give."""
        opinions = {seat: say for seat, say in self._view.advice().items() if seat != self._seat}
        for seat in (seat for seat in self._built_in_bots if seat < self._seat):
            confidence = dict(self._opinion_of(seat).confidence)
            opinions.setdefault(seat, Say(message="", confidence=confidence))
        return {self._name(seat): say for seat, say in opinions.items()}

    def _speaks_for_built_in_bots(self) -> bool:
        """The one that opened the talk is the one whom the others have answered."""
        built_in = (seat for seat in self._view.advice() if seat in self._built_in_bots)
        return next(built_in, self._seat) == self._seat

    def _settle_difference(self) -> tuple[list[TalkPoint], dict[str, float]]:
        """Answer the first bot that differs, and fall in with the team's mean on that word."""
        view, advice = self._view, self._view.advice()
        own = Say(message="", confidence=dict(self._opinion.confidence))
        means = {
            word: fmean(say.confidence.get(word, 0) for say in advice.values())
            for word in view.uncovered
        }
        for seat, say in advice.items():
            if differences := disputed(view, [own, say]):
                is_guessed = differences[0] in plan(view, Say(message="", confidence=means))
                points = self._talker.rejoinder(
                    differences[0], self._name(seat), is_guessed=is_guessed
                )
                return points, own.confidence | {word: means[word] for word in differences}
        return [], own.confidence
