"""What the build needs of Princeton WordNet, read from its database files."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from games.wordforms import fold

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_DERIVED = {"+", "\\", "<"}  # derivation, pertainym and participle pointers


@dataclass
class Synset:
    """The words that share one meaning in WordNet."""

    words: list[str]
    definition: str
    pointers: list[list[str]]  # symbol, offset, part of speech, source and target word


class WordNet:
    """WordNet's words and their relations. Every mapping is keyed by folded word."""

    def __init__(self, folder: Path) -> None:
        self.classes: dict[str, set[str]] = defaultdict(set)  # parts of speech
        self.ordinary: set[str] = set()  # written without a capital in some sense
        self.irregular: dict[str, list[str]] = defaultdict(list)
        self.derived: dict[str, set[str]] = defaultdict(set)
        self.context: dict[str, set[str]] = defaultdict(set)  # definitions, synonyms, neighbours
        self.synonyms: dict[str, set[str]] = defaultdict(set)
        senses = {}
        for kind, name in _FILES.items():
            for line in (folder / f"data.{name}").read_text("latin-1").splitlines():
                if not line.startswith(" "):
                    senses[kind, line[:8]] = self._read_sense(line, kind)
            for line in (folder / f"{name}.exc").read_text("latin-1").splitlines():
                form, *lemmas = line.split()
                self.irregular[form] += [lemma for lemma in lemmas if lemma != form]
        for sense in senses.values():
            self._connect(sense, senses)

    def _read_sense(self, line: str, kind: str) -> Synset:
        head, _, gloss = line.partition("|")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        spellings = [word.partition("(")[0].replace("_", " ") for word in fields[4:end:2]]
        for word in spellings:
            self.classes[fold(word)].add(kind)
            if word.islower():
                self.ordinary.add(word)
        starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        pointers = [fields[start : start + 4] for start in starts]
        return Synset([fold(word) for word in spellings], gloss.partition('"')[0], pointers)

    def _connect(self, sense: Synset, senses: dict[tuple[str, str], Synset]) -> None:
        nearby = [sense.definition.lower(), *sense.words]
        for symbol, offset, kind, ends in sense.pointers:
            other = senses[kind.replace("s", "a"), offset]
            if symbol in _DERIVED and ends != "0000":
                source, target = (
                    sense.words[int(ends[:2], 16) - 1],
                    other.words[int(ends[2:], 16) - 1],
                )
                self.derived[source].add(target)
                self.derived[target].add(source)
            if not symbol.startswith(("~", "-", "%")):
                nearby += other.words
        tokens = re.findall("[a-z]+", " ".join(nearby))
        for word in sense.words:
            if word.isalpha():
                self.context[word].update(tokens)
                self.synonyms[word].update(sense.words)
