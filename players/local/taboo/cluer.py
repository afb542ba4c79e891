"""Clues for any card: its definitions, its category and what goes with it."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain, combinations, count, islice
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from games.wordforms import fold, words
from players.local.taboo.associations import associations, likeness, most_telling, senses
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.reading import content_words, is_content
from players.local.taboo.redaction import GAP, redact

_GROUP = 4
_FAMILIAR = 3.4
_CLOSE = 0.5
_RECENT_GUESSES = 4


class Wording(NamedTuple):
    think: str
    kind: str
    synonym: str
    close: str
    narrower: str
    halves: str
    stumped: str
    vague_kinds: str
    """Categories too wide to help."""


@cache
def _wording(language: str) -> Wording:
    text = files(__package__).joinpath("data/wording.toml").read_text(encoding="utf-8")
    return Wording(**tomllib.loads(text)[language])


class Cluer:
    """One card at one moment of its play."""

    def __init__(
        self,
        knowledge: Knowledge,
        target: str,
        taboo: Sequence[str],
        given: Sequence[str],
        wrong: Sequence[str],
    ) -> None:
        self._knowledge = knowledge
        self._language = knowledge.language
        self._wording = _wording(knowledge.language)
        self._target = target
        self._taboo = tuple(taboo)
        self._given = given
        self._said = set(map(fold, given))
        self._wrong = wrong[-_RECENT_GUESSES:]
        self._senses = senses(knowledge, target, taboo)
        self._spent = set(knowledge.rows(" ".join((*given, *wrong))))

    def clues(self) -> Iterator[str]:
        """Best first and without end. None was given before."""
        said = self._said
        for clue in chain(self._fresh(), self._reshuffled()):
            is_new = fold(clue) not in said
            said.add(fold(clue))
            if is_new and not self._is_banned(clue):
                yield clue[0].upper() + clue[1:]
        # A card may ban every one of these, so they are left to the caller, who can give up.
        shrugs = map(self._wording.stumped.format, count(1))
        yield from (clue for clue in shrugs if fold(clue) not in said)

    def _fresh(self) -> Iterator[str]:
        """Clues that say something new. Definitions and associations take turns."""
        turn = len(self._given)
        if turn % 3 == 2 and (halves := self._halves()):
            yield halves
        while True:
            definition = self._definition() if turn % 2 == 0 else ""
            is_telling = len(content_words(definition, self._language)) - definition.count(GAP) >= 4
            lead = definition or self._reaction() or self._category()
            self._spend(lead)
            group = self._group(0 if is_telling else _GROUP - bool(lead), [*self._given, lead])
            if not lead and not group:
                return
            yield self._joined(lead, group)

    def _joined(self, lead: str, group: Sequence[str]) -> str:
        if not group:
            return lead
        listed = self._wording.think.format(", ".join(group))
        if self._is_banned(listed):
            listed = ", ".join(group).capitalize()
        stop = "" if lead.endswith(("?", GAP)) else "."
        return f"{lead}{stop} {listed}" if lead else listed

    def _reshuffled(self) -> Iterator[str]:
        pool = list(self._associations)
        groups = (group for size in range(3, len(pool)) for group in combinations(pool, size))
        return map(", ".join, groups)

    def _definition(self) -> str:
        texts = [redact(s.definition, self._is_allowed, self._language) for s in self._senses[:3]]
        return next((text for text in texts if self._is_news(text)), "")

    def _reaction(self) -> str:
        """Tells the guessers that their last try was warm."""
        for guess in self._wrong[-1:]:
            # Only a word of our own vocabulary is repeated, never whatever somebody typed.
            entry = self._knowledge.glossary.entries.get(fold(guess))
            if entry is None or entry >= self._knowledge.glossary.guessable:
                continue
            word = self._knowledge.glossary.words[entry]
            if any(fold(sense.kind) == fold(word) for sense in self._senses):
                text = self._wording.narrower.format(word)
            elif likeness(self._knowledge, word, self._target) >= _CLOSE:
                text = self._wording.close.format(word)
            else:
                continue
            if not self._is_banned(text) and not any(fold(text) in said for said in self._said):
                return text
        return ""

    def _category(self) -> str:
        vague = self._wording.vague_kinds.split()
        for sense in [sense for sense in self._senses if sense.kind or sense.synonyms][:1]:
            options = [(self._wording.synonym, word) for word in sense.synonyms.split(",")]
            for form, word in (*options, (self._wording.kind, sense.kind)):
                is_plain = word not in vague and word.islower()
                is_useful = is_plain and self._is_familiar(word) and self._is_news(word)
                if is_useful and not self._is_banned(form.format(word)):
                    return form.format(word)
        return ""

    def _halves(self) -> str:
        halves = words(self._target)
        if len(halves) != 2:
            return ""
        pools = (associations(self._knowledge, half, ()) for half in halves)
        hints = [", ".join(islice(filter(self._is_allowed, pool), 2)) for pool in pools]
        return self._wording.halves.format(*hints) if all(hints) else ""

    def _group(self, size: int, heard: Sequence[str]) -> list[str]:
        group: list[str] = []
        if not size:
            return group
        options = {word: pull for word, pull in self._associations.items() if self._is_news(word)}
        for word in most_telling(self._knowledge, self._target, options, heard, self._wrong):
            if not (group and self._knowledge.clashes(word, group[0], tuple(group))):
                group.append(word)
                self._spend(word)
                if len(group) == size:
                    break
        return group

    @cached_property
    def _associations(self) -> dict[str, float]:
        context = list(self._taboo[:8])
        for sense in self._senses[:1]:
            context += content_words(sense.definition, self._language)[:3]
        found = associations(self._knowledge, self._target, context)
        return {word: pull for word, pull in found.items() if self._is_allowed(word)}

    def _spend(self, text: str) -> None:
        self._spent.update(self._knowledge.rows(text))

    def _is_news(self, text: str) -> bool:
        rows = self._knowledge.rows(text)
        return 2 * len(set(rows) - self._spent) > len(rows)

    def _is_familiar(self, text: str) -> bool:
        rows = self._knowledge.rows(text)
        familiarity = self._knowledge.listener.table.familiarity[rows]
        return len(rows) == len(words(text)) and bool((familiarity >= _FAMILIAR).all())

    def _is_allowed(self, word: str) -> bool:
        return not self._is_banned(word) and not (
            is_content(word, self._language) and _looks_alike(word, self._target)
        )

    def _is_banned(self, text: str) -> bool:
        return self._knowledge.clashes(text, self._target, self._taboo)


def _looks_alike(word: str, target: str) -> bool:
    """The buzzer passes "lull" for LULLABY and "moustache" for MUSTACHE. A person would frown."""
    short, long = sorted((fold(word), fold(target)), key=len)
    if len(short) < 4:
        return len(short) == 3 and long.startswith(short)
    is_respelt = Levenshtein.normalized_similarity(short, long) > 0.8
    return is_respelt or short in long or short[:5] == long[:5]


def taboo_words(knowledge: Knowledge, target: str, wanted: int) -> list[str]:
    """The most obvious clues, of which none is a form of another. Fewer for an unknown word."""
    context = []
    for sense in senses(knowledge, target, ())[:1]:
        context = content_words(f"{sense.definition} {sense.kind}", knowledge.language)[:6]
    found: list[str] = []
    for word in associations(knowledge, target, context):
        if len(found) == wanted:
            break
        pairs = (pair for other in (target, *found) for pair in ((word, other), (other, word)))
        if not any(knowledge.clashes(*pair) or _looks_alike(*pair) for pair in pairs):
            found.append(word)
    return found
