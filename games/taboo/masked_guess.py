"""A guess that is judged like any other, but whose words are never shown."""

from games.taboo.actions import Guess

MASK = "[…]"


class MaskedGuess(Guess):
    """A model's guess that has an offensive word in it. It is judged, since it may be right."""

    def fit_to_show(self, target: str) -> Guess:
        """The judged guess. It reads as the target if it is right, and says nothing if not."""
        return Guess(**{**dict(self), "text": target if self.accepted else MASK, "close": False})
