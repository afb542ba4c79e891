"""Whether two words are the singular and the plural of one noun."""

from games.taboo.grammar import grammar
from games.wordforms import Lexicon, fold


def differ_in_number(one: str, other: str, known: Lexicon) -> bool:
    """Unless the grammar says `only_plurals`, a difference of case or tense counts as well."""
    if _is_plural(one, other, known) or _is_plural(other, one, known):
        return True
    # "Dwarfs" and "dwarves" are plurals of one noun.
    return grammar(known.language).only_plurals and any(
        _is_plural(one, singular, known) and _is_plural(other, singular, known)
        for singular in known.lemmas(one)
    )


def _is_plural(plural: str, singular: str, known: Lexicon) -> bool:
    many, one = fold(plural), fold(singular)
    rules = grammar(known.language)
    endings = rules.plurals
    fits = any(one.endswith(old) and many == one.removesuffix(old) + new for old, new in endings)
    if rules.only_plurals:
        # The ending alone would take "news" for NEW.
        return fits and (one in known.lemmas(plural) or not known.vouches_for(plural))
    # The lemmatiser cannot read a plural that was typed without its accent, such as "arboles".
    is_inflection = one in known.lemmas(plural) or (fits and not singular.isascii())
    return is_inflection and not known.differ_by_accent(plural, singular, one)
