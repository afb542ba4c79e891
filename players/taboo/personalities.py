"""How each bot words its guesses."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Personality:
    """How one Taboo bot sounds, and how quickly it answers."""

    voice: str
    """The bot's character, as it is described to a language model."""
    tempo: float
    """The factor by which its waits are multiplied."""
    phrasings: Mapping[str, tuple[str, ...]]
    """Its ways to word a guess, by language, with {} for the guess."""


def _personality(voice: str, tempo: float, en: str, it: str) -> Personality:
    return Personality(voice, tempo, {"en": tuple(en.split(" | ")), "it": tuple(it.split(" | "))})


THOUGHTFUL = _personality(
    "thoughtful: you weigh every clue",
    1.15,
    "Perhaps {}? | On reflection, {}. | That would suggest {}. | Hmm. {}?",
    "Forse {}? | A pensarci bene, {}. | Direi {}. | Mmh. {}?",
)
FRIENDLY = _personality(
    "friendly: you cheer the cluer on",
    1.0,
    "Ooh, {}? | Good clue! {}? | How about {}? | We've got this: {}?",
    "Ooh, {}? | Bell'indizio! {}? | Che ne dici di {}? | Ci siamo: {}?",
)
SARCASTIC = _personality(
    "sarcastic: dry, but never unkind",
    1.05,
    "Let me guess. {}. | {}, obviously. | Crystal clear. {}? | Don't tell me it's {}.",
    "Fammi indovinare. {}. | {}, ovviamente. | Chiarissimo. {}? | Non dirmi che è {}.",
)
COMPETITIVE = _personality(
    "competitive: you blurt it out to be first",
    0.85,
    "{}! | {}! Come on! | It's {}! | Mine: {}!",
    "{}! | {}! Dai! | È {}! | Lo so: {}!",
)
DREAMY = _personality(
    "dreamy: clues put pictures in your head",
    1.1,
    "I'm picturing… {}. | Something like {}? | It feels like {}. | {}, I wonder?",
    "Mi immagino… {}. | Qualcosa come {}? | Mi fa pensare a {}. | {}, chissà?",
)
NERDY = _personality(
    "nerdy: you love facts and evidence",
    0.95,
    "Hypothesis: {}. | The evidence says {}. | By elimination, {}. | Technically, {}?",
    "Ipotesi: {}. | Gli indizi dicono {}. | Per esclusione, {}. | Tecnicamente, {}?",
)
_BY_NAME = {
    **dict.fromkeys(("Hoot", "Quill"), THOUGHTFUL),
    **dict.fromkeys(("Bao", "Pip"), FRIENDLY),
    **dict.fromkeys(("Moss", "Vesper"), SARCASTIC),
    **dict.fromkeys(("Rory", "Blaze"), COMPETITIVE),
    **dict.fromkeys(("Fable", "Inky"), DREAMY),
    **dict.fromkeys(("Mango", "Finn"), NERDY),
}
_GUESS_REASONS = {
    "en": {
        0.5: ("Nothing else fits as well.", "It fits far better than {}."),
        0.15: ("It fits, though so does {}.", "I was torn between that and {}."),
        0: ("A long shot, like {}.", "It could as easily be {}.", "That, or else {}."),
    },
    "it": {
        0.5: ("Nient'altro combacia così bene.", "Ci sta molto meglio di {}."),
        0.15: ("Ci sta, ma anche {}.", "Pensavo anche a {}."),
        0: ("Un azzardo, come {}.", "Potrebbe anche essere {}.", "Oppure {}."),
    },
}
_PLEAS = {
    "en": (
        "No idea yet, tell me more! {}?",
        "I'm lost. Another clue, please! {}?",
        "I need more to go on. Wild guess: {}?",
    ),
    "it": (
        "Non ne ho idea, dimmi di più! {}?",
        "Non ci arrivo. Un altro indizio! {}?",
        "Mi serve altro. Tiro a caso: {}?",
    ),
}


def personality(bot_name: str) -> Personality:
    return _BY_NAME.get(bot_name, FRIENDLY)


def manner(bot_name: str, language: str, rng: Random) -> str:
    return rng.choice(personality(bot_name).phrasings.get(language, ("{}?",)))


def plea(guess: str, language: str) -> str:
    """How any bot puts a guess when it has no idea, with {} for the guess."""
    return Random(guess).choice(_PLEAS[language])


def guess_reason(chance: float, rival: str, language: str) -> str:
    """The built-in AI's reason for a guess: how sure it is, and what else it thought of."""
    ways = next(ways for least, ways in _GUESS_REASONS[language].items() if chance >= least)
    return Random(rival).choice(ways).format(f"“{rival}”")
