"""English words and what each is built on, from spelling checked against WordNet."""

import re
from collections.abc import Iterator

from games.wordforms.affixes import AffixReading, affix_readings
from games.wordforms.table import Link, LinkKind
from scripts.wordforms.sources import CERTAIN, ProposedLinks, frequencies, lemmatiser_pairs
from scripts.wordforms.wordnet import WordNet

# These affixes seldom occur by accident. Each is listed with the parts of speech that take it.
_RELIABLE = {
    **dict.fromkeys(["-ness", "-ly", "-bly", "-ply", "-tly", "-ally", "-ily", "-ability"], "an"),
    **dict.fromkeys(["-less", "-ful", "-like", "-ship", "-hood", "-wise", "-esque"], "nva"),
    **dict.fromkeys(["-able", "-ment", "-ing", "-ed", "mis-"], "vn"),
    **dict.fromkeys(["un-", "non-", "anti-", "super-", "mini-", "micro-", "mega-"], "nvar"),
    **dict.fromkeys(["multi-", "semi-", "ultra-", "hyper-", "cyber-", "mid-", "bio-"], "nvar"),
    **dict.fromkeys(["-s", "-es", "-men", "-ves"], "nv"),
    "-est": "a",
}
_PARTICLES = {"up", "down", "out", "off", "over", "under", "back", "after", "in", "on", "by"}
_SUFFIX_WORDS = {"less", "able", "ship", "hood", "like", "ate", "ant", "age", "ion", "let", "ally"}
_BRITISH = {
    "our": "or", "re$": "er", "is(?=e|ation)": "iz", "yse": "yze", "ence$": "ense", "[ao]e": "e",
    "ll": "l", "ogue$": "og", "oul": "ol", "grey": "gray", "^tyre": "tire", "sc$": "sk",
    "ough$": "ow", "aught": "aft", "que$": "ck", "mme$": "m", "^py": "pa", "xe$": "x",
}  # fmt: skip


