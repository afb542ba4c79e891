"""Refuses a file whose layout was misread, which leaves the same flaw in most entries."""

import re
from collections import Counter

from importer.documents import FileRefused
from importer.entries import Entry, Imported, texts

# A bracket, quote or separator, a dash after a space, a garbled sign, or a list's number.
_STRAY = re.compile(r"""[][{}()<>|;:=\\/*"“¤-¨¯-³‚ƒ†]|^'| [-–—~#·•]|(?<=^\d) """)
_NOTE = re.compile(r" \([\w ]+\)$")  # Mercury (planet)
# An article first, a conjunction, four words, or a full stop.
_SENTENCE = re.compile(r"(?i)^(an?|the|to) | (and|or) |( \S+){3}|\w{3}\.$")
# Three words in lower case, and none of the little ones that a phrase has.
_RUN_OF_WORDS = re.compile(r"((?!the |and )[a-z]{3,} ){2,}[a-z]{3,}")


def require_sense(imported: Imported) -> None:
    if not (entries := imported.entries):
        why = "".join(f" For example, {text!r}: {why}." for text, why in imported.dropped[-1:])
        raise FileRefused(f"The file has no usable entries.{why}")
    for flaw, count in Counter(flaw for entry in entries for flaw in _flaws(entry)).items():
        if count > len(entries) / 2:
            raise FileRefused(f"Most entries hold {flaw}. The first was read as {entries[0]!r}.")


def _flaws(entry: Entry) -> list[str]:
    word, *taboo = texts(entry)
    parts = [_NOTE.sub("", word), *taboo] if taboo else [word]
    flaws = {f"a stray {mark!r}": True for part in parts for mark in _STRAY.findall(part)} | {
        "a stray comma": "".join(parts).count(",") > (0 if taboo else 1),
        "words run together": _RUN_OF_WORDS.fullmatch(word) and not taboo,
        "one long taboo word": len(taboo) == 1 and (" " in taboo[0] or len(taboo[0]) > 20),
        "a sentence for taboo words": any(map(_SENTENCE.search, taboo)),
    }
    return [flaw for flaw in flaws if flaws[flaw]]
