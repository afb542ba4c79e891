"""Whether two words sound alike."""

from rapidfuzz.distance import Levenshtein, Postfix

from games.wordforms.table import word_table
from games.wordforms.text import squash

ALIKE = 0.6
"""The share of their sounds, or of their letters, that two similar words have in common."""
RHYMING_LETTERS = 3


def sound_alike(first: str, second: str, language: str) -> bool:
    """Whether two words rhyme or nearly match. Outside English, spelling stands in for sound."""
    one, other = squash(first), squash(second)
    if language == "en":
        table = word_table("en-sounds")
        if (sounds := table.get(one)) and (others := table.get(other)):
            (onset, rhyme), (other_onset, other_rhyme) = sounds, others
            whole, other_whole = f"{onset} {rhyme}".split(), f"{other_onset} {other_rhyme}".split()
            likeness = Levenshtein.normalized_similarity(whole, other_whole)
            return rhyme == other_rhyme or likeness >= ALIKE
    is_rhyme = Postfix.similarity(one, other) >= RHYMING_LETTERS
    return is_rhyme or Levenshtein.normalized_similarity(one, other) >= ALIKE
