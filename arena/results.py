"""What is kept of a game."""

from typing import Literal, NamedTuple

from games.seats import Record

Kind = Literal["codenames", "solo", "duet", "taboo", "redblue"]
CARDS, ASSASSIN, FORFEIT = "cards", "assassin", "forfeit"
Settings = dict[str, str | int | float | bool | None]


class TeamSetup(Record):
    """Everything about a team that can change its results."""

    models: tuple[str, ...]
    settings: dict[str, Settings]
    """For each of its models."""
    protocol: Settings


class Setup(Record):
    """What a run was played with."""

    version: str
    seed: int
    planned: int
    rules: Settings
    teams: dict[str, TeamSetup]


class Exchange(NamedTuple):
    """One request to a model or question to a program, and what came back."""

    team: str
    player: str
    model: str
    sent: str
    """The request's settings, as JSON."""
    seconds: float
    system: str
    prompt: str
    reply: str
    aside: str
    """A model's thinking, or whatever else a program wrote."""
    stop_reason: str
    failure: str


class SentSettings(NamedTuple):
    """How many calls a model answered with the same settings, which are in JSON."""

    model: str
    settings: str
    calls: int
    effort: str | None = None
    """In our words, since each provider has its own. It is None if no effort was sent."""


class CardPlayed(NamedTuple):
    """How one Taboo card went. `cluer` is the model that gave the clues."""

    cluer: str
    result: str
    clues: int
    guesses: int


class Side(Record):
    """One team's part in a game. What a published sheet does not tell is None."""

    team: str
    colour: str = ""
    models: tuple[str, ...] = ()
    dollars: float | None = None
    """It is also None if a model has no known price."""
    tokens: int | None = None
    seconds: float | None = None
    """Real time for which it was this team's move."""
    stand_ins: int = 0
    """Moves that the built-in AI made for a model."""
    failed_moves: int = 0
    """Moves that it failed to make, short of a forfeit."""
    forfeit: str = ""
    """Why it forfeited, if it did."""
    sent: tuple[SentSettings, ...] = ()
    score: int = 0

    # Codenames and Duet
    won: bool = False
    turns: int | None = None
    clue_numbers: float | None = None
    """The sum of the numbers that its clues gave."""
    hits: float | None = None
    illegal_clues: int | None = None

    # Duet
    found: int = 0

    # Taboo
    cards: tuple[CardPlayed, ...] = ()

    # Red/Blue
    best: int = 0
    longest_run: int = 0
    broken_runs: tuple[int, ...] = ()


class GameResult(Record):
    """How one game ended, and each team's figures in it."""

    kind: Kind
    number: int
    board: str
    sides: tuple[Side, ...]
    ending: str = ""
    failure: str = ""
    """Why the game could not be finished. Such a game counts for nobody, and is played again."""
    run: int = 0
    """Which of its folder's runs played it. Version 0.1.0 did not number them."""


class TranscriptLine(NamedTuple):
    """One line of a game's transcript, with the style that it is shown in."""

    speaker: str
    text: str
    style: Literal["heading", "move", "good", "bad", "talk", "aside"] = "move"
    colour: str = ""


class GameTranscript(Record):
    """What was said and done in one game."""

    lines: tuple[TranscriptLine, ...] = ()
    key: dict[str, str] | None = None
    """In Codenames, the card behind each word. In Duet it is Sun's key."""
    moon_key: dict[str, str] | None = None
