"""The English words that mainly name an action, so that any form of the verb names them too."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from games.wordforms.table import Link, LinkKind, WordEntry

# WordNet's files for animals, artefacts, the body, food, groups, places, objects, people, plants,
# possessions, quantities, shapes, substances and times.
_THINGS = {3, 5, 6, 8, 13, 14, 15, 17, 18, 20, 21, 23, 25, 27, 28}
# Model-written corrections, for what a player thinks of first.
_ACTIONS = """
    cook drink knit paint ski skate sail sweat row swing hop slide wave spit poop pee surf dive shop
    brush bark bow nap type grill slice camp text shower tiptoe gargle snorkel
"""
_NOT_ACTIONS = """
    bear duck train watch spring light match ring sink saw can tie face land lead mean state mine
    park book last long will even present subject object bore please stock wed desert fan tire
    blister buffet cartoon concert ferry fire geyser microwave pyramid racket telescope ticket tide
"""


def _lines(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text("latin-1").splitlines() if line[0] != " ")


def actions(folder: Path, entries: Mapping[str, WordEntry]) -> set[str]:
    """The verbs that are not mainly the name of a thing, and their forms in -ing."""
    noun_files = {fields[0]: int(fields[1]) for fields in _lines(folder / "data.noun")}
    things = {
        fields[0]
        for fields in _lines(folder / "index.noun")
        if noun_files[fields[-int(fields[2])]] in _THINGS  # That is its commonest sense.
    }
    as_verb: Counter[str] = Counter()
    as_other: Counter[str] = Counter()
    for key, _, count in _lines(folder / "cntlist.rev"):
        word, _, sense = key.partition("%")
        (as_verb if sense.startswith("2") else as_other)[word] += int(count)
    verbs = {
        word
        for word, *_ in _lines(folder / "index.verb")
        if word in entries
        and (
            as_verb[word] > 2 * as_other[word]
            or (word not in things and 10 * (as_verb[word] + 1) > as_other[word])
        )
    }
    verbs = verbs.union(_ACTIONS.split()).difference(_NOT_ACTIONS.split())
    links = {Link(LinkKind.INFLECTION, verb) for verb in verbs}
    forms = {word for word, entry in entries.items() if links.intersection(entry.links)}
    return verbs | {word for word in forms - things if word.endswith("ing")}
