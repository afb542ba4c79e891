"""Leaves a card's words out of a definition, so that what is left still reads well."""

import re
from collections.abc import Callable

from players.local.taboo.reading import content_words
from players.local.taboo.wording import wording

GAP = "…"
_LONGEST = 22
_WORD = re.compile(r"[^\W_]+(?:['’]s\b)?")
_ASIDE = re.compile(r"\s*\([^)]*\)?")


def redact(definition: str, is_allowed: Callable[[str], bool], language: str) -> str:
    """Phrases with nothing left to say are dropped, and other banned words become gaps.

    Empty if too little remains.
    """
    conjunctions = wording(language).conjunctions.split()
    joints = "|".join([*conjunctions, *wording(language).joints.split()])
    text = _ASIDE.sub("", definition).partition(";")[0]
    text = _WORD.sub(lambda word: word[0] if is_allowed(word[0]) else GAP, text)
    phrases = re.split(rf"(?=[,;:] )|(?<![,;:])(?= (?:{joints}) )", text.strip())
    kept, pending = phrases[0], ""
    for phrase in phrases[1:]:
        if content_words(phrase, language):
            if len((kept + pending + phrase).split()) > _LONGEST:
                break
            kept, pending = kept + pending + phrase, ""
        elif GAP not in phrase:
            pending += phrase
        elif phrase.split()[0] in conjunctions:
            pending = ""
        else:  # "with … and horns" still needs its "with".
            pending = phrase
    gaps = rf"{GAP}(?:[\s,-]+(?:(?:{'|'.join(conjunctions)}) )?{GAP})+"
    kept = re.sub(gaps, GAP, kept).strip(" ,;:")
    said = len(content_words(kept, language))
    return kept if said >= max(2 * kept.count(GAP), 1 + (GAP in text)) else ""
