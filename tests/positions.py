"""A fixed Codenames table for tests."""

from games.codenames.rules import CODENAMES
from games.codenames.setup import CardKind, CodenamesOptions, CodenamesSetup
from games.seats import Bot, Person, Seat

RED = ["bank", "river", "apple", "piano", "tiger", "cloud", "horse", "lemon", "tower"]
BLUE = ["glass", "robot", "whale", "chair", "storm", "knife", "queen", "train"]
BYSTANDERS = ["paper", "ghost", "wheel", "sugar", "nurse", "brick", "flute"]
ASSASSIN = "snake"
SETUP = CodenamesSetup(
    language="en",
    first="red",
    key=dict.fromkeys(RED, CardKind.RED)
    | dict.fromkeys(BLUE, CardKind.BLUE)
    | dict.fromkeys(BYSTANDERS, CardKind.BYSTANDER)
    | {ASSASSIN: CardKind.ASSASSIN},
)
RED_SPY, RED_OP, RED_OP_2 = (
    Seat("red", "spymaster"),
    *(Seat("red", "operative", n) for n in (0, 1)),
)
BLUE_SPY, BLUE_OP = Seat("blue", "spymaster"), Seat("blue", "operative")
PEOPLE = {
    seat: Person(id=number, name=f"P{number}")
    for number, seat in enumerate((RED_SPY, RED_OP, RED_OP_2, BLUE_SPY, BLUE_OP), start=1)
}
HOOT = Bot(name="Hoot")


def opening(seating=PEOPLE, **options):
    return CODENAMES.begin(SETUP, CodenamesOptions(**options), seating)
