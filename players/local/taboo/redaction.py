"""Leaves a card's words out of a definition, so that what is left still reads well."""

import re
from collections.abc import Callable

from players.local.taboo.reading import content_words

GAP = "…"
_LONGEST = 22
_JOINTS = {
    "en": "with|that|which|who|whose|where|when|and|or|for|in|on|from|by|at|as|like|having|used",
    "it": "con|che|dove|quando|e|o|per|in|su|da|come|nel|nella|sul|sulla",
}
_WORD = re.compile(r"[^\W_]+(?:['’]s\b)?")
_ASIDE = re.compile(r"\s*\([^)]*\)?")
_GAPS = re.compile(rf"{GAP}(?:[\s,-]+(?:(?:and|or|e|o) )?{GAP})+")


def redact(definition: str, is_allowed: Callable[[str], bool], language: str) -> str:
    """Phrases with nothing left to say are dropped, and other banned words become gaps.

    Empty if too little remains.
    """
    text = _ASIDE.sub("", definition).partition(";")[0]
    text = _WORD.sub(lambda word: word[0] if is_allowed(word[0]) else GAP, text)
    phrases = re.split(rf"(?=[,;:] )|(?<![,;:])(?= (?:{_JOINTS[language]}) )", text.strip())
    kept, pending = phrases[0], ""
    for phrase in phrases[1:]:
        if content_words(phrase, language):
            if len((kept + pending + phrase).split()) > _LONGEST:
                break
            kept, pending = kept + pending + phrase, ""
        elif GAP not in phrase:
            pending += phrase
        elif phrase.split()[0] in ("and", "or", "e", "o"):
            pending = ""
        else:  # "with … and horns" still needs its "with".
            pending = phrase
    kept = _GAPS.sub(GAP, kept).strip(" ,;:")
    said = len(content_words(kept, language))
    return kept if said >= max(2 * kept.count(GAP), 1 + (GAP in text)) else ""
