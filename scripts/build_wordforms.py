"""Compile the word-form tables in games/wordforms/data. Run: python -m scripts.build_wordforms"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from games.wordforms import fold
from games.wordforms.table import Link, LinkKind, WordEntry, pack
from games.wordforms.word_rules import ruled_languages
from scripts.wordforms.accents import accent_twins
from scripts.wordforms.actions import actions
from scripts.wordforms.english import English
from scripts.wordforms.sounds import sounds
from scripts.wordforms.sources import ACCEPTED, CERTAIN, PLAUSIBLE, ProposedLinks
from scripts.wordforms.spelled import Spelled
from scripts.wordforms.wordnet import WordNet

LISTS = Path(__file__).parent / "wordforms"
TABLES = Path(__file__).parent.parent / "games" / "wordforms" / "data"
Language = English | Spelled


def read_list(name: str) -> list[str]:
    """The folded lines of a model-written list, without its comments."""
    lines = (LISTS / name).read_text("utf-8").splitlines()
    return [text for line in lines if (text := fold(line.partition("#")[0]))]


def read_corrections(code: str) -> dict[str, list[Link]]:
    """The links that replace the generated ones. The list's header explains its format."""
    corrections: dict[str, list[Link]] = defaultdict(list)
    section = ""
    for line in read_list(f"{code}-corrections.txt"):
        if line.startswith("["):
            section = line.strip("[]")
        elif section == "whole":
            for word in line.split():
                corrections.setdefault(word, [])
        elif section == "compound":
            for item in line.split():
                word, _, parts = item.rpartition("=")
                links = [Link(LinkKind.PART, part) for part in parts.split("+")]
                corrections[word or parts.replace("+", "")] += links
        else:
            for family in line.split(";"):
                source, words = family.split(":")
                for word in words.split():
                    corrections[word].append(Link(LinkKind[section.upper()], source.strip()))
    return corrections


def ranked(language: Language, word: str) -> list[ProposedLinks]:
    """A word's readings, best first. Between equals, the commoner source wins."""

    def rank(proposal: ProposedLinks) -> tuple[float, float, ProposedLinks]:
        rarest = min(language.zipf.get(link.source, 0) for link in proposal.links)
        return proposal.support, rarest, proposal

    return sorted(language.propose(word), key=rank, reverse=True)


def choose(proposals: list[ProposedLinks]) -> list[Link]:
    """Every certain inflection (leaves: leaf, leave), and the best of the other readings."""
    links = [
        link for proposal in proposals if proposal.support == CERTAIN for link in proposal.links
    ]
    best = next((proposal for proposal in proposals if proposal.support < CERTAIN), None)
    if best and all(link.kind is not LinkKind.INFLECTION for link in links):
        if best.support >= ACCEPTED:
            links += best.links
        elif best.support >= PLAUSIBLE:
            links += [Link(LinkKind.UNCLEAR, link.source) for link in best.links]
    return list(dict.fromkeys(links))


def build(code: str, language: Language) -> dict[str, WordEntry]:
    """The table of one language."""
    corrections = read_corrections(code)
    phrases = [name.strip() for line in read_list("names.txt") for name in line.split(",")]
    entries = dict.fromkeys([*language.phrases, *filter(None, phrases)], WordEntry())
    # Web text has "newyork" too. Left out, it is read as the two words that it is.
    glued = (
        {phrase.replace(" ", "") for phrase in entries} - language.headwords - set(language.lemmas)
    )
    glued = {word for word in glued if language.zipf.get(word, 0) < 3.2}
    for word in (language.words - glued) | set(corrections):
        links = corrections[word] if word in corrections else choose(ranked(language, word))
        zipf = language.zipf.get(word, 0)
        is_everyday = len(word) > 1 and zipf > (5.3 if len(word) > 2 else 6.7)  # "that", "of"
        entries[word] = WordEntry(tuple(links), is_everyday or language.is_common(word))
    return entries


def review(language: Language, entries: dict[str, WordEntry], least: float) -> None:
    """Print each frequent word's links, or in brackets the best reading that was refused."""
    for word, entry in sorted(entries.items()):
        if language.zipf.get(word, 0) < least:
            continue
        if entry.links:
            print(word, "".join("".join(link) for link in entry.links))
        elif proposals := ranked(language, word):
            print(word, f"({'+'.join(link.source for link in proposals[0].links)})")


def write(name: str, rows: Mapping[str, Iterable[str]]) -> None:
    (TABLES / f"{name}.tsv.xz").write_bytes(pack(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=[*sorted(ruled_languages()), "accents"])
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--review", type=float, metavar="ZIPF", help="list words this frequent")
    options = parser.parse_args()
    if options.table == "accents":
        write("accents", dict.fromkeys(accent_twins(), ()))
        return
    language = (
        English(WordNet(options.wordnet)) if options.table == "en" else Spelled(options.table)
    )
    entries = build(options.table, language)
    write(options.table, {word: entry.to_fields() for word, entry in entries.items()})
    if isinstance(language, English):
        write("en-actions", dict.fromkeys(actions(options.wordnet, entries), ()))
        write("en-sounds", sounds(language.zipf))
    if options.review:
        review(language, entries, options.review)


if __name__ == "__main__":
    main()
