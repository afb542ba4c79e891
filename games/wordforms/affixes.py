"""Spelling rules that propose what a word may be built on. A lexicon must confirm each guess."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple


class AffixReading(NamedTuple):
    """One way to read a word as a base with a prefix or a suffix."""

    base: str
    affix: str  # "-ness" or "un-"
    inflects: bool = False


def _endings(text: str) -> dict[str, list[str]]:
    """Parse "ness ical>y,ic": each ending, and what the base may have in its place."""
    pairs = (item.partition(">") for item in text.split())
    return {ending: replaced.split(",") for ending, _, replaced in pairs}


_ENGLISH_INFLECTIONS = _endings("s es ves>f,fe men>man ed ing ying>ie est")
_ENGLISH_SUFFIXES = _endings("""
    er or ar ier eer ee ess ress>er,or ist>,y ism>,y ster ian>,y,ia,a an>,a,o ese>,a ite ie y ey ly
    bly>ble ply>ple tly>tle ally ily ness less ful like ish some wise ward wards ship hood dom able
    ible ability>able ibility>ible al>,a,um ial>,y ual ical>,y,ic,ics ic>,y,a,ia,ism,o ics>,ic,y
    atic>,a ous>,y ious>,y,ion eous uous ive>,ion ative ary ory>,ion ery ry age ance>,ant ence>,ent
    ancy>,ant ency>,ent acy>ate ant ent ment ion ation ition ication>y ure ature ity ty th en ern
    ize>,y ise>,y ify>,y ate let et ette ling esque oid ine ology ologist itis arian
""")
_ENGLISH_PREFIXES = """
    un re dis mis pre non anti sub super inter de en em in im il ir co ex be a fore mid micro mini
    mega multi tele bi tri uni semi trans ultra hyper auto bio eco geo cyber electro hydro aero
    astro neuro thermo poly mono pro kilo milli centi nano extra para e
"""

_ITALIAN_INFLECTIONS = _endings("""
    i>o,e,io,a e>a ce>cia ge>gia a>o issimo>o,e,io issima>o,e,io issimi>o,e,io issime>o,e,io
    ato>are ata>are ati>are ate>are uto>ere,ire ito>ire ando>are endo>ere,ire iamo>are,ere,ire
""")
# These suffixes end in -o or -a, by the word's gender, so they are listed without that vowel.
_GENDERED = """
    in ett ell ucci acci ott uzz icin olin icell erell oncin astr ol icciol acchiott ai aiol ari os
    esc ic atic istic an ian ace ut at eri ier et ifer igli agli ellin ettin attol
"""
_ON_NOUNS = """
    one ona ale iale uale are ile iere ista ismo ese ense ita ezza izia ia ura ame ume evole eggiare
    izzare ificare ificio iare ire
"""
_ITALIAN_SUFFIXES = _endings(
    "".join(f"{stem}o>o,e,io,a,ia {stem}a>a,e,ia,o,io " for stem in _GENDERED.split())
    + "".join(f"{suffix}>o,a,e,io,ia " for suffix in _ON_NOUNS.split())
    + """
    mente>e, amente>o atore>are,o,a atrice>are itore>ire,ere itrice>ire,ere tore>zione,to sore>sione
    azione>are izione>ire zione>to sione>so amento>are imento>ire,ere atura>are itura>ire,ere
    aggio>are,o,a ante>are,o,a ente>ere,ire anza>ante,are enza>ente,ere abile>are ibile>ere,ire
    ativo>are ivo>o,a atorio>are atoio>are essa>e,o,a trice>tore ilita>ile
    """
)
_ITALIAN_PREFIXES = """
    ri s in im dis pre anti super sotto sopra sovra contro inter micro mini maxi mega multi tele
    auto semi stra ultra extra vice bi tri bis de co bio eco
"""
_ITALIAN_CLITICS = re.compile(
    r"(.+(?:[aei]r|ndo|te|[ai]))(?:(?:[mtcvs]e|glie)?(?:l[oaie]|ne)|[mtcvs]i|gli)"
)


def _cut(word: str, endings: dict[str, list[str]]) -> Iterator[tuple[str, str, list[str]]]:
    for at in range(2, len(word)):
        if replacements := endings.get(word[at:]):
            yield word[:at], word[at:], replacements


def _prefixed(word: str, prefixes: str) -> Iterator[AffixReading]:
    for prefix in prefixes.split():
        if word.startswith(prefix) and len(word) > len(prefix) + 2:
            yield AffixReading(word.removeprefix(prefix), f"{prefix}-")


def _english_spellings(stem: str, suffix: str) -> Iterator[str]:
    """Undo what a suffix does to its base: a dropped e, a doubled consonant, y turned to i."""
    if stem.endswith("i") and suffix != "s":
        yield stem[:-1] + "y"
    if suffix[0] not in "aeiouy":
        yield stem
    elif suffix == "es":
        if stem.endswith(("s", "x", "z", "ch", "sh", "o")):
            yield stem
    else:
        # CAR would double its r, so "caring" can only come from CARE.
        if not re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", stem):
            yield stem
        yield stem + "e"
        if stem[-1] == stem[-2] or stem.endswith("ick"):
            yield stem[:-1]


def _english(word: str) -> Iterator[AffixReading]:
    for endings in (_ENGLISH_INFLECTIONS, _ENGLISH_SUFFIXES):
        for stem, suffix, replacements in _cut(word, endings):
            for ending in replacements:
                for base in [stem + ending] if ending else _english_spellings(stem, suffix):
                    yield AffixReading(base, f"-{suffix}", endings is _ENGLISH_INFLECTIONS)
    yield from _prefixed(word, _ENGLISH_PREFIXES)


def _italian(word: str) -> Iterator[AffixReading]:
    for endings in (_ITALIAN_INFLECTIONS, _ITALIAN_SUFFIXES):
        for stem, suffix, replacements in _cut(word, endings):
            for ending in replacements:
                # The h of "barchetta" is only there to keep the c hard, so the base is BARCA.
                hard = stem.endswith(("ch", "gh")) and ending.startswith(("a", "o"))
                base = (stem[:-1] if hard else stem) + ending
                yield AffixReading(base, f"-{suffix}", endings is _ITALIAN_INFLECTIONS)
    if match := _ITALIAN_CLITICS.fullmatch(word):
        verb = match[1]
        yield AffixReading(verb + "e" if verb.endswith("r") else verb, "-pronoun", inflects=True)
    yield from _prefixed(word, _ITALIAN_PREFIXES)


AFFIX_RULES: dict[str, Callable[[str], Iterator[AffixReading]]] = {"en": _english, "it": _italian}
