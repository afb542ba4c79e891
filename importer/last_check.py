"""Refuses a file whose layout was misread, which leaves the same flaw in most entries."""

import re
from collections import Counter

from importer.documents import FileRefused
from importer.entries import Entry, Imported, texts
from translations import Text

# A bracket, quote or separator, a dash after a space, a garbled sign, or a list's number.
_STRAY = re.compile(r"""[][{}()<>|;:=\\/*"“¤-¨¯-³‚ƒ†]|^'| [-–—~#·•]|(?<=^\d) """)
_NOTE = re.compile(r" \([\w ]+\)$")  # Mercury (planet)
# An article first, a conjunction, four words, or a full stop.
_SENTENCE = re.compile(r"(?i)^(an?|the|to) | (and|or) |( \S+){3}|\w{3}\.$")
# Three words in lower case, and none of the little ones that a phrase has.
_RUN_OF_WORDS = re.compile(r"((?!the |and )[a-z]{3,} ){2,}[a-z]{3,}")


def require_sense(imported: Imported) -> None:
    if not (entries := imported.entries):
        raise FileRefused(_nothing_usable(imported))
    for flaw, count in Counter(flaw for entry in entries for flaw in _flaws(entry)).items():
        if count > len(entries) / 2:
            first = repr(entries[0])
            raise FileRefused(
                Text("{problem} The first was read as {entry}.", problem=flaw, entry=first)
            )


def _nothing_usable(imported: Imported) -> Text:
    if not imported.dropped:
        return Text("The file has no usable entries.")
    entry, reason = imported.dropped[-1]
    return Text(
        "The file has no usable entries. For example, {entry}: {reason}.",
        entry=repr(entry),
        reason=reason,
    )


def _flaws(entry: Entry) -> list[Text]:
    """For each of an entry's flaws, what to say if most entries have it."""
    word, *taboo = texts(entry)
    parts = [_NOTE.sub("", word), *taboo] if taboo else [word]
    marks = dict.fromkeys(mark for part in parts for mark in _STRAY.findall(part))
    flaws = [Text("Most entries hold a stray {mark}.", mark=repr(mark)) for mark in marks]
    if "".join(parts).count(",") > (0 if taboo else 1):
        flaws.append(Text("Most entries hold a stray comma."))
    if _RUN_OF_WORDS.fullmatch(word) and not taboo:
        flaws.append(Text("Most entries hold words run together."))
    if len(taboo) == 1 and (" " in taboo[0] or len(taboo[0]) > 20):
        flaws.append(Text("Most entries hold one long taboo word."))
    if any(map(_SENTENCE.search, taboo)):
        flaws.append(Text("Most entries hold a sentence for taboo words."))
    return flaws
