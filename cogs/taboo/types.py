"""The shared Discord types, as they are for this game."""

from bot.session.context import MatchContext
from bot.session.press import Handler, Press
from games.taboo.setup import TabooOptions
from games.taboo.view import TabooView

TabooContext = MatchContext[TabooView, TabooOptions]
TabooPress = Press[TabooView, TabooOptions]
TabooHandler = Handler[TabooView, TabooOptions]
