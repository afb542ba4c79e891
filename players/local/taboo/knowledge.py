"""The glossary joined to the association table, loaded once for all Taboo players."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np

from games.taboo.buzzer import buzz
from games.wordforms import fold
from players.local.encoder import Encoder
from players.local.listener import Listener, load_listener, shared_encoder
from players.local.table import Floats, Rows
from players.local.taboo.glossary import Glossary, load_glossary
from players.local.taboo.reading import content_rows


@dataclass(frozen=True, eq=False)
class Knowledge:
    language: str
    listener: Listener
    encoder: Encoder | None
    glossary: Glossary
    word_rows: Rows
    """The table's row for each guessable word; for a phrase outside it, that of its last word."""
    in_table: Floats
    """1 where that row is the word's own."""
    term_rows: Rows
    sayable: Rows
    """The table's rows that are fit for a clue or a card."""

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
    glossary, rows = load_glossary(listener.language), listener.table.rows
    keys = [fold(word) for word in glossary.words[: glossary.guessable]]
    word_rows = np.array([rows.get(key, rows.get(key.split()[-1], 0)) for key in keys])
    in_table = np.array([key in rows for key in keys])
    # An Italian word that nothing written mentions is known only through a guessed translation.
    is_sure = (glossary.traits[:, 1] > 0) | (listener.language == "en")
    own = np.unique(word_rows[in_table & is_sure])
    return Knowledge(
        listener.language,
        listener,
        shared_encoder(models) if models and glossary.encodings else None,
        glossary,
        word_rows,
        in_table.astype(np.float32),
        term_rows=np.array([rows.get(fold(term), 0) for term in glossary.terms]),
        sayable=own[own < listener.table.clue_count],
    )
