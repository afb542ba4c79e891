"""The games that the arena plays."""

from cli.arena.playing.codenames import CodenamesDiscipline
from cli.arena.playing.discipline import Discipline
from cli.arena.playing.redblue import RedBlueDiscipline
from cli.arena.playing.taboo import TabooDiscipline

DISCIPLINES: dict[str, Discipline] = {
    "codenames": CodenamesDiscipline(),
    "taboo": TabooDiscipline(),
    "redblue": RedBlueDiscipline(),
}
