import pytest

from storage.server_settings import ServerSettings, load_settings, save_changes


@pytest.fixture
def audited():
    return False


@pytest.mark.parametrize(("locale", "language"), [("it", "it"), ("ja", "en"), ("en-GB", "en")])
async def test_a_new_server_starts_in_its_discord_locale(night, locale, language):
    guild = night.env.create_guild("Nuovo", preferred_locale=locale)
    await night.env.settle()
    assert (await night.bot.servers.get(guild.id)).language == language


async def test_a_server_that_has_played_or_chosen_keeps_its_language(night):
    chosen = night.env.create_guild("Chosen")
    await save_changes(night.bot.database, chosen.id, ServerSettings(chatty=False))
    await night.open()
    for guild in (night.guild, chosen):
        await night.bot.servers.adopt_locale(guild.id, "it")
        assert (await load_settings(night.bot.database, guild.id)).language == "en"
