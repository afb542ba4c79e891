"""WordNet 3.0, read from its database files."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path("/usr/share/wordnet")
_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# The usage domains "obscenity", "ethnic slur" and "disparagement".
_RUDE_USAGE = {"obscenity", "ethnic slur", "disparagement"}


@dataclass(frozen=True)
class Synset:
    """One sense in WordNet."""

    words: tuple[str, ...]  # As WordNet capitalises them.
    definition: str
    pointers: tuple[tuple[str, str], ...]  # Symbol and the other synset's key.


@cache
def synsets() -> dict[str, Synset]:
    """Every synset, keyed by part of speech and offset."""
    found = {}
    for letter, part in _PARTS.items():
        for line in _records(f"data.{part}"):
            head, gloss = line.split(" | ", 1)
            fields = head.split()
            end = 4 + 2 * int(fields[3], 16)
            words = (re.sub(r"\(.*", "", word).replace("_", " ") for word in fields[4:end:2])
            starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
            pointers = (
                (fields[at], fields[at + 2].replace("s", "a") + fields[at + 1]) for at in starts
            )
            definition = gloss.split('"')[0].strip(" ;:")
            found[letter + fields[0]] = Synset(tuple(words), definition, tuple(pointers))
    return found


@cache
def senses() -> dict[str, list[str]]:
    """Each lower-case lemma's synset keys, the main senses of each part of speech first."""
    ranked = defaultdict(list)
    for weight, (letter, part) in zip((1, 2.5, 2, 3), _PARTS.items(), strict=True):
        for line in _records(f"index.{part}"):
            fields = line.split()
            for rank, offset in enumerate(fields[-int(fields[2]) :]):
                ranked[fields[0].replace("_", " ")].append((rank * weight, letter + offset))
    return {word: [key for _, key in sorted(keys)] for word, keys in ranked.items()}


def is_rude(key: str) -> bool:
    """Whether WordNet marks this sense as an obscenity or a slur."""
    sense = synsets()[key]
    usages = (synsets()[other].words for symbol, other in sense.pointers if symbol == ";u")
    marked = re.search(r"\b(offensive (term|name)|obscene|slur|vulgar slang)", sense.definition)
    return bool(marked) or any(_RUDE_USAGE.intersection(words) for words in usages)


def _records(name: str) -> list[str]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith(" ")]
