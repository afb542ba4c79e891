"""A fixed Codenames position that tests play on by hand."""

from games.codenames.actions import GiveClue, Say
from games.codenames.rules import CODENAMES
from games.codenames.setup import CardKind, CodenamesOptions, CodenamesSetup
from games.codenames.view import GridStage
from games.core import Action
from games.seats import Bot, Person, Seat, bots_in
from players.codenames.team import Operative

WORDS = {
    CardKind.RED: "chest flute piano apple lemon horse rocket castle doctor",
    CardKind.BLUE: "whale shark snow glove tower paper ninja pirate",
    CardKind.BYSTANDER: "chair moon train spider bridge cotton robot",
    CardKind.ASSASSIN: "bank",
}
KEY = {word: card for card, words in WORDS.items() for word in words.split()}
RED_SPYMASTER = Seat("red", "spymaster")
FIRST, SECOND, THIRD, FOURTH = OPERATIVES = [Seat("red", "operative", n) for n in range(4)]
ADA = Person(id=1, name="Ada")


class Position:
    """Red to play, with bots for operatives and perhaps a person after them."""

    def __init__(self, bots=3, person=None, key=KEY, language="en", **options):
        team = [Bot(name=name) for name in ("Hoot", "Inky", "Pip")[:bots]] + [person] * bool(person)
        seating = {
            RED_SPYMASTER: Bot(name="Moss"),
            Seat("blue", "spymaster"): Person(id=2, name="Grace"),
            Seat("blue", "operative"): Bot(name="Finn"),
            **dict(zip(OPERATIVES, team, strict=False)),
        }
        setup = CodenamesSetup(language=language, first="red", key=key)
        self.state = CODENAMES.begin(setup, CodenamesOptions(**options), seating)

    def view(self, seat=RED_SPYMASTER):
        return CODENAMES.view(self.state, seat)

    def play(self, seat, action):
        self.state, _ = CODENAMES.apply(self.state, seat, action)
        return self

    def clue(self, word="music", number=2):
        return self.play(RED_SPYMASTER, GiveClue(word=word, number=number))

    def say(self, seat, message="", *, wants_more=False, heard=None, **confidence):
        """Unless `heard` says otherwise, a bot has read every remark by a person so far."""
        if heard is None and isinstance(self.state.seating[seat], Bot):
            heard = sum(isinstance(remark.by, Person) for remark in self.state.discussion)
        say = Say(message=message, confidence=confidence, wants_more=wants_more, heard=heard or 0)
        return self.play(seat, say)

    async def talk(self, strategy):
        """Let the bots move until they wait or their turn ends, and return what they said."""
        said = []
        while True:
            before = self.state
            for seat in sorted(CODENAMES.due(before) & bots_in(before.seating).keys()):
                if self.state.stage is not GridStage.GUESS or self.state.outcome:
                    return said
                action = await Operative(strategy).act(self.view(seat))
                if isinstance(action, Action):
                    self.play(seat, action)
                if isinstance(action, Say) and action.message:
                    said.append(f"{before.seating[seat].name}: {action.message}")
            if self.state is before:
                return said
