"""The games that the arena plays."""

from typing import Any

from arena.adapters.base import GameAdapter
from arena.adapters.codenames import CodenamesAdapter
from arena.adapters.duet import DuetAdapter
from arena.adapters.redblue import RedBlueAdapter
from arena.adapters.taboo import TabooAdapter
from arena.plan import GameName

ADAPTERS: dict[GameName, GameAdapter[Any, Any]] = {
    "codenames": CodenamesAdapter(),
    "duet": DuetAdapter(),
    "taboo": TabooAdapter(),
    "redblue": RedBlueAdapter(),
}
