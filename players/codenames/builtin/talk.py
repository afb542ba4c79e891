"""Chooses what a built-in operative has to say. With nothing to add, it stays silent."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from games.codenames.actions import Say
from games.codenames.view import CodenamesView
from players.codenames.builtin.opinion import Opinion
from players.codenames.builtin.phrases import Links, TalkPoint, link_text, or_hunches
from players.codenames.discussion import plan
from players.codenames.listening.reading import Reading, Stance
from players.codenames.listening.wishes import Wishes
from players.local.listener import Listener

_SURE = 0.75
_PLAUSIBLE = 0.12
_CLOSE_RIVAL = 0.2
_MOST_OTHERS = 2


class Talker:
    """The points that one bot's opinion bears out."""

    def __init__(
        self, view: CodenamesView, listener: Listener, opinion: Opinion, wishes: Wishes
    ) -> None:
        self._view = view
        self._listener = listener
        self._opinion = opinion
        self._wishes = wishes
        self._clue = view.turns[-1].clue
        self._knows_clue = listener.knows(self._clue)

    def opening(self, *, shares: bool) -> list[TalkPoint]:
        """Its picks and its reasons, and what it makes of any other word that is pointed at.

        If it `shares`, a teammate who agrees will give the reason for its last pick.
        """
        pointed = dict.fromkeys(self._view.pointing.values(), Stance.OPEN)
        others = {word: pointed[word] for word in pointed if word not in self._opinion.picks}
        verdict = self.verdict(self._shared_pick() if shares else None)
        return [*(self._on_words(others) if self._knows_clue else ()), *verdict]

    def seconding(self, name: str) -> list[TalkPoint]:
        """The pick that the opening left for it to explain."""
        word = self._shared_pick()
        links = self._links([word] if word else [])
        kind = "seconds" if any(links.values()) else "seconds_hunch"
        return [TalkPoint(kind, links, name=name)] if word else []

    def verdict(self, left_out: str | None = None) -> list[TalkPoint]:
        """What the bot would guess, and why."""
        picks, owed = self._opinion.picks, self._opinion.beliefs.owed
        fresh = [word for word in picks if word not in owed and word != left_out]
        if not self._knows_clue:
            points = [TalkPoint("unknown"), TalkPoint("blind", dict.fromkeys(fresh, ""))]
        elif self._view.turns[-1].number == 0:
            ranking = self._opinion.ranking
            avoided = TalkPoint("zero", self._links(ranking[-1:]))
            points = [avoided, TalkPoint("blind", dict.fromkeys(fresh, ""))]
        else:
            points = list(self._reasoned(self._links(fresh)))
        points = [point for point in points if point.words or point.kind == "unknown"]
        for old_clue, words in groupby(filter(owed.__contains__, picks), key=owed.__getitem__):
            points.append(TalkPoint("owed", self._named(words), old_clue))
        return points if picks else [*points, TalkPoint("stop")]

    def last_guess(self) -> list[TalkPoint]:
        """The one guess of a sudden death."""
        return [TalkPoint("sudden_death", self._named(self._opinion.ranking[:1]))]

    def second_opinion(self, earlier: Mapping[str, Say]) -> list[TalkPoint]:
        """Where it differs from the first of the bots before it, which are given by name."""
        (name, first), *others = earlier.items()
        theirs, own = set(plan(self._view, first)), self._own_plan()
        raised = {word for _, say in others for word in theirs ^ set(plan(self._view, say))}
        if doubted := sorted(theirs - {*own, *raised}):
            return [self._odds("doubt", {doubted[0]: ""}, name)]
        if pushed := [word for word in own if word not in theirs | raised]:
            return [self._odds("push", self._named(pushed[:1]), name)]
        return []

    def afterthought(self) -> list[TalkPoint]:
        """The best word that is no pick, when the picks fall short or it comes close to them."""
        turn = self._view.turns[-1]
        is_short = len(self._opinion.picks) < (turn.number or 0) - len(turn.guesses)
        for word in self._runners_up(0 if is_short else _CLOSE_RIVAL)[:1]:
            if is_short:
                return [self._odds("short", {word: ""}, "")]
            if link := self._link(word):
                return [TalkPoint("rival", {word: link})]
        return []

    def rejoinder(self, word: str, name: str, *, is_guessed: bool) -> list[TalkPoint]:
        """Its answer to a bot that differs on a word, true to what the team will do."""
        if word in self._own_plan():
            kind = "insist" if is_guessed else "concede"
        else:
            kind = "accept" if is_guessed else "refuse"
        return [TalkPoint(kind, {word: ""}, name=name)]

    def answer(self, readings: Sequence[Reading]) -> list[TalkPoint]:
        """Its answer to people, which names no word that they have not."""
        stances = {word: stance for each in readings for word, stance in each.stances.items()}
        points = list(self._on_words(stances))
        if any(reading.stop for reading in readings):
            points.append(TalkPoint("stopping"))
        has_guessed = bool(self._view.turns[-1].guesses)
        if set(self._view.uncovered) == set(self._wishes.ruled_out) and not has_guessed:
            return [TalkPoint("cornered", dict.fromkeys(self._opinion.ranking[:1], ""))]
        if points or any(reading.wants_picks for reading in readings):
            return points
        return [TalkPoint("chat" if any(reading.is_chat for reading in readings) else "puzzled")]

    def reply(self, readings: Sequence[Reading], earlier: Say | None) -> list[TalkPoint]:
        """Its answer to people, with its picks if they ask or if what they said changes them."""
        points = self.answer(readings)
        planned = set(plan(self._view, earlier)) if earlier else set()
        if not earlier or planned.intersection(self._wishes.ruled_out):
            return [*points, *self.verdict()]
        if any(reading.wants_others for reading in readings):
            others = self._runners_up(_PLAUSIBLE / 2)[:_MOST_OTHERS]
            return [*points, TalkPoint("others" if others else "no_others", self._named(others))]
        asks = any(reading.wants_picks for reading in readings)
        return [*points, *self.verdict()] if asks else points

    def _shared_pick(self) -> str | None:
        fresh = [word for word in self._opinion.picks if word not in self._opinion.beliefs.owed]
        is_plain = self._knows_clue and self._view.turns[-1].number != 0
        return fresh[-1] if is_plain and len(fresh) > 1 else None

    def _reasoned(self, links: Links) -> Iterator[TalkPoint]:
        ours = self._opinion.beliefs.ours
        sure = {word: link for word, link in links.items() if link and ours[word] >= _SURE}
        likely = {word: link for word, link in links.items() if link and word not in sure}
        yield TalkPoint("sure", sure)
        yield TalkPoint("also" if sure else "likely", likely)
        hunches = {word: "" for word, link in links.items() if not link}
        yield TalkPoint("also_hunch" if sure or likely else "hunch", hunches)

    def _on_words(self, stances: Mapping[str, Stance]) -> Iterator[TalkPoint]:
        by_kind: dict[str, list[str]] = {"dropped": []}  # An objection is acknowledged first.
        for word, stance in stances.items():
            by_kind.setdefault(self._response(word, stance), []).append(word)
        for kind, words in by_kind.items():
            links = self._named(words) if kind in ("agree", "maybe") else dict.fromkeys(words, "")
            if links:
                yield TalkPoint(kind, links)

    def _response(self, word: str, stance: Stance) -> str:
        beliefs = self._opinion.beliefs
        if word in self._view.covered:
            return "covered"
        if word in self._wishes.ruled_out:
            return "dropped" if stance is Stance.AGAINST else "still_out"
        if word in self._opinion.picks and (self._knows_clue or word in beliefs.owed):
            return "agree"
        if stance is Stance.FOR:
            return "defer"
        if not self._knows_clue:
            return "unknown"
        fits = beliefs.meant[word] >= _PLAUSIBLE or word in beliefs.owed or self._link(word)
        return "maybe" if fits else "disagree"

    def _own_plan(self) -> list[str]:
        return plan(self._view, Say(message="", confidence=dict(self._opinion.confidence)))

    def _odds(self, kind: str, links: Links, name: str) -> TalkPoint:
        (word,) = links
        return TalkPoint(kind, links, name=name, chance=self._opinion.beliefs.ours.get(word, 0))

    def _runners_up(self, least: float) -> list[str]:
        meant = self._opinion.beliefs.meant
        rest = (word for word in meant if word not in self._opinion.picks and meant[word] >= least)
        return sorted(rest, key=lambda word: -meant[word]) if self._knows_clue else []

    def _links(self, words: Iterable[str]) -> Links:
        return {word: self._link(word) for word in words}

    def _link(self, word: str) -> str:
        clue = self._opinion.beliefs.owed.get(word, self._clue)
        return link_text(self._listener.reason(clue, word), clue, word, self._view.language)

    def _named(self, words: Iterable[str]) -> Links:
        return or_hunches(self._links(words), self._view.language)
