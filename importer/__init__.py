"""Reads word lists and Taboo decks as people really keep them."""

from statistics import fmean

from games.wordforms import lexicon, words
from importer.cards import read_cards
from importer.documents import CODE_PAGES, WORKBOOK_START, FileRefused, decode, open_document
from importer.entries import Imported, texts
from importer.last_check import require_sense
from importer.word_lists import read_words
from translations import Text

READERS = {"codenames": read_words, "taboo": read_cards}
_OTHER_LANGUAGES = ("ca", "da", "de", "en", "es", "fi", "fr", "hi", "id", "it", "nl", "pt", "sv")


def import_pack(data: bytes, game: str, language: str = "", usual: str = "en") -> Imported:
    """Read a pack. With no `language`, it is in the `usual` one unless clearly in another."""
    imported = Imported()
    try:
        READERS[game](open_document(data, language), imported)
    except RecursionError:
        raise FileRefused(Text("The JSON is nested too deeply.")) from None
    require_sense(imported)
    sample = words(" ".join(text for entry in imported.entries[:200] for text in texts(entry)))
    imported.language = language or _identify(sample[:400], usual, data)
    return imported


def _identify(sample: list[str], usual: str, data: bytes) -> str:
    """The pack's language. Names and slang resemble any, so a dictionary has to agree."""
    known = fmean(map(lexicon(usual).vouches_for, sample)) if sample else 1
    if known > 0.9 and "".join(sample).isascii():
        return usual
    from py3langid import rank  # It is slow to load.

    ranked = (str(code) for code, _ in rank(" ".join(sample).lower()))
    found = next(code for code in ranked if code in CODE_PAGES or code in _OTHER_LANGUAGES)
    if not data.startswith(WORKBOOK_START) and decode(data, found) != decode(data):
        raise FileRefused(
            Text(
                "Its letters may be garbled. Give its language ({code}?) or use UTF-8.", code=found
            )
        )
    is_foreign = fmean(map(lexicon(usual).knows, sample)) < 0.4
    fits_better = fmean(map(lexicon(found).vouches_for, sample)) > max(known, 0.6)
    return found if is_foreign or fits_better else usual
