"""The shared Discord types, as they are for this game."""

from bot.session.context import MatchContext
from bot.session.press import Press
from games.redblue.setup import RedBlueOptions
from games.redblue.view import RedBlueView

RedBlueContext = MatchContext[RedBlueView, RedBlueOptions]
RedBluePress = Press[RedBlueView, RedBlueOptions]
