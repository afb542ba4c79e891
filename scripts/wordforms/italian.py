"""Italian words and what each is built on, from the lemmatiser, spelling and frequency."""

import re
from collections import Counter
from collections.abc import Iterator

from games.wordforms.affixes import AFFIX_RULES, AffixReading
from games.wordforms.table import Link, LinkKind
from scripts.wordforms.sources import ProposedLinks, frequencies, lemmatiser_pairs

# What compounds begin with: verbs in the form they take there, and a few nouns.
_VERB_HEADS = """
    accendi acchiappa apri asciuga attacca batti buca caccia calza cambia canta carica cava conta
    copri ferma gira gratta guarda guasta lancia lava lecca lustra macina mangia marcia para passa
    pela pesca poggia porta posa reggi rompi salva scalda schiaccia sciogli scola segna spacca spara
    sparti spaventa spazza spremi stendi stuzzica taglia tappa tempera tira tosta trita
"""
_NOUN_HEADS = """
    acqua agro arco auto banco bianco campo capo carta cassa cavol dopo ferro filo foto franco
    fuori gran madre mano mezza mezzo moto palco palla pan pesce pian piano radio terra video
"""
_SUFFIX_WORDS = {"mento", "mente", "bile", "tore", "zione", "tura"}
_VERB_FROM_NOUN = re.compile(r"(?:i[nm]|s|r?a([bcdfglmnprstv])(?=\1))(.{4,}?)i?[ai]re")


class Italian:
    """Proposes what each Italian word is built on."""

    def __init__(self) -> None:
        self.zipf = frequencies("it", least=1.9)
        self.lemmas = lemmatiser_pairs("it")
        forms = Counter(self.lemmas.values())
        self.verbs = {word for word, count in forms.items() if count > 6 and word.endswith("re")}
        self.nominals = {word for word in forms if word not in self.verbs}
        self.inferred = set(filter(self._is_missing_noun, self.zipf.keys() - self.nominals))
        self.headwords = self.verbs | self.nominals | self.inferred
        self.words = set(self.zipf) | self.headwords
        self.phrases: set[str] = set()
        self.heads = {noun: noun for noun in _NOUN_HEADS.split()}
        for head in _VERB_HEADS.split():
            endings = ["are", "iare"] if head.endswith("a") else ["ere", "ire", "iere"]
            verbs = [head[:-1] + ending for ending in endings]
            self.heads[head] = next(verb for verb in [*verbs, head] if verb in self.words)
        self.heads |= {"cavol": "cavolo", "gran": "grande", "pan": "pane", "pian": "piano"}

    def _is_missing_noun(self, word: str) -> bool:
        """Whether a word has a plural in use. This finds nouns that the lemmatiser lacks."""
        plural = re.sub("i?o$|e$", "i", word) if word[-1] != "a" else word[:-1] + "e"
        if len(word) < 4 or plural == word or plural in self.lemmas or word in self.lemmas:
            return False
        zipf, plural_zipf = self.zipf[word], self.zipf.get(plural, 0)
        return zipf > 2.7 and plural_zipf > max(2.3, zipf - 1.2)

    def is_common(self, word: str) -> bool:
        """Whether a word is familiar enough to be recognised inside another."""
        is_word = word in self.lemmas or word in self.headwords
        return len(word) > 2 and is_word and self.zipf.get(word, 0) >= 3.2

    def propose(self, word: str) -> Iterator[ProposedLinks]:
        """Every reading of a word, with how well it is supported."""
        listed = word in self.headwords
        lemma = self.lemmas.get(word, word)
        if lemma != word:
            yield ProposedLinks(9, (Link(self._step(word, lemma), lemma),))
        for guess in AFFIX_RULES["it"](word):
            if guess.inflects:
                yield from self._inflections(word, guess)
            elif lemma == word or listed:
                yield from self._derivations(word, guess)
        if word in self.verbs and (match := _VERB_FROM_NOUN.fullmatch(word)):
            for ending in ("o", "a", "e", "io", "ia"):
                yield from self._derivations(word, AffixReading(match[2] + ending, "in-are"))
        for head, source in self.heads.items():
            if word.startswith(head) and self._is_compound(head, word.removeprefix(head), lemma):
                yield ProposedLinks(
                    2.5, (Link(LinkKind.PART, source), Link(LinkKind.PART, word[len(head) :]))
                )

    def _is_compound(self, head: str, rest: str, lemma: str) -> bool:
        is_conjugated = lemma in self.verbs and lemma != head + rest
        if len(rest) < 4 or rest in _SUFFIX_WORDS or is_conjugated:
            return False
        if head in _VERB_HEADS.split() and lemma not in self.lemmas and len(head) > 5:
            return rest in self.zipf  # No name begins with a verb this long by chance.
        return self.is_common(rest) or (len(rest) > 5 and rest in self.lemmas and rest in self.zipf)

    def _step(self, word: str, lemma: str) -> LinkKind:
        """How a word stands to its lemma, when it may also be a noun in its own right."""
        if word not in self.headwords:
            return LinkKind.INFLECTION
        if lemma not in self.verbs:
            is_plural = word.endswith("e") and lemma.endswith("a") and word[:-1] == lemma[:-1]
            return (
                LinkKind.UNCLEAR if is_plural else LinkKind.INFLECTION
            )  # "Latte" is not the plural of "latta".
        endings = (
            ("ato", "ata", "nte") if lemma.endswith("are") else ("to", "ta", "so", "sa", "nte")
        )
        return LinkKind.INFLECTION if word.endswith(endings) else LinkKind.HOMOGRAPH

    def _inflections(self, word: str, guess: AffixReading) -> Iterator[ProposedLinks]:
        base = guess.base
        if guess.affix == "-pronoun":
            base = self.lemmas.get(base, base)
            if base in self.verbs and word not in self.lemmas and len(word) > 6:
                yield ProposedLinks(3, (Link(LinkKind.INFLECTION, base),))
        elif base in self.headwords and base in self.zipf and len(base) > 2:
            if word not in self.headwords:
                # Only a few words in -a have a plural in -i.
                if guess.affix != "-i" or not base.endswith("a") or base.endswith(("ista", "ma")):
                    yield ProposedLinks(9, (Link(LinkKind.INFLECTION, base),))
            elif guess.affix not in {"-i", "-e"} and self.zipf[base] > self.zipf.get(word, 0) - 1:
                yield ProposedLinks(3, (Link(LinkKind.INFLECTION, base),))

    def _derivations(self, word: str, guess: AffixReading) -> Iterator[ProposedLinks]:
        base, zipf = guess.base, self.zipf.get(guess.base, 0)
        own = self.zipf.get(word, 0)
        if (
            base not in self.headwords
            or base in self.inferred
            or base == word
            or zipf < max(2.5, own - 1)
        ):
            return
        stem = len(base) - (3 if base in self.verbs else 1)
        if guess.affix.endswith("-"):
            likely = len(base) > 4 and (len(guess.affix) > 3 or len(base) > 6)
        else:
            likely = stem > 3 or (stem == 3 and own < 3 and zipf > 4)
        if word not in self.headwords and own > 2.8 and not guess.affix.endswith(("mente", "ita")):
            likely = False  # A frequent word that the lemmatiser lacks is usually a name.
        same_gender = word[-1] == base[-1] or (word[-1], base[-1]) in {("o", "e"), ("a", "e")}
        support = 1 + zipf / 10 + len(base) / 20 + same_gender / 10 if likely else 0.5
        yield ProposedLinks(support, (Link(LinkKind.DERIVATION, base),))
