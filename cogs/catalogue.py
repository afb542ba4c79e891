"""Every cog that the bot loads."""

from cogs.checkup.cog import CheckupCog
from cogs.codenames.cog import CodenamesCog
from cogs.help import HelpCog
from cogs.night.cog import NightCog
from cogs.packs import PacksCog
from cogs.privacy.cog import PrivacyCog
from cogs.redblue.cog import RedBlueCog
from cogs.settings import SettingsCog
from cogs.stats.cog import StatsCog
from cogs.stats.moderation import ResultsCog
from cogs.taboo.cog import TabooCog
from cogs.voice import VoiceCog

COGS = (
    CodenamesCog,
    TabooCog,
    VoiceCog,
    RedBlueCog,
    NightCog,
    StatsCog,
    ResultsCog,
    PrivacyCog,
    SettingsCog,
    PacksCog,
    CheckupCog,
    HelpCog,
)
