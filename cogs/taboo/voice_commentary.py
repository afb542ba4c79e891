"""Which of its lines the spoken host says in Taboo. It sees only events and the public view."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.voice.lines import MINUS, OR
from bot.voice.names import spoken_list, spoken_name, spoken_names
from bot.voice.spoken_host import SpokenHost
from cogs.taboo import voice_lines as lines
from games.core import CONCEDED
from games.seats import Bot, Person
from games.taboo.actions import Result
from games.taboo.appeals import grounds, jury
from games.taboo.events import AppealDecided
from games.taboo.reasons import Reason, Why
from games.taboo.setup import PARTY, Mode
from games.taboo.view import PendingAppeal, Play, TabooView, earnings, side

A_GREAT_TURN = 5
MOST_NAMED = 4


class TabooCommentary:
    """Puts one match's turns, cards, appeals and scores into sentences."""

    def __init__(self, host: SpokenHost) -> None:
        self._word, self._has_said = host.word, host.has_said
        self._leaders: list[str] = []
        self._round = 0

    def turn(self, view: TabooView, heard: Sequence[Person]) -> Iterator[str]:
        word, cluer, name = self._word, view.cluer_was, spoken_name(view.cluer_was)
        if view.round != self._round:
            self._round = view.round
            if view.round > 1:
                is_last = view.round == view.options.rounds
                yield word(lines.LAST_ROUND if is_last else lines.ROUND, round=view.round)
        if view.cluer.team != PARTY:
            yield word(lines.UP_FOR_TEAM, name=name, team=view.cluer.team.title())
        else:
            yield word(lines.BOT_UP_NEXT if isinstance(cluer, Bot) else lines.UP_NEXT, name=name)
        if isinstance(cluer, Bot):
            yield word(lines.COUNTDOWN)
        elif cluer not in heard:
            yield word(lines.PRESS_BEGIN)
        elif self._has_said(lines.HOW_TO_BEGIN):
            yield word(lines.SAY_READY)
        else:
            yield from map(word, (lines.CARDS_BY_DM, lines.HOW_TO_BEGIN))

    def card(self, play: Play) -> Iterator[str]:
        word, card = self._word, play.card.target
        name = spoken_name(play.by or play.cluer)
        match play.result:
            case Result.GUESSED:
                yield word(lines.GUESSED, name=name, card=card)
            case Result.BUZZED if play.reason == Reason(kind=Why.ON_THE_CARD, entry=card):
                yield word(lines.SAID_THE_CARD, name=name, card=card)
            case Result.BUZZED:
                foul = lines.BUZZED_BY if play.by else lines.BUZZED
                # A voice may spell out a word in capitals.
                reason = play.reason.english.capitalize() if play.reason else ""
                yield word(foul, name=name, reason=reason)
                yield word(lines.THE_CARD_WAS, card=card)
            case Result.SKIPPED:
                yield word(lines.SKIPPED, card=card)
            case Result.TIMED_OUT:
                yield word(lines.TIME_UP)
                yield word(lines.THE_LAST_CARD_WAS, card=card)
            case Result.VOID:
                yield word(lines.WITHDRAWN, card=card)

    def haul(self, view: TabooView) -> str:
        cards = sum(play.result is Result.GUESSED for play in view.turn_plays.values())
        several = lines.MANY_CARDS if cards >= A_GREAT_TURN else lines.CARDS
        wordings = {0: lines.NO_CARDS, 1: lines.ONE_CARD}.get(cards, several)
        return self._word(wordings, name=spoken_name(view.cluer_was), cards=cards)

    def review(self, view: TabooView, heard: Sequence[Person]) -> Iterator[str]:
        if view.hearing:
            yield from self._appeal(view, view.hearing, heard)
        elif heard and not any(grounds(view)):
            yield self._word(lines.SAY_CONTINUE)
        elif heard:
            is_known = self._has_said(lines.HOW_TO_APPEAL)
            yield self._word(lines.ANY_APPEALS if is_known else lines.HOW_TO_APPEAL)

    def decision(self, decided: AppealDecided) -> str:
        play = decided.play
        changes = {Result.GUESSED: lines.NOW_COUNTS, Result.BUZZED: lines.NOW_A_FOUL}
        wordings = changes.get(play.result, lines.NOW_VOID) if decided.upheld else lines.REJECTED
        return self._word(wordings, card=play.card.target, name=spoken_name(play.by or play.cluer))

    def score(self, view: TabooView, turn: Sequence[Play]) -> Iterator[str]:
        word, standings = self._word, _standings(view)
        leaders = [name for name, points in standings if points == standings[0][1]]
        before, self._leaders, top = self._leaders, leaders, _number(standings[0][1])
        if not any(earnings(turn, view.options).values()):
            yield word(lines.SAME_SCORE)
        elif len(leaders) == len(standings):
            yield word(lines.LEVEL, points=top)
        elif view.options.mode is Mode.TEAMS:
            lead = lines.TEAM_LEADS if before == leaders else lines.TEAM_TAKES_THE_LEAD
            yield word(lead, team=leaders[0], points=top, other_points=standings[1][1])
        else:
            alone = lines.LEADS if before == leaders else lines.TAKES_THE_LEAD
            wordings = lines.SHARE_THE_LEAD if len(leaders) > 1 else alone
            yield word(wordings, names=spoken_list(leaders), points=top)
            yield word(lines.THE_REST, scores=_scores(standings[len(leaders) :]))

    def result(self, view: TabooView) -> Iterator[str]:
        assert view.outcome is not None
        word, standings = self._word, _standings(view)
        winners = [
            who for at, who in sorted(view.seating.items()) if side(at) in view.outcome.winners
        ]
        leader, points = standings[0][0], _number(standings[0][1])
        yield word(lines.MATCH_OVER)
        if not winners:
            yield word(lines.DRAW, points=points)
        elif view.outcome.reason == CONCEDED:
            yield word(lines.WINS_BY_CONCESSION, names=spoken_names(winners))
        elif view.options.mode is Mode.TEAMS:
            scores = {"points": points, "other_points": standings[1][1]}
            yield word(lines.TEAM_WINS, team=leader, names=spoken_names(winners), **scores)
        else:
            wordings = lines.WINS if len(winners) == 1 else lines.WIN_TOGETHER
            yield word(wordings, names=spoken_names(winners), points=points)
            yield word(lines.THE_REST, scores=_scores(standings[len(winners) :]))

    def _appeal(
        self, view: TabooView, hearing: PendingAppeal, heard: Sequence[Person]
    ) -> Iterator[str]:
        appeal, play = hearing.appeal, view.plays[hearing.appeal.card]
        fields = {"name": spoken_name(hearing.by), "card": play.card.target}
        if appeal.remark is not None:
            guesser = spoken_name(play.remarks[appeal.remark].by)
            yield self._word(lines.CLAIMS_RIGHT_GUESS, guesser=guesser, **fields)
        elif appeal.result is Result.BUZZED:
            yield self._word(lines.CLAIMS_FOUL, **fields)
        elif play.result is Result.BUZZED:
            yield self._word(lines.CLAIMS_WRONG_BUZZ, **fields)
        else:
            yield self._word(lines.CLAIMS_WRONG_GUESS, **fields)
        jurors = [view.seating[seat] for seat in jury(view.seating, hearing)]
        if asked := [who for who in jurors if who in heard]:
            yield self._word(lines.ASK_JURY, names=spoken_names(asked[:MOST_NAMED], OR))
        elif people := [who for who in jurors if isinstance(who, Person)]:
            yield self._word(lines.JURY_MUST_PRESS, names=spoken_names(people[:MOST_NAMED], OR))


def _standings(view: TabooView) -> list[tuple[str, int]]:
    """Each side's spoken name and score, best first."""
    names = {
        side(seat): spoken_name(who) if seat.team == PARTY else seat.team.title()
        for seat, who in view.seating.items()
    }
    return sorted(((names[it], n) for it, n in view.scores.items()), key=lambda row: -row[1])


def _scores(standings: Sequence[tuple[str, int]]) -> str:
    """The best few scores in words, with those who are level named together."""
    return ", ".join(
        lines.SCORE.format(names=spoken_list(name for name, _ in rows), points=_number(points))
        for points, rows in groupby(standings[:MOST_NAMED], key=lambda row: row[1])
    )


def _number(points: int) -> str:
    return MINUS.format(number=-points) if points < 0 else str(points)
