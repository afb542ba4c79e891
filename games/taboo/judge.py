"""Whether a guess names the target, or comes close."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product, takewhile
from typing import NamedTuple

from games.taboo.cards import split_note
from games.taboo.chatter import Tokens, guesses_in, is_aside, plain_text, readings, without_articles
from games.taboo.grammar import grammar
from games.taboo.plurals import differ_in_number
from games.taboo.reasons import Reason, Why
from games.taboo.typos import is_typo
from games.wordforms import Kinship, Lexicon, fold, lexicon, relate, squash
from games.wordforms.lexicon import Distance
from games.wordforms.numbers import numerals
from games.wordforms.text import is_unspaced, lower, tokens

MOST_WORDINGS = 64
"""A phrase with several numbers has more wordings than are worth comparing."""
MOST_EXTRA_WORDS = 5
"""A guess with this many more words than the target has letters is not looked at."""


class GuessRuling(NamedTuple):
    """The judge's answer to one guess."""

    correct: bool
    reason: Reason
    """It names the target only when the guess is right."""


def judge(said: str, target: str, language: str) -> GuessRuling:
    """Accept the target in any wording, however it is spaced, framed or slightly mistyped."""
    if lower(said).split() == lower(target).split():
        return GuessRuling(True, Reason(kind=Why.RIGHT, entry=target))
    guesses = guesses_in(said, language)
    # The commas of "ready, steady, go" make no list, while those of "ice, cream" do.
    is_one_phrase = len(tokens(target)) > 2 or len(guesses_in(target, language)) > 1
    # A target such as BINGO is itself chatter, and may stand among more of it.
    attempts = [guesses, *([each] for each in guesses if is_aside(each, language))]
    is_split = len(guesses) > 1 and is_one_phrase
    if is_split and not any(_acceptance(each, target, language) for each in guesses):
        attempts += [[" ".join(guesses)], [plain_text(said, language)]]
    for attempt in attempts:
        distinct = dict.fromkeys(attempt)
        kinds = list(takewhile(bool, (_acceptance(each, target, language) for each in distinct)))
        if len(kinds) == len(distinct) > 0 and kinds[0]:
            return GuessRuling(True, Reason(kind=kinds[0], entry=target))
    if len(set(map(squash, guesses))) > 1:
        return GuessRuling(False, Reason(kind=Why.SEVERAL_GUESSES))
    return GuessRuling(False, Reason(kind=Why.WRONG))


def is_close(said: str, target: str, language: str) -> bool:
    """Whether a wrong guess is a form or a part of the target, or a compound that holds it.

    A list is never close, or one message could search many words for the target.
    """
    guesses, known = guesses_in(said, language), lexicon(language)
    if len(guesses) != 1 or not (found := readings(guesses[0], language)):
        return False
    name = min(map(" ".join, _names(target, language)), key=len, default="")
    if is_unspaced(name):
        key = squash("".join(found[-1]))
        return key in squash(name) and 2 * len(key) >= len(squash(name))
    rules = grammar(language)
    named = [word for word in found[-1] if fold(word) not in rules.function_words | rules.framing]

    def is_related(text: str, farthest: Kinship) -> bool:
        relation = relate(text, name, language)
        return relation is not None and relation.kinship <= farthest

    if not rules.negations.isdisjoint((fold(word),) for word in found[-1]):
        return False
    guess = " ".join(found[-1])
    is_one_thing = len(found[-1]) == 1 or known.lists(guess)
    return bool(named) and (
        (is_one_thing and is_related(guess, Kinship.HOLDS))
        or (len(found[-1]) <= len(name.split()) and all(is_related(w, Kinship.PART) for w in named))
    )


def _acceptance(guess: str, target: str, language: str) -> Why | None:
    """Why one guess is right, or None if it is wrong."""
    known = lexicon(language)
    written = [
        (reading, name)
        for reading, name in product(readings(guess, language), _names(target, language))
        if len(reading) <= len(target) + MOST_EXTRA_WORDS
        and not any(
            known.differ_by_accent(said, meant, fold(meant))
            for said, meant in zip(reading, name, strict=False)
        )
    ]
    pairs = [
        pair
        for reading, name in written
        for pair in product(_wordings(reading, language, True), _wordings(name, language, False))
    ]
    if any(_key(reading) == _key(name) for reading, name in pairs):
        return Why.RIGHT
    if any(_is_inflected(reading, name, known) for reading, name in pairs):
        return Why.RIGHT_FORM
    if any(is_typo(" ".join(reading), " ".join(name), known) for reading, name in written):
        return Why.RIGHT_MISTYPED
    return None


@lru_cache(maxsize=1024)
def _names(target: str, language: str) -> tuple[Tokens, ...]:
    """The target with and without its article and its 's, and with its note on either side."""
    name, note = (tuple(tokens(plain_text(text, language))) for text in split_note(target))
    names = without_articles(name, language)
    names += [tuple(word for word in name if word != "s") for name in names if "s" in name[1:]]
    return (*names, *(name + note, note + name) * bool(note))


@lru_cache(maxsize=4096)
def _wordings(phrase: Tokens, language: str, is_guess: bool) -> tuple[Tokens, ...]:
    """A phrase with its short forms written in full, and its numbers written every way."""
    rules = grammar(language)

    def in_full(*pieces: str) -> list[str]:
        keys = {_key(pieces), _key(pieces).removesuffix("s")}
        tables = [rules.same_as, rules.stands_for] if is_guess else [rules.same_as]
        return [full for table in tables for key in keys for full in table.get(key, ())]

    choices = product(*([word, *in_full(word)] for word in phrase))
    texts = [*map(" ".join, islice(choices, MOST_WORDINGS)), *in_full(*phrase)]
    spelled = (each for text in texts for each in _with_numbers_spelled(text, language))
    return tuple(dict.fromkeys(tuple(tokens(text)) for text in islice(spelled, MOST_WORDINGS)))


def _with_numbers_spelled(text: str, language: str) -> Iterator[str]:
    yield text
    choices: list[list[str]] = []
    end = 0
    for span, ways in numerals(text, language):
        # HENRY VIII is said "Henry the Eighth".
        with_article = [f"the {way}" for way in ways if span.start and language == "en"]
        choices += [[text[end : span.start]], sorted([*ways, *with_article])]
        end = span.stop
    yield from map(" ".join, product(*choices, [text[end:]]))


def _key(pieces: Tokens) -> str:
    return fold("".join(pieces))


def _is_inflected(guess: Tokens, name: Tokens, known: Lexicon) -> bool:
    """Whether a guess differs from a name only in number, or in the form of a verb."""
    if len(guess) != len(name):
        guess, name = ("".join(guess),), ("".join(name),)
    differing = [pair for pair in zip(guess, name, strict=True) if fold(pair[0]) != fold(pair[1])]
    return bool(differing) and all(
        differ_in_number(said, meant, known) or _is_verb_form(said, meant, known)
        for said, meant in differing
    )


def _is_verb_form(said: str, meant: str, known: Lexicon) -> bool:
    """Accepts "laughing" for LAUGH and "swim" for SWIMMING, but not "training" for TRAIN."""
    if not known.names_an_action(meant):
        return False
    verbs = {verb for verb, far in known.sources(meant).items() if far <= Distance.INFLECTED}
    return not verbs.isdisjoint({fold(said), *known.lemmas(said)})
