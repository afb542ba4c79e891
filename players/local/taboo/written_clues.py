"""The model-written clues and descriptions of a card, put as a person would say them."""

import re
from collections.abc import Callable
from itertools import filterfalse

from games.taboo.grammar import grammar
from games.wordforms import words
from players.local.clue_book import BLANK, BLANK_TERM
from players.local.glossary import PARTS
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.reading import content_words, is_content
from players.local.taboo.redaction import GAP, redact

_SOMEONE = re.compile(r"(?:an? )?(?:person|someone|man|woman)\b|.*\bwho\b")
_BEFORE_NOUNS = ("a", "an", "the", "his", "her", "its", "your", "their", "in", "on", "for", "with")
_AFTER_NOUNS = ("that", "who", "with", "you", "for")
_ARTICLE = re.compile(r"\ban? (?=(\w))")


def book_entry(knowledge: Knowledge, target: str) -> str | None:
    """The clue book's entry for the target, in either number."""
    row = knowledge.listener.lookup.row(target)
    if row is None:
        forms = [target, target.removesuffix("s"), f"{target}s"]
    else:  # WINDOW is not WINDOWS, so a word that the table lists is not made plural.
        forms = [target, knowledge.listener.table.words[row]]
    return next(filter(knowledge.book.clues, forms), None)


def book_clues(knowledge: Knowledge, target: str) -> list[str]:
    """The most obvious first. A blank is spelled out, so that it can be read aloud."""
    if (entry := book_entry(knowledge, target)) is None:
        return []
    # A saying fits only the form of the word that it was written for.
    fitting = (clue for clue in knowledge.book.clues(entry) if entry == target or BLANK not in clue)
    # The buzzer passes "sounds like two weeks" for FORTNITE, but the rules do not.
    fair = filterfalse(grammar(knowledge.language).sounds_like.search, fitting)
    return [clue.replace(BLANK, f"[{BLANK_TERM}]") for clue in fair]


def talk_around(knowledge: Knowledge, clue: str, is_allowed: Callable[[str], bool]) -> str:
    """An English clue that avoids a banned word as people do, or "" if that would read badly.

    A describing word is left out, and a noun becomes "thing", "person" or "you-know-what".
    """
    text = redact(clue, is_allowed, "en")
    if text.count(GAP) == 1:
        before, after = text.split(GAP)
        banned = "".join(words(clue.removeprefix(before))[:1])
        is_lone = before[-1:] in " " and after[:1] in " " and clue.startswith(before + banned)
        is_lone &= not after or clue.removeprefix(before + banned).startswith(after)
        stand_in = _stand_in(
            knowledge, banned, "".join(words(before)[-1:]), "".join(words(after)[:1])
        )
        if is_lone and stand_in is not None:
            text = " ".join(f"{before}{stand_in}{after}".split())
            text = _ARTICLE.sub(lambda it: "an " if it[1].lower() in "aeio" else "a ", text)
    is_enough = len(content_words(text, "en")) >= (2 if text != clue else 1)
    return text if is_enough and GAP not in text else ""


def vaguely(clue: str, is_allowed: Callable[[str], bool]) -> str:
    """An English clue with "something" for its one banned word, or "" if that cannot stand in."""
    before, *rest = redact(clue, is_allowed, "en").split(GAP)
    if len(rest) != 1 or rest[0][:1] not in " " or content_words("".join(words(rest[0])[:1]), "en"):
        return ""
    return f"{before}something{rest[0]}"


def _stand_in(knowledge: Knowledge, word: str, before: str, after: str) -> str | None:
    """What to say for a word that stands between two others, or None if nothing fits."""
    part, is_determined = part_of_speech(knowledge, word), before in _BEFORE_NOUNS
    if after and is_content(after, "en"):
        is_describing = part == "a" or (part == "n" and is_determined)
        is_before_noun = part_of_speech(knowledge, after) in ("a", "n")
        return "" if is_describing and is_before_noun and before not in ("and", "or") else None
    if part != "n" or before in ("and", "or"):
        return None
    entry, glossary = knowledge.entry(word), knowledge.glossary
    assert entry is not None
    if after not in _AFTER_NOUNS:
        return "you-know-what" if is_determined and after != "of" else None
    is_person = after == "who" or _SOMEONE.match(glossary.gloss(glossary.starts[entry]).definition)
    is_plural = word.endswith("s") and not glossary.words[entry].endswith("s")
    singular, plural = ("person", "people") if is_person else ("thing", "things")
    return plural if is_plural else singular


def part_of_speech(knowledge: Knowledge, word: str) -> str:
    """One of `PARTS`, or "" for a word that is unknown or often more than one."""
    entry, glossary = knowledge.entry(word), knowledge.glossary
    if entry is None or entry >= glossary.guessable or glossary.parts[entry].max() < 0.75:
        return ""
    return PARTS[int(glossary.parts[entry].argmax())]
