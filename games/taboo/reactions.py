"""Tells a cluer's clues from their reactions, such as "no no", "so close" and "um hang on"."""

import json
import math
import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from games.seats import Bot
from games.taboo.grammar import grammar
from games.taboo.view import TabooView
from games.wordforms import fold, words

_SURE_ENOUGH = 0.65
"""Missing a clue costs more than weighing an idle remark."""
_ONLY_PHRASES = "(only listed phrases)"
_POINTED_AT = 2
"""A reaction may be to either of the newest guesses, as they come in quick succession."""
_MOST_SMALL_TALK = 6
"""Words for each marker. A longer sentence says something, however plain its words."""
_CUSTOM_EMOJI = re.compile(r"<a?:\w+:\d+>")
_STRETCHED = re.compile(r"(\w)\1{2,}")
_GAP = re.compile(r"_{2,}")
_PICTURE = re.compile("[\U0001f300-\U0001f43f\U0001f680-\U0001f6ff]")
"""Emoji of weather, plants, food, games, animals and vehicles. Faces and hands are reactions."""


class Pointer(StrEnum):
    """How a reaction says that the answer is related to a wrong guess."""

    LONGER = "longer"
    SHORTER = "shorter"
    FORM = "form"
    NEAR = "near"


class CardTalk(NamedTuple):
    """What has been said about a card, as a guesser should take it."""

    clues: tuple[str, ...]
    wrong: tuple[str, ...] = ()
    pointer: Pointer | None = None
    """From the newest reaction that had one, unless a clue without one has come since."""
    pointed_at: tuple[str, ...] = ()
    """The wrong guesses that `pointer` is about."""


@dataclass(frozen=True)
class _Phrases:
    """A language's lists from reaction_words/."""

    opening: re.Pattern[str]
    marker: re.Pattern[str]
    pointers: dict[Pointer, re.Pattern[str]]
    denial: re.Pattern[str]
    small_talk: frozenset[str]
    open_ends: frozenset[str]


def talk_in(view: TabooView) -> CardTalk:
    """What has been said about the card in play."""
    if isinstance(view.cluer_was, Bot):  # A bot says nothing but clues.
        return CardTalk(tuple(view.clues), tuple(view.wrong_guesses))
    last_target = next((play.card.target for play in [*view.turn_plays.values()][-1:]), "")
    said = ((remark.text, remark.is_clue) for remark in view.remarks)
    return _sorted(said, view.language, last_target)


def talk_of(remarks: Sequence[str], wrong: Sequence[str], language: str) -> CardTalk:
    """The same from a list of the cluer's remarks and a list of wrong guesses."""
    return _sorted(in_order(remarks, wrong), language, "")


def in_order(remarks: Sequence[str], wrong: Sequence[str]) -> list[tuple[str, bool]]:
    """Each text and whether the cluer said it, taking their last remark to follow the guesses."""
    said = [(text, True) for text in remarks]
    said[-1:-1] = [(guess, False) for guess in wrong]
    return said


def is_reaction(text: str, language: str) -> bool:
    """Whether a remark of the cluer's says nothing of its own about the answer."""
    return reaction_chance(text, language) > _SURE_ENOUGH


@lru_cache(maxsize=1024)
def reaction_chance(text: str, language: str) -> float:
    """The listed phrases decide a plain case, and any fitted weights decide the others."""
    if _phrases(language) is None or _GAP.search(text) or _PICTURE.search(text):
        return 0.0
    if not _plain(text):
        return 1.0
    if is_unfinished(text, language):
        return 0.0
    found = signs(text, language)
    if _ONLY_PHRASES in found or (weights := _weights(language)) is None:
        return float(_ONLY_PHRASES in found)
    odds = sum(weights.get(sign, 0) for sign in found)
    return (1 + math.tanh(odds / 2)) / 2


def signs(text: str, language: str) -> set[str]:
    """A remark's words and pairs of words, and how much of it the listed phrases cover."""
    phrases, plain = _phrases(language), _plain(text)
    assert phrases is not None
    said = plain.split()
    rest, markers = phrases.marker.subn("", plain)
    others = sum(word not in phrases.small_talk for word in rest.split())
    is_brief = len(rest.split()) <= _MOST_SMALL_TALK * markers
    counts = f"{min(len(said), 9)} words", f"{min(others, 4)} others", f"{min(markers, 2)} markers"
    return {
        *said,
        *map(" ".join, pairwise(["<", *said, ">"])),
        *(f"({count})" for count in (*counts, f"{counts[1]}, {counts[2]}")),
        *([_ONLY_PHRASES] if markers and is_brief and not others else []),
    }


