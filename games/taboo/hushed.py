"""A guess that is judged like any other, but whose words are never shown."""

from games.taboo.actions import Guess

UNSAID = "[…]"


class HushedGuess(Guess):
    """It has an offensive word, and may yet be the card, as Maine Coon may."""

    def fit_to_show(self, target: str) -> Guess:
        """Once judged: the card's own words if it is right, and none if it is wrong."""
        return Guess(**{**dict(self), "text": target if self.accepted else UNSAID})
