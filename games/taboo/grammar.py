"""What the buzzer and the judge know of each language, beyond its word forms.

Each file in `languages/` is model-written and gives the fields of `Grammar`. Lists are separated by
commas, and patterns are matched against folded words with one space between them.
"""

import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

import regex

from games.wordforms import fold, lexicon, squash
from games.wordforms.function_words import function_words
from games.wordforms.text import tokens

Phrases = frozenset[tuple[str, ...]]
"""Words and short phrases, each as its folded tokens."""


@dataclass(frozen=True)
class Grammar:
    """The words that players of one language put around their clues and guesses, all folded."""

    articles: Phrases
    before: Phrases
    """What may come before a guess, such as "is it" or "ohh"."""
    after: Phrases
    """What may follow a guess, such as "I think" or "duh"."""
    asides: Phrases
    """What is no guess when it stands between commas. That includes "no"."""
    negations: Phrases
    framing: frozenset[str]
    """The single words that may surround a guess."""
    skips: Phrases
    around_skips: Phrases
    requests: Phrases
    """What a guesser says to get another clue."""
    around_requests: Phrases
    function_words: frozenset[str]
    """These are free to say, unless one is a whole entry of the card."""
    particles: frozenset[str]
    """These are free in a phrase such as WAKE UP, but a real part of UNDERWATER."""
    plurals: tuple[tuple[str, str], ...]
    """Pairs of a singular's ending and its plural's."""
    only_plurals: bool
    """Whether `plurals` is complete, so that no other inflection of a noun is a right guess."""
    same_as: Mapping[str, list[str]]
    """The full forms of each squashed short form or regional spelling."""
    stands_for: Mapping[str, list[str]]
    """The same for short forms that are also words of their own, which only the judge reads."""
    starts: regex.Pattern[str]
    """Matches "starts with". It and the next three are hints only when true of the target."""
    ends: regex.Pattern[str]
    letter: regex.Pattern[str]
    sounds_like: regex.Pattern[str]
    word_hints: regex.Pattern[str]
    """Matches what is always a hint at a word's sound or spelling, such as "rhymes with"."""
    vague_vowels: bool
    """Whether a wrong vowel is a common typo. In Italian it makes another word."""


def grammar(language: str) -> Grammar:
    """The grammar for a code such as "en" or "pt-BR". One with no file has only function words."""
    return _load(lexicon(language).language)


@lru_cache(maxsize=32)
def _load(language: str) -> Grammar:
    paths = {path.name: path for path in (files(__package__) / "languages").iterdir()}
    path = paths.get(f"{language}.toml")
    fields = tomllib.loads(path.read_text("utf-8")) if path else {}
    standard = lexicon(language).standard

    def items(*names: str) -> list[str]:
        listed = (item for name in names for item in fields.get(name, "").split(","))
        return [fold(standard(item)) for item in listed if item.strip()]

    def phrases(*names: str) -> Phrases:
        return frozenset(tuple(tokens(item)) for item in items(*names))

    def pairs(name: str) -> tuple[tuple[str, str], ...]:
        return tuple((old, new) for old, _, new in (item.partition(">") for item in items(name)))

    def full_forms(name: str) -> dict[str, list[str]]:
        forms = defaultdict(list)
        for short, full in pairs(name):
            forms[squash(short)].append(full)
        return dict(forms)

    def pattern(name: str) -> regex.Pattern[str]:
        body = fields.get(name, "(?!)").replace("\n", "")
        return regex.compile(body if language in ("ja", "zh") else rf"\b(?:{body})\b")

    before = phrases("articles", "interjections", "before")
    after = phrases("interjections", "after")
    return Grammar(
        articles=phrases("articles"),
        before=before,
        after=after,
        asides=before | after | phrases("negations"),
        negations=phrases("negations"),
        framing=frozenset(phrase[0] for phrase in before | after if len(phrase) == 1),
        skips=phrases("skips") | {("skip",), ("pass",)},
        around_skips=phrases("interjections", "around_skips"),
        requests=phrases("requests") | {("next", "clue")},
        around_requests=phrases("interjections", "negations", "around_requests"),
        function_words=frozenset(items("function_words") or map(fold, function_words(language))),
        particles=frozenset(items("particles")),
        plurals=pairs("plurals"),
        only_plurals=fields.get("only_plurals", False),
        same_as=full_forms("same_as"),
        stands_for=full_forms("stands_for"),
        starts=pattern("starts"),
        ends=pattern("ends"),
        letter=pattern("letter"),
        sounds_like=pattern("sounds_like"),
        word_hints=pattern("word_hints"),
        vague_vowels=fields.get("vague_vowels", False),
    )
