"""Clues for any card: those written for it, and then its category and what goes with it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, count, filterfalse, islice

from games.wordforms import fold, words
from players.local.clue_book import BLANK_TERM, stem
from players.local.glossary import Gloss
from players.local.taboo.associations import (
    associations,
    fit,
    likeness,
    looks_alike,
    most_telling,
    senses,
)
from players.local.taboo.card_words import book_associations
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.reading import content_words, is_content
from players.local.taboo.redaction import GAP, redact
from players.local.taboo.wording import wording
from players.local.taboo.written_clues import book_clues, talk_around, vaguely

_GROUP = 4
_FAMILIAR = 3.4
_CLOSE = 0.5
_KIND = 0.25
_RECENT_GUESSES = 4
_TELLING = 4
"""A description with fewer telling words than this is followed by associations."""


class Cluer:
    """Makes the clues for one card, given what has been said about it so far."""

    def __init__(
        self,
        knowledge: Knowledge,
        target: str,
        taboo: Sequence[str],
        given: Sequence[str],
        wrong: Sequence[str],
        hints: Sequence[str] = (),
        heard: Sequence[str] = (),
    ) -> None:
        """`hints` are the card's own, and `heard` the clues that it had in earlier matches."""
        self._hints = hints
        self._heard = set(map(fold, heard))
        self._knowledge = knowledge
        self._language = knowledge.language
        self._wording = wording(knowledge.language)
        self._target = target
        self._taboo = tuple(taboo)
        self._given = given
        self._said = set(map(fold, given))
        self._wrong = wrong[-_RECENT_GUESSES:]
        self._senses = senses(knowledge, target, taboo)
        self._spent = set(knowledge.rows(" ".join((*given, *wrong))))

    def clues(self) -> Iterator[str]:
        """An endless run of clues that have not been given yet, best first."""
        said = self._said
        for clue in chain(self._prepared(), self._fresh(), self._reshuffled()):
            is_new = fold(clue) not in said
            said.add(fold(clue))
            if is_new and not self._is_banned(clue):
                yield _capitalised(clue)
        # A card may ban every one of these, so they are left to the caller, who can give up.
        shrugs = map(self._wording.stumped.format, count(1))
        yield from (clue for clue in shrugs if fold(clue) not in said)

    def _prepared(self) -> Iterator[str]:
        """Whole clues that say something new. Those that the server has heard come last."""
        told = self._stems(" ".join(self._given)) | {BLANK_TERM}
        repeats: list[str] = []
        for clue in chain(self._written(), repeats):
            stems = self._stems(clue) - {BLANK_TERM}
            is_new = 3 * len(stems - told) >= 2 * len(stems) > 0
            if not is_new or self._is_banned(clue):
                continue
            if clue not in repeats and any(it.endswith(fold(clue)) for it in self._heard):
                repeats.append(clue)
                continue
            told |= stems
            self._spend(clue)
            yield self._joined(self._reaction(), _capitalised(clue))

    def _written(self) -> Iterator[str]:
        """The book's clues as they stand, the card's hints, and then those that need rewording."""
        book = book_clues(self._knowledge, self._target)
        fits = {
            clue: fit(self._knowledge, clue, self._taboo) - 0.03 * place
            for place, clue in enumerate(book)
        }
        book.sort(key=lambda clue: -fits[clue])
        whole = [clue for clue in book if all(map(self._is_allowed, words(clue)))]
        yield from whole
        yield from self._hints
        barred = [clue for clue in book if clue not in whole and BLANK_TERM not in clue]
        if self._language == "en":
            yield from (talk_around(self._knowledge, clue, self._is_allowed) for clue in barred)
        yield from filter(self._is_telling, self._descriptions)
        if self._language == "en":
            yield from (vaguely(clue, self._is_allowed) for clue in (*barred, *self._definitions))

    def _fresh(self) -> Iterator[str]:
        """Clues that say something new. Definitions and associations take turns."""
        turn = len(self._given)
        if turn % 3 == 2 and (halves := self._halves()):
            yield halves
        while True:
            definition = self._definition() if turn % 2 == 0 else ""
            lead = definition or self._reaction() or self._category() or self._comparison()
            self._spend(lead)
            size = 0 if self._is_telling(definition) else _GROUP - bool(lead)
            group = self._group(size, [*self._given, lead])
            if not lead and not group:
                return
            yield self._joined(lead, self._listed(group))

    def _joined(self, lead: str, rest: str) -> str:
        stop = "" if lead.endswith(("?", GAP)) else "."
        return f"{lead}{stop} {rest}" if lead and rest else lead or rest

    def _listed(self, group: Sequence[str]) -> str:
        if not group:
            return ""
        listed = self._wording.last_joint.join(filter(None, (", ".join(group[:-1]), group[-1])))
        ways = self._wording.think
        turn = len(self._given) % len(ways)
        sentences = (way.format(listed) for way in (*ways[turn:], *ways[:turn]))
        return next(filterfalse(self._is_banned, sentences), listed.capitalize())

    def _reshuffled(self) -> Iterator[str]:
        pool = list(self._associations)
        groups = (group for size in range(3, len(pool)) for group in combinations(pool, size))
        return map(self._listed, groups)

    def _definition(self) -> str:
        return next(filter(self._is_news, self._descriptions), "")

    @cached_property
    def _descriptions(self) -> list[str]:
        """The definitions, without the card's words."""
        if self._language == "en":
            return [talk_around(self._knowledge, it, self._is_allowed) for it in self._definitions]
        return [redact(it, self._is_allowed, self._language) for it in self._definitions[:3]]

    @cached_property
    def _definitions(self) -> list[str]:
        glossary, entry = self._knowledge.glossary, self._knowledge.entry(self._target)
        own = [] if entry is None else glossary.senses(entry)
        written = {glossary.gloss(sense) for sense in own if glossary.is_written[sense]}
        texts = [sense.definition for sense in self._senses if sense in written]
        # The dictionary is for words that nothing else describes, in their likeliest sense.
        if not texts and not book_clues(self._knowledge, self._target):
            texts = [self._plainly(sense) for sense in self._senses[:1]]
        return texts

    def _plainly(self, sense: Gloss) -> str:
        """A dictionary's definition without its jargon, or "" if too little is left."""
        text = sense.definition
        for pattern, plain in self._wording.bookish.items():
            text = re.sub(pattern, plain, text)

        def is_plain(word: str) -> bool:
            return self._is_familiar(word) or not is_content(word, self._language)

        return talk_around(self._knowledge, text, is_plain)

    def _is_telling(self, text: str) -> bool:
        return len(content_words(text, self._language)) - text.count(GAP) >= _TELLING

    def _stems(self, text: str) -> set[str]:
        return {stem(word, self._language) for word in content_words(fold(text), self._language)}

    def _reaction(self) -> str:
        """Tells the guessers that their last try was warm."""
        for guess in self._wrong[-1:]:
            # Only a word of our own vocabulary is repeated, never whatever somebody typed.
            if not self._is_everyday(guess):
                continue
            word = self._knowledge.glossary.words[self._knowledge.glossary.entries[fold(guess)]]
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
                # A dictionary also knows senses that nobody means: a BAT is "a kind of turn".
                near = likeness(self._knowledge, "".join(words(word)[-1:]), self._target)
                is_apt = near >= (_KIND if form == self._wording.kind else _CLOSE)
                is_useful = is_plain and is_apt and self._is_familiar(word) and self._is_news(word)
                if is_useful and not self._is_banned(form.format(word)):
                    return form.format(word)
        return ""

    def _comparison(self) -> str:
        """An opener for a word that nothing describes, in place of a bare list."""
        if self._given or not self._wording.similar:
            return ""
        near = {word: likeness(self._knowledge, word, self._target) for word in self._associations}
        word = max(islice(filter(self._is_news, near), 8), key=near.__getitem__, default="")
        return self._wording.similar.format(word) if word and near[word] >= _CLOSE else ""

    def _halves(self) -> str:
        halves = words(self._target)
        is_name = self._language == "en" and not all(map(self._is_everyday, halves))
        if len(halves) != 2 or is_name:
            return ""
        pools = (associations(self._knowledge, half, ()) for half in halves)
        hints = [
            self._wording.last_joint.join(islice(filter(self._is_allowed, pool), 2))
            for pool in pools
        ]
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
        is_listed = self._knowledge.listener.lookup.row(self._target) is not None
        written = {} if is_listed else book_associations(self._knowledge, self._target)
        found = written or associations(self._knowledge, self._target, context)
        return {word: pull for word, pull in found.items() if self._is_allowed(word)}

    def _spend(self, text: str) -> None:
        self._spent.update(self._knowledge.rows(text))

    def _is_news(self, text: str) -> bool:
        rows = self._knowledge.rows(text)
        return 2 * len(set(rows) - self._spent) > len(rows)

    def _is_everyday(self, word: str) -> bool:
        glossary = self._knowledge.glossary
        return glossary.entries.get(fold(word), glossary.guessable) < glossary.guessable

    def _is_familiar(self, text: str) -> bool:
        rows = self._knowledge.rows(text)
        familiarity = self._knowledge.listener.table.familiarity[rows]
        return len(rows) == len(words(text)) and bool((familiarity >= _FAMILIAR).all())

    def _is_allowed(self, word: str) -> bool:
        return not self._is_banned(word) and not (
            is_content(word, self._language) and looks_alike(word, self._target)
        )

    def _is_banned(self, text: str) -> bool:
        return self._knowledge.clashes(text, self._target, self._taboo)


def _capitalised(clue: str) -> str:
    return clue[:1].upper() + clue[1:]
