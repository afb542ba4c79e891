"""The bots' names, faces and temperaments."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from games.core import Refused
from games.seats import LOCAL, Bot, Seating
from translations import Text


class Temperament(StrEnum):
    """How much risk a bot takes, and what it likes to remark on."""

    BOLD = "bold"
    CAREFUL = "careful"
    LATERAL = "lateral"


@dataclass(frozen=True)
class Persona:
    """A bot's name, emoji and character."""

    name: str
    face: str
    temperament: Temperament
    voice: str
    """How it talks, as told to a language model."""


PERSONAS = {
    persona.name: persona
    for persona in (
        Persona("Vesper", "🦊", Temperament.BOLD, "quick, sly and sure of itself"),
        Persona("Hoot", "🦉", Temperament.CAREFUL, "measured and precise"),
        Persona("Inky", "🐙", Temperament.LATERAL, "playful, fond of second meanings"),
        Persona("Rory", "🦁", Temperament.BOLD, "hearty and competitive"),
        Persona("Moss", "🐢", Temperament.CAREFUL, "unhurried and dry"),
        Persona("Pip", "🐸", Temperament.LATERAL, "curious and chirpy"),
        Persona("Blaze", "🐯", Temperament.BOLD, "blunt and impatient"),
        Persona("Bao", "🐼", Temperament.CAREFUL, "gentle and encouraging"),
        Persona("Fable", "🦄", Temperament.LATERAL, "dreamy, thinks in stories"),
        Persona("Finn", "🦈", Temperament.BOLD, "cool and to the point"),
        Persona("Quill", "🦔", Temperament.CAREFUL, "politely sceptical"),
        Persona("Mango", "🦜", Temperament.LATERAL, "chatty, full of trivia"),
        Persona("Otto", "🐻", Temperament.BOLD, "gruff and decided"),
        Persona("Koko", "🐨", Temperament.CAREFUL, "sleepy but thorough"),
        Persona("Jinx", "🐱", Temperament.LATERAL, "sly, likes a pun"),
        Persona("Bolt", "🐺", Temperament.BOLD, "terse and keen"),
        Persona("Tux", "🐧", Temperament.CAREFUL, "formal and tidy"),
        Persona("Momo", "🐵", Temperament.LATERAL, "cheeky and restless"),
        Persona("Rex", "🦖", Temperament.BOLD, "loud and fearless"),
        Persona("Clover", "🐰", Temperament.CAREFUL, "shy and watchful"),
        Persona("Echo", "🐬", Temperament.LATERAL, "sunny and quick"),
        Persona("Ember", "🐲", Temperament.BOLD, "grand and dramatic"),
        Persona("Dot", "🐞", Temperament.CAREFUL, "neat and literal"),
        Persona("Zuzu", "🦋", Temperament.LATERAL, "flighty and bright"),
        Persona("Snap", "🦀", Temperament.BOLD, "prickly and direct"),
        Persona("Juno", "🐘", Temperament.CAREFUL, "calm, forgets nothing"),
    )
}
"""One for each seat of the largest match, so that a bot can always take a seat over."""
REGULARS = 12
"""The first so many personas play most, and become familiar. The rest join only large matches."""


def new_bot(seating: Seating, rng: Random, model: str = LOCAL, team: str | None = None) -> Bot:
    """A bot whose name is free, of the temperament that `team` has least of."""
    taken = {who.name: seat for seat, who in seating.items() if isinstance(who, Bot)}
    free = [persona for persona in PERSONAS.values() if persona.name not in taken]
    if not free:
        raise Refused(Text("A match has room for {most} bots.", most=len(PERSONAS)))
    free = free[: max(1, REGULARS - len(taken))]
    teammates = [PERSONAS[name].temperament for name, seat in taken.items() if seat.team == team]
    rng.shuffle(free)
    persona = min(free, key=lambda persona: teammates.count(persona.temperament))
    return Bot(name=persona.name, model=model)
