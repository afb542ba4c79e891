"""What each word of a language is built on, from its rules, the lemmatiser and frequency."""

from collections import Counter
from collections.abc import Iterator

from games.packs import PACK_TITLES, load_pack
from games.wordforms import fold
from games.wordforms.affixes import PRONOUN, AffixReading, affix_readings
from games.wordforms.table import Link, LinkKind
from games.wordforms.word_rules import word_rules
from scripts.wordforms.sources import CERTAIN, ProposedLinks, frequencies, lemmatiser_pairs


class Spelled:
    """Proposes readings for a language that has no dictionary of derivations."""

    def __init__(self, language: str) -> None:
        self.language, self.rules = language, word_rules(language)
        self.zipf = frequencies(language, least=1.9)
        self.lemmas = lemmatiser_pairs(language)
        self.nouns = lemmatiser_pairs(language, capitals=True) if self.rules.capital_nouns else {}
        forms = Counter(self.lemmas.values())
        endings = self.rules.verb_endings
        self.verbs = {word for word, count in forms.items() if count > 6 and word.endswith(endings)}
        misfiled = filter(self._is_misfiled, self.zipf.keys() - forms.keys())
        self.lemmas |= {word: word for word in misfiled}
        pack = load_pack(language).words if language in PACK_TITLES else ()
        listed = {*self.lemmas.values(), *self.nouns.values(), *map(fold, pack)}
        self.inferred = set(filter(self._is_missing_noun, self.zipf.keys() - listed))
        self.headwords = listed | self.inferred
        # A language that compounds freely has too many rare words, and those are split in play.
        self.words = set(self.zipf) | (set() if self.rules.joints else self.headwords)
        self.phrases: set[str] = set()

    def is_common(self, word: str) -> bool:
        """Whether a word is familiar enough to be recognised inside another."""
        is_word = word in self.lemmas or word in self.nouns or word in self.headwords
        return len(word) > 2 and is_word and self.zipf.get(word, 0) >= 3.2

    def propose(self, word: str) -> Iterator[ProposedLinks]:
        """Every reading of a word, with how well it is supported."""
        lemmas = {self.lemmas.get(word, word), self.nouns.get(word, word)} - {word}
        for lemma in sorted(lemmas):
            yield ProposedLinks(CERTAIN, (Link(self._step(word, lemma), lemma),))
        is_own_word = not lemmas or word in self.headwords
        for guess in affix_readings(word, self.language):
            if guess.inflects:
                yield from self._inflections(word, guess, is_filed=bool(lemmas))
            elif is_own_word:
                yield from self._derivations(word, guess)
        if word in self.verbs and (match := self.rules.verb_from_noun.fullmatch(word)):
            for ending in self.rules.noun_endings:
                yield from self._derivations(word, AffixReading(match["stem"] + ending, "in-are"))
        if is_own_word or not lemmas & self.verbs:
            yield from self._headed_compounds(word)
        if is_own_word:
            yield from self._free_compounds(word)

    def _is_misfiled(self, word: str) -> bool:
        """Whether the lemmatiser has a noun under a far rarer verb, as "gatinho" is."""
        lemma = self.lemmas.get(word, word)
        rarity = max(self.zipf.get(lemma, 0), 1.5)
        is_rarer = lemma in self.verbs and rarity < min(3, self.zipf[word] - 1.2)
        plural = self._plural(word)
        has_plural = plural != word and self.zipf.get(plural, 0) > rarity + 0.3
        return is_rarer and has_plural and not word.endswith(self.rules.participle_endings)

    def _is_missing_noun(self, word: str) -> bool:
        """Whether a word has a plural in use. This finds nouns that the lemmatiser lacks."""
        plural = self._plural(word)
        if len(word) < 4 or plural == word or plural in self.lemmas or word in self.lemmas:
            return False
        zipf, plural_zipf = self.zipf[word], self.zipf.get(plural, 0)
        return zipf > 2.7 and plural_zipf > max(2.3, zipf - 1.2)

    def _step(self, word: str, lemma: str) -> LinkKind:
        """How a word stands to its lemma, when it may also be a noun in its own right."""
        if word not in self.headwords:
            return LinkKind.INFLECTION
        if lemma not in self.verbs:
            # "Latte" is not the plural of "latta".
            swaps_vowel = (word[-1], lemma[-1]) == ("e", "a") and word[:-1] == lemma[:-1]
            return LinkKind.UNCLEAR if swaps_vowel else LinkKind.INFLECTION
        # "Porto" ends like a participle, but only because the stem of "portare" does.
        is_participle = word.endswith(self.rules.participle_endings) and not (
            lemma.startswith(word[:-1]) and len(lemma) > len(word)
        )
        return LinkKind.INFLECTION if is_participle else LinkKind.HOMOGRAPH

    def _inflections(
        self, word: str, guess: AffixReading, *, is_filed: bool
    ) -> Iterator[ProposedLinks]:
        base = guess.base
        if guess.affix == PRONOUN:
            base = self.lemmas.get(base, base)
            if base in self.verbs and word not in self.lemmas and len(word) > 6:
                yield ProposedLinks(3, (Link(LinkKind.INFLECTION, base),))
        elif base in self.headwords and base in self.zipf and len(base) > 2:
            link = (Link(LinkKind.INFLECTION, base),)
            if word not in self.headwords:
                # A word that the lemmatiser has placed gets a second reading only as a plural.
                if not is_filed or self._plural(base) == word:
                    yield ProposedLinks(CERTAIN, link)
            elif self._plural(base) != word and self.zipf[base] > self.zipf.get(word, 0) - 1:
                yield ProposedLinks(3, link)

    def _plural(self, noun: str) -> str:
        plurals = (rule.sub(new, noun, 1) for rule, new in self.rules.plurals if rule.search(noun))
        return next(plurals, noun)

    def _derivations(self, word: str, guess: AffixReading) -> Iterator[ProposedLinks]:
        base, zipf = guess.base, self.zipf.get(guess.base, 0)
        own = self.zipf.get(word, 0)
        is_usable = base in self.headwords and base not in self.inferred and base != word
        # A noun and its verb would otherwise each be built on the other.
        if not is_usable or zipf < max(2.5, own - 1) or (len(base) > len(word) and zipf < own):
            return
        if guess.affix.endswith("-"):
            likely = len(base) > 4 and (len(guess.affix) > 3 or len(base) > 6)
        else:
            stem = len(base) - (len(self.rules.verb_endings[0]) if base in self.verbs else 0)
            stem -= base not in self.verbs and base[-1] in "aeiou"
            is_telling = (base in self.verbs and len(guess.affix) > 4) or (own < 3 and zipf > 4)
            likely = stem > 3 or (stem == 3 and is_telling)
        is_sure = guess.affix.endswith(self.rules.sure_suffixes)
        if word not in self.headwords and own > 2.8 and not is_sure:
            likely = False  # A frequent word that the lemmatiser lacks is usually a name.
        same_gender = word[-1] == base[-1] or (word[-1], base[-1]) in {("o", "e"), ("a", "e")}
        support = 1 + zipf / 10 + len(base) / 20 + same_gender / 10 if likely else 0.5
        yield ProposedLinks(support, (Link(LinkKind.DERIVATION, base),))

    def _headed_compounds(self, word: str) -> Iterator[ProposedLinks]:
        for head, source in self.rules.heads.items():
            tail = word.removeprefix(head)
            if tail == word or len(tail) < 4 or tail in self.rules.sure_suffixes:
                continue
            # No name begins with a verb this long by chance.
            is_sure = source in self.verbs and len(head) > 5 and word not in self.lemmas
            is_listed = tail in self.zipf and (is_sure or (len(tail) > 5 and tail in self.lemmas))
            if is_listed or self.is_common(tail):
                yield ProposedLinks(2.5, (Link(LinkKind.PART, source), Link(LinkKind.PART, tail)))

    def _free_compounds(self, word: str) -> Iterator[ProposedLinks]:
        for at in range(3, len(word) - 2) if self.rules.joints else ():
            front, tail = word[:at], word[at:]
            is_affix = front in self.rules.prefixes or tail in self.rules.sure_suffixes
            if is_affix or tail in self.rules.suffixes or not self._is_part(tail):
                continue
            for head in filter(self._is_part, self._heads(front) - {word}):
                shortest = min(len(head), len(tail), at)
                rarest = min(self.zipf[head], self.zipf[tail])
                # Short words meet by chance, above all in names, which the lemmatiser lacks.
                is_likely = shortest > 3 or (rarest > 3.8 and word in self.headwords)
                is_whole = len(head) <= at and head not in self.verbs
                support = 1.4 + rarest / 10 + min(shortest, 4) / 10 + is_whole / 5
                links = (Link(LinkKind.PART, head), Link(LinkKind.PART, tail))
                yield ProposedLinks(support if is_likely else 0.5, links)

    def _heads(self, front: str) -> set[str]:
        """The words that may begin a compound so: Arbeit(s), Schul(e) or schreib(en)."""
        joined = {front.removesuffix(joint) for joint in self.rules.joints}
        return joined | {front + ending for ending in self.rules.noun_endings}

    def _is_part(self, word: str) -> bool:
        is_word = len(word) > 2 and word in self.headwords and word not in self.rules.prefixes
        return is_word and self.zipf.get(word, 0) >= (2.5 if len(word) > 4 else 3.2)
