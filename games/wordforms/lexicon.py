"""Looks a word up in its language's table, then in the lemmatiser, then by spelling rules."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache

from games.wordforms.affixes import affix_readings
from games.wordforms.table import Link, LinkKind, WordEntry, word_table
from games.wordforms.text import WORD, fold, lower, swaps_accent, unmask, words
from games.wordforms.word_rules import ruled_languages, word_rules
from games.wordforms.writing import LETTER_PAIRS, script_converter

LONGEST_WORD = 64  # A longer word is never split.
_REPEATS = re.compile(r"(.)\1+")
# Korean writes its particles and "to be" onto the end of a noun.
_KOREAN_ENDING = re.compile(
    "들?(?:에서|에게|한테|으로|부터|까지|처럼|보다|하고|이?랑|[에로와과])?"
    "(?:[이가은는을를의도만]|입니다|입니까|이에요|예요|이?(?:야|다|요|고|죠|지)|인가요?|인데)?"
)


class Distance(IntEnum):
    """How far a word stands from another that it is built on."""

    SAME = 0
    INFLECTED = 1
    HOMOGRAPH = 2
    DERIVED = 3
    COMPOUNDED = 4
    UNCLEAR = 5


_DISTANCES = {
    LinkKind.INFLECTION: Distance.INFLECTED,
    LinkKind.HOMOGRAPH: Distance.HOMOGRAPH,
    LinkKind.DERIVATION: Distance.DERIVED,
    LinkKind.PART: Distance.COMPOUNDED,
    LinkKind.UNCLEAR: Distance.UNCLEAR,
}


class Lexicon:
    """The words of one language. Pass them as written, since the lemmatiser needs their accents."""

    def __init__(self, language: str) -> None:
        # Imported here to keep `fold` cheap for those who need nothing else.
        from simplemma.strategies.dictionaries import StreamDictionaryFactory

        self.language = language
        self.rules = word_rules(language)
        self._table = word_table(language) if language in ruled_languages() else None
        self._entry = lru_cache(maxsize=8192)(self._read_entry)
        self._convert_script = script_converter(language)
        self._lemmas: Mapping[str, str] = {}
        with suppress(ValueError):  # A language with no lemmatiser gets whole words only.
            self._lemmas = StreamDictionaryFactory().get_dictionary(language)

    @property
    def has_table(self) -> bool:
        return self._table is not None

    def lists(self, text: str) -> bool:
        """Whether the table holds this word, name or phrase."""
        return self._entry(fold(text)) is not None

    def knows(self, word: str) -> bool:
        """Whether this is a real word or name, as opposed to a typo or a coinage."""
        return self.lists(word) or self._lemma(word) is not None

    def vouches_for(self, word: str) -> bool:
        """Whether this is surely a real word. `knows` also accepts frequent misspellings."""
        entry = self._entry(fold(word))
        return bool(entry and (entry.common or entry.links)) or self._lemma(word) is not None

    def is_everyday(self, word: str) -> bool:
        """Whether this is a common word or a form of one, as opposed to a name or a rarity."""
        if not self._table:
            return self.knows(word) or not self._lemmas
        return any(map(self._is_familiar, {fold(word), *self.lemmas(word)}))

    def names_an_action(self, word: str) -> bool:
        """Whether a word is mainly a verb, as "laugh" and "swimming" are and "train" is not."""
        if self.language == "en":
            return word_table("en-actions").get(fold(word)) is not None
        return fold(word).endswith(self.rules.verb_endings)

    def standard(self, text: str) -> str:
        """A text in the language's main script, with "Kaese" written as "käse"."""
        if self.language in LETTER_PAIRS:
            return WORD.sub(lambda word: self._with_umlauts(word[0]), text)
        return text if text.isascii() else self._convert_script(text)

    def differ_by_accent(self, first: str, second: str, key: str) -> bool:
        """Whether two texts reach a folded `key` by two different words: campanas, campaña."""
        if self.language == "en" or (first + second).isascii():
            return False
        # The lemmatiser files avó under avô, but an inflection only adds or drops an accent.
        if swaps_accent(first, second) and all(
            self._is_spelled_right(lower(word)) for word in (first, second)
        ):
            return True
        one, other = (
            {form for form in self._spellings(text) if fold(form) == key}
            for text in (first, second)
        )
        if not one or not other or one & other:
            return False
        return all(map(self._is_spelled_right, one | other))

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
        return () if not self._table or self.knows(word) else self._pieces(fold(word))

    def _pieces(self, word: str) -> tuple[str, ...]:
        if len(word) > LONGEST_WORD:
            return ()
        for at in range(2, len(word) - 1):
            if self.lists(f"{word[:at]} {word[at:]}"):
                return word[:at], word[at:]
        splits: dict[int, tuple[str, ...]] = {0: ()}
        for end in range(2, len(word) + 1):
            options = [
                (*pieces, piece)
                for start, pieces in splits.items()
                for piece in self._without_joint(word[start:end], is_last=end == len(word))
                # "to" and "of" may link two words, but end too many names by chance.
                if (len(piece) > 2 or (0 < start < end < len(word) and not self.rules.joints))
                and self._is_familiar(piece)
            ]
            if options:
                splits[end] = min(options, key=lambda pieces: (len(pieces), -min(map(len, pieces))))
        return splits.get(len(word), ())

    def _without_joint(self, piece: str, *, is_last: bool) -> list[str]:
        joints = () if is_last else self.rules.joints
        return [piece.removesuffix(joint) for joint in joints if piece.endswith(joint)] or [piece]

    def guess(self, word: str) -> tuple[Link, ...]:
        """Read a coinage such as "dragonish" by its affix: the longest listed base wins."""
        guesses = affix_readings(fold(word), self.language)
        for base, affix, inflects in sorted(guesses, key=lambda guess: -len(guess.base)):
            if len(base) < 3 or not (self.lists(base) if inflects else self._is_familiar(base)):
                continue
            # Suffixes go on plain words: "linedance" is not "lined" with -ance.
            if inflects or affix.endswith("-") or not self._is_inflected(base):
                return (Link(LinkKind.INFLECTION if inflects else LinkKind.DERIVATION, base),)
        return ()

    def _is_inflected(self, word: str) -> bool:
        """Reads one link only, since the word's sources may be guessed to come from it in turn."""
        return any(_DISTANCES[link.kind] < Distance.DERIVED for link in self._links(word))

    def lemmas(self, word: str) -> set[str]:
        """The folded words that this one is an inflection of."""
        found = self.sources(word).items()
        return {source for source, distance in found if Distance.SAME < distance < Distance.DERIVED}

    def sources(self, word: str) -> dict[str, Distance]:
        """The folded word, and every word that it is built on."""
        found = {fold(word): Distance.SAME}
        pending = [(link, Distance.SAME) for link in self._links(word)]
        while pending:
            (kind, source), travelled = pending.pop()
            distance = max(travelled, _DISTANCES[kind])
            # ROSE is a form of rise, but "rosy" has nothing to do with it.
            is_dead_end = kind is LinkKind.HOMOGRAPH and travelled is not Distance.SAME
            if is_dead_end or (source in found and found[source] <= distance):
                continue
            found[source] = distance
            if kind is not LinkKind.HOMOGRAPH and (self.lists(source) or self.rules.joints):
                pending += [(link, distance) for link in self._links(source)]
        return found

    def _read_entry(self, key: str) -> WordEntry | None:
        fields = self._table.get(key) if self._table else None
        return WordEntry.from_fields(fields) if fields else None

    def _spellings(self, text: str) -> set[str]:
        pieces = words(lower(text))
        return {*pieces, *(lower(self._lemma(piece) or piece) for piece in pieces)}

    def _is_spelled_right(self, word: str) -> bool:
        """Whether a word that has a twin with other accents is a real word itself."""
        twins = word_table("accents")
        if twins.get(self.language) is None:
            # The optional marks of Russian, Arabic and Hebrew never make another word.
            return fold(word).isascii() and self.knows(word)
        return twins.get(f"{self.language} {word}") is not None

    def _with_umlauts(self, word: str) -> str:
        pairs = LETTER_PAIRS[self.language]
        # The "ue" of "Frauen", "neue" and "Quelle" is never an umlaut.
        pattern = f"(?<![aeq])(?:{'|'.join(pairs)})"
        respelled, changes = re.subn(pattern, lambda pair: pairs[pair[0]], lower(word))
        return respelled if changes and (self.knows(respelled) or not self.knows(word)) else word

    def _lemma(self, word: str) -> str | None:
        return next(self._all_lemmas(word), None)

    def _all_lemmas(self, word: str) -> Iterator[str]:
        """German "fliegen" is a verb, and with a capital it is the plural of "Fliege"."""
        with suppress(UnicodeEncodeError):  # The word has a lone surrogate.
            yield from filter(None, map(self._lemmas.get, (lower(word), lower(word).capitalize())))

    def _is_familiar(self, piece: str) -> bool:
        if self._table:
            return bool((entry := self._entry(piece)) and entry.common)
        return len(piece) > 3 and self._lemma(piece) is not None

    def _links(self, word: str) -> tuple[Link, ...]:
        key = fold(word)
        if (entry := self._entry(key)) is not None:
            return entry.links
        if self.language == "ko":
            # An ending may be there by chance, so two words never meet through a shared stem.
            cuts = (at for at in range(1, len(key)) if _KOREAN_ENDING.fullmatch(key, at))
            return tuple(Link(LinkKind.HOMOGRAPH, key[:at]) for at in cuts)
        if lemmas := {fold(lemma) for lemma in self._all_lemmas(word)} - {key}:
            return tuple(Link(LinkKind.INFLECTION, lemma) for lemma in sorted(lemmas))
        if not self._table:
            return self._unconfirmed_parts(word)
        # The table leaves out rare compounds where a language makes them freely.
        pieces = self._pieces(key) if self.rules.joints else self.split(word)
        parts = tuple(Link(LinkKind.PART, piece) for piece in pieces)
        return parts if self.lists(" ".join(pieces)) else self.guess(key) or parts

    def _unconfirmed_parts(self, word: str) -> tuple[Link, ...]:
        """Two words that spell this one. Without a table they may do so by chance."""
        halves = [(word[:at], word[at:]) for at in range(4, min(len(word), LONGEST_WORD) - 3)]
        parts = [part for pair in halves if all(map(self._is_familiar, pair)) for part in pair]
        return tuple(Link(LinkKind.UNCLEAR, fold(self._lemma(part) or part)) for part in parts)


_load = lru_cache(maxsize=32)(Lexicon)


@lru_cache(maxsize=64)
def lexicon(language: str) -> Lexicon:
    """The lexicon for a code such as "en" or "pt-BR", loaded once."""
    return _load(language.replace("_", "-").partition("-")[0].lower())
