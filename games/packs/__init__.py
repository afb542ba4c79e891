"""The built-in word packs, and drawing from a pack without repeats."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random

from games.core import Refused
from translations import Text


def _titles() -> dict[str, str]:
    """Each pack is a file that is named for its language, and starts with "# Its title"."""
    titles = {}
    for path in files(__package__).iterdir():
        if path.name.endswith(".txt"):
            with path.open(encoding="utf-8") as file:
                titles[path.name.removesuffix(".txt")] = file.readline().strip("# \n")
    return dict(sorted(titles.items(), key=lambda item: (item[0] != "en", item[1])))


PACK_TITLES = _titles()


@dataclass(frozen=True)
class Pack:
    """Words in one language, to deal boards from."""

    language: str
    words: tuple[str, ...]


@cache
def load_pack(name: str) -> Pack:
    if name not in PACK_TITLES:
        raise Refused(
            Text(
                "There is no pack called {name}. Choose from: {names}.",
                name=name,
                names=", ".join(PACK_TITLES),
            )
        )
    text = files(__package__).joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return Pack(language=name, words=tuple(text.splitlines()[1:]))


def draw(
    words: Sequence[str],
    count: int,
    seen: Set[str],
    rng: Random,
    clash: Callable[[str, str], bool],
) -> list[str]:
    """Pick words at random, unseen ones first, and never two that clash."""
    drawn: list[str] = []
    for word in sorted(rng.sample(words, len(words)), key=seen.__contains__):
        if not any(word == earlier or clash(word, earlier) for earlier in drawn):
            drawn.append(word)
            if len(drawn) == count:
                return rng.sample(drawn, count)
    raise Refused(Text("This pack does not have {size} words that can share a board.", size=count))