def is_unfinished(text: str, language: str) -> bool:
    """Whether a remark plainly breaks off, as "not hate but" does."""
    phrases = _phrases(language)
    if phrases is None:
        return False
    return phrases.marker.sub("|", _plain(text)).rpartition(" ")[2] in phrases.open_ends


def small_talk_share(text: str, language: str) -> float:
    """The share of a remark's words that a reaction could have."""
    phrases, plain = _phrases(language), _plain(text)
    if phrases is None or not plain:
        return 0.0
    rest = phrases.marker.sub("", plain).split()
    return 1 - sum(word not in phrases.small_talk for word in rest) / len(plain.split())


def without_opening(clue: str, language: str) -> str:
    """A clue without the "um", "no no" or "nice one" that it begins with."""
    phrases = _phrases(language)
    return (phrases.opening.sub("", clue) if phrases else clue) or clue


def _sorted(said: Iterable[tuple[str, bool]], language: str, last_target: str) -> CardTalk:
    talk = CardTalk(())
    for text, is_from_cluer in said:
        if not is_from_cluer:
            talk = talk._replace(wrong=(*talk.wrong, text))
            continue
        # "Yes, pizza, well done" is still about the card before.
        judged = text if talk.clues else _without(last_target, text)
        # "Close, but it has stripes" is a reaction and then a clue.
        opening = re.split(r"[,.!;]| but ", judged)[0]
        is_clue = not is_reaction(judged, language)
        if is_clue:
            talk = CardTalk((*talk.clues, text), talk.wrong)
        reaction = opening if is_clue else judged
        if talk.wrong and (pointer := _pointer(reaction, language)):
            talk = talk._replace(pointer=pointer, pointed_at=talk.wrong[-_POINTED_AT:])
    return talk


def _without(target: str, text: str) -> str:
    return re.sub(rf"\b{re.escape(fold(target))}s?\b", "", fold(text)) if target else text


def _pointer(text: str, language: str) -> Pointer | None:
    phrases, plain = _phrases(language), _plain(text)
    if phrases is None or not is_reaction(text, language) or phrases.denial.search(plain):
        return None
    return next((kind for kind, said in phrases.pointers.items() if said.search(plain)), None)


def _plain(text: str) -> str:
    """Folded words with single spaces, no apostrophes and no stretched letters."""
    bare = fold(_CUSTOM_EMOJI.sub("", text)).replace("'", "")
    return " ".join(words(_STRETCHED.sub(r"\1", bare)))


@cache
def _weights(language: str) -> dict[str, float] | None:
    """The log-odds of a reaction that each of `signs` adds."""
    fitted = files(__package__).joinpath(f"reaction_weights_{language}.json")
    return dict(json.loads(fitted.read_bytes())) if fitted.is_file() else None


@cache
def _phrases(language: str) -> _Phrases | None:
    paths = {path.name: path for path in (files(__package__) / "reaction_words").iterdir()}
    if (path := paths.get(f"{language}.toml")) is None:
        return None
    own = tomllib.loads(path.read_text("utf-8"))
    markers = " ".join((own["interjections"], own["markers"], *own["pointers"].values()))
    return _Phrases(
        opening=re.compile(rf"^\W*(?:{_any_of(own['interjections'])}[\s,.!?]*)+", re.IGNORECASE),
        marker=re.compile(_any_of(markers)),
        pointers={kind: re.compile(_any_of(own["pointers"][kind])) for kind in Pointer},
        denial=re.compile(_any_of(own["denials"])),
        small_talk=frozenset(own["small_talk"].split()) | grammar(language).function_words,
        open_ends=frozenset(own["open_ends"].split()),
    )


def _any_of(listed: str) -> str:
    """A pattern for any listed phrase, the longest first. Its last letter may be repeated."""
    phrases = sorted(set(listed.split()), key=lambda phrase: (-len(phrase), phrase))
    return rf"\b(?:{'|'.join(phrase.replace('_', ' ') + '+' for phrase in phrases)})\b"
