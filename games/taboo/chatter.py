"""Finds the guess, or the wish for a skip or a clue, in a message as people really type it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import regex

from games.taboo.grammar import Phrases, grammar
from games.wordforms import fold, lexicon
from games.wordforms.text import lower, tokens

Tokens = tuple[str, ...]
"""A text's words in lower case, with their accents."""

LONGEST_PHRASE = 8
MOST_CHATTER = 16
"""The most tokens that are ignored at each end of a guess."""
_LIST_MARK = regex.compile(r"[,;/|\n、]|[!?]+(?=\s)|\.{2,}")
_NO_WORDS = regex.compile(
    r"<a?:\w+:\d+>|<@[!&]?\d+>|(?<!\S)@\w+|(?<!\S)(?:[:;=]-?[dpo3]|<3)(?!\S)|[*_~`]|\|\|"
)
_SYMBOLS = [
    (regex.compile(pattern), words)
    for pattern, words in [
        (r"&|(?<=\s)'?n'?(?=\s)|'n'", " and "),
        (r"(?<=\w\+*)\+", " plus "),
        (r"(?<=\b[a-z])#", " sharp "),
        (r"(?<=\d)[,.](?=\d{3}\b)", ""),
    ]
]
_ECHO = regex.compile(r"\b(\w+(?: \w+)?)(?: \1\b)+")
_LAUGHTER = regex.compile(
    r"(?:[aа]|bw?a|mua)?(?:[hjх]+[aeiаеи]+){2,}[hjх]*|(?:[aа]+[hх]+){2,}"
    r"|l(?:o+l)+|k{3,}|w+|[ㅋㅎᄏ]+"
)
_STRETCHED = regex.compile(r"(.)\1\1|([hmy])\2$")
_REPEATS = regex.compile(r"(.)\1+")


def plain_text(text: str, language: str) -> str:
    """A text in lower case and standard spelling, with its symbols as words and no markdown."""
    text = _NO_WORDS.sub("", lexicon(language).standard(lower(text)))
    for symbol, words in _SYMBOLS:
        text = symbol.sub(words, text)
    return text


def guesses_in(said: str, language: str) -> list[str]:
    """The parts of a message between its commas, except those that are only chatter."""
    parts = [part for part in _LIST_MARK.split(plain_text(said, language)) if tokens(part)]
    return [part for part in parts if not is_aside(part, language)] or parts


def is_aside(part: str, language: str) -> bool:
    """Whether a part of a message is only chatter."""
    return _is_all(tokens(part), grammar(language).asides)


@lru_cache(maxsize=1024)
def readings(guess: str, language: str) -> tuple[Tokens, ...]:
    """A guess with more and more of its chatter left off. The shortest reading comes last."""
    written = tokens(guess)
    without_echo = tokens(_ECHO.sub(r"\1", " ".join(written)))
    spans = dict.fromkeys([*_spans(written, language), *_spans(without_echo, language)])
    return tuple(sorted(spans, key=len, reverse=True))


def without_articles(name: Tokens, language: str) -> list[Tokens]:
    """A name with and without its leading articles."""
    starts = _cuts(name, grammar(language).articles)
    return [name[start:] for start in starts if start < len(name)]


def is_skip(said: str, language: str) -> bool:
    """Whether a cluer asks for the next card, as in "uh, skip this one", and gives no clue."""
    rules = grammar(language)
    return _only_says(tokens(plain_text(said, language)), rules.skips, rules.around_skips)


def is_clue_request(said: str, language: str) -> bool:
    """Whether a guesser wants more, as in "another one please", and makes no guess."""
    rules = grammar(language)
    return _only_says(tokens(plain_text(said, language)), rules.requests, rules.around_requests)


def _only_says(pieces: Sequence[str], phrases: Phrases, around: Phrases) -> bool:
    padding = _joined(phrases, around)
    return any(
        _is_all(pieces[start + length :], padding)
        for start in _cuts(pieces, padding)
        for length in _matches(pieces[start:], phrases)
    )


def _spans(pieces: Sequence[str], language: str) -> Iterator[Tokens]:
    rules, known = grammar(language), lexicon(language)
    ends = [len(pieces) - cut for cut in _cuts(pieces[::-1], _reversed(rules.after))]
    for start, end in product(_cuts(pieces, rules.before), ends):
        # "Right angle" and "oil well" are things of their own, though they look like chatter.
        longer = [pieces[start : end + 1]] if end < len(pieces) else []
        if start and (fold(pieces[start - 1]),) not in rules.articles:
            longer.append(pieces[start - 1 : end])
        if start < end and not any(known.lists(" ".join(phrase)) for phrase in longer):
            yield tuple(pieces[start:end])


def _is_all(pieces: Sequence[str], phrases: Phrases) -> bool:
    return len(pieces) in _cuts(pieces, phrases)


def _cuts(pieces: Sequence[str], phrases: Phrases) -> list[int]:
    """Each position up to which the tokens are all from `phrases` or laughter, starting with 0."""
    reached = {0}
    for at, piece in enumerate(pieces[:MOST_CHATTER]):
        if at in reached:
            reached.update(at + length for length in _matches(pieces[at:], phrases))
            if _LAUGHTER.fullmatch(piece):
                reached.add(at + 1)
    return sorted(reached)


def _matches(pieces: Sequence[str], phrases: Phrases) -> Iterator[int]:
    """The lengths of the phrases that the tokens start with."""
    keys = tuple(map(_unstretched, pieces[:LONGEST_PHRASE]))
    return (length for length in range(1, len(keys) + 1) if keys[:length] in phrases)


@lru_cache(maxsize=4096)
def _unstretched(word: str) -> str:
    """Reads "ohhh" as "oh", but not "bee" as "be"."""
    return _REPEATS.sub(r"\1", fold(word)) if _STRETCHED.search(word) else fold(word)


@lru_cache(maxsize=64)
def _joined(phrases: Phrases, others: Phrases) -> Phrases:
    return phrases | others


@lru_cache(maxsize=32)
def _reversed(phrases: Phrases) -> Phrases:
    return frozenset(phrase[::-1] for phrase in phrases)