class English:
    """Proposes what each English word is built on."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.zipf = frequencies("en", least=1.9)
        self.lemmas = lemmatiser_pairs("en")
        self.headwords = {word for word in wordnet.classes if word.isalpha()}
        self.words = self.headwords | set(self.zipf) | set(filter(str.isalpha, wordnet.irregular))
        self.phrases = {
            phrase
            for phrase, classes in wordnet.classes.items()
            if (" " not in phrase and not phrase.isalpha())
            or (phrase.count(" ") == 1 and "n" in classes)
        }

    def is_common(self, word: str) -> bool:
        """Whether a word is familiar enough to be recognised inside another."""
        lemma = word if word in self.wordnet.ordinary else self.lemmas.get(word, word)
        least = 3.5 if len(word) == 3 else 2.8
        return len(word) > 2 and lemma in self.wordnet.ordinary and self.zipf.get(word, 0) >= least

    def propose(self, word: str) -> Iterator[ProposedLinks]:
        """Every reading of a word, with how well it is supported."""
        for lemma in self.wordnet.irregular.get(word, []):
            yield ProposedLinks(CERTAIN, (Link(LinkKind.INFLECTION, lemma),))
        for british, american in _BRITISH.items():
            other = re.sub(british, american, word)
            if other != word and other in self.wordnet.synonyms.get(word, ()):
                yield ProposedLinks(CERTAIN, (Link(LinkKind.INFLECTION, other),))
        for guess in affix_readings(word, "en"):
            if support := self._affix_support(word, guess):
                step = LinkKind.INFLECTION if guess.inflects else LinkKind.DERIVATION
                yield ProposedLinks(support, (Link(step, guess.base),))
        for other in self.wordnet.derived.get(word, ()):
            stem = other[: max(3, len(other) - 3)]
            is_older = (len(other), other) < (len(word), word)
            if other.isalpha() and is_older and len(stem) > 2 and word.startswith(stem):
                yield ProposedLinks(3.5, (Link(LinkKind.DERIVATION, other),))
        context = self.wordnet.context.get(word, ())
        for at in range(2, len(word) - 1):
            parts = word[:at], word[at:]
            if support := self._compound_support(word, *parts):
                yield ProposedLinks(support, tuple(Link(LinkKind.PART, part) for part in parts))
            elif min(map(len, parts)) > 2:
                # Only one half of "huckleberry" is familiar, and the definition vouches for it.
                are_words = self.wordnet.ordinary.issuperset(parts)
                for part in parts:
                    if (len(part) > 3 or are_words) and self.is_common(part) and part in context:
                        yield ProposedLinks(1.1, (Link(LinkKind.PART, part),))

    def _mentions(self, word: str, other: str) -> bool:
        stem = other.removesuffix("e") if len(other) > 4 else other
        return any(
            self.lemmas.get(token, token) == other
            or token == other
            or (len(stem) > 3 and token.startswith(stem) and not token.startswith(word))
            for token in self.wordnet.context.get(word, ())
        )

    def _share_topic(self, word: str, other: str) -> bool:
        shared = self.wordnet.context.get(word, set()) & self.wordnet.context.get(other, set())
        return sum(self.zipf.get(token, 0) < 4.7 for token in shared - {word, other}) >= 2

    def _affix_support(self, word: str, guess: AffixReading) -> float:
        base, zipf = guess.base, self.zipf.get(guess.base, 0)
        listed = word in self.headwords
        if guess.inflects and not listed and base in self.words:
            if self.lemmas.get(word) == base:
                return 9
            if len(base) > 2 and zipf > self.zipf.get(word, 0):
                is_plural = guess.affix in {"-s", "-es"} and base in self.headwords
                return 9 if is_plural else 1.5
        if guess.affix in {"-er", "-est"} and self.lemmas.get(word) == base:
            return 4.5
        if len(base) < 3 or not (base in self.headwords or self.lemmas.get(base) in self.headwords):
            return 0
        if base in self.wordnet.derived.get(word, ()):
            return 5
        is_obscure = zipf < min(2.5, self.zipf.get(word, 0))
        if is_obscure and (len(base) < 7 or guess.affix not in _RELIABLE):
            return 0
        if self._mentions(word, base):
            return 4
        if base not in self.wordnet.ordinary and self.lemmas.get(base, base) == base:
            return 0
        classes = self.wordnet.classes.get(base, {"a"})
        is_no_name = listed or word in self.lemmas or len(guess.affix) > 4
        if classes & set(_RELIABLE.get(guess.affix, "")) and is_no_name:
            return 3
        if len(base) > 3 and (self._mentions(base, word) or self._share_topic(word, base)):
            return 2
        # A rare word that is not a name has seldom drifted from the meaning of its base.
        is_coinage = self.zipf.get(word, 0) < 3 and (
            word in self.wordnet.ordinary or word in self.lemmas
        )
        return 1 if is_coinage and len(base) > 4 and zipf > 3.3 else 0.4

    def _compound_support(self, word: str, first: str, second: str) -> float:
        parts = first, second
        if first == "rein" or (second in _SUFFIX_WORDS and not self._mentions(word, second)):
            return 0
        if not all(part in _PARTICLES or self.is_common(part) for part in parts):
            return 0
        if any(f"{first}{gap}{second}" in self.wordnet.classes for gap in " -"):
            return 4.4 if first != "in" else 0.5
        mentioned = sum(self._mentions(word, part) for part in parts if part not in _PARTICLES)
        if mentioned:
            return 1.6 + 1.4 * mentioned
        is_ordinary = word in self.wordnet.ordinary or word in self.lemmas
        is_long = all(len(part) > 3 or part in {"up", "out", "off", "man"} for part in parts)
        if is_long and not is_ordinary:
            return 0.9
        return 1.2 if is_long else 0.5
