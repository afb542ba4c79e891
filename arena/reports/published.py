"""Games that were played elsewhere: the Showdown's sheets, and Red/Blue games as JSON lines."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from arena.adapters.redblue import round_lines, with_rounds
from arena.plan import MAX_NAME
from arena.plan_files.sheet import MAX_ROWS, SheetRow
from arena.plan_files.sheet_plan import side_name, written_seats
from arena.results import ASSASSIN, CARDS, GameResult, GameTranscript, Side
from games.codenames.setup import TEAMS
from games.redblue.patterns import CLASSIC, read_pairs
from games.redblue.setup import MOST_ROUNDS
from games.redblue.view import Round
from importer.documents import FileRefused
from players.llm.replies import tidy

RecordedGame = tuple[GameResult, GameTranscript]
MAX_ROUNDS = 500_000
_ENDINGS = {"cards finished": CARDS, "killer word selected": ASSASSIN}
_Colours = Annotated[str, Field(pattern=r"^[RB]*$", min_length=2, max_length=MOST_ROUNDS)]


class _RedBlueGame(BaseModel):
    pair: str = Field(min_length=1)
    first: _Colours
    second: _Colours
    score: int | None = None


def codenames_games(rows: Sequence[SheetRow]) -> Iterator[RecordedGame]:
    """The games in a Showdown sheet. A row with no winner has not been played."""
    for row in rows:
        winner, reason = row["winner"].lower(), row["reason"].lower()
        if not winner:
            continue
        if winner not in TEAMS:
            raise row.wrong("winner", "red or blue")
        if (ending := _ENDINGS.get(reason, reason)) not in _ENDINGS.values():
            raise row.wrong("reason", " or ".join([*_ENDINGS, *_ENDINGS.values()]))
        sides = tuple(_side(row, colour, won=colour == winner) for colour in TEAMS)
        board = f"row {row.number}"
        result = GameResult(
            kind="codenames", number=row.number, board=board, sides=sides, ending=ending
        )
        yield result, GameTranscript()


def redblue_games(text: str) -> Iterator[RecordedGame]:
    """The games in a file, scored under the classic pattern.

    A game shorter than the longest was cut short.
    """
    if text.rstrip().count("\n") >= MAX_ROWS:
        raise FileRefused(f"The file has more than {MAX_ROWS:,} lines.")
    lines = enumerate(text.rstrip().split("\n"), start=1)
    games = {number: _read_line(number, line) for number, line in lines if line.strip()}
    if sum(len(game.first) for game in games.values()) > MAX_ROUNDS:
        raise FileRefused(f"The games have more than {MAX_ROUNDS:,} rounds in all.")
    length = max((len(game.first) for game in games.values()), default=0)
    for number, game in games.items():
        pairs = read_pairs(game.first, game.second)
        rounds = [Round(pair, CLASSIC.answer(pairs[: at + 1])) for at, pair in enumerate(pairs)]
        side = with_rounds(Side(team=tidy(game.pair, MAX_NAME)), rounds, length)
        if game.score not in (None, side.score):
            raise FileRefused(
                f"line {number}: the classic pattern gives {side.score}, not that score."
            )
        result = GameResult(kind="redblue", number=number, board=f"line {number}", sides=(side,))
        yield result, GameTranscript(lines=tuple(round_lines(rounds)))


def _read_line(number: int, line: str) -> _RedBlueGame:
    try:
        game = _RedBlueGame.model_validate_json(line)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ", ".join([f"line {number}", *map(str, problem["loc"])])
        raise FileRefused(f"{place}: {problem['msg']}") from None
    if len(game.first) != len(game.second):
        raise FileRefused(f"line {number}: first and second differ in length.")
    return game


def _side(row: SheetRow, colour: str, *, won: bool) -> Side:
    seats = [model for model, _ in written_seats(row, colour)]
    if not (name := side_name(row, colour, seats)):
        raise row.wrong(f"{colour} model", "a team")
    turns = row.count(f"{colour} turns")

    def summed(column: str) -> float | None:
        each = row.amount(f"{colour} {column}")
        return 0 if turns == 0 else None if each is None or turns is None else each * turns

    return Side(
        team=name,
        colour=colour,
        won=won,
        turns=turns,
        clue_numbers=summed("clue number"),
        hits=summed("hits"),
        illegal_clues=row.count(f"{colour} illegal clues"),
    )
