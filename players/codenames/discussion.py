"""Whose turn it is to speak, worked out from the view alone, so that a restart loses nothing."""

from collections.abc import Iterable

from games.codenames.actions import Say
from games.codenames.setup import OPERATIVE
from games.codenames.view import CodenamesView, TeamRemark
from games.seats import LOCAL, RoleSlot, Seat, bots_in, people_in
from games.wordforms import fold, words
from players.codenames.listening.reading import Reading
from players.codenames.listening.wishes import wishes_in
from players.codenames.strategy import Occasion
from players.playbook import Playbook


class Discussion:
    """Works out which of a team's bots should speak next, and why."""

    def __init__(self, view: CodenamesView, playbook: Playbook) -> None:
        self._view = view
        self._playbook = playbook
        self.wishes = wishes_in(view)
        self.bots = bot_operatives(view)
        turn = view.turns[-1]
        afresh = playbook.discuss_every_guess and not playbook.must_stop(turn)
        since = len(turn.guesses) if afresh else 0
        self._opinions = {seat: _opinions(view, seat, since) for seat in self.bots}

    @property
    def is_holding(self) -> bool:
        """Whether the bots are keeping their picks back, so that people can solve the clue."""
        view = self._view
        if view.bots_decide or view.options.bot_picks == "shown" or view.advice():
            return False
        people = people_in(view.seating).keys() & set(view.operatives)
        have_pointed = 2 * len(people & view.pointing.keys()) > len(people)
        has_asked = any(reading.wants_picks for _, reading in self.wishes.remarks)
        return not (have_pointed or has_asked or any(r.say.asks for r in view.discussion))

    def speakers(self, *, stalled: bool = False) -> dict[Seat, Occasion]:
        """The bots that should be speaking now. With none left, the team is ready to guess."""
        if answers := self._answers_before_openings():
            return answers
        if self.is_holding and not stalled:
            return {}
        finished = min(map(len, self._opinions.values()))
        due = [seat for seat in self.bots if len(self._opinions[seat]) == finished]
        if finished and not self._needs_round(finished):
            due = []
        occasion = Occasion.REVISION if finished else Occasion.OPENING
        return dict.fromkeys(due if self._playbook.sealed else due[:1], occasion) | self._replies()

    def is_waiting_for_lead(self, seat: Seat) -> bool:
        """The other built-in bots open by answering the first, so it has to be heard first."""
        built_in = built_in_operatives(self._view)
        has_opened = any(self._opinions[each] for each in built_in)
        return seat in built_in[1:] and not has_opened

    def _answers_before_openings(self) -> dict[Seat, Occasion]:
        answers = {}
        for seat in self.bots:
            owed = [] if self._opinions[seat] else unanswered(self._view, seat)
            if not all(reading.only_asks for reading in owed):
                answers[seat] = Occasion.ANSWER
            elif owed and seat != self.bots[0]:
                answers[seat] = Occasion.REPLY  # The first bot's opening would answer as well.
        return answers

    def _replies(self) -> dict[Seat, Occasion]:
        """Those who were spoken to answer, and the others think again in silence."""
        replies = {}
        for seat in filter(self._opinions.get, self.bots):
            unread = self.wishes.remarks[heard_by(self._view, seat) :]
            if unanswered(self._view, seat):
                replies[seat] = Occasion.REPLY
            elif not all(reading.only_asks for _, reading in unread):
                replies[seat] = Occasion.LISTENING
        return replies

    def _needs_round(self, number: int) -> bool:
        view, playbook = self._view, self._playbook
        if len(self.bots) == 1 or number > playbook.rounds:
            return False
        latest = [opinions[number - 1] for opinions in self._opinions.values()]
        if any(remark.after_guesses < len(view.turns[-1].guesses) for remark in latest):
            return False
        if number > 1 and not any(remark.say.wants_more for remark in latest):
            return False
        differences = set(disputed(view, (remark.say for remark in latest)))
        settled = {*self.wishes.ruled_out, *self.wishes.backed}
        return not playbook.only_on_disagreement or bool(differences - settled)


def bot_operatives(view: CodenamesView) -> list[Seat]:
    return sorted(filter(RoleSlot(view.team, OPERATIVE).holds, bots_in(view.seating)))


def built_in_operatives(view: CodenamesView) -> list[Seat]:
    bots = bots_in(view.seating)
    return [seat for seat in bot_operatives(view) if bots[seat].model == LOCAL]


def heard_by(view: CodenamesView, seat: Seat) -> int:
    """How many of the people's remarks the bot in a seat has taken in."""
    return max((remark.say.heard for remark in _remarks_by(view, seat)), default=0)


def unanswered(view: CodenamesView, seat: Seat) -> list[Reading]:
    """What people have said to the bot in a seat since it last spoke."""
    unread = wishes_in(view).remarks[heard_by(view, seat) :]
    return [reading for remark, reading in unread if seat in _addressed(view, remark.say)]


def plan(view: CodenamesView, say: Say) -> list[str]:
    """The words that a speaker would guess within the clue's number. One guess is always due."""
    turn = view.turns[-1]
    picks = view.picks(say)
    if not (picks or turn.guesses):
        return [max(view.uncovered, key=lambda word: say.confidence.get(word, 0))]
    return picks[: max(turn.number - len(turn.guesses), 0)] if turn.number else picks


def disputed(view: CodenamesView, opinions: Iterable[Say]) -> list[str]:
    """The words that one bot would guess and another would not."""
    plans = [plan(view, say) for say in opinions]
    proposed = dict.fromkeys(word for guesses in plans for word in guesses)
    return [word for word in proposed if not all(word in guesses for guesses in plans)]


def _remarks_by(view: CodenamesView, seat: Seat) -> list[TeamRemark]:
    return [r for r in view.discussion if r.seat == seat and r.by == view.seating[seat]]


def _opinions(view: CodenamesView, seat: Seat, since: int) -> list[TeamRemark]:
    """A bot's opening, then one opinion per round. What it said on hearing a person is neither."""
    opinions: list[TeamRemark] = []
    heard = 0
    for remark in _remarks_by(view, seat):
        is_reply = bool(opinions) and remark.say.heard > heard
        if remark.say.confidence and remark.after_guesses >= since and not is_reply:
            opinions.append(remark)
        heard = remark.say.heard
    return opinions


def _addressed(view: CodenamesView, say: Say) -> list[Seat]:
    """The bots that a remark names or replies to, or else the first."""
    bots, said = bot_operatives(view), words(fold(f"{say.to} {say.message}"))
    return [seat for seat in bots if fold(view.seating[seat].name) in said] or bots[:1]
