"""Chooses what a built-in operative says, and words it."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

from games.codenames.actions import MAX_REMARK
from games.codenames.view import CodenamesView
from games.seats import Person
from games.wordforms import fold, lexicon, words
from players.codenames.builtin.opinion import Opinion
from players.personas import Temperament

_SURE = 0.8
_PLAUSIBLE = 0.12
_MOST_NAMED = 3
_INTERESTS = {
    Temperament.BOLD: ("owed", "surest", "rival", "shakiest", "outsider", "clear"),
    Temperament.CAREFUL: ("rival", "shakiest", "clear", "owed", "outsider", "surest"),
    Temperament.LATERAL: ("outsider", "owed", "rival", "shakiest", "surest", "clear"),
}


@dataclass(frozen=True)
class TalkPoint:
    """One thing that a bot has to say, before it is put into words."""

    kind: str
    """The name of a table in the `talk_*.toml` files."""
    words: tuple[str, ...] = ()
    old_clue: str = ""


def opening(view: CodenamesView, opinions: Sequence[Opinion]) -> str:
    """The last bot's opening remark, which avoids repeating what the earlier bots say."""
    said = _verdict(opinions[0])
    taken = list(said)
    for opinion in opinions[1:]:
        kinds = {point.kind for point in taken}
        named = {point.words for point in taken[len(_verdict(opinions[0])) :]}
        fresh = (t for t in _asides(opinion) if t.kind not in kinds and t.words not in named)
        said = sorted(fresh, key=lambda t: _INTERESTS[opinion.temperament].index(t.kind))[:1]
        taken += said
    return _phrase(view, opinions[-1].temperament, said)


def revision(view: CodenamesView, opinion: Opinion) -> str:
    """A bot restates its picks, unless a teammate already has."""
    others = (remark.say.message for remark in view.discussion if remark.seat != view.seat)
    if not opinion.picks or any(opinion.picks[0].upper() in message for message in others):
        return ""
    return _phrase(view, opinion.temperament, [TalkPoint("insist", tuple(opinion.picks))])


def reply(view: CodenamesView, opinion: Opinion) -> str:
    """A bot's opinion of the words that a person last named, or else its own picks."""
    remarks = (r.say.message for r in reversed(view.discussion) if isinstance(r.by, Person))
    named = _named(next(remarks, ""), view)[:_MOST_NAMED]
    by_kind: dict[str, tuple[str, ...]] = {}
    for word in named:
        kind = _stance(word, opinion)
        by_kind[kind] = (*by_kind.get(kind, ()), word)
    points = [TalkPoint(kind, group) for kind, group in by_kind.items()]
    if not named or not opinion.picks:
        points += _verdict(opinion)
    elif opinion.picks[0] not in named:
        points.append(TalkPoint("prefer", (opinion.picks[0],)))
    return _phrase(view, opinion.temperament, points)


def _stance(word: str, opinion: Opinion) -> str:
    if word not in opinion.confidence:
        return "covered"
    if word in opinion.picks:
        return "agree"
    is_plausible = opinion.beliefs.meant[word] >= _PLAUSIBLE or word in opinion.beliefs.owed
    return "maybe" if is_plausible else "disagree"


def _named(message: str, view: CodenamesView) -> list[str]:
    """The board words in a message, inflected or not, in the order of the board."""
    spoken = words(message)
    text = f" {fold(' '.join(spoken))} "
    lemmas = {lemma for word in spoken for lemma in lexicon(view.language).lemmas(word)}
    return [
        word
        for word in view.words
        if f" {fold(' '.join(words(word)) or word)} " in text or fold(word) in lemmas
    ]


def _verdict(opinion: Opinion) -> list[TalkPoint]:
    """What the bot would guess, and how firmly."""
    beliefs = opinion.beliefs
    if not opinion.picks:
        return [TalkPoint("stop")]
    fresh = [word for word in opinion.picks if word not in beliefs.owed]
    sure = tuple(word for word in fresh if beliefs.ours[word] >= _SURE)
    unsure = tuple(word for word in fresh if word not in sure)
    points = [TalkPoint("sure", sure)] if sure else []
    if unsure:
        is_stab = not sure and beliefs.meant[unsure[0]] < 0.3
        points.append(TalkPoint("stab" if is_stab else "also" if sure else "likely", unsure))
    return points + [point for point in _asides(opinion) if point.kind == "owed"]


def _asides(opinion: Opinion) -> Iterator[TalkPoint]:
    """Every side remark that the numbers bear out."""
    beliefs, picks = opinion.beliefs, opinion.picks
    if owed := [word for word in picks if word in beliefs.owed]:
        yield TalkPoint("owed", (owed[0],), beliefs.owed[owed[0]])
    if not picks:
        return
    if beliefs.ours[picks[0]] >= _SURE and len(picks) > 1:
        yield TalkPoint("surest", (picks[0],))
    if beliefs.ours[picks[-1]] < _SURE:
        yield TalkPoint("shakiest", (picks[-1],))
    rest = sorted(opinion.ranking[len(picks) :], key=lambda word: -beliefs.meant[word])
    tempting = [word for word in rest if beliefs.meant[word] >= _PLAUSIBLE]
    if tempting:
        yield TalkPoint("rival", (tempting[0],))
        yield TalkPoint("outsider", (tempting[:2][-1],))
    elif beliefs.ours[picks[-1]] >= _SURE:
        yield TalkPoint("clear")


def _phrase(view: CodenamesView, temperament: Temperament, points: Sequence[TalkPoint]) -> str:
    book = _phrase_book(view.language)
    heard = " ".join(remark.say.message for remark in view.discussion)
    sentences = []
    for point in points:
        *first, last = [word.upper() for word in point.words] or [""]
        fields = {
            "words": f"{', '.join(first)} {book['and']} {last}" if first else last,
            "clue": view.turns[-1].clue.upper(),
            "old_clue": point.old_clue.upper(),
        }
        lines = [line.format(**fields) for line in book[point.kind][temperament]]
        # One shuffle per match, stepped through turn by turn, keeps a phrase from coming back soon.
        Random(f"{view.words} {view.seat} {point.kind}").shuffle(lines)
        start = sum(turn.team == view.team for turn in view.turns) % len(lines)
        sentences.append(min(lines[start:] + lines[:start], key=lambda line: line in heard))
    return " ".join(sentences)[:MAX_REMARK]


@cache
def _phrase_book(language: str) -> Mapping[str, Any]:
    return tomllib.loads(
        files(__package__).joinpath("data", f"talk_{language}.toml").read_text(encoding="utf-8")
    )
