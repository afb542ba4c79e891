"""Puts what a built-in bot has to say into the words of the board's language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from random import Random

from games.codenames.actions import MAX_REMARK
from games.codenames.view import CodenamesView
from players.codenames.talk_file import talk_file
from players.local.reasons import Reason
from players.personas import Temperament
from players.profanity import is_offensive

Links = Mapping[str, str]
"""Board words, in order, each with what ties it to the clue. Without a reason that is empty."""


@dataclass(frozen=True)
class TalkPoint:
    """One thing that a bot has to say, before it is put into words."""

    kind: str
    """The name of a table under `lines` in the talk files."""
    words: Links = field(default_factory=dict)
    old_clue: str = ""
    name: str = ""
    chance: float = 0


def link_text(reason: Reason | None, clue: str, word: str, language: str) -> str:
    """What ties a word to a clue, in a few words, or nothing."""
    if reason is None or is_offensive(reason.text, language):
        return ""
    about = "word" if reason.subject == word.lower() else "clue"
    template: str = talk_file(language)["links"][reason.kind][about]
    return template.format(text=reason.text, clue=clue.upper())


def or_hunches(links: Links, language: str) -> Links:
    """The links, with each missing one called a hunch."""
    return {word: link or talk_file(language)["words"]["hunch"] for word, link in links.items()}


def listed(links: Links, language: str) -> str:
    """Words with their reasons. Neighbours that have the same reason share it."""
    linked = talk_file(language)["words"]["linked"]
    items: list[str] = []
    for link, group in groupby(links, key=links.__getitem__):
        words = [word.upper() for word in group]
        items += [linked.format(words=_joined(words, language), link=link)] if link else words
    # A second "and" would blur which words share a reason.
    return _joined(items, language) if len(items) == len(links) else ", ".join(items)


def sentences(view: CodenamesView, temperament: Temperament, points: Sequence[TalkPoint]) -> str:
    """As many of the points as fit in one remark."""
    heard = " ".join(remark.say.message for remark in view.discussion)
    message = ""
    for point in points:
        fields = {
            "words": listed(point.words, view.language),
            "clue": view.turns[-1].clue.upper(),
            "old_clue": point.old_clue.upper(),
            "name": point.name,
            "chance": min(max(5 * round(20 * point.chance), 5), 95),
        }
        templates = talk_file(view.language)["lines"][point.kind][temperament]
        lines = [template.format(**fields) for template in templates]
        # One shuffle per match, stepped through turn by turn, keeps a phrase from coming back soon.
        Random(f"{view.words} {view.seat} {point.kind}").shuffle(lines)
        start = sum(turn.team == view.team for turn in view.turns) % len(lines)
        line = min(lines[start:] + lines[:start], key=heard.count)
        if message and len(message) + len(line) >= MAX_REMARK:
            break
        message = f"{message} {line}".lstrip()
    return message[:MAX_REMARK]


def _joined(items: Sequence[str], language: str) -> str:
    *first, last = items or [""]
    pair: str = talk_file(language)["words"]["pair"]
    return pair.format(first=", ".join(first), last=last) if first else last
