"""The glossary joined to the association table, loaded once for all Taboo players."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from threading import Lock

import numpy as np
from scipy import sparse

from games.taboo.buzzer import buzz
from games.wordforms import fold
from players.local.bit_vectors import Planes, to_planes
from players.local.clue_book import ClueBook, load_clue_book
from players.local.encoder import Encoder
from players.local.glossary import Glossary, load_glossary
from players.local.listener import Listener, load_listener, shared_encoder
from players.local.table import Floats, Rows
from players.local.taboo.candidates import Candidates
from players.local.taboo.reading import content_rows, is_content


@dataclass(frozen=True, eq=False)
class Knowledge:
    """All that the built-in Taboo players know of one language."""

    language: str
    listener: Listener
    encoder: Encoder | None
    glossary: Glossary
    book: ClueBook
    candidates: Candidates
    term_rows: Rows
    sayable: Rows
    """The table's rows that are fit for a clue or a card."""

    @cached_property
    def company_planes(self) -> Planes:
        """The words that each of the glossary's guessable words goes with, packed for searching."""
        rows = self.candidates.rows[: self.glossary.guessable]
        return to_planes(self.listener.table.spaces[-1].vectors[rows], 2)

    @cached_property
    def book_rows(self) -> Rows:
        """The table's row for each of the book's terms; 0 for a function word or an unknown one."""
        rows = self.listener.table.rows
        return np.array(
            [
                rows.get(term, rows.get(term.removesuffix("s"), 0))
                * is_content(term, self.language)
                for term in self.book.terms
            ]
        )

    @cached_property
    def name_terms(self) -> sparse.csr_array:
        """Candidates by the book's terms: each term's share of the word's rarity."""
        terms, starts = [], [0]
        for word in self.candidates.words:
            terms += self.book.terms_in(word)
            starts.append(len(terms))
        shape = len(self.candidates.words), len(self.book.terms)
        rarity = self.book.rarity[terms]
        totals = np.repeat(np.add.reduceat(rarity, starts[:-1]) + 0.1, np.diff(starts))
        return sparse.csr_array((rarity / totals, terms, starts), shape)

    def rows(self, text: str) -> list[int]:
        return content_rows(text, self.listener.lookup, self.language)

    def weights(self, rows: Rows) -> Floats:
        """How much each word tells: rarer ones more."""
        weights: Floats = (7.2 - self.listener.table.familiarity[rows]).clip(0.5, 2.8) / 2.8
        return weights

    def entry(self, text: str) -> int | None:
        """The glossary's entry for a word, however it is spaced, or for its dictionary form."""
        entries, key = self.glossary.entries, fold(text)
        spaced = key.replace("-", " ").removeprefix("the ")
        spellings = [key, spaced, spaced.replace(" ", "-"), spaced.replace(" ", "")]
        if (row := self.listener.lookup.row(text)) is not None:
            spellings.append(fold(self.listener.table.words[row]))
        else:
            for form in (spaced, spaced.removesuffix("s")):
                spellings += [form, *(f"{form[:at]} {form[at:]}" for at in range(3, len(form) - 2))]
        return next((entries[spelling] for spelling in spellings if spelling in entries), None)

    def clashes(self, said: str, target: str, taboo: tuple[str, ...] = ()) -> bool:
        return buzz(said, target, taboo, self.language) is not None


_loading = Lock()


def load_knowledge(language: str, models: Path | None = None) -> Knowledge:
    """With no `models` folder it never downloads anything."""
    listener = load_listener(language, models)
    with _loading:
        return _knowledge(listener, models)


@cache
def _knowledge(listener: Listener, models: Path | None) -> Knowledge:
    glossary, book = load_glossary(listener.language), load_clue_book(listener.language)
    table, candidates = listener.table, Candidates.of(glossary, book, listener.table)
    # Outside English, a word that nothing written mentions is known only by a guessed translation.
    is_sure = (glossary.traits[:, 1] > 0) | (listener.language == "en")
    in_table = candidates.in_table[: glossary.guessable] > 0
    own = np.unique(candidates.rows[: glossary.guessable][in_table & is_sure])
    return Knowledge(
        listener.language,
        listener,
        shared_encoder(models) if models and glossary.encodings else None,
        glossary,
        book,
        candidates,
        term_rows=np.array([table.rows.get(fold(term), 0) for term in glossary.terms]),
        sayable=own[own < table.clue_count],
    )
