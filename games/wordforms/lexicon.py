"""What one language knows about a word: its table first, then the lemmatiser, then guesses."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache

from games.wordforms.affixes import GUESSERS
from games.wordforms.table import Link, Step, Table
from games.wordforms.text import fold, unmask, words

LONGEST_WORD = 64  # nothing longer is taken apart
_REPEATS = re.compile(r"(.)\1+")


class Distance(IntEnum):
    """How far a word stands from another that it is built on."""

    SAME = 0
    INFLECTED = 1
    HOMOGRAPH = 2
    DERIVED = 3
    COMPOUNDED = 4
    UNCLEAR = 5


_DISTANCES = {
    Step.INFLECTION: Distance.INFLECTED,
    Step.HOMOGRAPH: Distance.HOMOGRAPH,
    Step.DERIVATION: Distance.DERIVED,
    Step.PART: Distance.COMPOUNDED,
    Step.UNCLEAR: Distance.UNCLEAR,
}


class Lexicon:
    """Methods take a word as it was written, since the lemmatiser needs its accents."""

    def __init__(self, language: str) -> None:
        # Imported here to keep `fold` cheap for those who need nothing else.
        from simplemma.strategies.dictionaries import StreamDictionaryFactory

        self.language = language
        self._guesser = GUESSERS.get(language)
        self._table = Table(language) if self._guesser else None
        self._lemmas: Mapping[str, str] = {}
        with suppress(ValueError):  # no lemmatiser for this language: whole words only
            self._lemmas = StreamDictionaryFactory().get_dictionary(language)

    @property
    def has_table(self) -> bool:
        return self._table is not None

    def lists(self, text: str) -> bool:
        """Whether the table holds this word, name or phrase."""
        return bool(self._table and self._table.get(fold(text)) is not None)

    def knows(self, word: str) -> bool:
        """Whether this is a real word or name, as opposed to a typo or a coinage."""
        return self.lists(word) or self._lemma(word) is not None

    def vouches_for(self, word: str) -> bool:
        """Stricter than `knows`, since the table also lists frequent misspellings."""
        entry = self._table.get(fold(word)) if self._table else None
        return bool(entry and (entry.common or entry.links)) or self._lemma(word) is not None

    def unmasked(self, text: str) -> frozenset[str]:
        """Plain spellings of something such as "h0rse", "hooorse" or "horse2"."""
        if not any(map(str.isalpha, text)) or all(map(self.knows, words(text))):
            return frozenset()
        plain = {unmask(text), unmask(text.replace("1", "l")), re.sub(r"\d", "", fold(text))}
        if re.search(r"(.)\1\1", fold(text)):
            plain |= {_REPEATS.sub(kept, each) for each in plain for kept in (r"\1", r"\1\1")}
        return frozenset(plain)

    def split(self, word: str) -> tuple[str, ...]:
        """The fewest familiar words that spell an unknown one, or nothing if none do."""
        if not self._table or len(word) > LONGEST_WORD or self.knows(word):
            return ()
        word = fold(word)
        for at in range(2, len(word) - 1):
            if self.lists(f"{word[:at]} {word[at:]}"):
                return word[:at], word[at:]
        splits: dict[int, tuple[str, ...]] = {0: ()}
        for end in range(2, len(word) + 1):
            options = [
                (*pieces, word[start:end])
                for start, pieces in splits.items()
                # "to" and "of" may link two words, but end too many names by chance.
                if (end - start > 2 or 0 < start < end < len(word))
                and self._is_familiar(word[start:end])
            ]
            if options:
                splits[end] = min(options, key=lambda pieces: (len(pieces), -min(map(len, pieces))))
        return splits.get(len(word), ())

    def guess(self, word: str) -> tuple[Link, ...]:
        """Read a coinage such as "dragonish" by its affix: the longest listed base wins."""
        guesses = self._guesser(fold(word)) if self._guesser else ()
        for base, affix, inflects in sorted(guesses, key=lambda guess: -len(guess.base)):
            if len(base) < 3 or not (self.lists(base) if inflects else self._is_familiar(base)):
                continue
            # Suffixes go on plain words: "linedance" is not "lined" with -ance.
            if inflects or affix.endswith("-") or not self.lemmas(base):
                return (Link(Step.INFLECTION if inflects else Step.DERIVATION, base),)
        return ()

    def lemmas(self, word: str) -> set[str]:
        """The folded words that this one is an inflection of."""
        found = self.sources(word).items()
        return {source for source, distance in found if Distance.SAME < distance < Distance.DERIVED}

    def sources(self, word: str) -> dict[str, Distance]:
        """The folded word, and every word that it is built on."""
        found = {fold(word): Distance.SAME}
        pending = [(link, Distance.SAME) for link in self._links(word)]
        while pending:
            (step, source), travelled = pending.pop()
            distance = max(travelled, _DISTANCES[step])
            # ROSE is a form of rise, but "rosy" has nothing to do with it.
            is_dead_end = step is Step.HOMOGRAPH and travelled is not Distance.SAME
            if is_dead_end or (source in found and found[source] <= distance):
                continue
            found[source] = distance
            if step is not Step.HOMOGRAPH and self._table and (entry := self._table.get(source)):
                pending += [(link, distance) for link in entry.links]
        return found

    def _lemma(self, word: str) -> str | None:
        word = unicodedata.normalize("NFKC", word).replace("İ", "i").lower()
        with suppress(UnicodeEncodeError):  # a lone surrogate
            return self._lemmas.get(word) or self._lemmas.get(word.capitalize())
        return None

    def _is_familiar(self, piece: str) -> bool:
        if self._table:
            return bool((entry := self._table.get(piece)) and entry.common)
        return len(piece) > 3 and self._lemma(piece) is not None

    def _links(self, word: str) -> tuple[Link, ...]:
        key = fold(word)
        if self._table and (entry := self._table.get(key)) is not None:
            return entry.links
        lemma = fold(self._lemma(word) or key)
        if lemma != key:
            return (Link(Step.INFLECTION, lemma),)
        if not self._table:
            return self._unconfirmed_parts(word)
        pieces = self.split(word)
        parts = tuple(Link(Step.PART, piece) for piece in pieces)
        return parts if self.lists(" ".join(pieces)) else self.guess(key) or parts

    def _unconfirmed_parts(self, word: str) -> tuple[Link, ...]:
        """Two words that spell this one. With no table, nothing tells a compound from chance."""
        halves = [(word[:at], word[at:]) for at in range(4, min(len(word), LONGEST_WORD) - 3)]
        parts = [part for pair in halves if all(map(self._is_familiar, pair)) for part in pair]
        return tuple(Link(Step.UNCLEAR, fold(self._lemma(part) or part)) for part in parts)


_load = lru_cache(maxsize=8)(Lexicon)


def lexicon(language: str) -> Lexicon:
    """The lexicon for a code such as "en" or "pt-BR", loaded once."""
    return _load(language.replace("_", "-").partition("-")[0].lower())
