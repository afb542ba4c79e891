"""How each language builds its words. The files are in `rules/`, and it.toml explains them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_FOLDER = files(__package__) / "rules"

Endings = Mapping[str, list[str]]
"""Each ending, and what a base may have in its place."""
Rewrites = tuple[tuple[re.Pattern[str], str], ...]


@dataclass(frozen=True)
class WordRules:
    """One language's affixes and spelling changes, all folded."""

    function_words: tuple[str, ...]
    prefixes: tuple[str, ...]
    inflections: Endings
    suffixes: Endings
    stems: Rewrites
    pronouns: Rewrites
    plurals: Rewrites
    verb_endings: tuple[str, ...]
    participle_endings: tuple[str, ...]
    verb_from_noun: re.Pattern[str]
    noun_endings: tuple[str, ...]
    heads: Mapping[str, str]
    joints: tuple[str, ...]
    sure_suffixes: tuple[str, ...]
    capital_nouns: bool
    lists_phrases: bool
    """Whether the table has the language's hyphenated words and set phrases."""


@cache
def ruled_languages() -> frozenset[str]:
    """The languages that have rules, and so a table of word forms."""
    return frozenset(path.name.removesuffix(".toml") for path in _FOLDER.iterdir())


@cache
def word_rules(language: str) -> WordRules:
    """The rules for a bare language code. They are empty for a language with no file."""
    is_ruled = language in ruled_languages()
    fields = tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8")) if is_ruled else {}

    def items(name: str) -> tuple[str, ...]:
        return _items(fields.get(name, ""))

    def rewrites(name: str) -> Rewrites:
        return tuple((re.compile(pattern), new) for pattern, new in fields.get(name, ()))

    return WordRules(
        function_words=items("function_words"),
        prefixes=items("prefixes"),
        inflections=_endings(fields.get("inflections", {})),
        suffixes=_endings(fields.get("suffixes", {})),
        stems=rewrites("stems"),
        pronouns=rewrites("pronouns"),
        plurals=rewrites("plurals"),
        verb_endings=items("verb_endings"),
        participle_endings=items("participle_endings"),
        verb_from_noun=re.compile(fields.get("verb_from_noun", "(?!)")),
        noun_endings=items("noun_endings"),
        heads={item.partition(">")[0]: item.rpartition(">")[2] for item in items("heads")},
        joints=items("joints"),
        sure_suffixes=items("sure_suffixes"),
        capital_nouns=fields.get("capital_nouns", False),
        lists_phrases=fields.get("lists_phrases", False),
    )


def _items(text: str) -> tuple[str, ...]:
    return tuple("" if item == "-" else item for item in text.split())


def _endings(table: Mapping[str, str]) -> Endings:
    endings: dict[str, list[str]] = defaultdict(list)
    for bases, listed in table.items():
        for ending in listed.split():
            endings[ending] += _items(bases)
    return dict(endings)
