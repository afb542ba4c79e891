"""How well the bots read what people type: `python -m benchmarks.reading_remarks [--misses]`."""

import sys
from pathlib import Path

from players.codenames.listening.reading import Stance, read

REMARKS = Path(__file__).parent / "data" / "remarks_en.txt"
SIGNS = {Stance.FOR: "+", Stance.AGAINST: "-", Stance.OPEN: "?"}


def meaning(text: str, board: tuple[str, ...]) -> set[str]:
    reading = read(text, board, "en")
    flags = {"PICKS": reading.wants_picks, "STOP": reading.stop}
    stances = {SIGNS[stance] + word.replace(" ", "_") for word, stance in reading.stances.items()}
    return stances | {flag for flag, is_set in flags.items() if is_set}


def main() -> None:
    lines = REMARKS.read_text(encoding="utf-8").splitlines()
    board = next(line for line in lines if line.startswith("# board: "))
    words = tuple(board.removeprefix("# board: ").split(", "))
    cases = [line.split(" |") for line in lines if not line.startswith("#")]
    exact = ruled_out = caught = wrongly = 0
    for text, label in cases:
        wanted, found = set(label.replace("ice cream", "ice_cream").split()), meaning(text, words)
        exact += wanted == found
        ruled_out += sum(item[0] == "-" for item in wanted)
        caught += sum(item[0] == "-" for item in wanted & found)
        wrongly += sum(item[0] == "-" for item in found - wanted)
        if wanted != found and "--misses" in sys.argv:
            print(f"{text}: read as {sorted(found)}, meant {sorted(wanted)}")
    print(f"{exact} of {len(cases)} remarks read exactly")
    print(f"{caught} of {ruled_out} ruled-out words caught, {wrongly} ruled out wrongly")


if __name__ == "__main__":
    main()
