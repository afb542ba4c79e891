"""The shared Discord types, as they are for this game."""

from bot.session.context import MatchContext
from bot.session.press import Handler, Press
from games.codenames.setup import CodenamesOptions
from games.codenames.view import CodenamesView

CodenamesContext = MatchContext[CodenamesView, CodenamesOptions]
CodenamesPress = Press[CodenamesView, CodenamesOptions]
CodenamesHandler = Handler[CodenamesView, CodenamesOptions]
