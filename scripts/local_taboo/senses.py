"""The senses of words, from WordNet and from the model-written descriptions."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from players.local.glossary import Gloss
from scripts.local_ai import wordnet
from scripts.local_ai.vocabulary import is_unsuitable

_PART_NUMBERS = {"n": "1", "v": "2", "a": "3", "r": "4"}
_WRITTEN_SHARE = 0.6


@dataclass(frozen=True)
class Sense:
    """One meaning of a word, with its part of speech and its share of the word's uses."""

    part: str
    share: float
    gloss: Gloss
    is_written: bool = False
    is_concrete: bool = False


def dictionary_senses(word: str, most: int) -> list[Sense]:
    """A word's main senses in WordNet, commonest first."""
    ranks: Counter[str] = Counter()
    weights = {}
    for key in wordnet.senses().get(word, []):
        ranks[key[0]] += 1
        weight = _uses()[word, _PART_NUMBERS[key[0]], ranks[key[0]]] ** 0.7 + 1 / ranks[key[0]]
        is_name = word not in wordnet.synsets()[key].words
        if not wordnet.is_rude(key):
            weights[key] = weight * (0.3 if is_name else 1.5 if key[0] == "n" else 1)
    best = sorted(weights, key=lambda key: -weights[key])[:most]
    senses = [_sense(word, key, weights[key] / sum(weights.values())) for key in best]
    return [sense for sense in senses if is_clean(sense.gloss.definition, "en")]


def written_senses(word: str, language: str) -> list[Sense]:
    texts = descriptions(language).get(word, [])
    return [
        Sense("", _WRITTEN_SHARE / (1 + place), Gloss(text), is_written=True)
        for place, text in enumerate(texts)
    ]


@cache
def descriptions(language: str) -> dict[str, list[str]]:
    paths = sorted(Path(__file__).with_name("descriptions").glob(f"{language}*.txt"))
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    described: dict[str, list[str]] = {}
    for word, senses in (line.split(": ", 1) for line in lines):
        described.setdefault(word, []).extend(senses.split(" | "))
    return described


def is_clean(text: str, language: str) -> bool:
    return not any(_is_unsuitable(word, language) for word in re.findall(r"\w+", text.lower()))


_is_unsuitable = cache(is_unsuitable)


def _sense(word: str, key: str, share: float) -> Sense:
    synset = wordnet.synsets()[key]
    kinds = [wordnet.synsets()[other].words[0] for other in _above(key)]
    kind = kinds[0] if kinds and key[0] == "n" and is_clean(kinds[0], "en") else ""
    others = [other for other in synset.words if other.lower() != word and is_clean(other, "en")]
    definition = re.sub(r"\s*\(\d[^)]*\)|`", "", synset.definition)
    gloss = Gloss(definition, kind, ",".join(others[:4]))
    return Sense(key[0], share, gloss, is_concrete=_is_concrete(key))


def _above(key: str) -> list[str]:
    return [other for symbol, other in wordnet.synsets()[key].pointers if symbol[0] == "@"]


@cache
def _is_concrete(key: str) -> bool:
    return wordnet.synsets()[key].words == ("physical entity",) or (
        key[0] == "n" and any(map(_is_concrete, _above(key)))
    )


@cache
def _uses() -> Counter[tuple[str, str, int]]:
    """How often each sense was met in WordNet's tagged texts, by word, part and sense number."""
    uses: Counter[tuple[str, str, int]] = Counter()
    for line in (wordnet.FOLDER / "cntlist.rev").read_text(encoding="utf-8").splitlines():
        key, number, count = line.split()
        word, _, rest = key.partition("%")
        uses[word.replace("_", " "), rest[0].replace("5", "3"), int(number)] += int(count)
    return uses
